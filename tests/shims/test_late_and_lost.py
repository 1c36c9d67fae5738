"""Hooks whose daemon, home or host is not as it should be."""

import json
import os
import resource
import shutil
import signal
import subprocess

from sandbox import payload
from support import eventually, rows


def while_stopped(box, action):
    os.kill(pid := box.pid(), signal.SIGSTOP)
    try:
        assert action() is None
    finally:
        os.kill(pid, signal.SIGCONT)
    eventually(lambda: "abandoned" in box.home.log.read_text())


def test_an_answer_that_timed_out_is_not_recorded_later(hooked):
    first = hooked.data("mock-n2")
    while_stopped(hooked, lambda: hooked.hook("claude", "prompt", prompt="jp 2"))
    assert hooked.data("mock-n2")["question_id"] == first["question_id"]


def test_a_late_stop_opens_no_question(hooked):
    while_stopped(hooked, lambda: hooked.hook("claude", "stop"))
    assert rows(hooked, "SELECT count(*) FROM questions") == [(0,)]


def test_a_hook_says_nothing_was_recorded_only_if_nothing_was(hooked):
    log = hooked.home.root / "reviews.db-wal"
    outcomes = set()
    for room in range(0, 80_000, 8_000):
        session = {"session_id": f"s{room}"}
        hooked.data("next")
        before = hooked.data("stats")["answered"]
        limit = log.stat().st_size + room if room else 0
        resource.prlimit(hooked.pid(), resource.RLIMIT_FSIZE, (limit, resource.RLIM_INFINITY))
        said = hooked.hook("claude", "prompt", prompt="jp 0", **session)["reason"]
        resource.prlimit(hooked.pid(), resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        stored = hooked.data("stats")["answered"] - before
        assert stored == ("Nothing was recorded" not in said)
        outcomes.add(stored)
    assert outcomes == {0, 1}


def test_the_doctor_fails_on_a_full_disk(hooked):
    resource.prlimit(hooked.pid(), resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    assert "cannot be written" in hooked.jp("doctor")["text"]


def test_hooks_end_quietly_once_the_home_is_deleted(hooked):
    hooked.close()
    shutil.rmtree(hooked.home.root)
    assert hooked.hook("claude", "stop") is None


def test_cursor_hears_nothing(hooked):
    assert hooked.hook("claude", "stop", cursor_version="2.0") is None


def test_codex_input_is_drained_when_nothing_is_asked(hooked):
    hooked.configure(inject_rate=0)
    shim = [hooked.home.shims / "jp-hook", "codex", "stop"]
    with subprocess.Popen(shim, stdin=subprocess.PIPE, env=hooked.env) as hook:
        hook.stdin.write(payload("codex", "stop", last_assistant_message="x" * 10**6).encode())
    assert hook.returncode == 0


def test_a_sandboxs_refusal_is_named_at_once(box, needs):
    box.data("daemon", "start")
    deny = [
        needs("strace"),
        "-o",
        "trace",
        "-e",
        "trace=connect",
        "-e",
        "inject=connect:error=EPERM",
    ]
    assert json.loads(box.run(*deny, "jp", "next", "--json").stdout)["code"] == "sandboxed"
    assert (box.root / "trace").read_text().count("connect(") == 1
