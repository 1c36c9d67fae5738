"""What the history suggests changing."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import partial
from hashlib import sha256

from jp_daemon.coaching.beliefs import tensions
from jp_daemon.delivery import controls
from jp_daemon.domain.confusions import DRILLED_AFTER
from jp_daemon.domain.records import Mark
from jp_daemon.domain.schedule import LEECH_LAPSES
from jp_daemon.insight.mistakes import book, rival_name
from jp_daemon.lexicon import lookup
from jp_daemon.state.trainer import Trainer
from jp_display.messages import tr

REST_LAPSES = LEECH_LAPSES + 2  # two more misses after the other treatment began
REST_DAYS = 30


@dataclass(frozen=True)
class Proposal:
    kind: str
    facts: object  # what it rests on; when they change, so does the id
    text: str
    apply: Callable[[], None] | None = None  # None for a question

    @property
    def id(self) -> str:
        return "p-" + sha256(repr((self.kind, self.facts)).encode()).hexdigest()[:10]


def _drills(t: Trainer) -> Iterator[Proposal]:
    standing = [c for c in book(t) if c.rival and not c.cleared]
    swaps = Counter(frozenset((c.concept_id, c.rival)) for c in standing for _ in range(c.times))
    drilled = t.learner.marks(Mark.DRILL)
    swapped = {
        c.concept_id: c
        for c in standing
        if swaps[frozenset((c.concept_id, c.rival))] >= DRILLED_AFTER
    }
    for concept_id, c in swapped.items():
        if concept_id not in drilled:
            text = tr(
                "Drill {name_of} against {rival_name} daily until it is cleared",
                name_of=lookup.name_of(t, concept_id),
                rival_name=rival_name(t, c),
            )
            yield Proposal(
                "drill",
                (concept_id, c.rival, c.times),
                text,
                partial(t.mark, Mark.DRILL, concept_id, rival=c.rival),
            )
    for concept_id in sorted(drilled.keys() - swapped.keys()):
        text = tr(
            "End the drill of {name_of}: it is cleared", name_of=lookup.name_of(t, concept_id)
        )
        yield Proposal(
            "drill", (concept_id, "cleared"), text, partial(t.mark, Mark.DRILL, concept_id)
        )


def _leeches(t: Trainer) -> Iterator[Proposal]:
    learner = t.learner
    for card in list(t.history.cards()):
        if card.lapses < LEECH_LAPSES or card.concept_id in learner.left_out or card.mastered_on:
            continue
        name, rested = (
            lookup.name_of(t, card.concept_id),
            learner.marks(Mark.RESTED).get(card.concept_id, {}),
        )
        if card.concept_id not in learner.marks(Mark.NOTE):
            yield Proposal(
                "hint",
                card.concept_id,
                tr(
                    "What would help you remember {name}? Tell us: jp note {concept_id} TEXT",
                    name=name,
                    concept_id=card.concept_id,
                ),
            )
        if card.lapses >= max(REST_LAPSES, rested.get("lapses", 0) + 2):
            text = tr(
                "Rest {name} for {rest_days} days: forgotten {lapses} times",
                name=name,
                rest_days=REST_DAYS,
                lapses=card.lapses,
            )
            yield Proposal(
                "rest",
                (card.concept_id, card.lapses, card.reps),
                text,
                partial(_rest, t, card.concept_id, card.lapses),
            )
    for concept_id, mark in learner.marks(Mark.REST).items():
        if (learner.today - date.fromisoformat(mark["day"])).days >= REST_DAYS:
            text = tr("Bring {name_of} back after its rest", name_of=lookup.name_of(t, concept_id))
            yield Proposal(
                "wake", (concept_id, mark["day"]), text, partial(t.mark, Mark.REST, concept_id)
            )


def _rest(t: Trainer, concept_id: str, lapses: int) -> None:
    t.mark(Mark.REST, concept_id, day=t.today.isoformat())
    t.mark(Mark.RESTED, concept_id, lapses=lapses)


def _settlements(t: Trainer) -> Iterator[Proposal]:
    for tension in tensions(t):
        reason = f"{tension.claim} ({tension.evidence})"
        if tension.kind == "known":
            latest = t.history.of(tension.subject)[-1].id
            yield Proposal(
                "known",
                (tension.subject, latest),
                tr("Put it back in practice: {reason}", reason=reason),
                partial(t.mark, Mark.KNOWN, tension.subject),
            )
        for key, value in tension.change.items():
            old = getattr(t.profile, key)
            text = tr(
                "Change {key} from {old} to {value}: {reason}",
                key=key,
                old=old,
                value=value,
                reason=reason,
            )
            yield Proposal(
                tension.kind, (key, old, value), text, partial(controls.change, t, {key: value})
            )


def proposals(t: Trainer) -> list[Proposal]:
    found = [*_drills(t), *_leeches(t), *_settlements(t)]
    if t.learner.target != t.profile.exam_date and t.learner.pace.measured:
        found.append(
            Proposal(
                "exam",
                "",
                tr("When is your exam? Pacing aims at it: jp config exam_date=YYYY-MM-DD"),
            )
        )
    return found
