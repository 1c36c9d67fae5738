"""`jp say`."""

import io
import shutil
import subprocess
import tempfile
import wave
from contextlib import redirect_stdout
from importlib.util import find_spec

from jp_client.link.remote import require
from jp_config.envelope import Result, error, hold
from jp_display.messages import tr

_PLAYERS = (["paplay"], ["pw-play"], ["aplay", "-q"], ["ffplay", "-nodisp", "-autoexit"])


def _play(command: list[str], cure: str) -> None:
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        raise error(
            "speech_failed",
            tr(
                "{command} failed: {stderr} {cure}",
                command=command[0],
                stderr=done.stderr.strip()[-200:],
                cure=cure,
            ),
        )


def _synthesise(text: str) -> None:
    player = next((p for p in _PLAYERS if shutil.which(p[0])), None)
    if not player:
        raise hold(
            "no_player",
            tr(
                "Nothing here plays sound. Install one of: {names}.",
                names=", ".join(p[0] for p in _PLAYERS),
            ),
        )
    with redirect_stdout(io.StringIO()):  # it prints advice about optional parts
        import pyopenjtalk

        samples, rate = pyopenjtalk.tts(text)
    with tempfile.NamedTemporaryFile(suffix=".wav") as file:
        with wave.open(file.name, "wb") as sound:
            sound.setparams((1, 2, rate, 0, "NONE", ""))
            sound.writeframes(samples.clip(-32768, 32767).astype("<i2").tobytes())
        _play([*player, file.name], tr("Check the sound output."))


def say(word: str | None, sentence: bool) -> Result:
    result = require("spoken", word=word, sentence=sentence)
    text = result.data["speech"]
    if shutil.which("say"):
        _play(
            ["say", "-v", "Kyoko", "--", text],
            tr("Add the voice Kyoko in System Settings, under Spoken Content."),
        )
    elif find_spec("pyopenjtalk"):
        _synthesise(text)
    else:
        raise hold(
            "no_voice",
            tr(
                "{text}\nThere is no voice here. `./install.sh --speech` adds one (pyopenjtalk-plus); macOS has `say`.",
                text=text,
            ),
            speech=text,
        )
    return result
