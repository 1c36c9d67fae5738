"""How much of the curriculum is known, and how much review lies ahead."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import timedelta
from heapq import nlargest
from typing import NamedTuple
from zlib import crc32

from jp_daemon.content import catalog
from jp_daemon.domain import exam, pacing
from jp_daemon.domain import forecast as forecasting
from jp_daemon.domain.concepts import TYPES, Bucket
from jp_daemon.domain.forecast import Fading
from jp_daemon.domain.formats import FORMATS, skill_of
from jp_daemon.domain.knowledge import SLIP
from jp_daemon.domain.records import AGAIN, Mark
from jp_daemon.domain.schedule import Card, is_rated, remembered, review
from jp_daemon.state.trainer import Trainer

CALIBRATED_ON, LATEST_REVIEWS = 400, 4  # concepts, and of each
DOUBT_IN_RECALL = 0.12  # of what is credited to cards


def _lot(concept_id: str) -> float:
    """A draw that favours the weighty, and is the same each day, so that the estimate holds still."""
    bucket, chance = catalog.buckets().get(concept_id), (crc32(concept_id.encode()) + 1) / 2**32
    return math.log(chance) / (pacing.exam_weight(bucket) if bucket else 0.001)


class Share(NamedTuple):
    mean: float
    variance: float

    @property
    def range(self) -> tuple[float, float]:
        low, high = exam.around(self.mean, self.variance, 1)
        return round(low, 3), round(high, 3)


class Standing:
    """What is probably known today, allowing for this learner's luck and rate of forgetting."""

    def __init__(self, t: Trainer) -> None:
        self._t, self._estimate = t, t.learner.estimate
        self.fading = self._fading()
        self.cards: list[tuple[Card, Bucket]] = []
        self.total, self.seen, self.unseen = Counter[Bucket](), Counter[Bucket](), Counter[Bucket]()
        self.holes = Counter[Bucket]()
        self._known: dict[Bucket, float] = defaultdict(float)
        self._recalled: dict[Bucket, float] = defaultdict(float)
        optional = set(catalog.engineering())
        for concept_id, bucket in catalog.buckets().items():
            if concept_id not in optional:
                self._count(concept_id, bucket)

    def _as_believed(self, card: Card) -> Card:
        """A right first answer is weighed by what is now known of the learner's luck."""
        bucket = catalog.buckets().get(card.concept_id)
        if not card.known or not bucket:
            return card
        options = FORMATS[card.first_format].options if card.first_format in FORMATS else 0
        return replace(
            card, known=self._estimate.known_after_right(bucket, options, card.first_format)
        )

    def _reviews(self, concept_id: str) -> Iterator[tuple[Card, float, float]]:
        """For each: the card before it, our chance of recall, and the outcome less luck."""
        card, weights = None, self._t.learner.weights
        for attempt in (a for a in self._t.history.of(concept_id) if not skill_of(a.format)):
            telling = attempt.source != "anki" and attempt.format != "contrast"
            if card and is_rated(card, attempt.day) and not card.known and telling:
                luck = self._estimate.luck(attempt.format)
                outcome = ((attempt.rating > AGAIN) - luck) / (1 - SLIP - luck)
                yield card, remembered(card, attempt.day, weights), outcome
            card = review(card, attempt, weights)

    def _fading(self) -> Fading:
        young, mature = (list[tuple[float, float]]() for _ in range(2))
        for concept_id in nlargest(CALIBRATED_ON, self._t.history.reviewed(), key=_lot):
            for card, chance, outcome in list(self._reviews(concept_id))[-LATEST_REVIEWS:]:
                (young if forecasting.is_young(card) else mature).append((chance, outcome))
        return Fading(*map(forecasting.fading, (young, mature), Fading.usual(self._estimate.guess)))

    def _count(self, concept_id: str, bucket: Bucket) -> None:
        learner = self._t.learner
        card = self._t.history.card(concept_id) if concept_id in learner.first_answers else None
        sifted = learner.marks(Mark.SIFT).get(concept_id)
        self.total[bucket] += 1
        self.seen[bucket] += bool(card)
        if concept_id in learner.marks(Mark.KNOWN):
            self._known[bucket] += 1
        elif card:
            card = self._as_believed(card)
            chance = self.fading.chance(card, learner.today, learner.weights)
            self._known[bucket] += chance
            self._recalled[bucket] += chance - card.known
            self.cards.append((card, bucket))
        elif sifted:
            self._known[bucket] += learner.trust * sifted["known"]
            self.holes[bucket] += not sifted["known"]
        else:
            self._known[bucket] += self._estimate.known(bucket)
            self.unseen[bucket] += 1

    def size(self, weight: Callable[[Bucket], float]) -> float:
        return sum(weight(bucket) * count for bucket, count in self.total.items())

    def share(self, weight: Callable[[Bucket], float] = pacing.exam_weight) -> Share:
        size = self.size(weight)
        variance = self._estimate.variance(
            {b: weight(b) * (n - self.seen[b] / 2) for b, n in self.total.items() if weight(b)}
        )
        variance += (DOUBT_IN_RECALL * sum(weight(b) * n for b, n in self._recalled.items())) ** 2
        return Share(sum(weight(b) * n for b, n in self._known.items()) / size, variance / size**2)

    def by_type(self) -> dict[str, dict[str, int]]:
        found = {}
        for kind in TYPES:
            counted = {bucket for bucket in self.total if bucket[0] == kind and bucket[1] != "N2+"}
            known, total = self.share(counted.__contains__), sum(self.total[b] for b in counted)
            low, high = (round(end * total) for end in known.range)
            found[kind] = {
                "total": total,
                "seen": sum(self.seen[b] for b in counted),
                "known": round(known.mean * total),
                "low": low,
                "high": high,
            }
        return found


def coverage(t: Trainer) -> dict[str, dict[str, int]]:
    """For N5 to N2, by type: the total, those seen, and the expected number known today with its range."""
    return Standing(t).by_type()


def forecast(t: Trainer, days: int) -> list[int]:
    """Reviews due on each day from today. Today's include the overdue."""
    today, due = t.learner.today, Counter[int]()
    for day, count in t.history.due_dates(t.learner.left_out).items():
        due[max((day - today).days, 0)] += count
    return [due[ahead] for ahead in range(days)]


def todays_share(t: Trainer, due: int) -> int:
    """After a break the backlog is not shown: only the best of it matters."""
    usual = round(t.learner.pace.per_active_day)
    return due if due <= 2 * max(usual, 10) else max(usual, 10)


def week(t: Trainer, weeks_ago: int) -> tuple[int, float, int]:
    """Answered, accuracy and newly mastered, in the seven study days that end today or a week before."""
    last = t.learner.today - timedelta(weeks=weeks_ago)
    first = last - timedelta(days=6)
    days = [pair for day, pair in t.history.daily(first).items() if day <= last]
    answered = sum(count for count, _ in days)
    return (
        answered,
        sum(right for _, right in days) / answered if answered else 0.0,
        t.history.mastered(first, last),
    )
