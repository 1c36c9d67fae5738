"""What is stored for good: attempts and events. Both are append-only, so merging is a union."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import Any, TypeVar

AGAIN, GOOD = 1, 3


class Mark(StrEnum):
    """The kinds of event that this release acts on. Others are kept, and passed on."""

    ACCEPT = "accept"
    CONCEPT = "concept"
    DECLINED = "declined"
    DRILL = "drill"
    FLAG = "flag"
    ITEM = "item"
    KNOWN = "known"
    LESSON = "lesson"
    MERGED = "merged"
    MOCK = "mock"
    NOTE = "note"
    REST = "rest"
    RESTED = "rested"
    RESULT = "result"
    SENTENCE = "sentence"
    SIFT = "sift"
    SUSPEND = "suspend"
    UNDO = "undo"
    WANTED = "wanted"
    WEIGHTS = "weights"
    WRITING = "writing"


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
    seconds: float = 0.0  # how long it took, where the learner was sitting down to it


@dataclass(frozen=True)
class Event:
    """For one kind and subject, the latest event holds."""

    id: str
    at: float
    kind: str
    subject: str
    body: dict[str, Any]


def known_fields(kind: type, fields: dict[str, Any]) -> dict[str, Any]:
    """Without those that only a later release knows."""
    return {name: value for name, value in fields.items() if name in kind.__annotations__}


Record = TypeVar("Record", bound=Attempt | Event)


def dated(record: Attempt | Event) -> tuple[float, date]:
    return record.at, record.day if isinstance(record, Attempt) else date.min


def earliest(records: Iterable[Record]) -> list[Record]:
    """One for each id. Two machines can date an imported record differently, and the earlier holds."""
    found: dict[str, Record] = {}
    for record in records:
        if record.id not in found or dated(record) < dated(found[record.id]):
            found[record.id] = record
    return list(found.values())
