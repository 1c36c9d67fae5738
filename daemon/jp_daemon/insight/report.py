"""`jp report`: the figures of `jp stats` as one self-contained page."""

import json
from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from jp_config.envelope import Result, error, ok
from jp_config.files import write_atomic
from jp_daemon.domain import exam
from jp_daemon.domain.concepts import TYPE_NAMES, Concept
from jp_daemon.domain.formats import skill_of
from jp_daemon.insight import outlook, progress
from jp_daemon.insight.coverage import todays_share
from jp_daemon.lexicon import lookup
from jp_daemon.state.trainer import Trainer
from jp_display.messages import language, tr

_OUR_TITLE = "<title>jp-trainer · ".encode()


@dataclass(frozen=True)
class Page:
    today: str
    summary: str
    exam: str
    calendar: list[list[tuple[date, int, int]]]  # each day, its answers and its shade
    forecast: list[tuple[date, int, float]]  # each day, its reviews and their share of the most
    coverage: list[tuple[str, dict[str, int]]]
    skills: list[list[str]]
    mocks: list[dict[str, Any]]
    sections: dict[str, str]
    hardest: list[tuple[Concept, int]]


@cache
def templates() -> Environment:
    loader = PackageLoader("jp_daemon.insight")
    found = Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    found.globals["tr"] = tr
    return found


def page(t: Trainer) -> Page:
    data = progress.figures(t)
    most, ahead = (
        max(data["days"].values(), default=1),
        [todays_share(t, data["due"]), *data["forecast"][1:]],
    )
    misses = Counter(
        a.concept_id
        for a in t.history.since(t.today - timedelta(days=27))
        if not a.correct and not skill_of(a.format)
    )
    return Page(
        today=data["today"],
        summary=progress.totals(t, data),
        exam=progress.exam_distance(t),
        calendar=[
            [(day, n, progress.shade(n, most)) for day, n in row] for row in progress.calendar(data)
        ],
        forecast=[
            (t.today + timedelta(days=i), n, n / max(*ahead, 1)) for i, n in enumerate(ahead)
        ],
        coverage=[(str(TYPE_NAMES[k]), c) for k, c in data["coverage"].items()],
        skills=outlook.skill_rows(data["skills"]),
        mocks=data["mocks"][-8:],
        sections={name: str(title) for name, title in exam.SECTIONS.items()},
        hardest=[(c, n) for i, n in misses.most_common(10) if (c := lookup.concept(t, i))],
    )


def _is_anothers(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        head = file.read(1000)
    return bool(head) and not (head.startswith(b"<!doctype html>") and _OUR_TITLE in head)


def report(t: Trainer, out: Path | None = None, force: bool = False) -> Result:
    path = out or t.home.root / "report.html"
    t.refuse_to_overwrite(path)
    if _is_anothers(path) and not force:
        raise error(
            "exists",
            tr("{path} is not an earlier report. Choose another name, or add --force.", path=path),
        )
    write_atomic(
        path, templates().get_template("report.html").render(page=page(t), language=language())
    )
    return ok("report", tr("Wrote {path}", path=path), path=str(path))


def charts(t: Trainer) -> Result:
    """What the page draws, for the room to draw too."""
    found = page(t)
    hardest = [({"headword": c.headword, "meaning": str(c.meaning)}, n) for c, n in found.hardest]
    data = json.loads(
        json.dumps(
            vars(found) | {"hardest": hardest},
            default=lambda day: {"day": day.day, "month": day.month, "date": str(day)},
        )
    )
    return ok("charts", found.summary, **data)
