"""Reading YAML within limits, with errors that name the line."""

from typing import Any

from ruamel.yaml import YAML, AliasEvent, CollectionEndEvent, CollectionStartEvent
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from jp_display.messages import tr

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
                    tr(
                        "line {line}: past the limit of {max_depth} levels of nesting and {max_aliases} aliases",
                        line=event.start_mark.line + 1,
                        max_depth=MAX_DEPTH,
                        max_aliases=MAX_ALIASES,
                    )
                )
        return yaml().load(text)
    except MarkedYAMLError as problem:
        marks = [m.line + 1 for m in (problem.context_mark, problem.problem_mark) if m]
        lines = (
            tr("line {first} to line {last}", first=marks[0], last=marks[-1])
            if len(set(marks)) > 1
            else tr("line {line}", line=min(marks, default=1))
        )
        odd = (" " + tr("(the file holds a no-break or full-width space or colon)")) * any(
            c in text for c in "\xa0\u3000："
        )
        raise ValueError(f"{lines}: {problem.problem}{odd}") from None
    except (YAMLError, TypeError, KeyError, AssertionError, RecursionError) as problem:
        raise ValueError(tr("not valid YAML: {problem}", problem=problem)) from None
