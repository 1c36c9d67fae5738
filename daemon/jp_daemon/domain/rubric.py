"""The lines by which a model or the learner rates a free answer."""

import re

from jp_daemon.domain.kana import fold

RUBRICS = {
    "vocab": {
        4: "word, reading and meaning, all at once",
        3: "the word, with a pause over the reading or part of the meaning",
        2: "needed a hint, or misread it",
        1: "had to be told",
    },
    "kanji": {
        4: "meaning, reading and a word that uses it, all at once",
        3: "a word that uses it, with a pause over the reading or meaning",
        2: "needed a hint, or gave only one of reading and meaning",
        1: "had to be told",
    },
    "grammar": {
        4: "right form, its nuance, and a case where it does not fit",
        3: "right form and meaning",
        2: "only one of form and meaning",
        1: "wrong form, or not recognised",
    },
}


def _words(text: str) -> str:
    return " " + " ".join(re.findall("[a-z]+", fold(text).lower())) + " "


def quotes(kind: str, rating: int, feedback: str) -> bool:
    """Whether the feedback holds that rating's line and no other, case and punctuation aside."""
    quoted = [n for n, line in RUBRICS[kind].items() if _words(line) in _words(feedback)]
    return quoted == [rating]
