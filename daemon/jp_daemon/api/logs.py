"""jp.log: NDJSON, rotated. The shims append to it too, so it is opened for each line."""

from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import structlog

MAX_BYTES = 2 * 1024 * 1024
KEPT = 3


class LogFile:
    def __init__(self, path: Path) -> None:
        self._path = path

    def _write(self, line: str) -> None:
        with suppress(OSError):  # a full disk must not fail the command that logs
            with self._path.open("a", encoding="utf-8") as file:
                file.write(line + "\n")
                full = file.tell() > MAX_BYTES
            names = [self._path, *(Path(f"{self._path}.{n}") for n in range(1, KEPT + 1))]
            for newer, older in reversed(list(pairwise(names))) if full else ():
                if newer.exists():
                    newer.replace(older)

    info = warning = error = exception = _write


def configure(path: Path) -> None:
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            structlog.processors.format_exc_info,
            structlog.processors.JSONRenderer(),
        ],
        logger_factory=lambda *_: LogFile(path),
    )
