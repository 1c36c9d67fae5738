"""`jp daemon`."""

import os

from jp_client.link.launching import DAEMON
from jp_client.link.remote import require
from jp_config.envelope import Result, ok
from jp_config.paths import Home
from jp_display.messages import tr


def daemon(action: str) -> Result:
    home = Home()
    if action == "run":
        os.execv(DAEMON[0], [*DAEMON, "--takeover"])
    if action == "stop":
        return ok(
            "stopped",
            tr("Stopped.") if home.stop_daemon() else tr("It was not running."),
            running=False,
            pid=None,
        )
    if action == "start":
        require("health")
    pid = home.daemon_pid()
    return ok(
        "daemon",
        tr("Running, pid {pid}.", pid=pid) if pid else tr("Not running. Any jp command starts it."),
        running=bool(pid),
        pid=pid,
    )
