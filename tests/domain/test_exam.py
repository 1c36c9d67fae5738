from collections import Counter
from random import Random

from jp_daemon.domain import exam
from jp_daemon.domain.concepts import Item


def test_what_listening_must_make_up():
    assert exam.listening_needed((20, 30), (10, 25)) == (35, 60)
    assert exam.listening_needed((50, 60), (40, 60)) == (19, 19)


def test_score_ranges():
    assert [exam.score_range(*s) for s in ((0, 8), (4, 8), (50, 100))] == [
        (0, 10),
        (18, 42),
        (26, 34),
    ]


def test_the_least_used_items_are_drawn_in_the_papers_order():
    pool = [Item(f"{name}{n}", name, "", "", "") for name in exam.LAYOUT for n in range(9)]
    drawn = exam.draw(pool, Counter(f"{name}0" for name in exam.LAYOUT), Random(0))
    assert [i.format for i in drawn] == list(Counter(exam.LAYOUT).elements())
    assert not any(i.id.endswith("0") for i in drawn)


def test_the_total_and_the_risk():
    assert exam.total_range([(25, 50), (10, 20), (15, 30)]) == (78, 102)
    assert exam.around(1, 4, 2) == (0, 2)
    assert [exam.risk([s]) for s in ((18, 20), (6, 20), (0, 20))] == [0, 0.46, 1]
    assert exam.risk([(6, 20)] * 2) == 0.71
