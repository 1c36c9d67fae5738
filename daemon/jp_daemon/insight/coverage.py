"""How much of the curriculum is known, and how much review lies ahead."""

from collections import Counter
from datetime import timedelta

from jp_daemon.content import catalog
from jp_daemon.domain.concepts import TYPES
from jp_daemon.domain.records import Mark
from jp_daemon.domain.schedule import remembered
from jp_daemon.state.trainer import Trainer


def coverage(t: Trainer) -> dict[str, dict[str, int]]:
    """For N5 to N2, by type: the total, those seen, and the expected number known today."""
    learner, claimed = t.learner, t.learner.marks(Mark.KNOWN)
    found = {kind: {"total": 0.0, "seen": 0.0, "known": 0.0} for kind in TYPES}
    for bucket, ids in catalog.members().items():
        if bucket[1] == "N2+":
            continue
        counts, prior = found[bucket[0]], learner.estimate.known(bucket)
        for concept_id in ids:
            card = t.history.card(concept_id) if concept_id in learner.first_answers else None
            counts["total"] += 1
            counts["seen"] += bool(card)
            counts["known"] += (
                1
                if concept_id in claimed
                else remembered(card, learner.today, learner.weights)
                if card
                else prior
            )
    return {
        kind: {name: round(value) for name, value in counts.items()}
        for kind, counts in found.items()
    }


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
