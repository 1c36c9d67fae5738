"""The estimate, the plan, today's share and `jp sift`."""

from datetime import timedelta

import pytest

from simulate import estimates, obeys
from support import DAY

N2 = ("vocab", "N2", 1)


def exam_in(app, days):
    app.configure(exam_date=app.t.today + timedelta(days=days))


def test_one_right_pick_moves_little_and_earns_no_long_rest(app):
    before = app.data("plan")["known"]["vocab"]
    assert app.play(concept="範囲", format="cloze").data["days"] < 30
    after = app.data("plan")["known"]["vocab"]
    assert (
        0 < after["known"] - before["known"] < 0.04 * before["total"]
        and before["low"] < after["known"] < before["high"]
    )


def test_a_blind_guesser_is_not_flattered_and_the_range_narrows(app):
    low, high = app.data("plan")["share_range"]
    for _ in range(200):
        app.data("next")
        app.answer(bool(app.question.options) and app.rng.random() < 0.25)
    plan = app.data("plan")
    assert (
        plan["share_known"] < 0.2
        and plan["share_range"][1] - plan["share_range"][0] < (high - low) / 2
    )


@pytest.mark.parametrize("style", ["guesses blindly", "guesses well", "says 0"])
def test_the_stated_share_is_near_the_truth(style):
    errors = [estimates(("half-life", style, seed), days=14)[-1][0] for seed in (1, 2, 3, 4)]
    assert abs(sum(errors) / 4) < 0.05


def test_a_learner_who_obeys_meets_a_steady_demand():
    run = obeys(("traces", "guesses well", 4), days=60)
    assert run["most"] <= 1.25 * run["first"] and run["truth"] > run["start"] + 0.1


def test_the_learned_count_never_falls(app):
    counts = []
    for accuracy in (0.2, 1, 1, 0, 0):
        app.study(days=2, per_day=12, accuracy=accuracy)
        app.now += 9 * DAY
        counts.append(app.data("stats")["learned"])
    assert counts == sorted(counts) and counts[-1] > 0


def test_a_nearer_exam_takes_more_minutes_until_it_is_out_of_reach(make_app):
    app, plans = make_app(level="N4"), []
    for days in (400, 150, 20):
        exam_in(app, days)
        plans.append(app.call("plan"))
    far, near, tomorrow = (plan.data for plan in plans)
    assert (
        far["minutes_per_day"] < near["minutes_per_day"]
        and far["reachable"]
        and not tomorrow["reachable"]
    )
    assert (
        "out of reach" in plans[2].text
        and tomorrow["next_exam"] == "2026-07-05"
        and tomorrow["minutes_per_day"] <= 60
    )
    assert (
        list(far["sections"]) == ["language", "reading", "listening"]
        and "not calibrated" in plans[0].text
    )


def test_a_slower_learner_needs_more_minutes(make_app):
    def minutes(seconds):
        app = make_app(daily_new_count=99)
        for _ in range(40):
            app.data("next")
            app.now += seconds
            app.answer(False)
        return app.data("plan")["seconds_an_answer"]

    assert minutes(35) > 2 * minutes(2)


def test_an_applied_plan_is_a_days_share_that_ends_with_a_text(app):
    minutes = app.data("plan", apply=True)["minutes_per_day"]
    assert app.t.profile.daily_minutes == minutes == app.data("status")["today"]["minutes_left"]
    steps = []
    while (step := app.call("step")).status == "ok":
        steps.append(step.data)
        app.now += 60 if step.data["passage"] else 12
        app.answer(app.rng.random() < 0.5)
    assert step.code == "day_done" and "is done" in app.call("status").text
    assert steps[-1]["format"].startswith("passage") and any("lesson" in each for each in steps)


def test_the_last_month_brings_whole_mocks_and_the_last_week_nothing_new(app):
    exam_in(app, 40)
    assert not app.data("status")["today"]["full_mock_due"]
    exam_in(app, 6)
    app.data("plan", apply=True)
    assert "--full" in app.call("status").text and app.data("step")["passage"]


def test_a_real_score_is_shown_beside_ours(app):
    assert {app.call("plan", result=typed).code for typed in ("90", "30,30,61", "a,b,c")} == {
        "usage"
    }
    assert "31 (we said" in app.call("plan", result="３１，２２ 40").text
    assert app.data("plan")["results"][0]["scores"] == {
        "language": 31,
        "reading": 22,
        "listening": 40,
    }


def sift(app, unknown, truthful):
    words = [w["concept_id"] for w in app.data("sift")["words"]]
    app.data("sift", unknown=[unknown])
    for last in (False, True):
        assert app.question.concept_id in words
        app.answer(truthful)
        if not last:
            app.data("sift")
    return words


def test_sifting_teaches_the_holes_and_skips_the_rest(app):
    words = sift(app, "2, 7", True)
    asked = {app.play().data["concept_id"] for _ in range(30)}
    assert len(words) == 20 and asked & set(words) == {words[1], words[6]}
    app.data("sift")
    assert app.call("sift", unknown=["21"]).code == "usage"


def test_false_claims_are_not_believed(make_app):
    honest, boastful = make_app(), make_app()
    for _ in range(5):
        sift(honest, "none", True)
        sift(boastful, "none", False)
    assert boastful.t.learner.trust < 0.3 < 0.9 < honest.t.learner.trust
    assert boastful.data("plan")["share_known"] < honest.data("plan")["share_known"] - 0.2


def test_an_applied_plan_holds_the_weighty_concepts_tighter(app):
    def days(concept):
        return app.play(concept=concept, format="reading").data["days"]

    usual = days("範囲")
    app.data("plan", apply=True)
    assert days("把握") < usual == days("牧場")
