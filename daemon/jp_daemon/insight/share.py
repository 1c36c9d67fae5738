"""Time: what an answer takes this learner, and what is left of today."""

import math
from datetime import date, timedelta
from statistics import fmean
from typing import Any

from jp_daemon.domain import pacing
from jp_daemon.domain.formats import seconds_for, skill_of
from jp_daemon.domain.records import Attempt, Mark
from jp_daemon.domain.schedule import TAUGHT_FIRST
from jp_daemon.state.trainer import Trainer
from jp_display.messages import tr

SECONDS_AN_ANSWER = 16  # on a word, with its verdict
VERDICT_SECONDS = 4
FULL_MOCK_EVERY, FULL_MOCKS_FROM = 9, 30  # days between them, and before the exam


def seconds_spent(attempt: Attempt) -> float:
    """A question that was left open while the learner did something else counts for little more than usual."""
    usual = seconds_for(attempt.format) or SECONDS_AN_ANSWER
    return min(attempt.seconds, 4 * usual) + VERDICT_SECONDS if attempt.seconds else usual


def spent(t: Trainer) -> tuple[float, float]:
    """Today's seconds on words and grammar, and on texts and clips."""
    today = t.history.since(t.today)
    skills = sum(seconds_spent(a) for a in today if skill_of(a.format))
    return sum(map(seconds_spent, today)) - skills, skills


def speed(t: Trainer) -> tuple[float, bool]:
    """The seconds that an answer on a word takes, judged by all timed answers, and whether there are enough."""
    recent = t.history.since(t.today - timedelta(days=pacing.PACE_WINDOW))
    timed = [a for a in recent if a.seconds and not skill_of(a.format) and a.source != TAUGHT_FIRST]
    seconds, effort = (
        sum(map(seconds_spent, timed)),
        sum(pacing.effort(a.concept_id) for a in timed),
    )
    return (seconds + 20 * SECONDS_AN_ANSWER) / (effort + 20), len(timed) >= 20


def mean_effort(t: Trainer) -> float:
    """Of the last week's answers, starting from the usual mix."""
    recent = [a.concept_id for a in t.history.since(t.today - timedelta(days=7))]
    return fmean(map(pacing.effort, [*recent, *pacing.MIX]))


def full_mock_is_due(t: Trainer) -> bool:
    days = [
        date.fromisoformat(m["day"]) for m in t.learner.marks(Mark.MOCK).values() if m.get("paper")
    ]
    near = t.learner.target == t.profile.exam_date and 3 <= t.learner.days_left <= FULL_MOCKS_FROM
    return near and all((t.today - day).days >= FULL_MOCK_EVERY for day in days)


def left_today(t: Trainer) -> dict[str, Any]:
    minutes, done = t.profile.daily_minutes, sum(spent(t)) / 60
    left, mock, lines = max(0, math.ceil(minutes - done)), full_mock_is_due(t), []
    if minutes:
        lines.append(
            tr("{left} of today's {minutes} minutes are left: jp study", left=left, minutes=minutes)
            if left
            else tr("Today's share is done.")
        )
    if mock:
        lines.append(tr("A whole mock exam is due this week: jp mock-n2 --full"))
    return {
        "minutes": minutes,
        "minutes_done": round(done),
        "minutes_left": left,
        "full_mock_due": mock,
        "text": "\n".join(lines),
    }
