from datetime import date, timedelta

import pytest

from jp_daemon.domain import pacing
from jp_daemon.domain.pacing import Pace
from jp_daemon.domain.records import Attempt
from jp_daemon.domain.schedule import DEFAULT_WEIGHTS, review

TODAY = date(2026, 3, 2)


def ago(days):
    return TODAY - timedelta(days=days)


def card(*days_ago):
    found = None
    for days in days_ago:
        found = review(found, Attempt("a", -days, ago(days), "c", "f", True, 3), DEFAULT_WEIGHTS)
    return found


def test_pace_counts_the_four_weeks_before_today():
    answers = {ago(0): 99, ago(1): 10, ago(3): 20, ago(28): 26, ago(29): 99}
    assert pacing.pace(answers, TODAY) == Pace(2, 56 / 3, True)
    assert pacing.pace({ago(1): 50, ago(2): 50}, TODAY) == Pace(50 / 7, 10, False)


def test_the_horizon_is_the_exam_until_it_has_passed():
    assert pacing.horizon(TODAY, TODAY) == TODAY
    assert pacing.horizon(ago(1), TODAY) == pacing.horizon(None, TODAY) == ago(-180)


@pytest.mark.parametrize(("answers", "wanted"), [(50, 0.75), (51, 0.85), (100, 0.85), (101, 0.9)])
def test_retention_rises_with_spare_answers(answers, wanted):
    assert pacing.retention(Pace(answers, answers, True), 5) == wanted


def test_intake_follows_the_pace_and_ends_before_the_exam():
    def intake(answers, days_left=100, measured=True):
        return pacing.intake(Pace(answers, answers, measured), 20, days_left)

    assert [intake(1), intake(10), intake(100), intake(1, measured=False)] == [3, 6, 20, 20]
    assert intake(100, pacing.LAST_INTAKE_DAYS) == 0 < intake(100, pacing.LAST_INTAKE_DAYS + 1)


def test_a_review_gains_most_where_a_memory_is_there_but_will_be_lost():
    def gain(each):
        return pacing.review_gain(each, TODAY, ago(-60), DEFAULT_WEIGHTS)

    assert gain(card(2)) == pytest.approx(0.67, abs=0.01)
    assert gain(card(2)) > gain(card(300)) > gain(card(300, 290, 250, 100, 2)) > 0


def test_a_new_concept_gains_most_when_unknown_but_within_reach():
    bucket = ("vocab", "N2", 1)
    assert [pacing.new_gain(bucket, k) for k in (0.025, 0.1, 0.5, 1)] == [0.4875, 0.9, 0.5, 0]
    assert pacing.exam_weight(("grammar", "N3", 2)) == pytest.approx(4)
