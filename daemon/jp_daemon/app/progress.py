"""Where the learner stands: a bare `jp`, `jp stats` and `jp daily-push`."""

import math
from datetime import date, timedelta
from typing import Any

from jp_config.envelope import Result, ok
from jp_daemon.app import asking
from jp_daemon.app.coverage import coverage, forecast, todays_share, week
from jp_daemon.app.trainer import Trainer
from jp_daemon.domain.concepts import TYPE_NAMES
from jp_daemon.domain.text import table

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


def _bar(share: float, length: int) -> str:
    return "█" * round(share * length) + "·" * (length - round(share * length))


def totals(t: Trainer, data: dict[str, Any]) -> str:
    return t.say(
        "{answered} answered · {concepts_seen} concepts seen · {mastered} mastered",
        "已答 {answered} 题 · 见过 {concepts_seen} 项 · 掌握 {mastered} 项",
    ).format(**data)


def stats(t: Trainer) -> Result:
    data = figures(t)
    most = max(data["days"].values(), default=1)
    names = t.say("Mon Tue Wed Thu Fri Sat Sun", "一 二 三 四 五 六 日").split()
    ahead = [todays_share(t, data["due"]), *data["forecast"][1:7]]
    weekday = t.learner.today.weekday()
    parts = [
        totals(t, data),
        t.say(f"\nAnswers, last {WEEKS} weeks", f"\n最近 {WEEKS} 周的答题"),
        table([[name, " ".join(_SHADES[shade(n, most)] for _, n in row)] for name, row in zip(names, calendar(data), strict=True)]),
        t.say("\nReviews ahead", "\n未来的复习"),
        table([[names[(weekday + i) % 7], _bar(n / max(*ahead, 1), 20), str(n)] for i, n in enumerate(ahead)]),
        t.say("\nKnown, N5 to N2 (an estimate)", "\n已掌握，N5 至 N2（估计值）"),
        table([
            [TYPE_NAMES[kind].of(t.profile.language), _bar(c["known"] / c["total"], 30), f"{c['known']}/{c['total']}"]
            for kind, c in data["coverage"].items()
        ]),
    ]  # fmt: skip
    return ok("stats", "\n".join(parts), **data)


def exam_distance(t: Trainer) -> str:
    exam = t.profile.exam_date
    if not exam or exam < t.today:
        return t.say(
            "No exam date is set (jp config exam_date=…).",
            "尚未设置考试日期（jp config exam_date=…）。",
        )
    days = (exam - t.today).days
    return t.say(f"{days} days to the exam.", f"距考试还有 {days} 天。")


def daily_push(t: Trainer) -> Result:
    due = forecast(t, 1)[0]
    share, (answered, accuracy, _) = todays_share(t, due), week(t, 0)
    first = t.say(f"{due} due today.", f"今天有 {due} 项到期。")
    if share < due:
        first = t.say(
            f"Welcome back. {share} answers today is plenty.",
            f"欢迎回来。今天答 {share} 题就够了。",
        )
    second = t.say(f"This week: {answered} answered", f"本周已答 {answered} 题")
    second += (
        t.say(f", {accuracy:.0%} right. ", f"，正确率 {accuracy:.0%}。")
        if answered
        else t.say(". ", "。")
    )
    return ok(
        "daily_push",
        f"{first}\n{second}{exam_distance(t)}",
        due=due,
        suggested=share,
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
    start = t.say(
        "`jp next` asks a question; `jp study` runs a session; `jp --help` has the rest.",
        "`jp next` 出一道题；`jp study` 连续练习；其余见 `jp --help`。",
    )
    off = t.home.off.exists() and t.say(
        "Automatic questions are off (jp on).", "自动出题已关闭（jp on）。"
    )
    text = "\n\n".join(
        part for part in (unread, push.text, off, shown.text if shown else start) if part
    )
    return ok("status", text, **push.data, question=shown and shown.data)
