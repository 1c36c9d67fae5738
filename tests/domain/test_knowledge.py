from collections import Counter

import pytest

from jp_daemon.domain import knowledge
from jp_daemon.domain.knowledge import Estimate

N2 = ("vocab", "N2", 1)


@pytest.mark.parametrize("luck", [0.25, 0.5, 0.6])
def test_typed_readings_show_how_lucky_the_picks_are(luck):
    right = round(600 * (0.4 * 0.97 + 0.6 * luck))
    estimate = Estimate({N2: Counter(right=right, wrong=600 - right, sure=78, not_sure=122)}, "N3")
    assert estimate.guess == pytest.approx(luck, abs=0.06) and estimate.known(N2) == pytest.approx(
        0.4, abs=0.05
    )


def test_luck_is_learned_by_format():
    counts = Counter(sure=80, not_sure=120)
    for name, right in (("cloze", 170), ("usage", 110)):
        for n in range(200):
            counts.update(knowledge.clues("right" if n < right else "wrong", name))
    estimate = Estimate({N2: counts}, "N3")
    assert estimate.luck("cloze") > estimate.luck("usage") + 0.3
    assert (
        estimate.known_after_right(N2, 4, "cloze")
        < estimate.known_after_right(N2, 4, "usage")
        < estimate.known_after_right(N2, 0)
    )


def test_failed_second_askings_show_luck():
    held, lost = (
        Estimate({N2: Counter(right=140, wrong=60, **second)}, "N3")
        for second in ({"held": 130}, {"held": 85, "lost": 45})
    )
    assert lost.known(N2) < held.known(N2) - 0.05


def test_clues():
    assert knowledge.clues("right", "cloze", "lost") == ["right", "cloze right", "lost"]
    assert knowledge.clues("wrong", "cloze", "lost") == ["wrong", "cloze wrong"]
    assert (
        knowledge.clues("right", "typed-reading") == knowledge.clues("right", "later") == ["sure"]
    )
    assert knowledge.clues("unsure", "typed-reading") == ["not_sure"]
    assert knowledge.clues("imported", "cloze") == knowledge.clues("taught", "cloze") == []


def test_with_no_answers_the_stated_level_is_half_known():
    estimate = Estimate({}, "N3")
    shares = [estimate.known(("vocab", level, 1)) for level in ("N4", "N3", "N2")]
    assert shares[1] == pytest.approx(0.5) and shares[0] == pytest.approx(1 - shares[2])
    assert shares[2] == pytest.approx(0.225, abs=0.005) and estimate.asked(N2) == 0
    assert estimate.spread("vocab") == pytest.approx(0.85, abs=0.01)
    assert estimate.luck("cloze") == pytest.approx(estimate.guess) == pytest.approx(0.31, abs=0.01)


def test_typed_answers_give_the_binomial_mean_and_variance():
    estimate = Estimate({N2: Counter(sure=194, not_sure=206)}, "N3")
    assert estimate.asked(N2) == 400 and estimate.known(N2) == pytest.approx(0.5, abs=0.01)
    assert 0 < estimate.variance({N2: 1}) < 2 * 0.25 / 400
    assert estimate.variance({N2: 3}) == pytest.approx(9 * estimate.variance({N2: 1}))
    assert estimate.known_after_right(N2, 0) == pytest.approx(0.97 / 0.99, abs=0.002)
    for options in (4, 2):
        luck = estimate.guess * 4 / options
        assert estimate.known_after_right(N2, options) == pytest.approx(
            0.97 / (0.97 + luck), abs=0.01
        )


def test_one_who_says_0_has_no_luck():
    estimate = Estimate({N2: Counter(right=120, unsure=80)}, "N3")
    assert estimate.guess == pytest.approx(0.02) and estimate.luck("typed-reading") == 0.02
    assert estimate.known(N2) == pytest.approx(0.6, abs=0.03)


def test_another_type_says_a_little_however_much_is_known_of_it():
    grammar = ("grammar", "N2", 1)
    found = [Estimate({N2: Counter(sure=n)}, "N3").known(grammar) for n in (0, 30, 3000)]
    assert found[0] + 0.2 < found[1] and found[2] < 0.8


def test_claims_are_trusted_as_far_as_their_checks_beat_luck():
    assert knowledge.trust(0, 0, 0.25) == pytest.approx(0.8)
    assert knowledge.trust(10, 16, 0.25) == pytest.approx((3.2 + 8) / 20)
    assert (knowledge.trust(0, 99, 0.25), knowledge.trust(99, 99, 0)) == (0.05, 0.98)


def test_luck_counts_only_for_the_share_that_is_guessed():
    """Of 400 unknown, half are guessed at one in four, and half get a 0."""
    counts = Counter(right=388 + 50, wrong=150, unsure=212, sure=388, not_sure=412)
    assert Estimate({N2: counts}, "N3").guess == pytest.approx(0.125, abs=0.02)
