"""What the learner probably knows already, from first answers.

One ability for each type, on a grid; a bucket of concepts is known with a logistic chance of
ability less difficulty. The other types lend part of their evidence, and guesses are allowed for.
"""

import math
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from operator import mul

from jp_daemon.domain.concepts import TYPES, Bucket

Evidence = Mapping[Bucket, Counter[str]]  # counts of right, wrong and unsure

PROBABLY_KNOWN = 0.8
SLIP = 0.05
GRID = tuple(step / 2 for step in range(-12, 15))
_DIFFICULTY = {"N5": -3.0, "N4": -1.6, "N3": 0.0, "N2": 1.4, "N2+": 2.2}
_ABILITY = {"N5": -2.5, "N4": -1.2, "N3": 0.0, "N2": 1.4}
_LENT = 0.35
_TRUST_IN_CURVE = 12  # the curve counts as this many answers against a bucket's own


@lru_cache(maxsize=128)
def _curve(bucket: Bucket) -> tuple[float, ...]:
    difficulty = _DIFFICULTY[bucket[1]] + 0.6 * (bucket[2] - 1)
    return tuple(1 / (1 + math.exp(difficulty - ability)) for ability in GRID)


@lru_cache(maxsize=1024)
def _log_likelihoods(bucket: Bucket, guess: float) -> list[tuple[float, float]]:
    chances = (k * (1 - SLIP) + (1 - k) * guess for k in _curve(bucket))
    return [(math.log(p), math.log(1 - p)) for p in chances]


def _guess_rate(evidence: Evidence) -> float:
    """Three wrong picks imply one lucky one. A learner who answers 0 when unsure has none."""
    wrong = sum(counts["wrong"] for counts in evidence.values())
    unsure = sum(counts["unsure"] for counts in evidence.values())
    return max(0.02, round((wrong / 3 + 1) / (wrong * 4 / 3 + unsure + 4), 2))


class Estimate:
    def __init__(self, evidence: Evidence, level: str) -> None:
        self._evidence = evidence
        self.guess = _guess_rate(evidence)
        fit = {kind: [0.0] * len(GRID) for kind in TYPES}
        for bucket, counts in evidence.items():
            right, missed = counts["right"], counts["wrong"] + counts["unsure"]
            logs = _log_likelihoods(bucket, self.guess)
            fit[bucket[0]] = [
                f + right * yes + missed * no
                for f, (yes, no) in zip(fit[bucket[0]], logs, strict=True)
            ]
        answers = {k: sum(c.total() for b, c in evidence.items() if b[0] == k) for k in TYPES}
        self._posterior = {}
        for kind in TYPES:
            logs_ = [-((ability - _ABILITY[level]) ** 2) / 8 for ability in GRID]
            for other in TYPES:
                # Another type never counts for more than about ten answers of this one.
                share = 1 if other == kind else _LENT * 30 / max(30, answers[other])
                logs_ = [a + share * b for a, b in zip(logs_, fit[other], strict=True)]
            peak = max(logs_)
            weights = [math.exp(value - peak) for value in logs_]
            total = sum(weights)
            self._posterior[kind] = [weight / total for weight in weights]

    def known(self, bucket: Bucket) -> float:
        chance: float = sum(map(mul, self._posterior[bucket[0]], _curve(bucket)))
        counts = self._evidence.get(bucket)
        if not counts:
            return chance
        own = (counts["right"] - self.guess * counts.total()) / (1 - SLIP - self.guess)
        return min(
            0.99, max(0.01, (_TRUST_IN_CURVE * chance + own) / (_TRUST_IN_CURVE + counts.total()))
        )

    def known_after_right(self, bucket: Bucket, options: int) -> float:
        prior = self.known(bucket)
        luck = self.guess * 4 / options if options else 0.02
        return round(prior * (1 - SLIP) / (prior * (1 - SLIP) + (1 - prior) * luck), 3)

    def spread(self, kind: str) -> float:
        """The standard deviation of the ability."""
        weights = self._posterior[kind]
        mean = sum(map(mul, weights, GRID))
        return math.sqrt(sum(w * (a - mean) ** 2 for w, a in zip(weights, GRID, strict=True)))
