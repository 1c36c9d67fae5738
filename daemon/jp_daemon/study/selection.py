"""Which concept to ask next."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from jp_daemon.domain import pacing
from jp_daemon.domain.concepts import TYPES, Bucket
from jp_daemon.domain.knowledge import PROBABLY_KNOWN
from jp_daemon.domain.records import Mark
from jp_daemon.state.trainer import Trainer

SHUFFLED_HEAD = 8


def _from(t: Trainer, bucket: Bucket) -> Iterator[str]:
    ids = t.learner.unseen[bucket]
    head = list(islice(ids, SHUFFLED_HEAD))
    t.rng.shuffle(head)
    yield from head
    yield from islice(ids, SHUFFLED_HEAD, None)


def _spot_checks(t: Trainer, kind: str) -> Iterator[str]:
    learner = t.learner
    if not learner.spot_checked:
        claimed = [i for i in learner.marks(Mark.KNOWN) if i not in learner.marks(Mark.SUSPEND)]
        cards = {i: t.history.card(i) for i in t.rng.sample(claimed, min(len(claimed), 20))}
        yield from (i for i, card in cards.items() if not card or card.due <= learner.today)
    known = {
        b: learner.estimate.known(b) for b, ids in learner.unseen.items() if ids and b[0] == kind
    }
    if likely := [b for b in known if known[b] >= PROBABLY_KNOWN]:
        yield from _from(t, min(likely, key=known.__getitem__))


def _unseen(t: Trainer, kind: str) -> Iterator[str]:
    learner = t.learner
    known = {
        b: learner.estimate.known(b) for b, ids in learner.unseen.items() if ids and b[0] == kind
    }
    gains = {
        b: pacing.new_gain(b, chance) * (1 if chance < PROBABLY_KNOWN else 0.01)
        for b, chance in known.items()
    }
    best = sorted(gains, key=gains.__getitem__, reverse=True)
    if near := [b for b in best if gains[b] >= gains[best[0]] / 2]:
        best.insert(0, t.rng.choices(near, [gains[b] for b in near])[0])
    for bucket in dict.fromkeys(best):
        yield from _from(t, bucket)


def _new(t: Trainer, kind: str | None) -> Iterator[str]:
    learner = t.learner
    turn = len(learner.first_answers)
    first = kind or pacing.MIX[turn % len(pacing.MIX)]
    yield from (i for i in learner.marks(Mark.WANTED) if i in learner.own_unseen)
    if turn % pacing.SPOT_CHECK_EVERY == pacing.SPOT_CHECK_EVERY - 1:
        yield from _spot_checks(t, first)
    if turn % 2 == 0:
        yield from learner.own_unseen
    for each in dict.fromkeys([kind] if kind else [first, *TYPES]):
        yield from _unseen(t, each)
    yield from learner.own_unseen


def _second_looks(t: Trainer) -> list[str]:
    today = t.history.since(t.learner.today)
    times = Counter(a.concept_id for a in today)
    return [
        a.concept_id
        for a in today
        if not a.correct and times[a.concept_id] == 1 and a.concept_id not in t.learner.left_out
    ]


def may_teach(t: Trainer, asked: bool) -> bool:
    learner, ceiling = t.learner, t.profile.daily_new_count
    return learner.taught_today < (
        ceiling if asked else pacing.intake(learner.pace, ceiling, learner.days_left)
    )


def candidates(t: Trainer, kind: str | None, asked: bool) -> Iterator[str]:
    """Best first. Pacing limits only what is offered unasked."""

    def every() -> Iterator[str]:
        if t.learner.days_left <= pacing.LAST_INTAKE_DAYS:
            yield from t.learner.fading
        yield from t.learner.due
        if may_teach(t, asked):
            yield from _new(t, kind)
        yield from t.learner.fading
        if asked:
            yield from _second_looks(t)

    return (i for i in every() if not kind or i.startswith(kind))


def has_work(t: Trainer) -> bool:
    learner = t.learner
    if learner.due:
        return True
    if may_teach(t, asked=False) and (any(learner.unseen.values()) or learner.own_unseen):
        return True
    return bool(t.learner.fading)
