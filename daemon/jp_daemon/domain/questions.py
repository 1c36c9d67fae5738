"""A question as the learner sees it, and the grading of an answer to it."""

from dataclasses import dataclass
from random import Random

from jp_daemon.domain.concepts import Choice, Item
from jp_daemon.domain.misreadings import kind_of_slip
from jp_daemon.japanese import romaji
from jp_daemon.japanese.kana import fold, is_kana


@dataclass(frozen=True)
class Option:
    text: str
    why: str = ""
    concept_id: str = ""
    slip: str = ""


@dataclass(frozen=True)
class Question:
    id: str
    asked_at: float
    source: str
    concept_id: str
    format: str
    item_id: str
    prompt: str
    options: tuple[Option, ...]
    expected: str
    why: str = ""
    sentence: str = ""
    accepted: tuple[str, ...] = ()
    homographs: tuple[str, ...] = ()
    notes: str = ""  # readings of hard words, and the learner's own hint
    rival: str = ""
    fresh: bool = False
    furigana: tuple[tuple[str, str], ...] = ()  # those readings: each word and its sound
    text_id: str = ""  # the passage or clip that it shares with other questions
    passage: str = ""
    translation: str = ""  # of the sentence, or of the question and its key
    evidence: str = ""  # the part of the text that holds the answer


@dataclass(frozen=True)
class Grade:
    correct: bool
    chosen: Option | None  # None for "don't know"


def shuffled(item: Item, language: str, rng: Random) -> tuple[Option, ...]:
    if not item.wrong:
        return ()
    choices = [Choice(item.key), *item.wrong]
    rng.shuffle(choices)
    return tuple(Option(c.text, c.why.of(language), c.concept_id, c.slip) for c in choices)


def grade(question: Question, value: str) -> Grade | None:
    """None when the value is no answer to this question."""
    value = fold(value)
    if value == "0":
        return Grade(False, None)
    if question.options:
        by_number = {str(n): option for n, option in enumerate(question.options, 1)}
        by_text = {fold(option.text).lower(): option for option in question.options}
        chosen = by_number.get(value) or by_text.get(value.lower())
        return Grade(chosen.text == question.expected, chosen) if chosen else None
    if not question.accepted or not romaji.is_reading(value):
        return None
    typed = romaji.normalise(value)
    if any(romaji.spells(value, reading) for reading in question.accepted):
        return Grade(True, Option(typed))
    slip = kind_of_slip(typed, question.expected) if is_kana(typed) else "other-reading"
    return Grade(False, Option(typed, slip=slip))


def is_other_word(question: Question, value: str) -> bool:
    """A valid reading of the spelling that belongs to another word is neither right nor a mistake."""
    return any(romaji.spells(value, r) for r in question.homographs) and not any(
        romaji.spells(value, r) for r in question.accepted
    )


def can_answer(question: Question, value: str) -> bool:
    return grade(question, value) is not None or is_other_word(question, value)
