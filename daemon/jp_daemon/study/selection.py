"""Which concept to ask next."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from jp_daemon.domain import pacing
from jp_daemon.domain.concepts import Bucket
from jp_daemon.domain.formats import skill_of
from jp_daemon.domain.knowledge import PROBABLY_KNOWN
from jp_daemon.domain.records import Mark
from jp_daemon.state.trainer import Trainer

SHUFFLED_HEAD = 8


def _from(t: Trainer, bucket: Bucket) -> Iterator[str]:
    ids = t.learner.unseen[bucket]
    head = list(islice(ids, SHUFFLED_HEAD))
    t.rng.shuffle(head)
    return (
        i for i in chain(head, islice(ids, SHUFFLED_HEAD, None)) if i not in t.learner.words_today
    )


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


def gains(t: Trainer) -> dict[Bucket, float]:
    """What a question from each bucket with unseen concepts would add, best first."""
    known = {b: t.learner.estimate.known(b) for b, ids in t.learner.unseen.items() if ids}
    found = {
        b: pacing.new_gain(b, chance) * (1 if chance < PROBABLY_KNOWN else 0.3)
        for b, chance in known.items()
    }
    return dict(sorted(found.items(), key=lambda pair: -pair[1]))


def _unseen(t: Trainer, kind: str | None, turn_of: str) -> Iterator[str]:
    """A type keeps its turn only while it has something worth asking."""
    every = gains(t)
    best = [b for b in every if kind in (None, b[0])]
    words = max((gain for b, gain in every.items() if b[0] == "vocab"), default=0)
    own = (
        [b for b in best if b[0] == turn_of and every[b] >= words / 3]
        or [b for b in best if b[0] == "vocab"]
        or best
    )
    if near := [b for b in own if every[b] >= every[own[0]] / 2]:
        best.insert(0, t.rng.choices(near, [every[b] for b in near])[0])
    for bucket in dict.fromkeys(best):
        yield from _from(t, bucket)


def _survey(t: Trainer, kind: str | None) -> Iterator[str]:
    """Asking only where we expect holes would never correct an estimate that is too kind."""
    estimate = t.learner.estimate

    def doubt(bucket: Bucket) -> float:
        known = estimate.known(bucket)
        return float(
            pacing.exam_weight(bucket)
            * len(t.learner.unseen[bucket])
            * (known * (1 - known)) ** 0.5
            / (estimate.asked(bucket) + 6)
        )

    if buckets := [b for b, ids in t.learner.unseen.items() if ids and kind in (None, b[0])]:
        yield from _from(t, max(buckets, key=doubt))


def _new(t: Trainer, kind: str | None) -> Iterator[str]:
    learner = t.learner
    turn = len(learner.first_answers)
    first = kind or pacing.MIX[turn % len(pacing.MIX)]
    yield from (i for i in learner.marks(Mark.WANTED) if i in learner.own_unseen)
    if turn % pacing.SPOT_CHECK_EVERY == pacing.SPOT_CHECK_EVERY - 1:
        yield from _spot_checks(t, first)
    if turn % 2 == 0:
        yield from learner.own_unseen
    if turn % pacing.SURVEY_EVERY == 1 and turn < pacing.SURVEY_UNTIL and not learner.work_words:
        yield from _survey(t, kind)
    if turn % 4 == 1:
        yield from learner.work_words
    if first == "vocab":
        yield from learner.holes
    yield from _unseen(t, kind, first)
    yield from learner.own_unseen


def _second_looks(t: Trainer) -> list[str]:
    today = t.history.since(t.learner.today)
    times = Counter(a.concept_id for a in today)
    return [
        a.concept_id
        for a in today
        if not a.correct
        and not skill_of(a.format)
        and times[a.concept_id] == 1
        and a.concept_id not in t.learner.left_out
    ]


def may_teach(t: Trainer, asked: bool) -> bool:
    learner, ceiling = t.learner, t.profile.daily_new_count
    if (
        learner.target == t.profile.exam_date
        and learner.days_left <= pacing.LAST_INTAKE_DAYS
        and t.profile.daily_minutes
    ):
        return False  # the plan's last week brings nothing new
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
