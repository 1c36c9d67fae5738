"""Simulated learners. Neither memory follows FSRS, and the scheduler sees only their answers."""

import math
from dataclasses import dataclass, field
from random import Random

from jp_daemon.content import catalog
from jp_daemon.domain.concepts import TYPES
from jp_daemon.domain.pacing import exam_weight

_SHARE_KNOWN = {"N5": 0.97, "N4": 0.9, "N3": 0.6, "N2": 0.25, "N2+": 0.1}
# How often one who does not know picks an option and does not say so, and how often a pick among four is then right.
STYLES = {
    "mixed": (0.6, 0.25),
    "guesses blindly": (1.0, 0.25),
    "guesses well": (1.0, 0.5),
    "says 0": (0.0, 0.25),
}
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
    def __init__(self, memory: str, knows_some: bool, seed: int, style: str = "mixed") -> None:
        """What is known at the start falls with the level and with the weight, and differs by learner and by type."""
        self._rng, self._memory, self._seed = Random(seed), MEMORIES[memory], seed
        self._guesses, self._luck = STYLES[style]
        self.met: dict[str, HalfLife | Traces] = {}
        ability = self._rng.gauss(0, 0.5)
        abilities = {kind: ability + self._rng.gauss(0, 0.4) for kind in TYPES}

        def chance(kind: str, level: str, band: int) -> float:
            odds = (
                _SHARE_KNOWN[level]
                / (1 - _SHARE_KNOWN[level])
                * math.exp(abilities[kind] + 0.3 - 0.2 * band)
            )
            return odds / (1 + odds)

        self.known = {
            i
            for i, bucket in catalog.buckets().items()
            if knows_some and self._rng.random() < chance(*bucket)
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
            self._rng.random() < self._luck * 4 / options
            if options and self._rng.random() < self._guesses
            else None
        )

    def remembered(self, day: float, weighted: bool = False) -> float:
        """The expected number that would be recalled, of those not known at the start."""
        return sum(
            memory.chance(day) * (exam_weight(catalog.buckets()[i]) if weighted else 1)
            for i, memory in self.met.items()
        )

    def share_known(self, day: float) -> float:
        """The truth that `jp plan` estimates."""
        optional = set(catalog.engineering())
        weights = {
            i: exam_weight(bucket) for i, bucket in catalog.buckets().items() if i not in optional
        }
        return (
            sum(weights[i] for i in self.known - optional) + self.remembered(day, weighted=True)
        ) / sum(weights.values())
