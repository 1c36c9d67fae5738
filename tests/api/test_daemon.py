"""A real daemon's life, and its faults."""

import os
import resource
import shutil
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pytest

import jp_config
from crash import crash
from jp_client.link import wire
from sandbox import ALWAYS, Sandbox
from support import eventually, rows


def test_kills_lose_no_acknowledged_answer(box):
    assert crash(box, 10) >= 10


def test_twenty_clients_start_one_daemon_and_record_one_answer(box):
    with ThreadPoolExecutor(20) as pool:
        (question_id,) = set(pool.map(lambda _: box.data("next")["question_id"], range(20)))
        replayed = list(
            pool.map(lambda _: box.data("1", "--id", question_id)["replayed"], range(20))
        )
    assert (
        replayed.count(False)
        == box.data("stats")["answered"]
        == box.home.log.read_text().count("daemon_started")
        == 1
    )


def test_a_deep_home_works(tmp_path):
    with closing(Sandbox(tmp_path / ("deep" * 40))) as box:
        box.data("install", "--host", "claude")
        box.configure(**ALWAYS)
        assert box.hook("claude", "stop") and box.data("0")["rating"] == 1


def test_it_mends_what_a_cleanup_tool_removed(hooked):
    pid = hooked.pid()
    shutil.rmtree(hooked.home.run)
    hooked.data("next")
    assert hooked.pid() == pid and hooked.home.gate.exists()


def test_a_newer_client_replaces_the_daemon_once_and_an_older_one_never(box):
    def as_version(version):
        code = f"import jp_config; jp_config.__version__ = '{version}'; from jp_client.main import main; exit(main())"
        return box.run(sys.executable, "-c", code, "next")

    asked, pid = box.data("next"), box.pid()
    assert as_version("0.0.1").returncode == 0 and box.pid() == pid
    assert "older than this client" in as_version("99.0").stderr and box.pid() != pid
    assert box.home.log.read_text().count("daemon_started") == 2 and box.data("next") == asked


def test_a_leaving_daemon_serves_whoever_has_connected(box, monkeypatch):
    box.data("next")
    monkeypatch.setenv("JP_HOME", str(box.home.root))
    with closing(wire.connect()) as caller:
        os.kill(box.pid(), signal.SIGTERM)
        eventually(lambda: not box.home.socket.exists())
        caller.sendall(b"POST /v1/stats HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
        assert caller.recv(12) == b"HTTP/1.1 200"
    assert box.data("0")["rating"] == 1


@pytest.fixture
def code(box):
    """The file that an install replaces, in a copy that this user's commands run."""
    package = shutil.copytree(os.path.dirname(jp_config.__file__), box.root / "site/jp_config")
    box.env["PYTHONPATH"] = str(package.parent)
    return package / "__init__.py"


def test_an_upgrade_under_a_running_daemon_loses_nothing(box, code):
    asked = box.data("next")
    code.write_text('__version__ = "99.0.0"\n')
    assert box.data("0")["question_id"] == asked["question_id"]
    assert box.data("logs", "--event", "daemon_started")["entries"][-1]["version"] == "99.0.0"


@pytest.mark.parametrize("command", ["next", "stats", "daemon start"])
def test_a_command_after_a_reinstall_leaves_a_new_daemon_for_the_hooks(code, hooked, command):
    hooked.data("next")
    pid = hooked.pid()
    code.touch()
    hooked.data(*command.split())
    assert hooked.pid() != pid
    assert hooked.hook("claude", "prompt", prompt="jp 0")["decision"] == "block"
    assert hooked.data("stats")["answered"] == 1


@pytest.mark.parametrize("asked_to", [True, False], ids=["by a client", "by itself"])
def test_a_replaced_daemon_leaves_with_the_status_that_restarts_a_service(box, code, asked_to):
    with subprocess.Popen(["jp", "daemon", "run"], env=box.env) as service:
        try:
            eventually(box.home.gate.exists)
            code.touch()
            if asked_to:
                box.data("next")
            assert service.wait(30) == 75
        finally:
            service.kill()


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_full_disk_records_nothing_and_says_so(hooked):
    """No file of the daemon's can take another byte."""
    asked = hooked.data("next")
    resource.prlimit(hooked.pid(), resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    assert hooked.jp("0")["code"] == "storage"
    assert "Nothing was recorded" in hooked.hook("claude", "prompt", prompt="jp 0")["reason"]
    resource.prlimit(hooked.pid(), resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert hooked.data("0")["question_id"] == asked["question_id"] and rows(
        hooked, "SELECT count(*) FROM attempts"
    ) == [(1,)]


def test_a_read_only_home_gets_a_clear_error_and_quiet_hooks(hooked, needs):
    plain = [needs("setpriv"), "--bounding-set=-dac_override"] if os.getuid() == 0 else []
    hooked.close()
    hooked.run("chmod", "-R", "a-w", hooked.home.root)
    asked = hooked.run(*plain, "jp", "next")
    hook = hooked.run(*plain, hooked.home.shims / "jp-hook", "claude", "tool")
    hooked.run("chmod", "-R", "u+w", hooked.home.root)
    assert (
        asked.returncode == 1
        and "Permission denied" in asked.stderr
        and "Traceback" not in asked.stderr
    )
    assert (hook.returncode, hook.stdout, hook.stderr) == (0, "", "")


def test_a_damaged_database_is_set_aside_and_the_doctor_leads_back(hooked):
    hooked.data("next")
    hooked.data("0")
    hooked.data("backup")
    hooked.close()
    hooked.home.database.write_bytes(damaged := b"junk" * 2000)
    assert hooked.jp("next")["code"] == "database_damaged" and hooked.hook("claude", "stop") is None
    assert (
        "jp restore" in hooked.jp("doctor")["text"] and hooked.data("backup", "--list")["backups"]
    )
    with httpx.Client(transport=httpx.HTTPTransport(uds=str(hooked.home.socket))) as client:
        client.post("http://localhost/v1/restore", json={"confirmed": True})
    assert hooked.data("stats")["answered"] == 1
    assert [p.read_bytes() for p in hooked.home.root.glob("reviews.damaged-*.db")] == [damaged]


@pytest.mark.skipif(os.getuid() != 0, reason="only root can be a second user")
def test_a_second_user_cannot_reach_the_socket(box):
    box.data("daemon", "start")
    command = [
        "curl",
        "-qsf",
        "--noproxy",
        "*",
        "--unix-socket",
        str(box.home.socket),
        "http://localhost/v1/health",
    ]
    assert [
        subprocess.run(command, user=user, env=box.env, capture_output=True).returncode
        for user in (0, 65534)
    ] == [0, 7]


def test_tcp_is_opt_in_and_refuses_other_users_and_web_pages(box):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    assert box.data("config")["tcp_port"] is None
    box.configure(tcp_port=port)
    eventually(lambda: box.home.token.exists())
    box.data("why")
    token = {"Authorization": f"Bearer {box.home.token.read_text()}"}
    tries = [
        token,
        {},
        {"Authorization": "Bearer x"},
        token | {"Origin": "null"},
        token | {"Host": f"rebound.example:{port}"},
    ]
    statuses = [
        httpx.post(f"http://127.0.0.1:{port}/v1/stats", headers=h, trust_env=False).status_code
        for h in tries
    ]
    assert statuses == [200, 401, 401, 403, 403] and box.home.token.stat().st_mode & 0o077 == 0


def test_a_database_that_was_read_only_once_can_be_written_again(box, needs):
    plain = [needs("setpriv"), "--bounding-set=-dac_override"] if os.getuid() == 0 else []
    box.data("next")
    box.close()
    box.home.database.chmod(0o400)
    assert "read-only" in box.run(*plain, "jp", "doctor").stdout
    box.home.database.chmod(0o600)
    assert box.run(*plain, "jp", "0").returncode == 0
