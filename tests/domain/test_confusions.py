from datetime import date

from jp_daemon.domain.confusions import confusions
from jp_daemon.domain.records import Attempt


def answer(day, right, **fields):
    return Attempt("a", day, date(2026, 3, day), "c", "cloze", right, 3 if right else 1, **fields)


MISS = answer(1, False, given="x")


def cleared(*attempts):
    return [c.cleared for c in confusions([MISS, *attempts])]


def test_two_later_days_clear_a_confusion():
    assert cleared(answer(1, True), answer(2, True), answer(2, True)) == [False]
    assert cleared(answer(2, True, rival="x"), answer(3, True)) == [True]
    assert cleared(answer(2, True, rival="y"), answer(3, True)) == [False]


def test_a_new_miss_reopens_it():
    (found,) = confusions([MISS, answer(2, True), answer(3, True), answer(4, False, given="x")])
    assert (found.times, found.cleared, found.slip) == (2, False, "not-known")


def test_imported_misses_are_no_confusions():
    assert confusions([answer(1, False, source="anki")]) == []
