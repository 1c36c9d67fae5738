"""A jp command on a pseudo-terminal, for tests and benchmarks."""

import os
import pty
import select
import signal
import subprocess
import termios
from typing import Self

from sandbox import Sandbox


class Terminal:
    def __init__(self, box: Sandbox, *words: str, columns: int = 0, **env: str) -> None:
        self._master, slave = pty.openpty()
        termios.tcsetwinsize(slave, (50, columns))
        self.process = subprocess.Popen(
            ["jp", *words],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=box.env | env,
            # A suite run as a background job would pass on its ignored SIGINT.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self._slave, self._unread = slave, b""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self._master)
        os.close(self._slave)

    def expect(self, text: str) -> str:
        """What was shown up to and including that text."""
        while text.encode() not in self._unread:
            assert select.select([self._master], [], [], 30)[0], self._unread.decode()
            self._unread += os.read(self._master, 65536)
        seen, found, self._unread = self._unread.partition(text.encode())
        return (seen + found).decode()

    def drain(self) -> str:
        """What has been shown and not yet read, without waiting for more."""
        while select.select([self._master], [], [], 0)[0]:
            self._unread += os.read(self._master, 65536)
        seen, self._unread = self._unread, b""
        return seen.decode(errors="replace")

    def type(self, keys: str) -> None:
        os.write(self._master, keys.encode())
