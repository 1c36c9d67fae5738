"""The lines by which a model or the learner rates a free answer."""

import re

from jp_daemon.japanese.kana import fold
from jp_display.messages import later, tr

RUBRICS = {
    "vocab": {
        4: later("word, reading and meaning, all at once"),
        3: later("the word, with a pause over the reading or part of the meaning"),
        2: later("needed a hint, or misread it"),
        1: later("had to be told"),
    },
    "kanji": {
        4: later("meaning, reading and a word that uses it, all at once"),
        3: later("a word that uses it, with a pause over the reading or meaning"),
        2: later("needed a hint, or gave only one of reading and meaning"),
        1: later("had to be told"),
    },
    "grammar": {
        4: later("right form, its nuance, and a case where it does not fit"),
        3: later("right form and meaning"),
        2: later("only one of form and meaning"),
        1: later("wrong form, or not recognised"),
    },
}


def lines(kind: str) -> dict[str, str]:
    """By rating, in the learner's language."""
    return {str(rating): tr(line) for rating, line in RUBRICS[kind].items()}


def _words(text: str) -> str:
    return " " + " ".join(re.findall("[a-z]+|[一-鿿]", fold(text).lower())) + " "


def quotes(kind: str, rating: int, feedback: str) -> bool:
    """Whether the feedback holds that rating's line and no other, in English or as shown, case and punctuation aside."""
    quoted = [
        n
        for n, line in RUBRICS[kind].items()
        if any(_words(each) in _words(feedback) for each in (line, tr(line)))
    ]
    return quoted == [rating]
