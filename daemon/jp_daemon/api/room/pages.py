"""A result as HTML. Everything in it is escaped, so what a deck or a model wrote stays text."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader
from markupsafe import Markup

from jp_display import layout, mock_report, plan
from jp_display.messages import language, tr
from jp_display.views import ReportView


def pieces(
    text: str, spans: list[dict[str, Any]]
) -> Iterator[list[dict[str, Any]] | dict[str, Any]]:
    """Each line as its runs of plain text and words, or each table as its rows."""
    at, underlined = 0, False
    starts = {span["start"]: span for span in spans}
    for block in layout.blocks(text):
        if not isinstance(block, str):
            yield {"rows": block}
            for _ in block:
                at = text.find("\n", at) + 1 or len(text)
            continue
        runs: list[dict[str, Any]] = []
        end = at + len(block)
        while at < end:
            span, letter = starts.get(at), text[at]
            if letter in "【】":
                underlined = letter == "【"
            elif span:
                runs.append(span | {"text": text[at : span["end"]], "underlined": underlined})
            elif runs and "start" not in runs[-1] and runs[-1]["underlined"] == underlined:
                runs[-1]["text"] += letter
            else:
                runs.append({"text": letter, "underlined": underlined})
            at = span["end"] if span else at + 1
        at = end + 1
        yield runs


def _commands(text: str) -> Markup:
    """What a message has between backticks is set as code."""
    return Markup().join(
        Markup("<code>{}</code>").format(part) if n % 2 else part
        for n, part in enumerate(text.split("`"))
    )


@cache
def _templates() -> Environment:
    loader = ChoiceLoader([PackageLoader("jp_daemon.api.room"), PackageLoader("jp_daemon.insight")])
    found = Environment(
        loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True, auto_reload=False
    )
    found.globals |= {
        "tr": tr,
        "pieces": pieces,
        "span": layout.span,
        "plan_verdict": plan.verdict,
        "time_taken": mock_report.time_taken,
        "remarks": lambda data: mock_report.remarks(ReportView.of(data)),
    }
    found.filters["commands"] = _commands
    return found


def render(name: str, **values: Any) -> str:
    return _templates().get_template(f"{name}.html").render(language=language(), **values)
