"""The voice. Each JSON line in asks for one WAV, and an empty line out says that it is there."""

import json
import os
import select
import sys
import wave
from contextlib import redirect_stdout

import numpy

with redirect_stdout(sys.stderr):  # it prints advice about optional parts
    import pyopenjtalk

IDLE_SECONDS = 180
PEAK = 0.8 * 32767
# The one voice, moved by half tones and sped up or slowed, for each speaker and the narrator.
VOICES = {"F": (0, 1.0), "F2": (3, 1.04), "M": (-12, 1.0), "M2": (-8, 1.04), "N": (-3, 0.96)}


def speak(path: str, voice: str, text: str, pause: float, speed: float) -> None:
    tone, pace = VOICES[voice]
    samples, rate = numpy.zeros(2), 48000
    if any(letter.isalnum() for letter in text):
        samples, rate = pyopenjtalk.tts(text, speed=speed * pace, half_tone=tone)
    samples, rate = samples[: len(samples) // 2 * 2].reshape(-1, 2).mean(axis=1), rate // 2
    samples *= PEAK / max(abs(samples).max(), 1)  # the engine's own peaks pass full scale
    if len(loud := numpy.flatnonzero(abs(samples) > 100)):
        samples = samples[max(loud[0] - rate // 10, 0) : loud[-1] + rate // 10]
    with wave.open(f"{path}.new", "wb") as sound:
        sound.setparams((1, 2, rate, 0, "NONE", ""))
        sound.writeframes(samples.astype("<i2").tobytes() + bytes(2 * round(rate * pause)))
    os.replace(f"{path}.new", path)


def main() -> None:
    while select.select([0], [], [], IDLE_SECONDS)[0] and (line := sys.stdin.readline()):
        with redirect_stdout(sys.stderr):
            speak(**json.loads(line))
        print(flush=True)


if __name__ == "__main__":
    main()
