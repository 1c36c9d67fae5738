"""What is known about the learner today. Each part is read when first needed, then kept warm.

Only this package changes it: `recording.py`, and `Trainer.mark`.
"""

from collections import Counter, defaultdict
from datetime import date, timedelta
from functools import cached_property
from typing import Any

from jp_config.profile import Profile
from jp_daemon.content import catalog
from jp_daemon.domain import knowledge, pacing
from jp_daemon.domain.concepts import Bucket
from jp_daemon.domain.confusions import confusions
from jp_daemon.domain.formats import FORMATS
from jp_daemon.domain.ids import ItemId
from jp_daemon.domain.knowledge import Estimate
from jp_daemon.domain.questions import Question
from jp_daemon.domain.records import Mark
from jp_daemon.domain.schedule import DEFAULT_WEIGHTS, Card, Weights
from jp_daemon.store.desk import Decision, Desk
from jp_daemon.store.history import History

QUEUE = 1000
_QUEUE_MARKS = {
    Mark.KNOWN,
    Mark.SUSPEND,
    Mark.REST,
    Mark.WEIGHTS,
    Mark.DRILL,
    Mark.CONCEPT,
    Mark.WANTED,
    Mark.UNDO,
    Mark.SIFT,
    Mark.MERGED,
}
TRUSTED = 0.75  # below this, words claimed in `jp sift` are asked like any others
RESTIMATE = 0.04  # the growth in evidence that is worth a new estimate


class Learner:
    def __init__(self, history: History, desk: Desk, profile: Profile, today: date) -> None:
        self._history, self._desk, self.profile, self.today = history, desk, profile, today
        self.target = pacing.horizon(profile.exam_date, today)
        self.days_left = (self.target - today).days
        self.spot_checked = False
        self.skill_share: float | None = None  # of the day's minutes; set once a day
        self._marks: dict[str, dict[str, dict[str, Any]]] = {}
        self._due: dict[str, None] = {}
        self._more_due = True
        self._new_clues = 0

    def marks(self, kind: str) -> dict[str, dict[str, Any]]:
        if kind not in self._marks:
            self._marks[kind] = self._history.marks(kind)
        return self._marks[kind]

    @cached_property
    def weights(self) -> Weights:
        return tuple(self.marks(Mark.WEIGHTS).get("fsrs", {}).get("weights", DEFAULT_WEIGHTS))

    @cached_property
    def left_out(self) -> set[str]:
        return {
            *self.marks(Mark.KNOWN),
            *self.marks(Mark.SUSPEND),
            *self.marks(Mark.REST),
            *self.marks(Mark.MERGED),
        }

    @cached_property
    def first_answers(self) -> dict[str, str]:
        return self._history.first_answers()

    @cached_property
    def trust(self) -> float:
        """In what the learner claimed in `jp sift`."""
        claimed = (i for i, mark in self.marks(Mark.SIFT).items() if mark["known"])
        asked = [self.first_answers[i] for i in claimed if i in self.first_answers]
        return knowledge.trust(asked.count("right"), len(asked), luck=0.15)

    @cached_property
    def _evidence(self) -> dict[Bucket, Counter[str]]:
        """A sifted word counts by its claim, since which of them get asked is no fair sample."""
        found: dict[Bucket, Counter[str]] = defaultdict(Counter)
        buckets, sifted, claims = catalog.buckets(), self.marks(Mark.SIFT), Counter[Bucket]()
        for concept_id, *answers in self._history.first_meetings():
            if concept_id in buckets and concept_id not in sifted:
                found[buckets[concept_id]].update(knowledge.clues(*answers))
        for concept_id in sifted.keys() & buckets.keys():
            claims[buckets[concept_id]] += sifted[concept_id]["known"]
            found[buckets[concept_id]]["not_sure"] += 1
        for bucket, count in claims.items():
            found[bucket].update(
                sure=round(count * self.trust), not_sure=-round(count * self.trust)
            )
        return found

    @cached_property
    def estimate(self) -> Estimate:
        return Estimate(self._evidence, self.profile.level)

    @cached_property
    def unseen(self) -> dict[Bucket, dict[str, None]]:
        """In teaching order."""
        gone = self.first_answers.keys() | self.left_out | set(catalog.engineering())
        gone |= {
            i
            for i, mark in self.marks(Mark.SIFT).items()
            if not mark["known"] or self.trust >= TRUSTED
        }
        return {
            bucket: {i: None for i in ids if i not in gone}
            for bucket, ids in catalog.members().items()
        }

    @cached_property
    def holes(self) -> dict[str, None]:
        """Words marked unknown in `jp sift`, and not yet asked."""
        return {
            i: None
            for i, mark in self.marks(Mark.SIFT).items()
            if not mark["known"] and i not in self.first_answers and i not in self.left_out
        }

    @cached_property
    def work_words(self) -> dict[str, None]:
        ids = catalog.engineering() if self.profile.engineering_words else []
        return {i: None for i in ids if i not in self.first_answers and i not in self.left_out}

    @cached_property
    def words_today(self) -> set[str]:
        """Asked as themselves, or for one of their kanji."""
        return {ItemId.of(a.item_id).word or a.concept_id for a in self._history.since(self.today)}

    @cached_property
    def own_unseen(self) -> dict[str, None]:
        """Words added one by one come before those of an imported deck."""
        limit = QUEUE + len(self.left_out)
        ids = self._history.unseen_subjects(Mark.WANTED, limit) + self._history.unseen_subjects(
            Mark.CONCEPT, limit
        )
        return {i: None for i in ids if i not in self.left_out}

    @cached_property
    def pace(self) -> pacing.Pace:
        days = self._history.daily(self.today - timedelta(days=pacing.PACE_WINDOW))
        return pacing.pace({day: answers for day, (answers, _) in days.items()}, self.today)

    @cached_property
    def retention(self) -> float:
        return pacing.retention(self.pace, self.profile.daily_new_count)

    def retention_for(self, concept_id: str) -> float:
        bucket = catalog.buckets().get(concept_id)
        if not bucket or not self.profile.daily_minutes:
            return self.retention
        return pacing.planned_retention(self.retention, pacing.exam_weight(bucket))

    @cached_property
    def taught_today(self) -> int:
        return self._history.taught_on(self.today)

    def ranked(self, cards: list[Card]) -> list[str]:
        def gain(card: Card) -> float:
            bucket = catalog.buckets().get(card.concept_id)
            weight = pacing.exam_weight(bucket) ** 0.5 if bucket else 1
            return float(weight * pacing.review_gain(card, self.today, self.target, self.weights))

        cards = [card for card in cards if card.concept_id not in self.left_out]
        return [card.concept_id for card in sorted(cards, key=gain, reverse=True)]

    def _drills(self) -> list[str]:
        attempts = {
            concept_id: self._history.of(concept_id) for concept_id in self.marks(Mark.DRILL)
        }
        return [
            concept_id
            for concept_id, past in attempts.items()
            if past and past[-1].day < self.today and concept_id not in self.left_out
            and any(c.rival and not c.cleared for c in confusions(past))
        ]  # fmt: skip

    @property
    def due(self) -> dict[str, None]:
        """The reviews that gain the most, best first."""
        if not self._due and self._more_due:
            limit = QUEUE + len(self.left_out)
            cards = self._history.due(self.today, limit)
            self._due = dict.fromkeys(self._drills() + self.ranked(cards))
            self._more_due = len(cards) == limit
        return self._due

    @cached_property
    def fading(self) -> dict[str, None]:
        """For answers to spare: cards that will soon be under 0.9, or will be by a near exam."""
        by = (
            self.target
            if self.days_left <= pacing.FINAL_DAYS
            else self.today + timedelta(days=pacing.AHEAD)
        )
        return dict.fromkeys(self.ranked(self._history.fading(self.today, by, QUEUE)))

    @cached_property
    def open_question(self) -> Question | None:
        newest = self._desk.newest_question()
        if not newest or not newest[1] or newest[0].format not in FORMATS:
            return None  # one that only a later release can ask is as good as closed
        return newest[0]

    @cached_property
    def last_answer_at(self) -> float:
        attempt = self._history.attempt(self._history.last_answered_here() or "")
        return attempt.at if attempt else 0.0

    @cached_property
    def spending(self) -> list[Decision]:
        return self._desk.spending()

    def follow_mark(self, kind: str) -> bool:
        """Whether the rest of the warm state still holds after a mark of that kind."""
        self._marks.pop(kind, None)
        return kind not in _QUEUE_MARKS

    def follow(self, before: Card | None, after: Card, word: str = "") -> None:
        """Keeps the warm parts true after an answer. Call it before the card is stored."""
        concept_id, warm = after.concept_id, vars(self)
        self._due.pop(concept_id, None)
        for queue in ("fading", "holes", "work_words"):
            warm.get(queue, {}).pop(concept_id, None)
        self.words_today.add(word or concept_id)
        self.spot_checked |= concept_id in self.marks(Mark.KNOWN)
        bucket = catalog.buckets().get(concept_id)
        if bucket and (not before or before.second != after.second):
            self._follow_evidence(bucket, before, after)
        if before:
            return
        if bucket:
            self.unseen[bucket].pop(concept_id, None)
        self.first_answers[concept_id] = after.first
        self.own_unseen.pop(concept_id, None)
        self.taught_today += after.taught_on == self.today

    def _follow_evidence(self, bucket: Bucket, before: Card | None, after: Card) -> None:
        if after.concept_id in self.marks(Mark.SIFT):
            return
        found = knowledge.clues(after.first, after.first_format, after.second)
        self._evidence[bucket].update(found[2:] if before else found)
        self._new_clues += 1
        if self._new_clues > RESTIMATE * len(self.first_answers):
            self._new_clues = 0
            vars(self).pop("estimate", None)
