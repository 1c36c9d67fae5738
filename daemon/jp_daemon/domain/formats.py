"""One record for each question format."""

from dataclasses import dataclass

from jp_daemon.domain.concepts import BLANK
from jp_display.messages import Text, phrase

SLOTS = "＿＿ ＿＿ ★ ＿＿"
READING, LISTENING = "reading", "listening"
SKILLS = {READING: phrase("Reading"), LISTENING: phrase("Listening")}


@dataclass(frozen=True)
class Format:
    title: Text
    seconds: int  # for one question and its verdict, at the exam's pace
    on_paper: int = 0  # how many of the exam's 101 questions
    options: int = 4
    skill: str = ""  # a skill's answers are history, and rate no card
    long: bool = False  # too long to come unasked
    authored: bool = False  # only concepts with a written item have one
    only_for: str = ""  # the one type of concept that it suits
    gap: str = ""
    slip: str = "near-synonym"
    spoken_options: bool = False
    question_first: bool = False  # heard before the clip, as well as after it

    @property
    def section(self) -> str:
        return self.skill or "language"


def _reading(title: Text, seconds: int, on_paper: int) -> Format:
    return Format(
        title, seconds, on_paper, skill=READING, long=True, authored=True, slip="comprehension"
    )


def _listening(
    title: Text, seconds: int, on_paper: int, options: int = 4, spoken_options: bool = False
) -> Format:
    return Format(
        title,
        seconds,
        on_paper,
        options,
        LISTENING,
        long=True,
        authored=True,
        slip="comprehension",
        spoken_options=spoken_options,
        question_first=not spoken_options,
    )


_GRAMMAR_SLIP = "neighbouring-grammar"
FORMATS = {
    "meaning": Format(phrase("meaning"), 8),
    "reading": Format(phrase("reading"), 10, 5, slip="other-reading"),
    "spelling": Format(phrase("spelling"), 10, 5, slip="look-alike"),
    "cloze": Format(phrase("fill the blank"), 18, 7, gap=BLANK),
    "typed-reading": Format(phrase("type the reading"), 12, options=0),
    "word-formation": Format(phrase("word formation"), 14, 3, authored=True, gap=BLANK),
    "paraphrase": Format(phrase("nearest in meaning"), 16, 5, authored=True),
    "usage": Format(phrase("which use is right?"), 40, 5, long=True, authored=True),
    "grammar-form": Format(
        phrase("grammar"), 25, 12, only_for="grammar", gap=BLANK, slip=_GRAMMAR_SLIP
    ),
    "sentence-order": Format(
        phrase("which goes at ★?"), 45, 5, long=True, authored=True, gap=SLOTS
    ),
    "text-grammar": Format(
        phrase("grammar in a text"), 75, 4, long=True, authored=True, slip=_GRAMMAR_SLIP
    ),
    "passage": _reading(phrase("reading passage"), 150, 5),
    "passage-medium": _reading(phrase("medium text"), 165, 8),
    "passage-compare": _reading(phrase("two texts compared"), 210, 2),
    "passage-long": _reading(phrase("long argument"), 210, 3),
    "passage-search": _reading(phrase("information search"), 180, 2),
    "listen-task": _listening(phrase("what to do next"), 100, 5),
    "listen-point": _listening(phrase("the key point"), 115, 6),
    "listen-gist": _listening(phrase("the gist"), 100, 5, spoken_options=True),
    "listen-reply": _listening(phrase("quick response"), 30, 11, 3, spoken_options=True),
    "listen-compare": _listening(phrase("putting it together"), 150, 3, spoken_options=True),
    "recall": Format(phrase("recall"), 15, options=0, long=True),
    "contrast": Format(phrase("tell them apart"), 10, options=2),
}


def skill_of(name: str) -> str:
    """Empty for a format that rates a card, or that only a later release knows."""
    return FORMATS[name].skill if name in FORMATS else ""


def formats_of(skill: str) -> list[str]:
    return [name for name, each in FORMATS.items() if each.skill == skill]


def seconds_for(name: str) -> int:
    return FORMATS[name].seconds if name in FORMATS else 0
