"""`jp plan`: the minutes a day that reach our goal by the exam, or what is reachable instead."""

import math
import re
from datetime import timedelta
from typing import Annotated, Any

from pydantic import Field

from jp_config import profile_file
from jp_config.envelope import Result, error, ok
from jp_config.exam_days import exam_days
from jp_daemon.domain import exam, pacing
from jp_daemon.domain.forecast import Fading, Forecast, Memory, Outcome, Supply
from jp_daemon.domain.records import Mark
from jp_daemon.insight import outlook, share
from jp_daemon.insight.coverage import Standing
from jp_daemon.japanese.kana import fold
from jp_daemon.state.trainer import Trainer
from jp_daemon.study import selection
from jp_display import plan as plan_wording
from jp_display.messages import tr

READY = 0.8  # of what the exam asks, by weight
# A new plan aims past the goal, since a forecast drifts. It stands while it still reaches the goal,
# and is then raised by little more than it must be.
MARGIN, LATER_MARGIN, TOLERANCE = 0.05, 0.015, 0.005
SECONDS_AN_ANSWER = share.SECONDS_AN_ANSWER
FEW_ANSWERS = 20
LEAST_MINUTES, SANE_MINUTES, SUSTAINABLE_MINUTES = 10, 120, 60
STEADY_DAYS = 28  # so near the exam, an applied plan is never raised


def _supply(t: Trainer, standing: Standing) -> list[Supply]:
    holes = [Supply(b[0], n, pacing.exam_weight(b), 0.0) for b, n in standing.holes.items() if n]
    return holes + [
        Supply(b[0], len(t.learner.unseen[b]), pacing.exam_weight(b), t.learner.estimate.known(b))
        for b in selection.gains(t)
    ]


class _Planner:
    def __init__(self, t: Trainer) -> None:
        learner, self._t, self.standing = t.learner, t, Standing(t)
        self.known, self._size = self.standing.share(), self.standing.size(pacing.exam_weight)
        self.seconds, self.timed = share.speed(t)
        self.effort = share.mean_effort(t)
        self.answers_a_minute = 60 * (1 - outlook.skill_share(t)) / self.seconds
        # A memory that looks better than usual over a few weeks is not banked on for months.
        luck = learner.estimate.guess
        fading = Fading(*map(max, self.standing.fading, Fading.usual(luck)))
        memory = Memory(learner.weights, learner.retention, fading, luck)
        cards = [
            (card, pacing.exam_weight(b))
            for card, b in self.standing.cards
            if card.concept_id not in learner.left_out
        ]
        self.forecast = Forecast(
            cards, _supply(t, self.standing), learner.today, max(learner.days_left, 1), memory
        )

    def reached(self, outcome: Outcome) -> float:
        return self.known.mean + outcome.weight / self._size

    def at(self, minutes: int) -> Outcome:
        return self.forecast.run(minutes * self.answers_a_minute)

    def minutes(self) -> tuple[int, bool]:
        """What to ask for, and whether the goal is in reach of it."""
        applied = self._t.profile.daily_minutes
        enough = bool(applied) and self.reached(self.at(applied)) >= READY - TOLERANCE
        if enough or (applied and self._t.learner.days_left <= STEADY_DAYS):
            return applied, enough
        margins = (MARGIN, LATER_MARGIN, 0)[bool(applied) :]
        for goal in (READY + margin for margin in margins):
            if answers := self.forecast.needed(
                (goal - self.known.mean) * self._size, SANE_MINUTES * self.answers_a_minute
            ):
                return max(LEAST_MINUTES, math.ceil(answers / self.answers_a_minute)), True
        return applied or SUSTAINABLE_MINUTES, False


def _from_waits(t: Trainer) -> float:
    """Minutes a calendar day that came from hooks and panes."""
    today, pace = t.learner.today, t.learner.pace
    recent = [
        a for a in t.history.since(today - timedelta(days=pacing.PACE_WINDOW)) if a.day < today
    ]
    waited = sum(share.seconds_spent(a) for a in recent if a.source in ("hook", "more", "watch"))
    return (
        pace.per_day
        * (waited / len(recent) if pace.measured and recent else SECONDS_AN_ANSWER)
        / 60
    )


def _record(t: Trainer, typed: str) -> None:
    scores = [int(n) for n in re.findall(r"-?\d{1,4}", fold(typed))]
    if (
        not re.fullmatch(r"[\d\s,/、]+", fold(typed))
        or len(scores) != len(exam.SECTIONS)
        or not all(0 <= n <= exam.SECTION_MAX for n in scores)
    ):
        raise error(
            "usage",
            tr(
                "Give the three sections' scores out of 60, as in --result 32,28,35: language, reading, listening."
            ),
        )
    ours = {name: each["range"] for name, each in outlook.sections(t, Standing(t).share()).items()}
    t.mark(
        Mark.RESULT,
        t.today.isoformat(),
        day=t.today.isoformat(),
        scores=dict(zip(exam.SECTIONS, scores, strict=True)),
        ours=ours,
    )


def plan(
    t: Trainer, apply: bool = False, result: Annotated[str, Field(max_length=60)] | None = None
) -> Result:
    if result is not None:
        _record(t, result)
    planner, learner = _Planner(t), t.learner
    (minutes, reachable), pace, known = planner.minutes(), learner.pace, planner.standing.by_type()
    planned = planner.at(minutes)
    at_this_pace = planner.forecast.run(
        pace.per_day * planner.effort,
        t.profile.daily_new_count * min(1, pace.per_day / pace.per_active_day),
    )
    intake, study_minutes = (
        max(5, math.ceil(1.3 * planned.intake)),
        max(0, math.ceil(minutes - _from_waits(t))),
    )
    if apply:
        with t.lock:
            profile_file.update(
                t.home.profile, {"daily_minutes": minutes, "daily_new_count": intake}
            )
            t.settings.refresh()
    data: dict[str, Any] = {
        "target": learner.target.isoformat(),
        "days_left": learner.days_left,
        "dated": learner.target == t.profile.exam_date,
        "sections": outlook.sections(t, planner.known),
        "known": known,
        "learned": t.history.learned(),
        "projected": {
            kind: min(c["total"], c["known"] + round(at_this_pace.concepts[kind]))
            for kind, c in known.items()
        },
        "share_known": round(planner.known.mean, 3),
        "share_range": planner.known.range,
        "confidence": exam.CONFIDENCE,
        "goal": READY,
        "share_at_this_pace": round(planner.reached(at_this_pace), 3),
        "share_as_planned": round(planner.reached(planned), 3),
        "reachable": reachable,
        "share_at_most": None if reachable else round(planner.reached(planner.at(SANE_MINUTES)), 3),
        "most_minutes": SANE_MINUTES,
        "next_exam": exam_days(learner.target)[0].isoformat(),
        "pace": round(pace.per_day, 2),
        "pace_measured": pace.measured,
        "seconds_an_answer": round(planner.seconds, 1),
        "speed_measured": planner.timed,
        "minutes_per_day": minutes,
        "needed_per_day": math.ceil(minutes * planner.answers_a_minute / planner.effort),
        "new_per_day": intake,
        "applied": t.profile.daily_minutes == minutes,
        "on_course": planner.reached(at_this_pace) >= READY - TOLERANCE,
        "waiting_enough": not study_minutes,
        "study_minutes": study_minutes,
        "retention": learner.retention,
        "luck": round(learner.estimate.guess, 2),
        "few_answers": len(learner.first_answers) < FEW_ANSWERS,
        "today": share.left_today(t),
        "results": sorted(t.learner.marks(Mark.RESULT).values(), key=lambda r: r["day"]),
    }
    return ok("plan", plan_wording.text(data), **data)
