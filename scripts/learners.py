"""Simulated learners. Neither memory follows FSRS, and the scheduler sees only their answers."""

import math
from dataclasses import dataclass, field
from random import Random

from jp_daemon.content import catalog

_SHARE_KNOWN = {"N5": 0.97, "N4": 0.9, "N3": 0.6, "N2": 0.25, "N2+": 0.1}
GUESSES = 0.6  # how often one who does not know picks an option, and does not say so
SLIPS = 0.02


@dataclass
class HalfLife:
    """Exponential forgetting. A recall stretches the half-life, the more so the harder it was."""

    ease: float
    half_life: float = 0.0
    last: float = 0.0

    def chance(self, day: float) -> float:
        return float(2 ** ((self.last - day) / self.half_life)) if self.half_life else 0.0

    def study(self, day: float, recalled: bool) -> None:
        growth = 1 + 7 * self.ease * (1 - self.chance(day)) ** 0.7
        self.half_life = (
            self.half_life * growth if recalled else 3 * self.ease + 0.6 * self.half_life
        )
        self.last = day


@dataclass
class Traces:
    """After ACT-R: each meeting leaves a trace that fades as a power of time, faster if it was crammed."""

    ease: float
    traces: list[tuple[float, float]] = field(default_factory=list)

    def _strength(self, day: float) -> float:
        return float(sum((day - at + 0.02) ** -decay for at, decay in self.traces))

    def chance(self, day: float) -> float:
        odds = (self.ease**0.5 * self._strength(day) / 0.55) ** 3.5
        return float(odds / (1 + odds))

    def study(self, day: float, recalled: bool) -> None:
        self.traces.append((day, min(2.0, 0.25 + 0.2 * self._strength(day) + 0.1 * (not recalled))))


MEMORIES: dict[str, type[HalfLife] | type[Traces]] = {"half-life": HalfLife, "traces": Traces}


class Learner:
    def __init__(self, memory: str, knows_some: bool, seed: int) -> None:
        self._rng, self._memory, self._seed = Random(seed), MEMORIES[memory], seed
        self.met: dict[str, HalfLife | Traces] = {}
        self.known = {
            concept_id
            for concept_id, (_, level, band) in catalog.buckets().items()
            if knows_some and self._rng.random() < _SHARE_KNOWN[level] ** (0.6 + 0.4 * band)
        }

    def study_days(self, days: int) -> list[int]:
        """Day 0 is a Monday. Working days, less one in ten and a fortnight away."""
        rng = Random(self._seed)
        away = rng.randrange(30, 140)
        return [
            d for d in range(days) if d % 7 < 5 and rng.random() > 0.1 and not away <= d < away + 14
        ]

    def answer(self, concept_id: str, day: float, options: int) -> bool | None:
        """Right, wrong, or None for "don't know". The verdict is then studied."""
        if concept_id in self.known:
            return self._rng.random() > SLIPS
        ease = math.exp(Random(f"{self._seed}{concept_id}").gauss(0, 0.35))
        memory = self.met.setdefault(concept_id, self._memory(ease))
        recalled = self._rng.random() < memory.chance(day)
        memory.study(day, recalled)
        if recalled:
            return self._rng.random() > SLIPS
        return (
            self._rng.random() < 1 / options if options and self._rng.random() < GUESSES else None
        )

    def remembered(self, day: float) -> float:
        """The expected number that would be recalled, of those not known at the start."""
        return sum(memory.chance(day) for memory in self.met.values())
