"""An answer, a flag or an undo lands on the question that its sender saw."""

import pytest

from jp_daemon.app import service
from jp_daemon.domain.records import Event
from jp_daemon.state.recording import merge
from sandbox import ALWAYS


def test_a_session_that_repeats_its_answer_is_shown_the_open_question(app):
    app.configure(**ALWAYS)
    app.event(session="a")
    app.event("prompt", session="a", prompt="jp 0")
    app.event(session="b")
    reply = app.event("prompt", session="a", prompt="jp 0")
    assert "nothing was recorded" in reply.message and app.question.prompt in reply.message
    assert app.data("stats")["answered"] == 1
    assert app.data("answer", value="0", sender="/dev/pts/9")["replayed"] is False


@pytest.mark.parametrize("prompt", ["jp answer briefly", "JP answer 日本語で説明してください"])
def test_a_prompt_that_cannot_answer_is_not_ours(app, prompt):
    app.data("next", format="meaning")
    assert not app.event("prompt", prompt=prompt).swallow


def test_flagging_in_a_paused_mock_removes_the_item(app):
    app.data("mock-n2")
    flagged = app.question.item_id
    app.data("mock-n2", pause=True)
    app.data("flag")
    assert app.data("mock-n2")["total"] == 29 and app.question.item_id != flagged


def test_undo_takes_back_an_accepted_reading(app):
    app.data("next", concept="再三", format="typed-reading")
    app.data("answer", value="さいみ")
    app.data("accept")
    app.data("undo")
    app.data("next", concept="再三", format="typed-reading")
    assert not app.data("answer", value="さいみ")["correct"]


def test_a_mock_outlives_an_item_that_left_the_pool(app):
    app.data("mock-n2")
    app.data("mock-n2", pause=True)
    with app.t.writing():
        state = app.t.desk.get("mock")
        app.t.desk.put("mock", state | {"items": ["gone", *state["items"][1:]], "later": 1})
    assert app.data("mock-n2")["total"] == 29
    assert app.call("mock-n2", finish=True).code == "mock_report"


def test_a_slow_mock_answer_costs_its_time(app):
    left = app.data("mock-n2")["seconds_left"]
    app.now += 21 * 60
    assert app.data("answer", value="1")["next"]["seconds_left"] <= left - 20 * 60


def test_a_stored_question_may_hold_fields_of_a_later_release(app):
    app.data("next")
    app.t.db.rows("UPDATE questions SET body = json_set(body, '$.later', 1, '$.options[0].x', 2)")
    app.restart()
    for name, arguments in (("next", {}), ("status", {}), ("answer", {"value": "0"}), ("flag", {})):
        assert app.call(name, **arguments).status == "ok", name


def test_own_words_are_found_without_reading_them_all(app):
    """Counted in SQLite's steps, which no busy machine can change."""

    def steps():
        counted = []
        app.t.db.connection.set_progress_handler(lambda: bool(counted.append(1)), 100)
        app.data("note", word="ぴよ0", text="x")
        return len(counted)

    def own(numbers):
        body = {"type": "vocab", "reading": "", "meaning": "m", "example": "", "key": ""}
        merge(
            app.t,
            [],
            [
                Event(f"e{n}", 1, "concept", f"vocab:{n}", body | {"written": f"ぴよ{n}"})
                for n in numbers
            ],
        )

    own(range(10))
    few = steps()
    own(range(10, 5000))
    assert steps() <= few + 5


def test_the_mistake_drill_is_chosen_outside_the_lock(app):
    assert service.COMMANDS["next"].is_slow({"mistakes": True})
    app.play(right=False)
    assert app.call("next", mistakes=True).code == "question"
