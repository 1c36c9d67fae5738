"""What the service returns. The terminal, the page, the band and an agent each draw from these."""

from dataclasses import dataclass, field
from typing import Any, Self


class View:
    @classmethod
    def of(cls, data: dict[str, Any]) -> Self:
        """From an envelope's data, which may hold more."""
        return cls(**{name: data[name] for name in cls.__annotations__ if name in data})


@dataclass(frozen=True)
class QuestionView(View):
    """It never holds the key."""

    question_id: str
    concept_id: str
    format: str
    prompt: str  # complete, with any passage
    choices: list[str] | None
    title: str  # the format's name
    level: str
    asks: str  # the prompt without the passage
    passage: str | None = None
    audio: str | None = None
    text_id: str | None = None  # the same for questions that share a passage or a clip
    furigana: list[dict[str, str]] = field(default_factory=list)
    notes: str = ""
    fresh: bool = False
    rubric: dict[str, str] | None = None
    parts: int = 0  # of a clip; `sound` gives each
    spans: list[dict[str, Any]] = field(default_factory=list)  # the passage's words


@dataclass(frozen=True)
class ProgressView(View):
    """Where a sitting stands."""

    number: int
    total: int
    seconds_left: int | None = None
    sheet: list[dict[str, Any]] | None = (
        None  # a whole paper's: each number, its answer and its mark
    )
    part: str | None = None  # written or listening
    after_break: bool = False


@dataclass(frozen=True)
class VerdictView(View):
    question_id: str
    concept_id: str
    headword: str
    correct: bool
    rating: int
    expected: str
    due: str | None
    days: int | None  # until it comes back
    rated: bool
    grader: str
    replayed: bool = False
    guessed: bool = False
    key_number: int | None = None
    given: str | None = None
    why_not: str | None = None  # what is wrong with the answer given
    why: str | None = None  # what makes the key right
    reason: str | None = None  # both of those
    entries: list[str] = field(default_factory=list)
    rival: str | None = None
    contrast: list[str] = field(default_factory=list)
    formation: str | None = None
    example: str | None = None
    translation: str | None = None
    nuance: str | None = None
    script: str | None = None
    evidence: str | None = None
    hint: str | None = None
    slipping: bool = False
    kanji: str | None = None
    options: list[dict[str, Any]] = field(default_factory=list)  # on a text: each with its why
    lines: list[dict[str, Any]] = field(default_factory=list)  # a clip's, translated
    words: list[dict[str, Any]] = field(default_factory=list)  # unknown ones in the text
    more: bool = False  # the text has another question
    seconds: int | None = None
    pace: int | None = None  # the exam's seconds for it


@dataclass(frozen=True)
class ExplanationView(View):
    question_id: str
    asks: str
    expected: str
    options: list[dict[str, Any]]
    translation: str | None = None
    example: str | None = None
    evidence: str | None = None
    entries: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    kanji: list[str] = field(default_factory=list)
    lines: list[dict[str, Any]] = field(default_factory=list)


@dataclass(frozen=True)
class LessonView(View):
    title: str
    contrast: str
    points: list[dict[str, Any]]  # each with its pattern, meaning, formation, nuance and examples


@dataclass(frozen=True)
class ReportView(View):
    """A finished mock exam."""

    total: int
    answered: int
    sections: dict[str, dict[str, Any]]  # each with its title, right, total and range
    confidence: float
    listening_needed: tuple[int, int] | None
    weak: list[str]
    weak_scores: list[dict[str, Any]]
    trend: list[dict[str, Any]]
    seen_before: int
    missed: list[str]
    review: list[dict[str, Any]]
    total_range: tuple[int, int] | None = None  # out of 180, if all three sections were sat
    risk: float = 0.0  # that a section is under its minimum
