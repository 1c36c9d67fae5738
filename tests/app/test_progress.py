from collections import Counter
from pathlib import Path
from random import Random

import pytest

from jp_daemon.content import authored, catalog
from jp_daemon.domain import exam
from learners import Learner
from sandbox import ALWAYS
from simulate import per_answer
from support import DAY


def sit(app, chance):
    step = app.data("mock-n2")
    items = []
    while "report" not in step:
        items.append(app.question.item_id)
        step = app.answer(app.rng.random() < chance).data
    return items, step["report"]


@pytest.mark.parametrize("knows_some", [False, True])
def test_placement_finds_what_is_known_despite_guesses(app, knows_some):
    learner, step = Learner("traces", knows_some, 5), app.data("placement")
    while "report" not in step:
        step = app.answer(
            learner.answer(app.question.concept_id, 0, len(app.question.options))
        ).data
    assert step["report"]["answered"] <= 40
    for level in ("N4", "N3", "N2"):
        ids = [i for i, b in catalog.buckets().items() if b[:2] == ("vocab", level)]
        truth = len(learner.known.intersection(ids)) / len(ids)
        assert step["report"]["known"]["vocab"][level] == pytest.approx(truth, abs=0.25)


def test_failed_checks_revise_the_estimate(app):
    for _ in range(40):
        app.play(True)
    before = app.data("plan")["known"]["vocab"]["known"]
    for concept_id in catalog.members()["vocab", "N4", 4][:8]:
        app.play(False, concept=concept_id)
    assert app.data("plan")["known"]["vocab"]["known"] < before - 100


def test_the_digest_counts_a_known_history(app):
    app.configure(exam_date="2026-07-05")
    for right in (True, False):
        app.play(right, concept="確認")
    app.play(concept="再三")
    app.now += 8 * DAY
    for concept, right in (
        ("再三", True),
        ("確認", False),
        ("理解", True),
        ("状況", True),
        ("内容", False),
    ):
        app.play(right, concept=concept)
    app.data("undo")
    digest = app.data("digest")
    assert (digest["answered"], digest["accuracy"], digest["mastered"]) == (4, 0.75, 1)
    assert digest["last_week"] == {"answered": 3, "accuracy": 2 / 3, "mastered": 0}
    assert [h["written"] for h in digest["hardest"]] == ["確認"] and digest["days_to_exam"] == 173


def test_a_month_away_shows_no_pile(app):
    app.study(days=10, per_day=15, accuracy=0.4)
    app.now += 40 * DAY
    push = app.call("daily-push")
    assert push.data["due"] > 30 and push.data["suggested"] == 10 and "Welcome back" in push.text


def test_each_answer_gains_more_of_the_exam_than_a_py_fsrs_users():
    assert per_answer(("traces", 10, 3))[1] > 1.3


def test_fitted_weights_are_kept_only_if_they_predict_better(app):
    assert app.call("optimize").code == "too_little_history"
    app.study(days=30, per_day=25, accuracy=0.3)
    first = app.data("optimize")
    assert first["kept"] and first["loss_after"] < first["loss_before"], first
    assert app.cards() == app.replayed()
    assert not app.data("optimize")["kept"]


def test_a_sitting_gives_no_verdicts_and_lets_no_question_in(make_app):
    app = make_app(**ALWAYS)
    assert app.data("mock-n2")["total"] == 30
    first = app.answer(False)
    assert first.data["correct"] is None and "✗" not in first.text and not app.cards()
    assert not app.event().message and app.call("next", type="vocab").code == "sitting"
    app.now += 60
    app.data("mock-n2", pause=True)
    app.now += DAY
    app.restart()
    resumed = app.data("mock-n2")
    assert (resumed["number"], resumed["seconds_left"]) == (2, exam.SECONDS - 61)


def test_time_runs_out(app):
    app.data("mock-n2")
    for _ in range(3):
        app.now += 15 * 60
        result = app.answer()
    assert result.data["report"]["answered"] == 3 and "27 unanswered" in result.text


def test_the_report_is_honest_and_misses_enter_practice(app):
    _, report = sit(app, 0.5)
    assert "not calibrated" in report["text"] and set(report["sections"]) == {"language", "reading"}
    app.now += DAY
    assert set(app.t.learner.due) <= set(report["missed"]) and len(app.t.learner.due) > 5


def test_no_item_repeats_until_the_pool_is_used_up(app):
    seen = Counter()
    for _ in range(7):
        items, report = sit(app, 0.9)
        seen.update(items)
        assert report["seen_before"] == 0
    assert seen == Counter(item.id for item in authored.mock_pool())
    assert sit(app, 0.9)[1]["seen_before"] == 30


@pytest.mark.parametrize("total", [22, 8])
def test_ranges_hold_the_true_score_as_often_as_they_claim(total):
    rng, held = Random(0), 0
    for _ in range(4000):
        ability = rng.uniform(0.3, 0.95)
        low, high = exam.score_range(sum(rng.random() < ability for _ in range(total)), total)
        held += low <= 60 * ability <= high
    assert held / 4000 == pytest.approx(exam.CONFIDENCE, abs=0.04)


def test_whole_sittings_hold_the_true_score_about_as_often(app):
    abilities = [app.rng.uniform(0.3, 0.95) for _ in range(50)]
    held = [
        s["range"][0] <= 60 * a <= s["range"][1]
        for a in abilities
        for s in sit(app, a)[1]["sections"].values()
    ]
    assert sum(held) / len(held) == pytest.approx(exam.CONFIDENCE, abs=0.1)


def test_imported_text_stays_text_in_the_report_and_the_terminal(app):
    app.data("add", word="ぴよぴよ", meaning="<script>alert(1)</script>\x1b[2J")
    assert "\x1b" not in app.play(None).text
    page = Path(app.data("report")["path"]).read_text()
    assert "&lt;script&gt;" in page and "<script" not in page and "http:" not in page
