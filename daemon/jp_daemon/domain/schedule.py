"""A card is what a concept's attempts add up to under FSRS."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache

import fsrs
from fsrs.scheduler import DEFAULT_PARAMETERS

from jp_daemon.domain.formats import skill_of
from jp_daemon.domain.records import AGAIN, Attempt

Weights = tuple[float, ...]
DEFAULT_WEIGHTS: Weights = tuple(DEFAULT_PARAMETERS)
MASTERED_DAYS = 21
LEECH_LAPSES = 4
LONGEST_INTERVAL = 365
KNOWN_ALREADY = 0.7
KNOWN_INTERVAL = 120
SURE_ENOUGH_TO_REST = 0.85
TAUGHT_FIRST = "lesson"  # the source of a first answer that came after its lesson


@dataclass(frozen=True)
class Card:
    concept_id: str
    stability: float
    difficulty: float
    last_day: date
    due: date
    last_at: float
    reps: int
    lapses: int  # rated misses, the first answer aside
    misses: int
    known: float  # the chance that it was known before we asked; any miss makes it 0
    first: str  # the first answer: right, wrong, unsure, or imported
    taught_on: date | None
    mastered_on: date | None
    misdated: bool  # the clock went back, so the time since last_day cannot be trusted
    first_format: str = ""
    second: str = ""  # after a right first answer, the next day's: held or lost


@lru_cache(maxsize=32)
def scheduler(weights: Weights, retention: float) -> fsrs.Scheduler:
    return fsrs.Scheduler(weights, retention, (), (), LONGEST_INTERVAL, enable_fuzzing=False)


def _midnight(day: date) -> datetime:
    # py-fsrs floors elapsed time to 24 hours; whole dates make 17:00 to 09:00 count as a day.
    return datetime(day.year, day.month, day.day, tzinfo=UTC)


def recall(stability: float, days: float, weights: Weights = DEFAULT_WEIGHTS) -> float:
    decay = -weights[20]
    return float((1 + (0.9 ** (1 / decay) - 1) * max(days, 0) / stability) ** decay)


def is_rated(card: Card | None, day: date) -> bool:
    return card is None or day > card.last_day


def _first_answer(attempt: Attempt) -> str:
    if attempt.source == "anki":
        return "imported"
    if attempt.source == TAUGHT_FIRST:
        return "taught"
    if attempt.rating > AGAIN:
        return "right"
    return "wrong" if attempt.given and not attempt.correct else "unsure"


def _unrated(card: Card, attempt: Attempt) -> Card:
    card = replace(card, last_at=attempt.at, misses=card.misses + (not attempt.correct))
    if (card.last_day - attempt.day).days <= 1:  # the same day, or a flight west
        return card
    # One of the two dates is wrong. Keep the memory, and count its interval from this date.
    return replace(
        card, last_day=attempt.day, due=attempt.day + (card.due - card.last_day), misdated=True
    )


def review(card: Card | None, attempt: Attempt, weights: Weights) -> Card:
    if card and not is_rated(card, attempt.day):
        return _unrated(card, attempt)
    day, missed = attempt.day, attempt.rating == AGAIN
    # An answer straight after its lesson shows no memory yet.
    rating = AGAIN if attempt.source == TAUGHT_FIRST and not card else attempt.rating
    before = fsrs.Card(card_id=1)
    if card:
        elapsed = (min(day, card.due) if card.misdated else day) - card.last_day
        before = fsrs.Card(
            1,
            fsrs.State.Review,
            None,
            card.stability,
            card.difficulty,
            last_review=_midnight(day - elapsed),
        )
    after, _ = scheduler(weights, attempt.retention).review_card(
        before, fsrs.Rating(rating), _midnight(day)
    )
    assert after.stability is not None and after.difficulty is not None
    known = 0.0 if missed else card.known if card else attempt.known
    due = after.due.date()
    if known >= KNOWN_ALREADY:
        due = max(due, day + timedelta(days=round(KNOWN_INTERVAL * known)))
    strong = after.stability >= MASTERED_DAYS and not missed
    taught = attempt.source == TAUGHT_FIRST or (
        missed and attempt.source not in ("anki", "mock", "paper", "placement", "sift")
    )
    second = card.second if card else ""
    if card and card.reps == 1 and card.first == "right":
        second = "lost" if missed else "held"
    return Card(
        concept_id=attempt.concept_id,
        stability=after.stability,
        difficulty=after.difficulty,
        last_day=day,
        due=due,
        last_at=attempt.at,
        reps=card.reps + 1 if card else 1,
        lapses=card.lapses + missed if card else 0,
        misses=(card.misses if card else 0) + (not attempt.correct),
        known=known,
        first=card.first if card else _first_answer(attempt),
        taught_on=card.taught_on if card else day if taught else None,
        mastered_on=((card and card.mastered_on) or day) if strong else None,
        misdated=False,
        first_format=card.first_format if card else attempt.format,
        second=second,
    )


def replay(attempts: Iterable[Attempt], weights: Weights) -> Card | None:
    """The card for one concept's attempts, whatever order they come in."""
    card = None
    for attempt in sorted(attempts, key=lambda a: (a.at, a.id)):
        if not skill_of(attempt.format):
            card = review(card, attempt, weights)
    return card


def credited(known: float) -> float:
    """A right first answer earns a long rest only when luck is an unlikely cause."""
    return known if known >= SURE_ENOUGH_TO_REST else min(known, KNOWN_ALREADY - 0.01)


def remembered(card: Card, day: date, weights: Weights, fading: float = 1.0) -> float:
    """The chance of recall on that day with no further review.

    FSRS's curve has so long a tail that a word missed once would count a third for good. An
    exponential with the same stability is the other extreme; this takes their geometric mean.
    `fading` is how much faster than that this learner forgets.
    """
    days = max((day - card.last_day).days, 0)
    chance = (recall(card.stability, days, weights) * 0.9 ** (days / card.stability)) ** 0.5
    return float(card.known + (1 - card.known) * chance**fading)
