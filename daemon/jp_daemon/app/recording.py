"""Writing attempts, and keeping the cards equal to their replay."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from jp_daemon.app.trainer import Trainer
from jp_daemon.content import catalog
from jp_daemon.domain.questions import Grade, Question
from jp_daemon.domain.records import Attempt, Event
from jp_daemon.domain.schedule import Card, Weights, replay, review


def attempt_at(
    t: Trainer, question: Question, grade: Grade, rating: int, grader: str = "engine"
) -> Attempt:
    learner, wrong = t.learner, None if grade.correct else grade.chosen
    bucket, known = catalog.buckets().get(question.concept_id), 0.0
    if (
        bucket
        and rating > 1
        and question.format != "passage"
        and question.concept_id not in learner.first_answers
    ):
        known = learner.estimate.known_after_right(bucket, len(question.options))
    return Attempt(
        question.id, t.now(), learner.today, question.concept_id, question.format, grade.correct, rating,
        learner.retention, known, question.item_id, grade.chosen.text if grade.chosen else "",
        wrong.concept_id if wrong else "", wrong.slip if wrong else "", question.rival, grader, question.source,
    )  # fmt: skip


def record(t: Trainer, attempt: Attempt) -> tuple[Card | None, Card]:
    """The card before and after. Call it inside t.writing()."""
    before, learner = t.history.card(attempt.concept_id), t.learner
    if before and attempt.at <= before.last_at:  # the clock went back, and a replay goes by time
        attempt = replace(attempt, at=before.last_at + 0.001)
    after = review(before, attempt, learner.weights)
    learner.follow(before, after)
    learner.last_answer_at = t.now()
    t.history.add([attempt])
    t.history.put_cards({attempt.concept_id: after})
    return before, after


def cancel(t: Trainer, attempt: Attempt) -> None:
    with t.writing():
        t.mark("undo", attempt.id, undone=True)
        t.history.put_cards(
            {attempt.concept_id: replay(t.history.of(attempt.concept_id), t.learner.weights)}
        )
        t.forget()


def _replayed(
    t: Trainer, attempts: Sequence[Attempt], events: Sequence[Event], weights: Weights
) -> dict[str, Card | None]:
    undone = {event.subject for event in events if event.kind == "undo"}
    new: dict[str, list[Attempt]] = defaultdict(list)
    for attempt in attempts:
        if not t.history.latest("undo", attempt.id):
            new[attempt.concept_id].append(attempt)
    touched = set(new) | {a.concept_id for a in map(t.history.attempt, undone) if a}
    cards: dict[str, Card | None] = {}
    if weights != t.learner.weights:
        cards = {
            i: replay(past, weights)
            for i, past in groupby(t.history.standing(), lambda a: a.concept_id)
        }
    for concept_id in touched:
        every = {a.id: a for a in new[concept_id] + t.history.of(concept_id)}
        cards[concept_id] = replay((a for a in every.values() if a.id not in undone), weights)
    return cards


def merge(t: Trainer, attempts: Sequence[Attempt], events: Sequence[Event]) -> tuple[int, int]:
    """Adds what is new, all or nothing, and says how many of each. The replay runs outside the lock."""
    position = t.history.position()
    attempts = list({a.id: a for a in attempts if not t.history.attempt(a.id)}.values())
    events = list({e.id: e for e in events if not t.history.has_event(e.id)}.values())
    if not attempts and not events:
        return 0, 0
    fits = [e for e in [*events, t.history.latest("weights", "fsrs")] if e and e.kind == "weights"]
    weights = (
        tuple(max(fits, key=lambda e: (e.at, e.id)).body["weights"]) if fits else t.learner.weights
    )
    cards = _replayed(t, attempts, events, weights)
    with t.writing():
        meanwhile = t.history.touched_since(position)
        t.history.add(attempts)
        t.history.add_events(events)
        t.history.put_cards(cards | {i: replay(t.history.of(i), weights) for i in meanwhile})
        t.forget()
    return len(attempts), len(events)
