"""Starting the daemon, and `jp daemon`."""

import _socket
import os
import subprocess
import sys
import time

from jp_client import wire
from jp_config.envelope import Result, Stop, error, ok
from jp_config.paths import Home

DAEMON = [sys.executable, "-P", "-m", "jp_daemon"]
CLIENT = [sys.executable, "-P", "-m", "jp_client"]


def no_reply() -> Stop:
    return error(
        "no_reply",
        "The daemon did not reply. Run `jp daemon stop` if it hangs; then `jp` shows whether the question is still open.",
    )


def start() -> _socket.socket:
    """A detached daemon lets go of our pipe once it listens, or says there why it cannot."""
    for _ in range(20):
        problem = subprocess.run(
            [*DAEMON, "--detach"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
        ).stderr
        if connection := wire.connect():
            return connection
        if problem:
            raise error(
                "daemon_failed",
                f"The daemon could not start: {problem.decode(errors='replace').splitlines()[-1]}",
            )
        time.sleep(0.1)  # another holds the lock: it is about to listen, or about to leave
    raise no_reply()


def daemon(action: str) -> Result:
    home = Home()
    if action == "run":
        os.execv(DAEMON[0], [*DAEMON, "--takeover"])
    if action == "stop":
        return ok(
            "stopped",
            "Stopped." if home.stop_daemon() else "It was not running.",
            running=False,
            pid=None,
        )
    if action == "start":
        from jp_client.remote import require

        require("health")
    pid = home.daemon_pid()
    return ok(
        "daemon",
        f"Running, pid {pid}." if pid else "Not running. Any jp command starts it.",
        running=bool(pid),
        pid=pid,
    )
