from dataclasses import replace
from datetime import date, timedelta

import pytest

from jp_daemon.domain.forecast import Fading, Forecast, Memory, Supply, fading
from jp_daemon.domain.records import Attempt
from jp_daemon.domain.schedule import DEFAULT_WEIGHTS, remembered, review

TODAY = date(2026, 3, 2)
PERFECT = Memory(DEFAULT_WEIGHTS, 0.8, fading=Fading(1e-9, 1e-9), luck=0)
USUAL = Memory(DEFAULT_WEIGHTS, 0.8, fading=Fading(1, 1), luck=0.25)
WORDS = [Supply("vocab", 10**6, 1, 0)]


def forecast(supply=WORDS, memory=USUAL, days=100, cards=()):
    return Forecast(cards, supply, TODAY, days, memory)


def missed(days_ago):
    day = TODAY - timedelta(days=days_ago)
    return review(None, Attempt("a", 0, day, "c", "cloze", False, 1, 0.8), DEFAULT_WEIGHTS)


def test_fading_makes_the_chances_add_up_to_what_was_recalled():
    assert fading([]) == pytest.approx(1, abs=0.01)
    assert fading([(0.8, 0.64)] * 9000) == pytest.approx(2, abs=0.03)
    assert fading([(0.8, 0.8**3)] * 9000) == pytest.approx(3, abs=0.08)


def test_one_who_forgets_nothing_keeps_all_that_is_taught_before_the_last_week():
    outcome = forecast(memory=PERFECT).run(1000, ceiling=5)
    assert outcome.intake == pytest.approx(5)
    assert outcome.concepts == pytest.approx({"vocab": 5 * 93, "kanji": 0, "grammar": 0})
    assert outcome.weight == pytest.approx(5 * 93)


def test_the_supply_is_taken_in_order_and_what_was_known_gains_nothing():
    supply = [Supply("grammar", 100, 10, 0.75), Supply("vocab", 10**6, 1, 0)]
    outcome = forecast(supply, PERFECT).run(1000, ceiling=1)
    assert outcome.concepts == pytest.approx({"vocab": 68, "kanji": 0, "grammar": 25})
    assert outcome.weight == pytest.approx(25 * 10 + 68)


def test_reviews_take_their_share_of_each_day():
    perfect, usual = (forecast(memory=memory).run(30) for memory in (PERFECT, USUAL))
    assert perfect.intake == usual.intake == pytest.approx(30)
    assert usual.concepts["vocab"] < perfect.concepts["vocab"] < 30 * 93 / 3
    assert 4 < 30 * 100 / usual.concepts["vocab"] < 10  # answers for each one kept


def test_finding_what_is_known_costs_answers():
    half = forecast([Supply("vocab", 10**6, 1, 0.5)], days=300).run(30).weight
    assert 0.65 < half / forecast(days=300).run(30).weight < 0.9


def test_todays_cards_are_kept_only_by_answering_them():
    card = missed(5)
    held = forecast([], cards=[(card, 2)] * 1000)
    most = 2000 * (1 - remembered(card, TODAY, DEFAULT_WEIGHTS))
    assert 0.6 * most < held.kept < most
    assert held.run(1000).weight == pytest.approx(held.kept)
    assert held.run(0).weight == pytest.approx(0, abs=1e-6)
    assert (
        forecast(cards=[(card, 1)] * 300).run(30).concepts["vocab"]
        < 0.6 * forecast().run(30).concepts["vocab"]
    )


def test_what_is_needed_is_the_least_that_reaches_the_goal():
    ahead = forecast()
    goal = ahead.run(40).weight
    assert 40 <= ahead.needed(goal, 100) < 40.3 and ahead.needed(goal, 39) is None


def test_the_ceiling_holds_on_a_day_that_takes_from_two_supplies():
    supply = [Supply("grammar", 3, 1, 0), *WORDS]
    assert forecast(supply).run(1000, ceiling=5).intake == pytest.approx(5)


def test_a_concept_found_to_be_known_is_reviewed_until_the_exam_and_no_later():
    supply = [Supply("vocab", 10**6, 1, 0.9)]
    outcome = forecast(supply, PERFECT, days=30).run(100)
    assert outcome.intake == pytest.approx(10) and 100 < outcome.weight < 10 * 23 * 0.7


def test_a_card_just_missed_fades_at_its_own_rate():
    young, learner = missed(4), Fading(0.5, 2)
    for card, exponent in ((young, 0.5), (replace(young, stability=3), 2)):
        usual = remembered(card, TODAY, DEFAULT_WEIGHTS)
        assert learner.chance(card, TODAY, DEFAULT_WEIGHTS) == pytest.approx(usual**exponent)
    assert Fading.usual(0.5) == pytest.approx((0.7, 1.7)) and fading([], 1.5) == pytest.approx(
        1.5, abs=0.01
    )


def test_grammar_takes_longer_and_the_weighty_are_held_tighter():
    def kept(kind, weight, *pace):
        return forecast([Supply(kind, 10**6, weight, 0)]).run(*pace).concepts[kind]

    assert kept("grammar", 1, 72) == pytest.approx(kept("vocab", 1, 30), rel=0.01)
    assert kept("vocab", 2, 1000, 5) > 1.01 * kept("vocab", 1.9, 1000, 5)
