"""What the history suggests changing."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import partial
from hashlib import sha256

from jp_daemon.app import controls, lookup
from jp_daemon.app.beliefs import tensions
from jp_daemon.app.mistakes import book, rival_name
from jp_daemon.app.trainer import Trainer
from jp_daemon.domain.confusions import DRILLED_AFTER
from jp_daemon.domain.schedule import LEECH_LAPSES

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
    drilled = t.learner.marks("drill")
    swapped = {
        c.concept_id: c
        for c in standing
        if swaps[frozenset((c.concept_id, c.rival))] >= DRILLED_AFTER
    }
    for concept_id, c in swapped.items():
        if concept_id not in drilled:
            text = f"Drill {lookup.name_of(t, concept_id)} against {rival_name(t, c)} daily until it is cleared"
            yield Proposal(
                "drill",
                (concept_id, c.rival, c.times),
                text,
                partial(t.mark, "drill", concept_id, rival=c.rival),
            )
    for concept_id in sorted(drilled.keys() - swapped.keys()):
        text = f"End the drill of {lookup.name_of(t, concept_id)}: it is cleared"
        yield Proposal("drill", (concept_id, "cleared"), text, partial(t.mark, "drill", concept_id))


def _leeches(t: Trainer) -> Iterator[Proposal]:
    learner = t.learner
    for card in list(t.history.cards()):
        if card.lapses < LEECH_LAPSES or card.concept_id in learner.left_out or card.mastered_on:
            continue
        name, rested = (
            lookup.name_of(t, card.concept_id),
            learner.marks("rested").get(card.concept_id, {}),
        )
        if card.concept_id not in learner.marks("note"):
            yield Proposal(
                "hint",
                card.concept_id,
                f"What would help you remember {name}? Tell us: jp note {card.concept_id} TEXT",
            )
        if card.lapses >= max(REST_LAPSES, rested.get("lapses", 0) + 2):
            text = f"Rest {name} for {REST_DAYS} days: forgotten {card.lapses} times"
            yield Proposal(
                "rest",
                (card.concept_id, card.lapses, card.reps),
                text,
                partial(_rest, t, card.concept_id, card.lapses),
            )
    for concept_id, mark in learner.marks("rest").items():
        if (learner.today - date.fromisoformat(mark["day"])).days >= REST_DAYS:
            text = f"Bring {lookup.name_of(t, concept_id)} back after its rest"
            yield Proposal(
                "wake", (concept_id, mark["day"]), text, partial(t.mark, "rest", concept_id)
            )


def _rest(t: Trainer, concept_id: str, lapses: int) -> None:
    t.mark("rest", concept_id, day=t.today.isoformat())
    t.mark("rested", concept_id, lapses=lapses)


def _settlements(t: Trainer) -> Iterator[Proposal]:
    for tension in tensions(t):
        reason = f"{tension.claim} ({tension.evidence})"
        if tension.kind == "known":
            latest = t.history.of(tension.subject)[-1].id
            yield Proposal(
                "known",
                (tension.subject, latest),
                f"Put it back in practice: {reason}",
                partial(t.mark, "known", tension.subject),
            )
        for key, value in tension.change.items():
            old = getattr(t.profile, key)
            text = f"Change {key} from {old} to {value}: {reason}"
            yield Proposal(
                tension.kind, (key, old, value), text, partial(controls.change, t, {key: value})
            )


def proposals(t: Trainer) -> list[Proposal]:
    found = [*_drills(t), *_leeches(t), *_settlements(t)]
    if t.learner.target != t.profile.exam_date and t.learner.pace.measured:
        found.append(
            Proposal(
                "exam", "", "When is your exam? Pacing aims at it: jp config exam_date=YYYY-MM-DD"
            )
        )
    return found
