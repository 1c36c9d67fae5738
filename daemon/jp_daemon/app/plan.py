"""`jp plan`: whether the present pace is enough, by stated assumptions."""

import math
from datetime import timedelta

from jp_config.envelope import Result, ok
from jp_daemon.app.coverage import coverage
from jp_daemon.app.trainer import Trainer
from jp_daemon.domain import pacing
from jp_daemon.domain.concepts import TYPE_NAMES
from jp_daemon.domain.text import table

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
    rows = [t.say(" |now|at this pace|ready|of", " |现在|按此进度|达标|总数").split("|")]
    rows += [
        [
            TYPE_NAMES[kind].of(t.profile.language),
            *map(str, (c["known"], projected[kind], math.ceil(READY * c["total"]), c["total"])),
        ]
        for kind, c in known.items()
    ]
    dated = learner.target == t.profile.exam_date
    lines = [
        t.say(
            f"By {learner.target}, in {learner.days_left} days",
            f"到 {learner.target}，还有 {learner.days_left} 天",
        )
        + t.say(" (no exam date is set)", "（未设置考试日期）") * (not dated),
        table(rows),
        t.say(
            f"Your pace: {pace.per_day:.1f} answers a day", f"你的进度：每天 {pace.per_day:.1f} 题"
        )
        + t.say(
            " (assumed, until there are three days of answers)", "（假设值，答满三天后改用实测）"
        )
        * (not pace.measured),
        t.say(
            f"On course. It takes about {needed} answers a day.",
            f"进度正常。每天约需 {needed} 题。",
        )
        if on_course
        else t.say(
            f"Not on course. Being ready takes about {needed} answers a day.",
            f"进度不够。要达标每天约需 {needed} 题。",
        ),
    ]
    minutes = math.ceil(max(0, needed - waits) * SECONDS_AN_ANSWER / 60)
    if minutes:
        lines.append(
            t.say(
                f"Waiting time alone is not enough: add about {minutes} minutes of `jp study` a day.",
                f"仅靠等待时间不够：每天请再加约 {minutes} 分钟 `jp study`。",
            )
        )
    if new_needed > ceiling * active:
        raised = math.ceil(new_needed / active)
        lines.append(
            t.say("Allow more new concepts: ", "请提高每日新内容上限：")
            + f"jp config daily_new_count={raised}"
        )
    if len(learner.first_answers) < FEW_ANSWERS:
        lines.append(
            t.say(
                "These figures rest on your stated level alone. `jp placement` measures it.",
                "以上仅根据你自报的水平估算。可用 `jp placement` 测定。",
            )
        )
    lines.append(t.say(
        f"“Ready” is our own bar, {READY:.0%} of N5 to N2, and not a pass. Listening and long reading need practice elsewhere.",
        f"“达标”是我们自定的标准（N5 至 N2 的 {READY:.0%}），不等于合格。听力和长篇阅读需另行练习。",
    ))  # fmt: skip
    return ok(
        "plan", "\n".join(lines), target=learner.target.isoformat(), days_left=learner.days_left, known=known,
        projected=projected, pace=round(pace.per_day, 2), pace_measured=pace.measured, needed_per_day=needed,
        on_course=on_course, waiting_enough=not minutes, study_minutes=minutes, retention=learner.retention,
    )  # fmt: skip
