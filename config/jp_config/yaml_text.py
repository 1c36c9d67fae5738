"""Reading YAML within limits, with errors that name the line."""

from typing import Any

from ruamel.yaml import YAML, AliasEvent, CollectionEndEvent, CollectionStartEvent
from ruamel.yaml.error import MarkedYAMLError, YAMLError

MAX_DEPTH = 20
MAX_ALIASES = 20


def yaml() -> YAML:
    engine = YAML()
    engine.preserve_quotes = True
    engine.width = 4096
    return engine


def parse(text: str) -> Any:
    """Keeps comments and line numbers. Raises ValueError."""
    depth = aliases = 0
    try:
        for event in yaml().parse(text):
            depth += isinstance(event, CollectionStartEvent) - isinstance(event, CollectionEndEvent)
            aliases += isinstance(event, AliasEvent)
            if depth > MAX_DEPTH or aliases > MAX_ALIASES:
                raise ValueError(
                    f"line {event.start_mark.line + 1}: past the limit of "
                    f"{MAX_DEPTH} levels of nesting and {MAX_ALIASES} aliases"
                )
        return yaml().load(text)
    except MarkedYAMLError as problem:
        marks = [m.line + 1 for m in (problem.context_mark, problem.problem_mark) if m]
        lines = " to ".join(f"line {line}" for line in dict.fromkeys(marks))
        odd = " (the file holds a no-break or full-width space or colon)" * any(
            c in text for c in "\xa0\u3000："
        )
        raise ValueError(f"{lines}: {problem.problem}{odd}") from None
    except (YAMLError, TypeError, KeyError, AssertionError, RecursionError) as problem:
        raise ValueError(f"not valid YAML: {problem}") from None
