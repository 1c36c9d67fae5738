"""`jp plan`: whether the present pace is enough, by stated assumptions."""

import math
from datetime import timedelta

from jp_config.envelope import Result, ok
from jp_daemon.domain import pacing
from jp_daemon.domain.concepts import TYPE_NAMES
from jp_daemon.insight.coverage import coverage
from jp_daemon.state.trainer import Trainer
from jp_display.layout import table
from jp_display.messages import tr

READY = 0.8
SECONDS_AN_ANSWER = 12
FEW_ANSWERS = 20


def _from_waits(t: Trainer) -> float:
    """Answers a calendar day that came from hooks."""
    today, pace = t.learner.today, t.learner.pace
    recent = [
        a for a in t.history.since(today - timedelta(days=pacing.PACE_WINDOW)) if a.day < today
    ]
    return (
        pace.per_day * sum(a.source in ("hook", "more") for a in recent) / len(recent)
        if pace.measured
        else pace.per_day
    )


def plan(t: Trainer) -> Result:
    learner, known, ceiling = t.learner, coverage(t), t.profile.daily_new_count
    pace, days = learner.pace, max(learner.days_left, 1)
    active = min(1, pace.per_day / pace.per_active_day)
    gaps = {kind: max(0, math.ceil(READY * c["total"]) - c["known"]) for kind, c in known.items()}
    learned = min(pace.per_day / pacing.ANSWERS_PER_CONCEPT, ceiling * active) * days
    projected = {
        kind: min(
            c["total"], c["known"] + round(learned * pacing.MIX.count(kind) / len(pacing.MIX))
        )
        for kind, c in known.items()
    }
    gap = sum(gaps.values())
    needed, new_needed = math.ceil(gap * pacing.ANSWERS_PER_CONCEPT / days), math.ceil(gap / days)
    waits, on_course = _from_waits(t), learned >= gap
    rows = [[" ", tr("now"), tr("at this pace"), tr("ready"), tr("of")]]
    rows += [
        [
            TYPE_NAMES[kind].of(t.profile.language),
            *map(str, (c["known"], projected[kind], math.ceil(READY * c["total"]), c["total"])),
        ]
        for kind, c in known.items()
    ]
    dated = learner.target == t.profile.exam_date
    lines = [
        tr("By {target}, in {days_left} days", target=learner.target, days_left=learner.days_left)
        + (" " + tr("(no exam date is set)")) * (not dated),
        table(rows),
        tr("Your pace: {per_day:.1f} answers a day", per_day=pace.per_day)
        + (" " + tr("(assumed, until there are three days of answers)")) * (not pace.measured),
        tr("On course. It takes about {needed} answers a day.", needed=needed)
        if on_course
        else tr("Not on course. Being ready takes about {needed} answers a day.", needed=needed),
    ]
    minutes = math.ceil(max(0, needed - waits) * SECONDS_AN_ANSWER / 60)
    if minutes:
        lines.append(
            tr(
                "Waiting time alone is not enough: add about {minutes} minutes of `jp study` a day.",
                minutes=minutes,
            )
        )
    if new_needed > ceiling * active:
        raised = math.ceil(new_needed / active)
        lines.append((tr("Allow more new concepts:") + " ") + f"jp config daily_new_count={raised}")
    if len(learner.first_answers) < FEW_ANSWERS:
        lines.append(
            tr("These figures rest on your stated level alone. `jp placement` measures it.")
        )
    lines.append(tr("“Ready” is our own bar, {ready:.0%} of N5 to N2, and not a pass. Listening and long reading need practice elsewhere.", ready=READY))  # fmt: skip
    return ok(
        "plan", "\n".join(lines), target=learner.target.isoformat(), days_left=learner.days_left, known=known,
        projected=projected, pace=round(pace.per_day, 2), pace_measured=pace.measured, needed_per_day=needed,
        on_course=on_course, waiting_enough=not minutes, study_minutes=minutes, retention=learner.retention,
    )  # fmt: skip
