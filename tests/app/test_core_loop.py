import json
import re
import tempfile
from datetime import date, timedelta
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jp_daemon.content import catalog, formats
from jp_daemon.domain.rubric import RUBRICS
from support import DAY, App, word


def test_a_question_repeats_until_an_option_replaces_it(app):
    first = app.data("next")
    assert app.data("next") == first
    assert app.data("next", type="grammar")["concept_id"].startswith("grammar:")
    assert app.call("answer", value="1", id=first["question_id"]).code == "question_closed"
    assert app.data("stats")["answered"] == 0


def test_a_new_learner_starts_on_n3_and_n2_of_every_type(app):
    asked = [catalog.buckets()[app.play(n % 2 == 0).data["concept_id"]] for n in range(20)]
    assert {kind for kind, _, _ in asked} == {"vocab", "kanji", "grammar"}
    assert sum(level in ("N3", "N2") for _, level, _ in asked) >= 18


@pytest.mark.parametrize(
    "name",
    sorted(
        name
        for name in set(formats.NAMES) - {"recall", "contrast"}
        if not name.startswith("listen")
    ),
)
def test_each_format_is_asked_and_graded(app, name):
    asked = app.data("next", format=name)
    assert asked["format"] == name and "expected" not in asked
    assert asked["choices"] is None if name == "typed-reading" else len(set(asked["choices"])) == 4
    assert app.answer().data["rating"] == 3
    assert app.play(None, format=name).data["rating"] == 1


@pytest.mark.parametrize("value", ["5", "", "banana", "1 2", "-1"])
def test_an_unparseable_answer_asks_again(app, value):
    asked = app.data("next", format="reading")
    assert app.call("answer", value=value).code == "invalid_answer"
    assert app.data("next") == asked and app.data("stats")["answered"] == 0


def test_a_repeated_answer_is_recorded_once(app):
    question_id = app.data("next")["question_id"]
    first = app.data("answer", value="0", id=question_id)
    app.data("next")
    app.restart()
    assert app.data("answer", value="1", id=question_id) == first | {"replayed": True}
    assert app.data("stats")["answered"] == 1


def test_an_answer_meets_the_question_that_its_sender_saw(app):
    app.data("next", sender="a")
    app.data("next", type="kanji", sender="b")
    assert app.call("answer", value="0", sender="a").code == "question_closed"
    assert app.data("answer", value="0", sender="a")["concept_id"].startswith("kanji:")


def test_a_miss_teaches(app):
    text = app.play(False, concept="再三", format="reading").text
    assert all(part in text for part in ("さいさん", "again", "【再三】", "not read that way"))


def test_a_declared_guess_is_again(app):
    app.data("next", concept="再三", format="typed-reading")
    graded = app.data("answer", value="saisan", guessed=True)
    assert (graded["correct"], graded["rating"]) == (True, 1)


def test_only_the_first_answer_of_a_day_is_rated_and_a_night_is_a_day(app):
    app.now += 7 * 3600
    app.play(concept="再三")
    before = app.cards()[word("再三").id]
    app.play(False, concept="再三")
    assert app.cards()[before.concept_id].stability == before.stability
    app.now += 16 * 3600
    app.play(concept="再三")
    assert app.cards()[before.concept_id].stability == pytest.approx(7.3, abs=0.1)


@pytest.mark.parametrize("jump", [-400, -1, 400])
def test_a_clock_that_jumps_and_returns_leaves_a_sane_schedule(app, jump):
    for days in (0, jump, -jump + 1):
        app.now += days * DAY
        due = date.fromisoformat(app.play(concept="再三").data["due"])
    assert app.t.today < due <= app.t.today + timedelta(days=365)
    assert app.cards() == app.replayed()


@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["再三", "確認", "ageku"]),
            st.sampled_from([True, False, None, "undo"]),
            st.sampled_from([0, 0.3, 1, 9, 60, -0.5, -30]),
        ),
        max_size=25,
    )
)
def test_replaying_the_attempts_gives_the_stored_cards(steps):
    with tempfile.TemporaryDirectory() as folder:
        app = App(Path(folder))
        for concept, action, days in steps:
            app.now += days * DAY
            app.call("undo") if action == "undo" else app.play(action, concept=concept)
        assert app.cards() == app.replayed()
        app.t.close()


def test_undo_is_appended_and_reopens_the_question(app):
    prompt = app.data("next")["prompt"]
    app.answer(False)
    app.data("undo")
    assert not app.cards() and app.data("next")["prompt"] == prompt
    assert app.t.history.position() == (1, 1)


def test_the_ceiling_counts_concepts_taught_not_those_known(make_app):
    app = make_app()
    for right in [True] * 8 + [None] * 5:
        app.play(right)
    seen = set(app.cards())
    while app.call("next").status == "ok":
        app.answer()
    assert set(app.cards()) == seen and len(seen) == 13


def test_a_flagged_item_is_cancelled_and_never_returns(app):
    app.play(False, concept="再三", format="reading")
    app.data("flag")
    assert not app.cards()
    assert app.call("next", concept="再三", format="reading").code == "no_such_question"


def test_an_accepted_reading_is_remembered(app):
    for expected in (False, True):
        app.data("next", concept="再三", format="typed-reading")
        assert app.data("answer", value="さいざん")["correct"] is expected
        assert app.call("accept").status == ("hold" if expected else "ok")
    assert app.cards()[word("再三").id].misses == 0


def test_a_rating_must_quote_its_line(app):
    rubric = app.data("next", concept="ageku", format="recall")["rubric"]
    assert rubric["3"] == RUBRICS["grammar"][3]
    for feedback in ("good", rubric["4"], " ".join(rubric.values())):
        assert app.call("answer", rating=3, feedback=feedback).code == "rubric_mismatch"
    graded = app.data("answer", rating=3, feedback=f"Yes: {rubric['3']}.")
    assert app.t.history.attempt(graded["question_id"]).grader == "model"
    app.data("next", format="meaning")
    assert app.call("answer", rating=4, feedback=RUBRICS["vocab"][4]).code == "engine_graded"


def test_known_and_suspended_concepts_stay_away_until_reversed(app):
    for mark, reverse in (("known", "unknown"), ("suspend", "unsuspend")):
        app.play(False, concept="再三")
        app.now += DAY
        app.data(mark, word="再三")
        assert app.data("stats")["due"] == 0
        app.data(reverse, word="再三")
        assert app.data("next")["concept_id"] == word("再三").id


def test_formats_move_from_recognition_to_recall(app):
    def asked():
        return {app.data("next", concept="確認")["format"] for _ in range(40)}

    assert "meaning" in asked()
    for _ in range(3):
        app.play(concept="確認")
        app.now += 20 * DAY
    assert "meaning" not in asked() and "typed-reading" in asked() | asked() | asked()


def test_chinese_reaches_questions_verdicts_and_the_digest(make_app):
    app = make_app(language="zh")
    assert "学习" in "".join(app.data("next", concept="勉強", format="meaning")["choices"])
    assert "答案是" in app.answer(False).text and "本周" in app.call("digest").text
    asked = [app.data("next", concept="牧場")["format"] for _ in range(100)]
    assert asked.count("reading") > 5 * asked.count("meaning")


def test_readings_are_shown_for_hard_words_but_never_the_target(make_app):
    app = make_app(level="N5")
    shown = [
        json.dumps(app.data("next", concept="再三", format=f), ensure_ascii=False)
        for f in ("typed-reading", "spelling")
    ]
    assert '"furigana": [{' in shown[0] and "さいさん" not in shown[0]
    assert "再三（" not in shown[1]


@pytest.mark.parametrize("name", ["meaning", "reading", "spelling", "cloze", "typed-reading"])
def test_the_sentence_spoken_is_the_verdicts(app, name):
    app.data("next", concept="再三", format=name)
    shown = re.sub("[【】]", "", app.call("answer", value="0").text)
    assert app.data("spoken", sentence=True)["speech"] in shown
