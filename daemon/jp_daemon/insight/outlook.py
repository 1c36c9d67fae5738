"""Each of the exam's three sections, as far as practice and the mock exams show it."""

from datetime import date, timedelta
from typing import Any

from jp_daemon.content import pieces
from jp_daemon.domain import exam
from jp_daemon.domain.formats import FORMATS, SKILLS, formats_of, skill_of
from jp_daemon.domain.ids import text_of
from jp_daemon.domain.knowledge import SLIP
from jp_daemon.domain.records import Mark
from jp_daemon.insight.coverage import Share
from jp_daemon.state.trainer import Trainer
from jp_daemon.study import texts
from jp_display.layout import span
from jp_display.messages import Text

LATEST = 60  # answers on a skill that count
SKILL_SHARE, WEAK_SKILL_SHARE = 0.25, 0.4  # of the day's minutes
AT_RISK = 24  # points of 60
RULED_OUT = 0.27  # how often an unknown concept is answered right on a real paper
WORTH_IN_QUESTIONS = (
    60  # what an estimate from practice counts for, at most, beside a mock exam's answers
)


def skill_score(t: Trainer, skill: str) -> tuple[int, int]:
    """Right and all, of the latest first tries. The short mock's passages count too."""
    tries = texts.first_tries(t, skill)[-LATEST:]
    mocks = [
        m["counts"][skill] for m in _recent_mocks(t) if not m.get("paper") and skill in m["counts"]
    ]
    return sum(a.correct for a in tries) + sum(c[0] for c in mocks), len(tries) + sum(
        c[1] for c in mocks
    )


def _recent_mocks(t: Trainer) -> list[dict[str, Any]]:
    since = (t.today - timedelta(days=30)).isoformat()
    return [m for m in mocks(t) if m["day"] >= since and "counts" in m]


def mocks(t: Trainer) -> list[dict[str, Any]]:
    """Oldest first."""
    return sorted(
        ({k: v for k, v in m.items() if k != "items"} for m in t.learner.marks(Mark.MOCK).values()),
        key=lambda m: m["day"],
    )


def skill_share(t: Trainer) -> float:
    learner = t.learner
    if learner.skill_share is None:
        scores = (skill_score(t, skill) for skill in SKILLS)
        weak = any(
            total >= 10 and exam.SECTION_MAX * right / total < AT_RISK for right, total in scores
        )
        learner.skill_share = WEAK_SKILL_SHARE if weak else SKILL_SHARE
    return learner.skill_share


def _section(name: str, right: float, total: float, answers: int) -> dict[str, Any]:
    return {
        "title": str(exam.SECTIONS[name]),
        "range": exam.score_range(right, total) if total else None,
        "answers": answers,
    }


def sections(t: Trainer, known: Share) -> dict[str, dict[str, Any]]:
    accuracy = RULED_OUT + (1 - SLIP - RULED_OUT) * known.mean
    worth = min(WORTH_IN_QUESTIONS, 0.25 / max(known.variance, 1e-6))
    sat = [m["counts"]["language"] for m in _recent_mocks(t) if "language" in m["counts"]]
    right, total = sum(c[0] for c in sat), sum(c[1] for c in sat)
    found = {
        "language": _section(
            "language", accuracy * worth + right, worth + total, len(t.learner.first_answers)
        )
    }
    for skill in SKILLS:
        right, total = skill_score(t, skill)
        found[skill] = _section(skill, right, total, total)
    return found


def skills(t: Trainer, since: date = date.min) -> dict[str, dict[str, Any]]:
    """Every answer on each skill, by type."""

    def row(title: Text, right: int, answered: int) -> dict[str, Any]:
        return {"title": str(title), "right": right, "answered": answered}

    found = {}
    for skill, title in SKILLS.items():
        attempts = [a for a in t.history.on_texts(skill) if a.day >= since]
        scores = texts.by_format(attempts)
        types = {
            name: row(FORMATS[name].title, *scores[name])
            for name in formats_of(skill)
            if name in scores
        }
        found[skill] = row(title, sum(a.correct for a in attempts), len(attempts)) | {
            "types": types
        }
    return found


def skill_rows(found: dict[str, dict[str, Any]], by_type: bool = True) -> list[list[str]]:
    return [
        [indent + each["title"], f"{each['right']}/{each['answered']}"]
        for skill in found.values()
        for indent, each in (
            ("", skill),
            *(("· ", each) for each in skill["types"].values() if by_type),
        )
    ]


def missed_texts(t: Trainer) -> list[dict[str, Any]]:
    """Questions whose latest answer was a miss, newest first."""
    latest = {a.item_id: a for skill in SKILLS for a in t.history.on_texts(skill)}
    found: list[dict[str, Any]] = []
    for attempt in sorted((a for a in latest.values() if not a.correct), key=lambda a: -a.at):
        piece = pieces.get(text_of(attempt.item_id)) if len(found) < 30 else None
        found += [
            {
                "skill": skill_of(item.format),
                "title": str(FORMATS[item.format].title),
                "item_id": item.id,
                "asks": pieces.shown(item.prompt) or piece.body,
                "expected": pieces.shown(item.key),
                "given": attempt.given,
                "last_day": attempt.day.isoformat(),
            }
            for item in (piece.items if piece else ())
            if piece and item.id == attempt.item_id
        ]
    return found


def mock_rows(past: list[dict[str, Any]]) -> list[list[str]]:
    titles = [str(title) for title in exam.SECTIONS.values()]
    return [
        [" ", *titles],
        *(
            [m["day"], *(span(m[name]) if name in m else "–" for name in exam.SECTIONS)]
            for m in past
        ),
    ]
