"""Speech: a process that is started when needed and leaves when idle, and a cache of its sounds."""

import json
import os
import re
import subprocess
import wave
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from jp_config import extras
from jp_config.envelope import error
from jp_daemon.domain.concepts import Utterance
from jp_display.messages import tr

CACHE_BYTES = 200 << 20


def accent(concept_id: str) -> int | None:
    """The mora after which the pitch falls, or 0 if it never does."""
    path = extras.folder(extras.SPEECH) / "accents.tsv"
    found = (
        re.search(f"{re.escape(concept_id)}\t([0-9]+)", path.read_text()) if path.exists() else None
    )
    return int(found[1]) if found else None


class Voice:
    def __init__(self, cache: Path) -> None:
        self._cache, self._queue = cache, ThreadPoolExecutor(1)
        self._process: subprocess.Popen[bytes] | None = None

    def path(self, parts: Sequence[Utterance], speed: float = 1.0) -> Path:
        return (
            self._cache
            / f"{sha256(repr((list(parts), float(speed))).encode()).hexdigest()[:20]}.wav"
        )

    def _ask(self, request: bytes) -> bool:
        if not self._process or self._process.poll() is not None:
            command = extras.command(extras.folder(extras.SPEECH), "speaker")
            self._process = subprocess.Popen(
                command, 0, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
            )
        assert self._process.stdin and self._process.stdout
        with suppress(BrokenPipeError):
            self._process.stdin.write(request + b"\n")
            if self._process.stdout.readline():
                return True
        self._process.wait()
        return False

    def _speak(self, part: Utterance, speed: float) -> Path:
        path = self.path([part], speed)
        if not path.exists():
            self._cache.mkdir(exist_ok=True)
            request = json.dumps(part._asdict() | {"path": str(path), "speed": speed}).encode()
            if not (self._ask(request) or self._ask(request)):  # it may have left just then
                raise error(
                    "speech_failed",
                    tr(
                        "The voice failed. Check the free space, or run `jp extras remove speech` and install it again."
                    ),
                )
            self._trim()
        path.touch()
        return path

    def _join(self, parts: Sequence[Utterance], speed: float) -> Path:
        path, paths = self.path(parts, speed), [self._speak(part, speed) for part in parts]
        if not path.exists():
            with wave.open(f"{path}.new", "wb") as whole:
                for each in paths:
                    with wave.open(str(each)) as sound:
                        if not whole.getnframes():
                            whole.setparams(sound.getparams())
                        whole.writeframes(sound.readframes(sound.getnframes()))
            os.replace(f"{path}.new", path)
            self._trim()
        return path

    def _trim(self) -> None:
        """The sounds that have gone longest unheard leave first."""
        kept = 0
        for entry in sorted(os.scandir(self._cache), key=lambda entry: -entry.stat().st_mtime):
            kept += entry.stat().st_size
            if kept > CACHE_BYTES:
                os.unlink(entry.path)

    def make(self, parts: Sequence[Utterance], speed: float = 1.0) -> Path:
        path = self.path(parts, speed)
        return path if path.exists() else self._queue.submit(self._join, parts, speed).result()

    def prepare(self, parts: Sequence[Utterance], speed: float = 1.0) -> None:
        for part in parts:
            self._queue.submit(self._speak, part, speed)
