import json
import plistlib
import subprocess

from support import eventually

THEIRS = "MAILTO=me\n\n# backups\n0 3 * * * backup\n"


def test_the_systemd_units_verify(box, needs):
    box.data("service", "install")
    box.data("digest", "--install", "--via", "systemd")
    units = sorted((box.root / ".config/systemd/user").iterdir())
    done = box.run(needs("systemd-analyze"), "verify", "--man=no", *units)
    assert (len(units), done.returncode) == (3, 0) and "jp-trainer" not in done.stderr, done.stderr
    assert (
        "Restart=on-failure" in units[-1].read_text()
        and "enable --now jp-trainer.service" in (box.root / "calls").read_text()
    )
    assert box.data("service", "status")["installed"]
    box.data("service", "uninstall")
    box.data("digest", "--uninstall")
    assert not any(unit.exists() for unit in units)


def test_the_launchd_agent_takes_over_from_a_daemon_started_on_demand(box):
    box.stand_in("systemctl", "exit 1")
    box.data("daemon", "start")
    with open(box.data("service", "install")["path"], "rb") as file:
        agent = plistlib.load(file)
    assert agent["KeepAlive"] == {"SuccessfulExit": False}
    with subprocess.Popen(
        agent["ProgramArguments"], env=box.env | agent["EnvironmentVariables"]
    ) as service:
        try:
            eventually(lambda: box.home.daemon_pid() == service.pid)
            box.data("next")
        finally:
            box.close()
    assert service.returncode == 0


def test_with_no_service_manager_it_says_so(box):
    assert box.run(
        "/bin/sh", "-c", "jp service install", PATH=box.env["PATH"].split(":")[1]
    ).stdout.startswith("There is no service manager")


def test_the_cron_line_works_in_a_bare_environment_and_spares_the_rest(box):
    (crontab := box.root / "crontab").write_text(THEIRS)
    for _ in range(2):
        box.data("digest", "--install", "--via", "cron")
    (line,) = crontab.read_text().removeprefix(THEIRS).splitlines()
    assert line.startswith("0 17 * * 5 ") and "%" not in line.replace("\\%", "")
    subprocess.run(
        ["/bin/sh", "-c", line.split(" ", 5)[5].replace("\\%", "%")],
        env={"HOME": str(box.root), "PATH": str(box.bin)},
        check=True,
    )
    assert len(list(box.home.digests.iterdir())) == 1
    box.data("digest", "--uninstall")
    assert crontab.read_text() == THEIRS


def test_a_crontab_that_cannot_be_read_is_not_replaced(box):
    box.stand_in("crontab", '[ "$1" = -l ] || touch replaced; echo denied >&2; exit 1')
    assert (
        box.jp("digest", "--install", "--via", "cron")["status"] == "error"
        and not (box.root / "replaced").exists()
    )


def failures(box):
    result = box.run("jp", "doctor", "--json")
    failed = {c["name"] for c in json.loads(result.stdout)["data"]["checks"] if not c["ok"]}
    assert result.returncode == bool(failed)
    return failed


def test_the_doctor_finds_each_fault_and_spends_nothing(hooked):
    assert failures(hooked) == {"codex trust"}
    events = ("session_start", "user_prompt_submit", "stop", "post_tool_use")
    (hooked.root / ".codex/config.toml").write_text(
        "".join(f'[hooks.state."/x/hooks.json:{e}:0:0"]\ntrusted_hash = "h"\n' for e in events)
    )
    assert failures(hooked) == set() and hooked.data("why")["decisions"] == []
    hooked.hook("claude", "stop", session_id=None)
    hooked.home.profile.write_text("inject_rate: lots\n")
    hooked.stand_in("jp", 'exec jp-trainer "$@"')
    hooked.settings("gemini").write_text("{")
    (hooked.home.shims / "jp-hook").unlink()
    assert failures(hooked) == {
        "payloads",
        "profile",
        "PATH",
        "gemini settings",
        "claude shims",
        "codex shims",
    }


def test_launchd_is_tried_again_and_gets_the_users_path(box):
    box.stand_in("systemctl", "exit 1")
    box.stand_in(
        "launchctl", '[ "$1" != bootstrap ] || [ -e "$HOME/once" ] || { : >"$HOME/once"; exit 5; }'
    )
    with open(box.data("service", "install")["path"], "rb") as file:
        assert plistlib.load(file)["EnvironmentVariables"]["PATH"] == box.env["PATH"]
