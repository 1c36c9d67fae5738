from datetime import date, timedelta

import pytest

from jp_daemon.domain.records import Attempt
from jp_daemon.domain.schedule import (
    DEFAULT_WEIGHTS,
    credited,
    is_rated,
    recall,
    remembered,
    replay,
)

START = date(2026, 3, 2)


def on(day):
    return START + timedelta(days=day)


def card(*answers, **fields):
    """Each answer is its day and whether it was right."""
    attempts = [
        Attempt(f"a{n}", n, on(day), "c", "cloze", right, 3 if right else 1, **fields)
        for n, (day, right) in enumerate(answers)
    ]
    return replay(reversed(attempts), DEFAULT_WEIGHTS)


def test_recall_is_nine_in_ten_after_one_stability():
    assert (recall(10, 10), recall(10, -3)) == (pytest.approx(0.9), 1)


def test_counts():
    found = card((0, False), (0, False), (1, False), (2, True))
    assert (found.reps, found.lapses, found.misses, found.taught_on) == (3, 1, 3, START)
    assert not is_rated(found, on(2)) and is_rated(found, on(3))


@pytest.mark.parametrize(
    ("right", "fields", "first", "taught"),
    [
        (True, {}, "right", False),
        (False, {"given": "x"}, "wrong", True),
        (False, {}, "unsure", True),
        (False, {"source": "anki"}, "imported", False),
        (False, {"source": "mock"}, "unsure", False),
        (False, {"source": "placement"}, "unsure", False),
    ],
)
def test_the_first_answer(right, fields, first, taught):
    found = card((0, right), **fields)
    assert (found.first, bool(found.taught_on)) == (first, taught)


def test_what_was_known_beforehand_rests_until_it_is_missed():
    assert card((0, True), known=0.69).due == on(2)
    assert card((0, True), known=0.7).due == on(84)
    assert card((0, True), (84, False), known=0.9).known == 0


def test_lower_retention_gives_longer_gaps():
    assert card((0, True), retention=0.75).due == on(13)


def test_mastery_dates_from_the_first_strong_review_and_a_miss_ends_it():
    strong = [(0, True), (3, True), (20, True), (90, True)]
    assert card(*strong[:2]).mastered_on is None
    assert card(*strong).mastered_on == on(20)
    assert card(*strong, (91, False)).mastered_on is None


def test_a_clock_set_back_keeps_the_memory_and_its_interval():
    assert card((9, True), (8, True)).last_day == on(9)
    moved = card((9, True), (0, True))
    assert (moved.last_day, moved.due, moved.misdated) == (START, on(2), True)
    assert card((9, True), (0, True), (300, True)).stability == card((0, True), (2, True)).stability


def test_remembering_fades_to_the_chance_that_it_was_known():
    found = card((0, True), known=0.4)
    chances = [remembered(found, on(day), DEFAULT_WEIGHTS) for day in (-1, 10, 2000)]
    assert chances == pytest.approx([1, 0.82, 0.4], abs=0.01)


def test_a_second_asking_is_noted_only_after_a_right_first_answer():
    seconds = [card((0, a), (2, b), (9, True)).second for a in (True, False) for b in (True, False)]
    assert seconds == ["held", "lost", "", ""]


def test_an_answer_straight_after_its_lesson_shows_no_memory():
    taught = card((0, True), source="lesson")
    assert (taught.first, taught.taught_on, taught.due) == ("taught", START, on(1))
    assert (
        card((0, True), (2, True), source="lesson").stability
        > card((0, False), (2, False)).stability
    )


def test_only_a_nearly_sure_first_answer_earns_a_long_rest():
    assert [credited(known) for known in (0.5, 0.84, 0.85)] == pytest.approx([0.5, 0.69, 0.85])
