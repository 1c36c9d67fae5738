"""Whether a sentence really uses a word, by Sudachi's reading of it."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from sudachipy import Dictionary

from jp_daemon.japanese.kana import has_kanji, hiragana

CONTENT_WORDS = {"名詞", "動詞", "形容詞", "形状詞", "副詞"}


@dataclass(frozen=True)
class Token:
    surface: str
    lemma: str
    reading: str
    start: int
    content: bool


@cache
def _tokenizer() -> Any:
    return Dictionary().create()


def tokens(text: str) -> list[Token]:
    return [
        Token(
            m.surface(),
            m.dictionary_form(),
            hiragana(m.reading_form()),
            m.begin(),
            m.part_of_speech()[0] in CONTENT_WORDS and m.part_of_speech()[1] != "固有名詞",
        )
        for m in _tokenizer().tokenize(text)
    ]


def span(sentence: str, written: str, reading: str) -> tuple[int, int] | None:
    """Where the word stands as whole tokens, in that reading."""
    parsed = tokens(sentence)
    for i, first in enumerate(parsed):
        for j in range(i, min(i + 4, len(parsed))):
            head, last = parsed[i:j], parsed[j]
            if "".join(t.surface for t in head) + last.lemma != written:
                continue
            sound = "".join(t.reading for t in parsed[i : j + 1])
            ending = len(last.surface) - len(_shared(last.surface, last.lemma))
            stem = sound[: len(sound) - ending]
            fits = sound == hiragana(reading) or (
                last.surface != last.lemma and hiragana(reading).startswith(stem)
            )
            if fits or not has_kanji(written):
                return first.start, last.start + len(last.surface)
    return None


def _shared(a: str, b: str) -> str:
    return a[: next((i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), len(b))]
