"""The user's systemd and launchd."""

import os
import plistlib
import shutil
import subprocess
import time
from pathlib import Path
from typing import Any

from jp_config.envelope import error
from jp_config.files import write_atomic
from jp_config.paths import Home
from jp_display.messages import tr

BOOTSTRAP_TRIES = 8


def run(*command: str, text: str = "") -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(
            command,
            input=os.fsencode(text),
            capture_output=True,
            timeout=30,
            env=os.environ | {"LC_ALL": "C"},
        )
    except subprocess.TimeoutExpired:
        raise error(
            "no_reply", tr("`{names}` gave no answer in 30 seconds.", names=" ".join(command))
        ) from None


def must(*command: str, text: str = "") -> None:
    if (done := run(*command, text=text)).returncode:
        raise error(
            "system_refused", f"`{' '.join(command)}` failed: {os.fsdecode(done.stderr).strip()}"
        )


def works(*command: str) -> bool:
    return bool(shutil.which(command[0])) and not run(*command).returncode


def available() -> str | None:
    if works("systemctl", "--user", "show-environment"):
        return "systemd"
    return "launchd" if shutil.which("launchctl") else None


def unit_path(name: str) -> Path:
    return (
        Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
        / "systemd"
        / "user"
        / name
    )


def environment() -> dict[str, str]:
    """A service or cron job has a bare PATH, on which digest_command and notify-send may be missing."""
    return {"JP_HOME": str(Home().root), "PATH": os.environ.get("PATH", os.defpath)}


def _quoted(word: str) -> str:
    return '"' + word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%") + '"'


def service_unit(description: str, command: list[str], rest: str) -> str:
    variables = "".join(f"Environment={_quoted(f'{k}={v}')}\n" for k, v in environment().items())
    start = " ".join(map(_quoted, command))
    return f"[Unit]\nDescription={description}\n\n[Service]\n{variables}ExecStart={start}\n{rest}"


def enable(units: dict[str, str]) -> list[str]:
    """The last unit is the one that is enabled."""
    for name, text in units.items():
        write_atomic(unit_path(name), text, 0o644)
    must("systemctl", "--user", "daemon-reload")
    must("systemctl", "--user", "enable", "--now", list(units)[-1])
    return [str(unit_path(name)) for name in units]


def disable(*names: str) -> list[str]:
    paths = [path for path in map(unit_path, names) if path.exists()]
    if paths:
        works("systemctl", "--user", "disable", "--now", names[-1])
        for path in paths:
            path.unlink()
        works("systemctl", "--user", "daemon-reload")
    return list(map(str, paths))


def agent_path(label: str) -> Path:
    return Path.home() / "Library" / "LaunchAgents" / f"{label}.plist"


def domain() -> str:
    return f"gui/{os.getuid()}"


def load(label: str, command: list[str], **keys: Any) -> list[str]:
    unload(label)
    plist = {
        "Label": label,
        "ProgramArguments": command,
        "EnvironmentVariables": environment(),
    }
    write_atomic(agent_path(label), plistlib.dumps(plist | keys), 0o644)
    bootstrap = "launchctl", "bootstrap", domain(), str(agent_path(label))
    for _ in range(BOOTSTRAP_TRIES - 1):
        if works(*bootstrap):
            break
        time.sleep(0.5)  # bootout returns before the old job has gone
    else:
        must(*bootstrap)
    return [str(agent_path(label))]


def unload(label: str) -> list[str]:
    if not agent_path(label).exists():
        return []
    works("launchctl", "bootout", f"{domain()}/{label}")
    agent_path(label).unlink()
    return [str(agent_path(label))]
