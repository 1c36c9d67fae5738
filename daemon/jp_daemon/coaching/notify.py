"""Getting text to the learner outside a terminal."""

import html
import os
import shutil
import subprocess

from jp_daemon.state.trainer import log

_APPLESCRIPT = (
    "on run argv",
    'display notification (item 1 of argv) with title "jp-trainer"',
    "end run",
)


def _run(command: list[str], text: str = "") -> bool:
    # Cron's environment has no session bus.
    environment = {
        "DBUS_SESSION_BUS_ADDRESS": f"unix:path=/run/user/{os.getuid()}/bus",
        **os.environ,
        "JP_HOOKS": "off",
    }
    try:
        subprocess.run(
            command, input=text.encode(), env=environment, timeout=30, check=True,
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
        )  # fmt: skip
    except (OSError, subprocess.SubprocessError) as problem:
        log.warning("delivery_failed", program=command[0], problem=type(problem).__name__)
        return False
    return True


def desktop(text: str) -> bool:
    if shutil.which("notify-send"):
        return _run(["notify-send", "--", "jp-trainer", html.escape(text, quote=False)])
    if shutil.which("osascript"):
        return _run(
            ["osascript", *(word for line in _APPLESCRIPT for word in ("-e", line)), "--", text]
        )
    return False


def own_command(command: str, text: str) -> bool:
    return _run(["/bin/sh", "-c", command], text + "\n")


def can_confirm() -> bool:
    """osascript succeeds even when the user has not allowed its notifications."""
    return bool(shutil.which("notify-send"))
