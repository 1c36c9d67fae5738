"""Starting the daemon."""

import _socket
import subprocess
import sys
import time

from jp_client.link import wire
from jp_config.envelope import Stop, error
from jp_config.language import follow_the_profile
from jp_display.messages import tr

DAEMON = [sys.executable, "-P", "-m", "jp_daemon"]
CLIENT = [sys.executable, "-P", "-m", "jp_client"]


def no_reply() -> Stop:
    follow_the_profile()
    return error(
        "no_reply",
        tr(
            "The daemon did not reply. Run `jp daemon stop` if it hangs; then `jp` shows whether the question is still open."
        ),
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
                tr(
                    "The daemon could not start: {problem}",
                    problem=problem.decode(errors="replace").splitlines()[-1],
                ),
            )
        time.sleep(0.1)  # another holds the lock: it is about to listen, or about to leave
    raise no_reply()
