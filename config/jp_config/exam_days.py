"""When the exam is usually held."""

from datetime import date, timedelta


def exam_days(after: date) -> list[date]:
    """The next first Sundays of July and December."""
    firsts = (date(after.year + ahead, month, 1) for ahead in (0, 1) for month in (7, 12))
    sundays = (first + timedelta(days=6 - first.weekday()) for first in firsts)
    return [day for day in sundays if day > after]
