"""The installed shims against a real daemon, with the hosts' documented payloads."""

import json
import os
import re
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from sandbox import payload
from support import eventually, rows

HOSTS = ("claude", "codex", "gemini")


@pytest.fixture(params=["dash", "bash", "busybox"])
def shell(request, needs):
    return [needs(request.param), *["sh"] * (request.param == "busybox")]


def shim(box, shell, kind, stdin=None, **env):
    done = box.run(
        *shell,
        box.home.shims / "jp-hook",
        "claude",
        kind,
        stdin=payload("claude", kind) if stdin is None else stdin,
        **env,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def logged(box, event):
    return box.data("logs", "--event", event, "--tail", 5000)["entries"]


@pytest.mark.parametrize("host", HOSTS)
def test_a_question_arrives_is_answered_and_is_scheduled(hooked, host):
    asked = hooked.hook(host, "stop")
    assert list(asked) == ["systemMessage"] and asked["systemMessage"] == hooked.jp("next")["text"]
    assert hooked.hook(host, "prompt", prompt="jp 2 looks wrong, a secret") is None
    graded = hooked.hook(host, "prompt", prompt="jp 2")
    if host == "claude":
        assert graded.pop("hookSpecificOutput")["suppressOriginalPrompt"]
    assert set(graded) == {"decision", "reason"} and graded["decision"] == (
        "deny" if host == "gemini" else "block"
    )
    assert rows(
        hooked, "SELECT count(*), due > day FROM attempts JOIN cards USING (concept_id)"
    ) == [(1, 1)]
    assert "nothing was recorded" in hooked.hook(host, "prompt", prompt="jp 2")["reason"]
    assert not any(
        b"secret" in path.read_bytes() for path in hooked.home.root.glob("*") if path.is_file()
    )


def test_an_answer_is_caught_however_it_is_typed(hooked, shell):
    for ascii_only, prompt in ((True, "　ｊｐ　０"), (False, "　ｊｐ　０"), (True, "\n JP 0 ")):
        assert "jp 0" in shim(hooked, shell, "stop")
        text = json.dumps(
            json.loads(payload("claude", "prompt", prompt=prompt)),
            ensure_ascii=ascii_only,
            indent=1,
        )
        assert json.loads(shim(hooked, shell, "prompt", text))["decision"] == "block"
    assert hooked.data("stats")["answered"] == 3


@pytest.mark.parametrize("host", HOSTS)
def test_it_stays_quiet_when_it_should(hooked, host):
    for fields in ({"stop_hook_active": True}, {"agent_id": "a1"}, {"permission_mode": "plan"}):
        assert hooked.hook(host, "stop", **fields) is None
    for env in ({"JP_HOOKS": "off"}, {"CLAUDE_CODE_ENTRYPOINT": "sdk-cli"}):
        assert hooked.hook(host, "stop", env) is None
    for shut, reopen in (
        ("off", "on"),
        ("dnd 2h", "dnd off"),
        ("config inject_on_stop=false", "config inject_on_stop=true"),
        ("config inject_max_per_session=0", "config inject_max_per_session=9"),
    ):
        hooked.data(*shut.split())
        assert (
            hooked.hook(host, "stop") is None
            and hooked.run("jp", "inject-decide", "--event", "stop").returncode == 1
        )
        hooked.data(*reopen.split())
    assert hooked.run("jp", "inject-decide", "--event", "stop").returncode == 0
    hooked.configure(inject_min_gap_seconds=3600)
    assert hooked.hook(host, "stop")
    hooked.data("0")
    hooked.close()
    assert (
        hooked.data("why")["blocks"][0]["reason"] == "min_gap" and hooked.hook(host, "stop") is None
    )


@pytest.mark.parametrize("host", HOSTS[:1])
def test_only_a_long_successful_tool_call_asks(hooked, host):
    assert (
        hooked.hook(host, "tool", duration_ms=900)
        is hooked.hook(host, "tool", tool_response={"error": "x"})
        is None
    )
    assert hooked.hook(host, "tool", duration_ms=None, tool_response={"duration_ms": 31_000})[
        "systemMessage"
    ]


@pytest.mark.parametrize("host", HOSTS)
def test_agent_delivery_rides_on_the_prompt(hooked, host):
    hooked.configure(delivery="agent")
    assert hooked.hook(host, "stop") is None
    context = hooked.hook(host, "prompt")["hookSpecificOutput"]["additionalContext"]
    assert hooked.data("answer", "0", "--id", re.search(r"--id (\w+)", context)[1])["rating"] == 1
    hooked.configure(agent_on_stop=True)
    assert set(hooked.hook(host, "stop")) == (
        {"hookSpecificOutput"} if host == "claude" else {"decision", "reason"}
    )


def test_a_surface_that_hides_messages_gets_the_agent(hooked):
    for prompt in ("fix it", "jp 1"):
        assert list(
            hooked.hook(
                "claude", "prompt", {"CLAUDE_CODE_ENTRYPOINT": "claude-vscode"}, prompt=prompt
            )
        ) == ["hookSpecificOutput"]
    assert hooked.data("stats")["answered"] == 1


def test_parallel_sessions_cannot_overspend(hooked):
    hooked.configure(inject_max_per_hour=3)

    def session(n):
        reply = hooked.hook(HOSTS[n % 3], "stop", session_id=f"s{n}")
        return bool(reply and hooked.jp("0"))

    with ThreadPoolExecutor(6) as pool:
        asked = sum(pool.map(session, range(24)))
    assert asked + sum(map(session, range(4))) == 3


def test_the_observed_rate_is_the_profiles(hooked, shell):
    """A short tool call reaches the daemon when it wins the dice, and spends nothing."""
    hooked.configure(inject_rate=0.1)
    (hooked.root / "event").write_text(payload("claude", "tool", duration_ms=1))
    hooked.run(
        "sh",
        "-c",
        'for _ in $(seq 2000); do "$@" claude tool <event; done',
        "-",
        *shell,
        hooked.home.shims / "jp-hook",
    )
    assert len(logged(hooked, "inject_decision")) == pytest.approx(
        200, abs=60
    )  # 4.5 standard errors


@pytest.mark.parametrize("kind", ["prompt", "stop", "tool"])
def test_the_skip_path_forks_nothing(hooked, shell, needs, kind):
    def forks():
        shim(
            hooked,
            [needs("strace"), "-o", hooked.root / "trace", "-e", "trace=process", *shell],
            kind,
        )
        return len(re.findall("^(clone|v?fork)", (hooked.root / "trace").read_text(), re.MULTILINE))

    hooked.configure(inject_rate=0)
    assert forks() == 0
    hooked.configure(inject_rate=0.00001)
    assert min(forks(), forks()) == 0
    hooked.configure(inject_rate=1)
    assert forks() > 0


def test_an_ordinary_prompt_makes_no_daemon_call(hooked, shell):
    hooked.data("next")
    for prompt in ("jpeg is broken", "jp 2 " + "x" * 100_000):
        assert shim(hooked, shell, "prompt", payload("claude", "prompt", prompt=prompt)) == ""
    assert not logged(hooked, "inject_decision") and not logged(hooked, "hook_silent_fail")


def test_a_bad_payload_is_silent_and_logged(hooked, shell):
    for stdin in ("", "not json", "[1]", "[" * 10**5, '"' + "x" * 5 * 2**20 + '"'):
        assert shim(hooked, shell, "stop", stdin) == ""
    assert len(logged(hooked, "hook_silent_fail")) == 5


def test_a_hung_daemon_is_given_up_on(hooked, shell):
    os.kill(pid := hooked.pid(), signal.SIGSTOP)
    try:
        assert shim(hooked, shell, "stop") == ""
    finally:
        os.kill(pid, signal.SIGCONT)
    assert logged(hooked, "hook_silent_fail")[0]["reason"] == "daemon_timed_out"


def test_a_shut_gate_left_by_a_dead_daemon_is_not_for_good(hooked, shell):
    hooked.configure(inject_rate=0)
    os.kill(pid := hooked.pid(), signal.SIGKILL)
    eventually(
        lambda: subprocess.run(["sh", "-c", f"kill -0 {pid}"], capture_output=True).returncode
    )
    assert shim(hooked, shell, "stop") == ""
    assert logged(hooked, "hook_silent_fail")[0]["reason"] == "daemon_not_running"
    eventually(hooked.home.daemon_pid)


@pytest.mark.parametrize("host", HOSTS)
def test_the_start_event_brings_the_daemon_up(hooked, host):
    hooked.close()
    assert hooked.hook(host, "start") is None
    eventually(hooked.home.gate.exists)


def test_the_sandbox_leaves_no_woken_daemon_behind(hooked):
    hooked.close()
    wake = hooked.home.shims / "jp-wake"
    wake.write_text(wake.read_text().replace("\n", "\nsleep 1; touch woken\n", 1))
    hooked.hook("claude", "start")
    hooked.close()
    assert (hooked.root / "woken").exists() and not hooked.home.locked()


def test_the_gate_is_data_and_is_mended(hooked, shell):
    hooked.home.gate.write_text(f"{hooked.pid()} a[$(touch${{IFS}}pwned)] 1 1 1 1\n")
    shim(hooked, shell, "prompt")
    eventually(lambda: "pwned" not in hooked.home.gate.read_text())
    assert not (hooked.root / "pwned").exists()


def test_the_gate_follows_an_edit_with_no_command(hooked):
    hooked.home.profile.write_text("inject_rate: 0\n")
    eventually(lambda: hooked.home.gate.read_text().split()[1:4] == ["0"] * 3)


def test_proxies_and_curlrc_divert_nothing(hooked):
    (hooked.root / ".curlrc").write_text("--output diverted\n")
    proxies = dict.fromkeys(("http_proxy", "ALL_PROXY", "HTTP_PROXY"), "unknown-scheme://")
    assert (
        hooked.hook("claude", "stop", proxies) and hooked.jp("stats", **proxies)["status"] == "ok"
    )


def test_the_status_line_keeps_the_users_own(hooked):
    path = hooked.settings("claude")
    own = {"type": "command", "command": "echo 'mine:' $(cat)", "padding": 1}
    path.write_text(json.dumps(json.loads(path.read_text()) | {"statusLine": own}))
    for _ in range(2):
        hooked.data("install", "--status-line")
    command = json.loads(path.read_text())["statusLine"]["command"]
    assert hooked.run("sh", "-c", command, stdin="{}").stdout == "mine: {}\njp · 0 due\n"
    assert hooked.data("next")["prompt"] in hooked.run("sh", "-c", command).stdout
    hooked.data("uninstall-hooks")
    assert json.loads(path.read_text()) == {"statusLine": own}
