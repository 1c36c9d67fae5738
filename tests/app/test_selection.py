from datetime import timedelta

from jp_daemon.content import catalog
from sandbox import ALWAYS
from support import DAY, word


def test_a_word_marked_known_is_spot_checked(app):
    app.data("known", word="再三")
    asked = [app.play(None, type="vocab").data["concept_id"] for _ in range(15)]
    assert asked.index(word("再三").id) == 14


def test_what_is_probably_known_is_spot_checked(app):
    for n in range(14):
        app.play(n % 2 == 0, type="vocab")
    asked = app.data("next", type="vocab")["concept_id"]
    assert app.t.learner.estimate.known(catalog.buckets()[asked]) >= 0.8


def test_nothing_new_is_offered_on_the_eve_of_the_exam(make_app):
    app = make_app(**ALWAYS)
    app.configure(exam_date=app.t.today + timedelta(days=1))
    assert not app.event().message
    app.configure(exam_date=app.t.today + timedelta(days=30))
    assert app.event().message


def test_the_review_that_gains_most_comes_first(app):
    app.play(None, concept="再三")
    app.now += 200 * DAY
    app.play(None, concept="規模")
    app.now += DAY
    assert list(app.t.learner.due) == [word("規模").id, word("再三").id]


def test_spare_answers_raise_the_retention_that_is_stored(make_app):
    app = make_app(daily_new_count=1)
    for _ in range(4):
        for _ in range(21):
            answered = app.play(concept="再三").data["question_id"]
        app.now += DAY
    assert app.t.history.attempt(answered).retention == 0.9
