"""What the learner probably knows already, and how lucky their picks are, from first answers.

One ability for each type, on a grid. A bucket of concepts is known with a logistic chance of
ability less difficulty, give or take an offset of its own. Luck is a second grid: typed readings
cannot be guessed, and a lucky pick tends to fail its second asking.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from jp_daemon.domain.concepts import TYPES, Bucket
from jp_daemon.domain.formats import FORMATS

Evidence = Mapping[Bucket, Counter[str]]  # counts of what `clues` names
PROBABLY_KNOWN = 0.8
SLIP = 0.03
GRID = tuple(step / 2 for step in range(-12, 15))
# How often a guess among four is right, each with its prior weight.
LUCKS = {0.25: 3.0, 0.33: 3.0, 0.42: 3.0, 0.51: 2.0, 0.6: 1.5, 0.7: 1.0}
_DIFFICULTY = {"N5": -3.0, "N4": -1.5, "N3": 0.0, "N2": 1.5, "N2+": 2.5}
_ABILITY = {"N5": -2.5, "N4": -1.2, "N3": 0.0, "N2": 1.4}
_OFFSETS = {-1.5: 0.02, -1.0: 0.08, -0.5: 0.23, 0.0: 0.34, 0.5: 0.23, 1.0: 0.08, 1.5: 0.02}
_PRIOR_SPREAD = 0.85
_LENT = 0.35
_FORGOTTEN = 0.7  # of words that were only guessed, by their second asking
_SECOND_ASKING = 0.25  # of a first answer's weight, since that share is assumed
_TRUST_IN_LUCK = 25  # the learner's luck counts as this many guesses against a format's own
_COUNTED = ("right", "wrong", "unsure", "sure", "not_sure", "held", "lost")


def clues(first: str, format_: str, second: str = "") -> list[str]:
    """What a concept's first two answers add to the evidence."""
    if first not in ("right", "wrong", "unsure"):
        return []
    if format_ not in FORMATS or not FORMATS[format_].options:
        return ["sure" if first == "right" else "not_sure"]
    return [first, f"{format_} {first}", *([second] if second and first == "right" else [])]


class _Fit(NamedTuple):
    """For each ability: the log-likelihood of a bucket's answers, and its share known."""

    logs: tuple[float, ...]
    means: tuple[float, ...]
    variances: tuple[float, ...]


def _log_likelihood(known: float, counts: tuple[int, ...], guess: float) -> float:
    right, wrong, unsure, sure, not_sure, held, lost = counts
    typed = known * (1 - SLIP)
    picked = typed + (1 - known) * guess
    relapse = SLIP + (1 - typed / picked) * _FORGOTTEN * (1 - guess)
    return (
        right * math.log(picked)
        + (wrong + unsure) * math.log(1 - picked)
        + sure * math.log(typed)
        + not_sure * math.log(1 - typed)
        + _SECOND_ASKING * (lost * math.log(relapse) + held * math.log(1 - relapse))
    )


@lru_cache(maxsize=400)
def _fit(level: str, counts: tuple[int, ...], guess: float) -> _Fit:
    lowest = GRID[0] + min(_OFFSETS) - _DIFFICULTY[level]
    shares = [1 / (1 + math.exp(-lowest - n / 2)) for n in range(len(GRID) + len(_OFFSETS) - 1)]
    logs = [_log_likelihood(share, counts, guess) for share in shares]
    peak = max(logs)
    likelihoods, rows = [math.exp(value - peak) + 1e-200 for value in logs], []
    for n in range(len(GRID)):
        weights = list(map(mul, _OFFSETS.values(), likelihoods[n:]))
        total, weighted = sum(weights), list(map(mul, weights, shares[n:]))
        mean = sum(weighted) / total
        rows.append(
            (peak + math.log(total), mean, sum(map(mul, weighted, shares[n:])) / total - mean**2)
        )
    return _Fit(*zip(*rows, strict=True))


def _normalised(logs: Sequence[float]) -> tuple[list[float], float]:
    """The chances, and the log of what they summed to."""
    peak = max(logs)
    weights = [math.exp(value - peak) for value in logs]
    total = sum(weights)
    return [weight / total for weight in weights], peak + math.log(total)


def _moments(chances: Iterable[float], values: Sequence[float]) -> tuple[float, float]:
    weighted = list(map(mul, chances, values))
    mean = sum(weighted)
    return mean, max(0.0, sum(map(mul, weighted, values)) - mean**2)


class _GivenLuck:
    """The abilities, if the learner's guesses are right this often."""

    def __init__(self, evidence: Evidence, totals: Counter[str], level: str, luck: float) -> None:
        guessed = totals["wrong"] / (1 - luck)  # one who answers 0 when unsure has no luck at all
        self.guess = max(
            0.02, round(50 * luck * (guessed + 1.5) / (guessed + totals["unsure"] + 2)) / 50
        )
        self._fits = {
            bucket: _fit(bucket[1], tuple(counts[name] for name in _COUNTED), self.guess)
            for bucket, counts in evidence.items()
        }
        prior = [-(((ability - _ABILITY[level]) / _PRIOR_SPREAD) ** 2) / 2 for ability in GRID]
        logs, answers = {}, {}
        for kind in TYPES:
            own = [fit.logs for bucket, fit in self._fits.items() if bucket[0] == kind]
            logs[kind] = [sum(column) for column in zip([0.0] * len(GRID), *own, strict=True)]
            answers[kind] = sum(
                c[name] for b, c in evidence.items() if b[0] == kind for name in _COUNTED
            )
        self.abilities: dict[str, list[float]] = {}
        self.log_weight = math.log(LUCKS[luck])
        for kind in TYPES:
            found = [a + b for a, b in zip(prior, logs[kind], strict=True)]
            self.log_weight += _normalised(found)[1]
            for other in (other for other in TYPES if other != kind):
                # Another type never counts for more than about ten answers of this one.
                share = _LENT * 30 / max(30, answers[other])
                found = [a + share * b for a, b in zip(found, logs[other], strict=True)]
            self.abilities[kind] = _normalised(found)[0]

    def fit(self, bucket: Bucket) -> _Fit:
        return self._fits.get(bucket) or _fit(bucket[1], (0,) * len(_COUNTED), 0.25)

    def total(self, weights: Mapping[Bucket, float]) -> tuple[float, float]:
        mean = variance = 0.0
        for kind, chances in self.abilities.items():
            own = [(w, self.fit(b)) for b, w in weights.items() if b[0] == kind]
            part, spread = _moments(
                chances, [sum(w * f.means[n] for w, f in own) for n in range(len(GRID))]
            )
            mean += part
            variance += spread + sum(w * w * sum(map(mul, chances, f.variances)) for w, f in own)
        return mean, variance


class Estimate:
    def __init__(self, evidence: Evidence, level: str) -> None:
        self._evidence, totals = evidence, Counter[str]()
        for counts in evidence.values():
            totals.update(counts)
        self._given = [_GivenLuck(evidence, totals, level, luck) for luck in LUCKS]
        self._chances = _normalised([given.log_weight for given in self._given])[0]
        self.guess = _moments(self._chances, [given.guess for given in self._given])[0]
        self._known: dict[Bucket, float] = {}
        self._luck: dict[str, float] = {}

    def known(self, bucket: Bucket) -> float:
        if bucket not in self._known:
            means = [
                sum(map(mul, g.abilities[bucket[0]], g.fit(bucket).means)) for g in self._given
            ]
            self._known[bucket] = min(0.99, max(0.01, _moments(self._chances, means)[0]))
        return self._known[bucket]

    def asked(self, bucket: Bucket) -> int:
        return (
            sum(self._evidence[bucket][name] for name in _COUNTED[:5])
            if bucket in self._evidence
            else 0
        )

    def luck(self, format_: str) -> float:
        """How often this learner is right in that format on what they do not know."""
        if format_ in FORMATS and not FORMATS[format_].options:
            return 0.02
        if format_ not in self._luck:
            lucky, unknown = _TRUST_IN_LUCK * self.guess, float(_TRUST_IN_LUCK)
            for bucket, counts in self._evidence.items():
                asked = sum(counts[f"{format_} {how}"] for how in _COUNTED[:3])
                lucky += counts[f"{format_} right"] - asked * self.known(bucket) * (1 - SLIP)
                unknown += asked * (1 - self.known(bucket))
            self._luck[format_] = min(0.8, max(0.02, lucky / unknown))
        return self._luck[format_]

    def known_after_right(self, bucket: Bucket, options: int, format_: str = "") -> float:
        prior = self.known(bucket)
        luck = min(0.9, self.luck(format_) * 4 / options) if options else 0.02
        return round(prior * (1 - SLIP) / (prior * (1 - SLIP) + (1 - prior) * luck), 3)

    def spread(self, kind: str) -> float:
        """The standard deviation of the ability."""
        columns = zip(*(given.abilities[kind] for given in self._given), strict=True)
        return math.sqrt(_moments((sum(map(mul, self._chances, c)) for c in columns), GRID)[1])

    def variance(self, weights: Mapping[Bucket, float]) -> float:
        """Of the sum of each bucket's share known times its weight."""
        means, variances = zip(*(given.total(weights) for given in self._given), strict=True)
        return _moments(self._chances, means)[1] + _moments(self._chances, variances)[0]


def trust(right: int, asked: int, luck: float) -> float:
    """The share of words claimed in `jp sift` that are really known, from those that were asked."""
    return min(0.98, max(0.05, (4 * 0.8 + (right - luck * asked) / (1 - luck)) / (4 + asked)))
