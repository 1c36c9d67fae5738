from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest

from jp_daemon.domain.study_day import in_hours, next_opening, next_rollover, study_day

WEEKDAYS = frozenset(range(5))


@pytest.mark.parametrize(
    ("utc", "zone", "expected"),
    [
        ("2026-01-05T14:59", "Asia/Tokyo", "2026-01-05"),
        ("2026-01-05T15:01", "Asia/Tokyo", "2026-01-05"),  # past midnight
        ("2026-01-05T18:59", "Asia/Tokyo", "2026-01-05"),
        ("2026-01-05T19:00", "Asia/Tokyo", "2026-01-06"),
        ("2026-01-05T19:00", "America/New_York", "2026-01-05"),  # the same instant in another zone
        ("2026-03-08T07:59", "America/New_York", "2026-03-07"),  # clocks forward
        ("2026-03-08T08:00", "America/New_York", "2026-03-08"),
        ("2026-11-01T08:59", "America/New_York", "2026-10-31"),  # clocks back
        ("2026-11-01T09:00", "America/New_York", "2026-11-01"),
    ],
)
def test_the_day_rolls_over_at_four_on_the_wall_clock(utc, zone, expected):
    local = datetime.fromisoformat(utc).replace(tzinfo=UTC).astimezone(ZoneInfo(zone))
    assert study_day(local) == date.fromisoformat(expected)


@pytest.mark.parametrize(
    ("when", "inside"),
    [("01-05T21:59", False), ("01-05T22:00", True), ("01-06T05:59", True), ("01-06T06:00", False),
     ("01-10T01:00", True), ("01-10T23:00", False), ("01-05T01:00", False)],
)  # fmt: skip
def test_a_night_shift_belongs_to_the_day_it_starts(when, inside):
    assert in_hours(datetime.fromisoformat(f"2026-{when}"), (22 * 60, 6 * 60), WEEKDAYS) is inside


def test_friday_evening_opens_on_monday():
    assert next_opening(datetime(2026, 1, 9, 20), (540, 1140), WEEKDAYS) == datetime(2026, 1, 12, 9)


def test_the_day_next_turns_at_four():
    turns = [next_rollover(datetime(2026, 1, 5, hour)) for hour in (3, 4)]
    assert turns == [datetime(2026, 1, 5, 4), datetime(2026, 1, 6, 4)]
