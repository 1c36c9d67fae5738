import json
import shutil

import pytest

from support import REPOSITORY, eventually
from terminal import Terminal


def test_the_pane_follows_real_shims_through_a_restart(box):
    box.data("install", "--host", "claude")
    box.configure(inject_rate=0, watch_bell=True)
    with Terminal(box, "watch", columns=40) as pane:
        pane.expect("No agent is working")
        eventually(lambda: box.home.gate.read_text().split()[4] == "2")
        assert box.hook("claude", "prompt", cwd="/work/shop") is None
        pane.expect("0 unsure")
        pane.type("0")
        pane.expect("The answer is")
        box.hook("claude", "notify", cwd="/work/shop")
        assert "\a" in pane.expect("shop needs you")
        box.data("daemon", "stop")
        pane.expect("is away")
        box.data("daemon", "start")
        pane.expect("q quit")
        eventually(lambda: box.home.gate.exists() and box.home.gate.read_text().split()[4] == "2")
        box.hook("claude", "stop", cwd="/work/shop")
        pane.expect("shop has finished")
    eventually(lambda: box.home.gate.read_text().split()[4] < "2")
    assert box.data("stats")["answered"] == 1


def test_the_pane_opens_in_tmux_and_elsewhere_says_how(box):
    assert box.jp("watch", "--pane")["code"] == "no_tmux"
    box.stand_in("tmux", 'echo "$*" >"$HOME/calls"')
    assert box.jp("watch", "--pane", TMUX="x")["status"] == "ok" and (
        box.root / "calls"
    ).read_text().startswith("split-window")


@pytest.mark.parametrize(("flags", "keys"), [((), "zxcvb"), (("--digits",), "12340")])
def test_the_band_under_node_against_a_real_daemon(box, needs, flags, keys):
    installed = box.jp("install", "--host", "claude", "--band", *flags)
    assert ("permission dialog" in installed["text"]) == bool(flags)
    copy = shutil.copytree(box.root / ".claude/skills/jp-trainer-band/hooks", box.root / "band")
    (copy / "package.json").write_text('{"type": "module"}')

    def drawn():
        done = box.run(
            needs("node"), REPOSITORY / "tests/client/band_host.js", copy / "register.js"
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    assert drawn()["working"] == "theirs"  # the daemon is away
    box.data("daemon", "start")
    seen = drawn()
    assert (
        seen["events"] == ["ui.render"]
        and seen["idle"] == seen["survey"] == "theirs"
        and seen["working"]["children"][-1] == "theirs"
    )
    assert (
        "".join(button["hotkey"] for button in seen["working"]["children"][1]["children"]) == keys
    )
    assert (
        "The answer is" in seen["after"]["children"][0]["children"]
        and box.data("stats")["answered"] == 1
    )


def test_doctor_checks_the_bands_version_and_uninstall_removes_it(box):
    box.data("install", "--host", "claude", "--band")
    for version, sound in (("2.1.286", False), ("2.2.0", True)):
        box.stand_in("claude", f"echo '{version} (Claude Code)'")
        assert [c["ok"] for c in box.jp("doctor")["data"]["checks"] if c["name"] == "band"] == [
            sound
        ]
    box.data("uninstall-hooks")
    assert not list((box.root / ".claude/skills").iterdir())
