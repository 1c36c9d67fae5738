"""Every clip's script, spoken by the engine and heard by a speech recogniser. docs/measurements.md has the set-up."""

import argparse
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy
import pyopenjtalk
from faster_whisper import WhisperModel, decode_audio
from rapidfuzz.distance import Levenshtein
from rapidfuzz.fuzz import partial_ratio

from jp_daemon.content import pieces
from jp_daemon.domain.concepts import Piece
from jp_extras.speaker import speak

WINDOW = 28 * 16000  # the recogniser hears up to 30 seconds at a time
INTACT = 85  # how like a deciding line the nearest thing heard must be, in per cent


def kana(text: str) -> str:
    return (
        re.sub(
            "[^ァ-ヶ]", "", pyopenjtalk.g2p(text, kana=True).replace("ヲ", "オ").replace("ヅ", "ズ")
        )
        if text.strip()
        else ""
    )


def _windows(clip: Piece, scratch: Path) -> Iterator[Any]:
    held: list[Any] = []
    for line in clip.lines:
        for sentence in re.findall(r".{12,}?[。？！]|.+", pieces.forced(line.ja)):
            speak(str(scratch), line.speaker, sentence, 0.2, 1.0)
            sound = decode_audio(str(scratch))
            if held and sum(map(len, held)) + len(sound) > WINDOW:
                yield numpy.concatenate(held)
                held = []
            held.append(sound)
    yield numpy.concatenate(held)


def _deciding(clip: Piece) -> Iterator[str]:
    """As spoken, with the readings that their lines force."""
    for item in clip.items:
        text = item.evidence
        for shown, sound in (
            pair
            for line in clip.lines
            if text[:8] in pieces.shown(line.ja)
            for pair in re.findall(r"\{(.*?)\|(.*?)\}", line.ja)
        ):
            text = text.replace(shown, sound, 1)
        yield kana(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="a folder with whisper-small, converted for faster-whisper")
    parser.add_argument("clips", nargs="*", help="only these")
    arguments = parser.parse_args()
    model, wrong, total, broken = (
        WhisperModel(arguments.model, compute_type="int8", cpu_threads=1),
        0,
        0,
        [],
    )
    clips = [
        c
        for c in (*pieces.practice(), *pieces.held_out())
        if c.lines and c.id in (arguments.clips or [c.id])
    ]
    for clip in clips:
        with tempfile.TemporaryDirectory() as folder:
            windows = (
                model.transcribe(
                    w, language="ja", beam_size=1, temperature=0, without_timestamps=True
                )[0]
                for w in _windows(clip, Path(folder, "line.wav"))
            )
            text = "".join(segment.text for segments in windows for segment in segments)
        heard, said = kana(text), "".join(kana(pieces.forced(line.ja)) for line in clip.lines)
        errors, likeness = (
            Levenshtein.distance(said, heard),
            min(partial_ratio(line, heard) for line in _deciding(clip)),
        )
        wrong, total = wrong + errors, total + len(said)
        broken += [clip.id] * (likeness < INTACT)
        print(
            clip.id,
            f"{errors}/{len(said)}",
            f"{likeness:.0f}",
            text if likeness < INTACT else "",
            flush=True,
        )
    print(
        f"{len(clips)} clips, {wrong / total:.1%} of {total} kana wrong; a deciding line is damaged in {len(broken)}:",
        *broken,
    )


if __name__ == "__main__":
    main()
