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


@dataclass(frozen=True)
class ProgressView(View):
    """Where a sitting stands."""

    number: int
    total: int
    seconds_left: int | None = None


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
