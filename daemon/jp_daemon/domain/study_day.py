"""Day boundaries. A study day runs from 04:00 to 04:00 on the learner's wall clock."""

from datetime import date, datetime, timedelta

ROLLOVER_HOUR = 4


def study_day(local: datetime) -> date:
    return local.date() - timedelta(days=local.hour < ROLLOVER_HOUR)


def next_rollover(local: datetime) -> datetime:
    """As a wall-clock time with no zone, since the offset may change before then."""
    day = study_day(local) + timedelta(days=1)
    return datetime(day.year, day.month, day.day, ROLLOVER_HOUR)


def in_hours(local: datetime, minutes: tuple[int, int], weekdays: frozenset[int]) -> bool:
    """An overnight range belongs to the day on which it starts."""
    start, end = minutes
    minute = local.hour * 60 + local.minute
    if start < end:
        return start <= minute < end and local.weekday() in weekdays
    if minute >= start:
        return local.weekday() in weekdays
    return minute < end and (local.weekday() - 1) % 7 in weekdays


def next_opening(
    local: datetime, minutes: tuple[int, int], weekdays: frozenset[int]
) -> datetime | None:
    first = local.replace(hour=0, minute=0, second=0, microsecond=0) + timedelta(minutes=minutes[0])
    starts = (first + timedelta(days=ahead) for ahead in range(8))
    return next((s for s in starts if s > local and s.weekday() in weekdays), None)
