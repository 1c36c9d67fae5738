"""`jp digest`: the week against the last, and its delivery with the profile's reminders."""

from collections import Counter
from datetime import datetime, timedelta
from typing import Any

from jp_config.envelope import Result, hold, ok
from jp_config.files import write_atomic
from jp_config.profile import DAYS
from jp_daemon.coaching import notify, review_files
from jp_daemon.domain.formats import skill_of
from jp_daemon.domain.plain_text import one_line
from jp_daemon.insight import outlook
from jp_daemon.insight.coverage import week
from jp_daemon.insight.progress import daily_push, exam_distance
from jp_daemon.lexicon import lookup
from jp_daemon.state.trainer import Trainer
from jp_display.layout import table
from jp_display.messages import tr, trn

HARDEST = 5


def _weekly(t: Trainer) -> Result:
    now, before = (
        dict(zip(("answered", "accuracy", "mastered"), week(t, ago), strict=True)) for ago in (0, 1)
    )
    recent = t.history.since(t.learner.today - timedelta(days=6))
    misses = Counter(
        a.concept_id
        for a in recent
        if not a.correct and not skill_of(a.format) and a.day <= t.learner.today
    )
    hardest: list[dict[str, Any]] = [
        lookup.summary(t, c) | {"misses": n}
        for i, n in misses.most_common(HARDEST)
        if (c := lookup.concept(t, i))
    ]
    waiting = len(review_files.waiting(t.home.reviews))
    rows = [
        [" ", tr("this week"), tr("last week")],
        [tr("answered"), *(str(w["answered"]) for w in (now, before))],
        [
            tr("right"),
            *(f"{w['accuracy']:.0%}" if w["answered"] else "–" for w in (now, before)),
        ],
        [tr("mastered"), *(str(w["mastered"]) for w in (now, before))],
    ]
    lines = [tr("jp · the week to {today}", today=t.today), table(rows)]
    if hardest:
        lines += [
            tr("Hardest"),
            table(
                [
                    [lookup.name_of(t, h["concept_id"]), h["meaning"], f"✗{h['misses']}"]
                    for h in hardest
                ]
            ),
        ]
    first = t.today - timedelta(days=6)
    skills, waited = outlook.skills(t, first), round(t.desk.studied_while_waiting(first) / 60)
    lines += [
        tr("Right answers on texts and clips"),
        table(outlook.skill_rows(skills, by_type=False)),
    ]
    if waited:
        lines.append(
            trn(
                "{count} minute of waiting became study.",
                "{count} minutes of waiting became study.",
                waited,
            )
        )
    lines.append(exam_distance(t))
    if waiting:
        lines.append(
            tr(
                "{waiting} proposals are waiting in {reviews} (jp improve).",
                waiting=waiting,
                reviews=t.home.reviews,
            )
        )
    days = t.learner.days_left if t.learner.target == t.profile.exam_date else None
    return ok(
        "digest",
        "\n".join(lines),
        **now,
        last_week=before,
        hardest=hardest,
        skills=skills,
        minutes_in_waits=waited,
        days_to_exam=days,
        proposals_waiting=waiting,
    )


def _last(t: Trainer, days: list[str], at: str) -> datetime | None:
    """The latest such weekday and time that has come."""
    now, (hour, minute) = t.local(), map(int, at.split(":"))
    first = now.replace(hour=0, minute=0, second=0, microsecond=0) + timedelta(
        hours=hour, minutes=minute
    )
    times = (first - timedelta(days=back) for back in range(8))
    return next((time for time in times if time <= now and DAYS[time.weekday()] in days), None)


def _claim(t: Trainer, key: str, slot: str) -> bool:
    """Cron and the daemon's own clock may both come; only the first delivers."""
    with t.writing():
        fresh = t.desk.get(key) != slot
        t.desk.put(key, slot)
    return bool(fresh)


def _send(t: Trainer, name: str, text: str) -> dict[str, object]:
    path = t.home.digests / f"{t.today}-{name}.txt"
    write_atomic(path, text + "\n")
    seen = notify.desktop(text)
    if not seen or not notify.can_confirm():
        with t.writing():
            t.desk.put("unread", text if name == "digest" else t.desk.get("unread") or text)
    command = t.profile.digest_command
    return {
        "saved": str(path),
        "notified": seen,
        "command_ok": command and notify.own_command(command, text),
    }


def _friday(t: Trainer) -> datetime:
    slot = _last(t, ["fri"], "17:00")
    assert slot
    return slot


def digest(t: Trainer, deliver: bool = False) -> Result:
    result = _weekly(t)
    if deliver:
        if not _claim(t, "digest", _friday(t).date().isoformat()):
            raise hold(
                "delivered",
                tr(
                    "This week's digest has been delivered; it is in {digests}.",
                    digests=t.home.digests,
                ),
            )
        result.data |= _send(t, "digest", result.text)
    return result


def deliver_what_is_due(t: Trainer) -> Result:
    """Catches up on a digest missed during sleep, and on today's reminders."""
    schedule, friday = t.home.digest_schedule, _friday(t)
    if (
        schedule.exists()
        and schedule.stat().st_mtime < friday.timestamp()
        and t.desk.get("digest") != friday.date().isoformat()
    ):
        digest(t, deliver=True)
    for reminder in t.profile.reminders:
        slot, name = (
            _last(t, reminder.days, reminder.at),
            f"reminder-{reminder.at.replace(':', '')}",
        )
        if (
            slot
            and slot.date() == t.local().date()
            and _claim(t, f"{name} {reminder.text}", slot.isoformat())
        ):
            _send(t, name, f"{one_line(reminder.text)}\n{daily_push(t).text}".strip())
    return ok("delivered", "")
