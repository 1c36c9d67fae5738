"""Where the learner stands: a bare `jp`, `jp stats` and `jp daily-push`."""

import math
from datetime import date, timedelta
from typing import Any

from jp_config.envelope import Result, ok
from jp_daemon.domain.concepts import TYPE_NAMES
from jp_daemon.insight import outlook, share
from jp_daemon.insight.coverage import coverage, forecast, todays_share, week
from jp_daemon.state.trainer import Trainer
from jp_daemon.study import asking
from jp_display.layout import bar, room, table
from jp_display.messages import tr, trn

WEEKS = 26
_SHADES = "·░▒▓█"


def shade(count: int, most: int) -> int:
    return math.ceil(4 * count / most) if count else 0


def figures(t: Trainer) -> dict[str, Any]:
    today = t.learner.today
    days = t.history.daily(today - timedelta(weeks=WEEKS - 1, days=today.weekday()))
    ahead = forecast(t, 14)
    return {
        "answered": t.history.answered(),
        "concepts_seen": t.history.seen(),
        "mastered": t.history.mastered(date.min, date.max),
        "answered_today": days.get(today, (0, 0))[0],
        "due": ahead[0],
        "today": today.isoformat(),
        "days": {day.isoformat(): count for day, (count, _) in days.items()},
        "forecast": ahead,
        "coverage": coverage(t),
        "learned": t.history.learned(),
        "skills": outlook.skills(t),
        "mocks": outlook.mocks(t),
    }


def calendar(data: dict[str, Any]) -> list[list[tuple[date, int]]]:
    """Seven rows, Monday first, of each day so far with its answers."""
    today = date.fromisoformat(data["today"])
    start = today - timedelta(weeks=WEEKS - 1, days=today.weekday())
    rows = (
        [start + timedelta(weeks=w, days=weekday) for w in range(WEEKS)] for weekday in range(7)
    )
    return [
        [(day, data["days"].get(day.isoformat(), 0)) for day in row if day <= today] for row in rows
    ]


def totals(t: Trainer, data: dict[str, Any]) -> str:
    return tr(
        "{answered} answered · {concepts_seen} concepts seen · {learned} learned · {mastered} mastered",
        **data,
    )


def _charts(t: Trainer, data: dict[str, Any]) -> list[str]:
    most, names = max(data["days"].values(), default=1), tr("Mon Tue Wed Thu Fri Sat Sun").split()
    weeks, weekday = min(WEEKS, (room(80) - 6) // 2), t.learner.today.weekday()
    shades = [
        " ".join(_SHADES[shade(n, most)] for _, n in row[WEEKS - weeks :]) for row in calendar(data)
    ]
    ahead, long = [todays_share(t, data["due"]), *data["forecast"][1:7]], room(52) - 28
    return [
        "",
        tr("Answers, last {weeks} weeks", weeks=weeks),
        table([list(pair) for pair in zip(names, shades, strict=True)]),
        "",
        tr("Reviews ahead"),
        table(
            [
                [names[(weekday + i) % 7], bar(n / max(*ahead, 1), min(20, long)), str(n)]
                for i, n in enumerate(ahead)
            ]
        ),
        "",
        tr("Known, N5 to N2 (an estimate)"),
        table(
            [
                [
                    str(TYPE_NAMES[kind]),
                    bar(c["known"] / c["total"], long),
                    f"{c['low']}–{c['high']}/{c['total']}",
                ]
                for kind, c in data["coverage"].items()
            ]
        ),
        "",
        tr("Right answers on texts and clips"),
        table(outlook.skill_rows(data["skills"])),
        *(
            ["", tr("Mock exams, out of 60"), table(outlook.mock_rows(data["mocks"][-5:]))]
            if data["mocks"]
            else []
        ),
    ]


def stats(t: Trainer) -> Result:
    data = figures(t)
    return ok("stats", "\n".join([totals(t, data), *_charts(t, data)]), **data)


def exam_distance(t: Trainer) -> str:
    exam = t.profile.exam_date
    if not exam or exam < t.today:
        return tr("No exam date is set (jp config exam_date=…).")
    days = (exam - t.today).days
    return trn("{count} day to the exam.", "{count} days to the exam.", days)


def daily_push(t: Trainer) -> Result:
    due = forecast(t, 1)[0]
    suggested, (answered, accuracy, _) = todays_share(t, due), week(t, 0)
    first = tr("{due} due today.", due=due)
    if suggested < due:
        first = tr("Welcome back. {share} answers today is plenty.", share=suggested)
    if answered:
        second = tr(
            "This week: {answered} answered, {accuracy:.0%} right.",
            answered=answered,
            accuracy=accuracy,
        )
    else:
        second = tr("This week: 0 answered.")
    return ok(
        "daily_push",
        f"{first}\n{second} {exam_distance(t)}",
        due=due,
        suggested=suggested,
        answered=answered,
    )


def status(t: Trainer, sender: str = "") -> Result:
    push, question = daily_push(t), t.learner.open_question
    shown = question and asking.shown(t, question)
    with t.writing():
        t.desk.show(sender, question.id if question else None)
        unread = t.desk.get("unread")
        if unread:
            t.desk.put("unread", None)
    start = tr("`jp next` asks a question; `jp study` runs a session; `jp --help` has the rest.")
    off = t.home.off.exists() and tr("Automatic questions are off (jp on).")
    left = share.left_today(t)
    text = "\n\n".join(
        part
        for part in (
            unread,
            f"{push.text}\n{left['text']}".strip(),
            off,
            shown.text if shown else start,
        )
        if part
    )
    return ok("status", text, **push.data, question=shown and shown.data, today=left)
