"""The real scheduler, run forward: what a steady number of answers a day leaves in memory."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import pairwise
from random import Random
from typing import NamedTuple

from jp_daemon.domain.concepts import TYPES
from jp_daemon.domain.pacing import EFFORT, LAST_INTAKE_DAYS, effort, planned_retention
from jp_daemon.domain.records import AGAIN, GOOD, Attempt
from jp_daemon.domain.schedule import Card, Weights, remembered, review

SAMPLES = 60
SAMPLED_CARDS = 200
LONGEST = 540  # days; a later exam is planned for as if it were this near


YOUNG = 3.0  # days of stability


class Fading(NamedTuple):
    """How much faster than FSRS says a learner forgets. It errs one way just after a miss, and another later."""

    young: float
    mature: float

    @classmethod
    def usual(cls, luck: float) -> "Fading":
        """Before it is measured. A lucky pick earns an interval that the memory has not."""
        return cls(0.7, 0.8 + 1.8 * luck)

    def chance(self, card: Card, day: date, weights: Weights) -> float:
        return remembered(card, day, weights, self.young if is_young(card) else self.mature)


def is_young(card: Card) -> bool:
    return card.stability < YOUNG and not card.known


@dataclass(frozen=True)
class Memory:
    weights: Weights
    retention: float
    fading: Fading
    luck: float


def _for(memory: Memory, weight: float) -> Memory:
    return replace(memory, retention=planned_retention(memory.retention, weight))


class _Cohort(NamedTuple):
    """What follows from asking a concept today."""

    load: list[float]  # if it is taught: the reviews on each later day
    left: list[float]  # and its recall on that day
    known_load: list[int]  # if it is known already: the days of its reviews


class Supply(NamedTuple):
    """Unseen concepts that are alike, in the order in which they would be asked."""

    kind: str
    size: float
    weight: float
    known: float


class Outcome(NamedTuple):
    weight: float  # gained, in exam weight
    concepts: dict[str, float]
    intake: float  # the most that are taught on one day


def fading(reviews: Sequence[tuple[float, float]], usual: float = 1) -> float:
    """The exponent that makes our chances of recall add up to what was recalled.

    A review is our chance of recall, and its outcome less luck.
    """
    steady = [(0.8, 0.8**usual)] * 100  # so that a few reviews move it little
    pairs, low, high = [*reviews, *steady], 0.2, 6.0
    recalled = sum(outcome for _, outcome in pairs)
    for _ in range(12):
        middle = math.sqrt(low * high)
        expected = sum(chance**middle for chance, _ in pairs)
        low, high = (middle, high) if expected > recalled else (low, middle)
    return math.sqrt(low * high)


def _life(
    card: Card, today: date, days: int, memory: Memory, rng: Random
) -> Iterator[tuple[int, Card]]:
    """Each review before the exam: its day, and the card after it."""
    while (ahead := max((card.due - today).days, 0)) < days:
        day = max(today + timedelta(days=ahead), card.last_day + timedelta(days=1))
        recalled = memory.fading.chance(card, day, memory.weights)
        card = _answered(card, day, rng.random() < recalled + (1 - recalled) * memory.luck, memory)
        yield ahead, card


def _answered(card: Card | None, day: date, right: bool, memory: Memory) -> Card:
    return review(
        card,
        Attempt("", 0, day, "", "", right, GOOD if right else AGAIN, memory.retention),
        memory.weights,
    )


class Forecast:
    def __init__(
        self,
        cards: Sequence[tuple[Card, float]],
        supply: Sequence[Supply],
        today: date,
        days: int,
        memory: Memory,
    ) -> None:
        """Each card comes with its exam weight."""
        self._supply, self._days, self._memory = supply, min(days, LONGEST), memory
        self._today, self._rng = today, Random(0)
        self._load = [0.0] * self._days
        self.kept = self._follow(cards)
        held = {each.weight: _for(memory, each.weight) for each in supply}
        cohorts = {each: self._cohort(each) for each in dict.fromkeys(held.values())}
        self._cohorts = {weight: cohorts[each] for weight, each in held.items()}

    def _follow(self, cards: Sequence[tuple[Card, float]]) -> float:
        """The exam weight that today's cards gain or lose by the exam, when reviewed as they fall due."""
        end, change = self._today + timedelta(days=self._days), 0.0
        weights, fade = self._memory.weights, self._memory.fading
        # Evenly spaced in order of weight, so that the few weightiest have their true share.
        step = max(1.0, len(cards) / SAMPLED_CARDS)
        ranked = sorted(cards, key=lambda pair: (pair[1], pair[0].concept_id))
        for card, weight in (
            ranked[int((n + 0.5) * step)] for n in range(round(len(cards) / step))
        ):
            last, memory = card, _for(self._memory, weight)
            for ahead, after in _life(card, self._today, self._days, memory, self._rng):
                self._load[ahead] += step * effort(card.concept_id)
                last = after
            now, then = fade.chance(card, self._today, weights), fade.chance(last, end, weights)
            change += step * weight * (then - now)
        return change

    def _cohort(self, memory: Memory) -> _Cohort:
        load, left = [0.0] * self._days, [0.0] * (self._days + 1)
        for n in range(SAMPLES):
            first = _answered(None, self._today, n < memory.luck * SAMPLES, memory)
            life = [(0, first), *_life(first, self._today, self._days, memory, self._rng)]
            for (start, card), (end, _) in pairwise([*life, (self._days, first)]):
                load[start] += bool(start) / SAMPLES
                for ahead in range(start + 1, end + 1):
                    day = self._today + timedelta(days=ahead)
                    left[ahead] += memory.fading.chance(card, day, memory.weights) / SAMPLES
        known = _answered(None, self._today, True, memory)
        reviews = _life(known, self._today, self._days, replace(memory, luck=1), self._rng)
        return _Cohort(load, left, [ahead for ahead, _ in reviews])

    def run(self, answers_a_day: float, ceiling: float = math.inf) -> Outcome:
        """Reviews come first, and new concepts take what is left of each day. Answers count by their effort."""
        load, supply = list(self._load), list(reversed(self._supply))
        gained, concepts, intake, behind = 0.0, dict.fromkeys(TYPES, 0.0), 0.0, 0.0
        for day in range(self._days):
            spare = answers_a_day - load[day] - behind
            behind, taught = max(-spare, 0), 0.0
            while (
                spare > 0.01
                and taught < ceiling - 0.01
                and supply
                and day < self._days - LAST_INTAKE_DAYS
            ):
                each = supply.pop()
                cohort, cost = self._cohorts[each.weight], EFFORT[each.kind]
                asked = min(spare / cost, each.size, (ceiling - taught) / (1 - each.known))
                if asked < each.size:
                    supply.append(each._replace(size=each.size - asked))
                new = asked * (1 - each.known)
                spare, taught = spare - asked * cost, taught + new
                gained += each.weight * new * cohort.left[self._days - day]
                concepts[each.kind] += new * cohort.left[self._days - day]
                load[day:] = [
                    a + new * cost * b for a, b in zip(load[day:], cohort.load, strict=False)
                ]
                for ahead in (ahead for ahead in cohort.known_load if day + ahead < self._days):
                    load[day + ahead] += (asked - new) * cost
            intake = max(intake, taught)
        # Reviews that never got their turn keep nothing.
        done = 1 - min(1, behind / max(sum(load), 1))
        return Outcome((gained + max(self.kept, 0)) * done + min(self.kept, 0), concepts, intake)

    def needed(self, weight: float, most: float) -> float | None:
        """The fewest answers a day that gain so much. None if even the most do not."""
        if self.run(most).weight < weight:
            return None
        low, high = 0.0, most
        for _ in range(9):
            middle = (low + high) / 2
            low, high = (low, middle) if self.run(middle).weight >= weight else (middle, high)
        return high
