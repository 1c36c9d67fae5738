"""Playing sound, which only a command or a key of the learner's ever starts. Also `jp say`."""

import shutil
import subprocess
import threading
from itertools import takewhile
from typing import Any

from jp_client import output
from jp_client.link.remote import require
from jp_config.envelope import Result, Stop, error, hold, result_of
from jp_display.messages import tr

_PLAYERS = (
    ["afplay"],
    ["paplay"],
    ["pw-play"],
    ["aplay", "-q"],
    ["ffplay", "-nodisp", "-autoexit", "-loglevel", "error"],
)


def player() -> list[str] | None:
    return next((command for command in _PLAYERS if shutil.which(command[0])), None)


def no_player(path: str) -> Stop:
    text = tr(
        "Nothing here plays sound. Install one of: {names}.",
        names=", ".join(p[0] for p in _PLAYERS),
    )
    return hold("no_player", f"{text}\n{tr('Sound: {path}', path=path)}", path=path)


def _failed(command: list[str], complaint: str, cure: str) -> Stop:
    return error(
        "speech_failed",
        tr(
            "{command} failed: {stderr} {cure}",
            command=command[0],
            stderr=complaint.strip()[-200:],
            cure=cure,
        ),
    )


class Playback:
    """Sounds in turn, in the background. Each is the arguments of the daemon's `sound`."""

    def __init__(self, sounds: list[dict[str, Any]]) -> None:
        self._sounds, self._lock = sounds, threading.Lock()
        self._stopped = False
        self._process: subprocess.Popen[str] | None = None
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def _play(self, command: list[str], path: str) -> None:
        with self._lock:
            if self._stopped:
                return
            process = self._process = subprocess.Popen(
                [*command, path],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                text=True,
                errors="replace",
            )
        complaint = process.communicate()[1]
        if process.returncode and not self._stopped:
            raise _failed(command, complaint, tr("Sound: {path}", path=path))

    def _run(self) -> None:
        command = player()
        try:
            for sound in takewhile(lambda _: not self._stopped, self._sounds):
                if not command:
                    raise no_player(require("sound", **sound | {"part": None}).data["path"])
                self._play(command, require("sound", **sound).data["path"])
        except (Stop, OSError) as problem:
            output.write(result_of(problem).text)

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            if self._process:
                self._process.terminate()


def clip(question: dict[str, Any], speed: float) -> Playback:
    return Playback(
        [
            {"id": question["question_id"], "part": n, "speed": speed}
            for n in range(question["parts"])
        ]
    )


def _play(command: list[str], cure: str) -> None:
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        raise _failed(command, done.stderr, cure)


def say(word: str | None, sentence: bool) -> Result:
    result = require("spoken", word=word, sentence=sentence, sound=True)
    text, path = result.data["speech"], result.data["path"]
    if path:
        if not (command := player()):
            raise no_player(path)
        _play([*command, path], tr("Check the sound output."))
    elif shutil.which("say"):
        _play(
            ["say", "-v", "Kyoko", "--", text],
            tr("Add the voice Kyoko in System Settings, under Spoken Content."),
        )
    else:
        raise hold(
            "no_voice",
            tr("{text}\nThere is no voice here. `jp extras install speech` adds one.", text=text),
            speech=text,
        )
    return result
