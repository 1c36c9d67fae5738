"""Single keys and whole lines, from a terminal or a pipe."""

import os
import select
import sys
import termios
import tty
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager


class Keyboard:
    def __init__(self) -> None:
        self._cooked = termios.tcgetattr(0) if os.isatty(0) else None

    @contextmanager
    def single_keys(self) -> Iterator[None]:
        if self._cooked:
            tty.setcbreak(0, termios.TCSANOW)
        try:
            yield
        finally:
            if self._cooked:
                termios.tcsetattr(0, termios.TCSANOW, self._cooked)

    def key(self, timeout: float | None = None) -> str:
        """Empty when the time is up. Raises EOFError."""
        if not self._cooked:
            return self.line()
        if not select.select([0], [], [], timeout)[0]:
            return ""
        # All that is waiting is read, so a paste, a held key or an arrow's digits cannot answer.
        typed = os.read(0, 4096)
        if typed in (b"", b"\x04"):
            raise EOFError
        return unicodedata.normalize("NFKC", typed.decode(errors="replace")).strip().lower() or " "

    def line(self, prompt: str = "") -> str:
        before = self._cooked and termios.tcgetattr(0)
        if self._cooked:
            termios.tcsetattr(0, termios.TCSANOW, self._cooked)
        print(prompt, end="", flush=True)
        try:
            typed = sys.stdin.buffer.readline()
        finally:
            if before:
                termios.tcsetattr(0, termios.TCSANOW, before)
        if not typed:
            raise EOFError
        return unicodedata.normalize("NFKC", typed.decode(errors="replace")).strip()

    def agrees(self, question: str) -> bool:
        try:
            return self.line(f"{question} [y/N] ").lower() in ("y", "yes")
        except EOFError:
            return False
