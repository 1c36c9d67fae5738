"""After a text or a clip: adding its words, and hearing it again."""

from typing import Any

from jp_client import output
from jp_client.link.remote import call
from jp_client.screens.quiz import Quiz
from jp_client.speech import Playback
from jp_display.layout import span
from jp_display.messages import tr
from jp_display.verdict import WORD_KEYS

SLOWER = 0.75


def add_word(word: dict[str, Any]) -> None:
    sentence = word.get("marked")
    added = (
        call("add", word=word["concept_id"], sentence=sentence)
        if word["concept_id"]
        else call("add", word=word["written"], reading=word["reading"], sentence=sentence)
    )
    output.write(f"+ {word['headword']}" if added.status == "ok" else added.text)


def _lines_to_hear(quiz: Quiz, key: str, lines: list[dict[str, Any]]) -> list[int]:
    numbers = list(range(1, len(lines) + 1))
    if key != "r":
        return numbers
    typed = quiz.keyboard.line(tr("line (Enter for the deciding one) >") + " ")
    return [n for n in numbers if str(n) == typed or (not typed and lines[n - 1]["decides"])]


def linger(quiz: Quiz, verdict: dict[str, Any]) -> bool:
    """Whether to go on."""
    words = dict(zip(WORD_KEYS, verdict["words"], strict=False))
    keys = [tr("{keys} add a word", keys=span((1, len(words))))] if words else []
    if verdict["lines"]:
        keys.append(tr("a again · s slower · r one line"))
    output.write(" · ".join([*keys, tr("f flag · Enter next · q stop")]))
    playback = Playback([])
    try:
        while (key := quiz.keyboard.key()) not in (" ", "", "q"):
            if key in words:
                add_word(words.pop(key))
            elif key == "f":
                output.write(call("flag", id=verdict["question_id"]).text)
            elif key in ("a", "s", "r") and verdict["lines"]:
                playback.stop()
                speed = SLOWER if key == "s" else quiz.speed
                playback = Playback(
                    [
                        {"id": verdict["question_id"], "line": n, "speed": speed}
                        for n in _lines_to_hear(quiz, key, verdict["lines"])
                    ]
                )
    finally:
        playback.stop()
    return key != "q"
