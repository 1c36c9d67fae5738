"""What a finished mock exam can honestly say."""

from collections import Counter
from typing import Any

from jp_config.envelope import Result, ok
from jp_daemon.content.authored import mock_pool
from jp_daemon.content.formats import NAMES
from jp_daemon.domain import exam
from jp_daemon.domain.concepts import Item
from jp_daemon.domain.records import Attempt, Mark
from jp_daemon.lexicon import lookup
from jp_daemon.state.trainer import Trainer
from jp_display import mock_report as wording
from jp_display.views import ReportView


def _review(t: Trainer, item: Item, attempt: Attempt) -> dict[str, Any]:
    return {
        "question_id": attempt.id,
        "headword": lookup.name_of(t, item.concept_id),
        "asks": item.prompt.rpartition("\n")[2],
        "expected": item.key,
        "why": str(item.why),
        "given": attempt.given,
        "why_not": next((str(c.why) for c in item.wrong if c.text == attempt.given), ""),
    }


def report(t: Trainer, state: dict[str, Any], attempts: list[Attempt]) -> Result:
    pool = {item.id: item for item in mock_pool()}
    asked = Counter(pool[i].format for i in state["items"])
    right = Counter(a.format for a in attempts if a.correct)
    sections: dict[str, Any] = {}
    for name in ("language", "reading"):
        got, total = (
            sum(n for f, n in counts.items() if exam.section(f) == name)
            for counts in (right, asked)
        )
        sections[name] = {
            "title": str(exam.SECTIONS[name]),
            "right": got,
            "total": total,
            "range": exam.score_range(got, total),
        }
    needed = exam.listening_needed(sections["language"]["range"], sections["reading"]["range"])
    weak = sorted(
        (f for f in asked if right[f] / asked[f] < 0.6), key=lambda f: right[f] - asked[f]
    )
    trend = sorted(
        ({k: past[k] for k in ("day", *sections)} for past in t.learner.marks(Mark.MOCK).values()),
        key=lambda p: p["day"],
    )[-5:]
    missed = [a for a in attempts if not a.correct]
    view = ReportView(
        total=state["total"],
        answered=len(attempts),
        sections=sections,
        confidence=exam.CONFIDENCE,
        listening_needed=needed,
        weak=weak,
        weak_scores=[{"title": str(NAMES[f]), "right": right[f], "total": asked[f]} for f in weak],
        trend=trend,
        seen_before=state["seen_before"],
        missed=[a.concept_id for a in missed],
        review=[_review(t, pool[a.item_id], a) for a in missed],
    )
    return ok("mock_report", wording.text(view), **vars(view))
