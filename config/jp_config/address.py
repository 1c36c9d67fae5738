"""Where the daemon listens. `jp next` imports this, so it uses nothing heavier than os."""

import os

SOCKET = "daemon.sock"


def home_dir() -> str:
    return os.path.abspath(os.path.expanduser(os.environ.get("JP_HOME") or "~/.config/jp-trainer"))


class SocketPath:
    """Gives a usable path to the socket. One past the kernel's limit is reached from its folder."""

    def __init__(self, home: str) -> None:
        self._folder = os.path.join(home, "run")
        self._previous: int | None = None

    def __enter__(self) -> str:
        path = os.path.join(self._folder, SOCKET)
        if len(os.fsencode(path)) < 100:
            return path
        os.stat(self._folder)
        self._previous = os.open(".", os.O_RDONLY)
        os.chdir(self._folder)
        return SOCKET

    def __exit__(self, *_: object) -> None:
        if self._previous is not None:
            os.fchdir(self._previous)
            os.close(self._previous)
