"""What both mock exams share: the clock, withheld verdicts, and what a finished one can honestly say."""

from collections import Counter
from typing import Any

from jp_config.envelope import Result, hold, ok
from jp_daemon.content import pieces
from jp_daemon.content.authored import mock_pool
from jp_daemon.content.formats import NAMES
from jp_daemon.domain import exam
from jp_daemon.domain.concepts import Item
from jp_daemon.domain.formats import LISTENING, seconds_for, skill_of
from jp_daemon.domain.policy import QUESTION_PATIENCE
from jp_daemon.domain.questions import Question
from jp_daemon.domain.records import Attempt, Mark, known_fields
from jp_daemon.lexicon import lookup
from jp_daemon.state.recording import record_answer
from jp_daemon.state.trainer import Trainer, new_id
from jp_daemon.study import asking
from jp_display import mock_report as wording
from jp_display.messages import trn
from jp_display.views import ReportView


def seconds_on(t: Trainer, question: Question, answered: bool) -> float:
    """A question left unanswered past its patience was a break, which costs no time."""
    if not answered and not asking.is_waiting(t, question):
        return 0.0
    return float(min(max(t.now() - question.asked_at, 0), QUESTION_PATIENCE))


def recorded(question: Question, step: Result) -> Result:
    """An answer's result: no verdict, but the next question or the report."""
    more = step.code == "question"
    withheld = dict.fromkeys(
        ("correct", "rating", "expected", "due", "reason", "example", "translation", "script")
    )
    data = {"next" if more else "report": step.data | {"text": step.text}}
    return ok(
        "recorded" if more else "mock_report",
        step.text,
        **withheld,
        **data,
        concept_id=question.concept_id,
        replayed=False,
        question_id=question.id,
        total=step.data["total"],
    )


def _review(t: Trainer, item: Item, attempt: Attempt | None) -> dict[str, Any]:
    given = attempt.given if attempt else ""
    return {
        "question_id": attempt and attempt.id,
        "headword": str(NAMES[item.format])
        if skill_of(item.format)
        else lookup.name_of(t, item.concept_id),
        "passage": item.passage,
        "asks": pieces.shown(item.prompt),
        "expected": pieces.shown(item.key),
        "why": str(item.why),
        "given": given,
        "why_not": next((str(c.why) for c in item.wrong if pieces.shown(c.text) == given), ""),
        "evidence": item.evidence,
        "translation": str(item.translation),
    }


def _section(name: str, asked: Counter[str], attempts: list[Attempt]) -> dict[str, Any]:
    own = [a for a in attempts if exam.section(a.format) == name]
    got, total = (
        sum(a.correct for a in own),
        sum(n for f, n in asked.items() if exam.section(f) == name),
    )
    return {
        "title": str(exam.SECTIONS[name]),
        "right": got,
        "total": total,
        "range": exam.score_range(got, total),
        "seconds": round(sum(a.seconds for a in own)),
        "pace_seconds": sum(seconds_for(a.format) for a in own),
    }


def report(t: Trainer, state: dict[str, Any], attempts: list[Attempt]) -> Result:
    pool = {
        item.id: item
        for item in (pieces.paper(state["paper"]) if "paper" in state else mock_pool())
    }
    asked = Counter(pool[i].format for i in state["items"])
    right = Counter(a.format for a in attempts if a.correct)
    sections = {
        name: _section(name, asked, attempts)
        for name in exam.SECTIONS
        if name != LISTENING or name in map(exam.section, asked)
    }
    counts, whole = [(s["right"], s["total"]) for s in sections.values()], LISTENING in sections
    weak = sorted(
        (f for f in asked if right[f] / asked[f] < 0.6), key=lambda f: right[f] - asked[f]
    )
    earlier = (
        {k: past[k] for k in ("day", *sections) if k in past}
        for past in t.learner.marks(Mark.MOCK).values()
    )
    missed = [a for a in attempts if not a.correct]
    view = ReportView(
        total=state["total"],
        answered=len(attempts),
        sections=sections,
        confidence=exam.CONFIDENCE,
        listening_needed=None
        if whole
        else exam.listening_needed(sections["language"]["range"], sections["reading"]["range"]),
        weak=weak,
        weak_scores=[{"title": str(NAMES[f]), "right": right[f], "total": asked[f]} for f in weak],
        trend=sorted(earlier, key=lambda past: past["day"])[-5:],
        seen_before=state["seen_before"],
        missed=[a.concept_id for a in missed],
        review=[_review(t, pool[a.item_id], a) for a in missed],
        total_range=exam.total_range(counts) if whole else None,
        risk=exam.risk(counts),
    )
    return ok("mock_report", wording.text(view), **vars(view))


def conclude(
    t: Trainer, state: dict[str, Any], answers: list[dict[str, Any]], seen: list[str]
) -> Result:
    """The answers join the history."""
    attempts = [Attempt(**known_fields(Attempt, fields | {"day": t.today})) for fields in answers]
    for attempt in attempts:
        record_answer(t, attempt)
    result = report(t, state, attempts)
    if attempts:
        sections = result.data["sections"]
        # One that was left half done says little about the learner.
        counts = {
            name: [s["right"], s["total"]]
            for name, s in sections.items()
            if len(attempts) >= 0.8 * state["total"]
        }
        t.mark(
            Mark.MOCK,
            new_id(),
            day=t.today.isoformat(),
            items=seen,
            paper=state.get("paper"),
            counts=counts,
            **{name: s["range"] for name, s in sections.items()},
        )
        t.desk.put("mock_review", result.data["review"])
    return result


def review(t: Trainer, number: int) -> Result:
    misses = t.desk.get("mock_review") or []
    if not 1 <= number <= len(misses):
        raise hold(
            "no_such_miss",
            trn(
                "The last mock exam had {count} miss.",
                "The last mock exam had {count} misses.",
                len(misses),
            ),
        )
    data = misses[number - 1] | {"number": number, "misses": len(misses)}
    return ok("mock_review", wording.miss(data), **data)
