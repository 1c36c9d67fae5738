"""What is stored for good: attempts and events. Both are append-only, so merging is a union."""

from dataclasses import dataclass
from datetime import date
from typing import Any

AGAIN, GOOD = 1, 3


@dataclass(frozen=True)
class Attempt:
    id: str
    at: float
    day: date
    concept_id: str
    format: str
    correct: bool
    rating: int
    retention: float = 0.9  # the target in force, kept so that a replay gives the same due date
    known: float = 0.0  # for a first answer: the chance that it was known beforehand
    item_id: str = ""
    given: str = ""
    confused_with: str = ""
    slip: str = ""
    rival: str = ""  # an earlier confusion that was among the options
    grader: str = "engine"
    source: str = "cli"


@dataclass(frozen=True)
class Event:
    """For one kind and subject, the latest event holds."""

    id: str
    at: float
    kind: str
    subject: str
    body: dict[str, Any]
