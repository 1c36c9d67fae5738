"""What a pane shows as agents start, stop and go missing."""

import os
import subprocess

import pytest

from jp_daemon.delivery import following
from sandbox import ALWAYS


@pytest.fixture
def app(make_app):
    app = make_app(**ALWAYS)
    app.t.waits.panes = 1
    following.look(app.t)
    return app


def later(app, seconds):
    for _ in range(seconds):
        app.now += 1
        following.look(app.t)
    return app.data("watch")


def test_questions_follow_while_it_works_and_none_is_new_after_a_stop(app):
    assert app.data("watch")["question"] is None
    assert not app.event("prompt", project="shop").message
    for _ in range(30):
        assert app.data("watch")["question"]["choices"]
        app.now += 7
        app.answer()
    kept = app.data("watch")["question"]["question_id"]
    assert not app.event("stop", project="shop").message
    view = app.data("watch")
    assert (view["state"], view["notices"][0]["text"], view["question"]["question_id"]) == (
        "needs_you",
        "Claude Code in shop has finished.",
        kept,
    )
    app.answer()
    assert app.data("watch")["question"] is None and app.data("watch", go=True)["question"]
    assert app.data("digest")["minutes_in_waits"] == 4


def test_the_projects_name_is_not_stored(app):
    for kind in ("prompt", "stop", "prompt"):
        app.event(kind, project="zq-secret")
    assert not any(
        b"zq-secret" in path.read_bytes() for path in app.home.root.rglob("*") if path.is_file()
    )


def test_one_of_two_finishing_pauses_until_the_user_is_back(app):
    for session in "ab":
        app.event("prompt", session=session)
    app.event("stop", session="a")
    assert app.data("watch")["question"] is None
    assert app.data("watch", go=True)["state"] == "working"


def test_permission_pauses_until_the_tool_has_run(app):
    app.event("prompt")
    app.event("notify", needs_user=True)
    assert app.data("watch")["notices"][0]["text"] == "Claude Code needs you."
    app.event("tool")
    assert app.data("watch")["state"] == "working"


@pytest.mark.parametrize("fields", [{"scripted": True}, {"subagent": True}, {"prompt": "jp +"}])
def test_what_is_no_wait(app, fields):
    app.event("prompt", **fields)
    assert app.data("watch")["state"] == "idle"


def test_an_interrupt_that_sends_no_stop(app, tmp_path):
    (transcript := tmp_path / "t.jsonl").write_text("{}\n")
    app.event("prompt", transcript=str(transcript))
    assert later(app, 2)["state"] == "working"
    transcript.write_text('{}\n{"type":"text","text":"[Request interrupted by user]"}\n')
    assert later(app, 1)["state"] == "idle"
    app.event("prompt")
    assert later(app, following.SILENT + 1)["state"] == "idle"


def test_a_killed_host(app):
    with subprocess.Popen(["/bin/sleep", "60"]) as host:
        app.event("prompt", pid=host.pid)
        assert later(app, 2)["state"] == "working"
        host.kill()
    assert later(app, 1)["state"] == "idle"
    app.event("prompt", pid=host.pid)  # a shell that ran the hook and left
    assert later(app, 3)["state"] == "working"


def test_sleep_ends_a_turn_and_a_restart_does_not(app):
    app.event("prompt", pid=os.getpid())
    app.restart()
    assert later(app, 1)["state"] == "working"
    app.now += 3600
    assert later(app, 1)["state"] == "idle" and not app.t.desk.turn_lengths()


def test_dnd_and_off_silence_it_but_the_caps_do_not(app):
    app.configure(
        inject_max_per_hour=0, inject_rate=0, respect_work_hours=True, work_hours="01:00-02:00"
    )
    app.event("prompt")
    assert app.data("watch")["question"]
    app.data("dnd", period="1h")
    assert app.data("watch")["question"] is None
    app.data("dnd", period="off")
    app.home.off.touch()
    assert app.data("watch")["state"] == "silenced"


@pytest.mark.parametrize(
    ("usual", "listening", "kinds"),
    [
        (15, True, set()),
        (900, False, {"passage", "lesson"}),
        (900, True, {"passage", "lesson", "listen"}),
    ],
)
def test_long_waits_earn_longer_items(app, with_extras, usual, listening, kinds):
    for _ in range(9):
        app.t.desk.add_turn(app.t.today, usual, 0)
    seen = set()
    for _ in range(120):
        app.event("prompt")
        question = app.data("watch", listening=listening)["question"]
        seen |= {question["format"].partition("-")[0], *question.keys() & {"lesson"}}
        app.now += 20
        app.answer(False)
    assert seen & {"passage", "lesson", "listen"} == kinds
