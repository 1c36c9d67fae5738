"""The one policy for unasked questions: what blocks them, and what they have spent."""

import math
from datetime import datetime

from jp_daemon.delivery import following
from jp_daemon.domain import policy
from jp_daemon.domain.policy import Block
from jp_daemon.domain.study_day import in_hours, next_opening, next_rollover
from jp_daemon.state.trainer import Trainer
from jp_daemon.study import asking, selection

RECENT = 500  # more than any hourly cap that makes sense


def _at(t: Trainer, wall_clock: datetime | None) -> float | None:
    return wall_clock.replace(tzinfo=t.zone).timestamp() if wall_clock else None


def in_work_hours(t: Trainer) -> bool:
    return in_hours(t.local(), t.profile.work_minutes, t.profile.work_weekdays)


def _offer_times(t: Trainer) -> list[float]:
    return [
        d.at for d in t.learner.spending[-RECENT - t.profile.inject_max_per_hour :] if d.question_id
    ]


def unavailable(t: Trainer) -> Block | None:
    if t.home.off.exists():
        return Block("off")
    if t.trouble:
        return Block("database")
    return None if t.settings.usable else Block("profile_invalid")


def blocks(t: Trainer) -> list[Block]:
    """Everything that holds the gate shut now, whatever the event."""
    if block := unavailable(t):
        return [block]
    profile, now, question, found = t.profile, t.now(), t.learner.open_question, []
    if profile.do_not_disturb_until and now < (until := profile.do_not_disturb_until.timestamp()):
        found.append(Block("do_not_disturb", until))
    if profile.respect_work_hours and not in_work_hours(t):
        opening = next_opening(t.local(), profile.work_minutes, profile.work_weekdays)
        found.append(Block("outside_work_hours", _at(t, opening)))
    if following.is_watched(t):
        found.append(Block("pane"))
    if question and asking.is_waiting(t, question):
        found.append(
            Block(
                "sitting" if asking.sitting(t) else "question_open",
                question.asked_at + policy.QUESTION_PATIENCE,
            )
        )
    found += policy.budget_blocks(
        _offer_times(t), now, profile.inject_max_per_hour, profile.inject_min_gap_seconds
    )
    if not selection.has_work(t):
        found.append(Block("nothing_due", _at(t, next_rollover(t.local()))))
    return found + [Block("rate_zero")] * (profile.inject_rate == 0)


def event_enabled(t: Trainer, kind: str) -> bool:
    return bool(getattr(t.profile, f"inject_on_{kind}"))


def session_spent(t: Trainer, session: str) -> bool:
    return (
        sum(d.session == session and bool(d.question_id) for d in t.learner.spending)
        >= t.profile.inject_max_per_session
    )


def tokens_today(t: Trainer) -> int:
    today = t.today.isoformat()
    return sum(d.tokens for d in t.learner.spending if d.day == today)


def ignored(t: Trainer) -> int:
    """Offers since the last answer that were left until they could be replaced."""
    since, until = t.learner.last_answer_at, t.now() - policy.QUESTION_PATIENCE
    return sum(since < at <= until for at in _offer_times(t))


def rate(t: Trainer) -> float:
    return 0 if unavailable(t) else policy.backed_off(t.profile.inject_rate, ignored(t))


def listening(t: Trainer) -> bool:
    """Whether the prompt shim must look for an answer."""
    if unavailable(t):
        return False
    return (
        bool(t.learner.open_question)
        or abs(t.now() - t.learner.last_answer_at) < policy.LISTEN_AFTER
    )


def odds(t: Trainer, out_of: int) -> dict[str, int]:
    chance = 0 if blocks(t) else math.ceil(rate(t) * out_of)
    return {kind: chance * event_enabled(t, kind) for kind in ("prompt", "stop", "tool")}
