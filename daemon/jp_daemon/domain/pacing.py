"""How to spend a few answers a day: the retention to aim for, and what gains the most."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta

from jp_daemon.domain.concepts import Bucket
from jp_daemon.domain.ids import concept_type
from jp_daemon.domain.schedule import Card, Weights, recall, remembered

DEFAULT_HORIZON = 180
PACE_WINDOW = 28
ASSUMED_PACE = 10 * 5 / 7
ANSWERS_PER_CONCEPT = 5.0  # to teach one concept and keep it for months
LAST_INTAKE_DAYS = 7
FINAL_DAYS = 14
AHEAD = 3  # days; a weekend may pass before the next answer
SPOT_CHECK_EVERY = 15
SURVEY_EVERY, SURVEY_UNTIL = (
    3,
    450,
)  # of the first new concepts, these go where the estimate is least sure
MIX = (
    "vocab",
    "vocab",
    "grammar",
    "vocab",
    "kanji",
    "vocab",
    "grammar",
    "vocab",
    "vocab",
    "grammar",
)

EFFORT = {"vocab": 1.0, "kanji": 1.0, "grammar": 2.4}  # an answer's time, in answers on a word
WEIGHTY, HELD_AT = 2.0, 0.85  # from that exam weight up, a plan keeps this retention
_BAND_WEIGHT = (2.0, 1.0, 0.4, 0.12, 0.04, 0.008)
_TYPE_WEIGHT = {"vocab": 1.0, "kanji": 0.4, "grammar": 10.0}  # 21 of 51 questions are on grammar


@dataclass(frozen=True)
class Pace:
    per_day: float  # answers a calendar day
    per_active_day: float
    measured: bool


def pace(answers: Mapping[date, int], today: date) -> Pace:
    """From the four weeks before today, or since the first answer in them."""
    days = {day: n for day, n in answers.items() if 0 < (today - day).days <= PACE_WINDOW}
    if len(days) < 3:
        return Pace(ASSUMED_PACE, 10, measured=False)
    total = sum(days.values())
    return Pace(total / (today - min(days)).days, total / len(days), measured=True)


def horizon(exam: date | None, today: date) -> date:
    return exam if exam and exam >= today else today + timedelta(days=DEFAULT_HORIZON)


def exam_weight(bucket: Bucket) -> float:
    """How likely a concept is to matter in the exam, relative to a word that it often asks."""
    return _TYPE_WEIGHT[bucket[0]] * _BAND_WEIGHT[bucket[2]]


def retention(speed: Pace, daily_new: int) -> float:
    """Low while answers are scarce, since long gaps buy more concepts.

    It rises when the ceiling on new concepts leaves many answers spare.
    """
    spare = speed.per_active_day / (max(daily_new, 1) * ANSWERS_PER_CONCEPT)
    return 0.9 if spare > 4 else 0.85 if spare > 2 else 0.75


def planned_retention(usual: float, weight: float) -> float:
    """A plan reaches light concepts, and then one more review of a weighty one is worth more."""
    return max(usual, HELD_AT) if weight >= WEIGHTY else usual


def effort(concept_id: str) -> float:
    return EFFORT.get(concept_type(concept_id), 1.0)


def intake(speed: Pace, daily_new: int, days_left: int) -> int:
    """How many concepts may be taught unasked today. More would crowd out their own reviews."""
    if days_left <= LAST_INTAKE_DAYS:
        return 0
    return (
        min(daily_new, max(3, round(speed.per_active_day * 0.6))) if speed.measured else daily_new
    )


def review_gain(card: Card, today: date, target: date, weights: Weights) -> float:
    """What a review today adds by the target date: much if the card will be lost, yet is still there."""
    now = recall(card.stability, (today - card.last_day).days, weights)
    return (1 - remembered(card, target, weights)) * now**2


def new_gain(bucket: Bucket, known: float) -> float:
    """What asking an unseen concept adds. A bucket far above the learner waits for easier ones."""
    return float(exam_weight(bucket) * (1 - known) * min(1, known / 0.1) ** 0.5)
