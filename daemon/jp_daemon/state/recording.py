"""The one place that changes the history, the open question and the warm state together."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from jp_daemon.content import catalog
from jp_daemon.domain.formats import skill_of
from jp_daemon.domain.ids import ItemId
from jp_daemon.domain.policy import QUESTION_PATIENCE
from jp_daemon.domain.questions import Grade, Question
from jp_daemon.domain.records import AGAIN, Attempt, Event, Mark, dated, earliest
from jp_daemon.domain.schedule import TAUGHT_FIRST, Card, Weights, credited, replay, review
from jp_daemon.state.trainer import Trainer
from jp_daemon.store.desk import Decision

UNHURRIED = ("hook", "more", "mcp")  # the learner was busy with something else


def attempt_at(
    t: Trainer, question: Question, grade: Grade, rating: int, grader: str = "engine"
) -> Attempt:
    learner, wrong = t.learner, None if grade.correct else grade.chosen
    bucket, known = catalog.buckets().get(question.concept_id), 0.0
    source = question.source
    if bucket and question.concept_id not in learner.first_answers:
        if (
            question.concept_id in learner.marks(Mark.LESSON)
            or question.concept_id in learner.holes
        ):
            source = TAUGHT_FIRST
        elif rating > AGAIN:
            known = credited(
                learner.estimate.known_after_right(bucket, len(question.options), question.format)
            )
    taken = t.now() - question.asked_at
    timed = question.source not in UNHURRIED and 0 < taken < QUESTION_PATIENCE
    return Attempt(
        id=question.id,
        at=t.now(),
        day=learner.today,
        concept_id=question.concept_id,
        format=question.format,
        correct=grade.correct,
        rating=rating,
        retention=learner.retention_for(question.concept_id),
        known=known,
        item_id=question.item_id,
        given=grade.chosen.text if grade.chosen else "",
        confused_with=wrong.concept_id if wrong else "",
        slip=wrong.slip if wrong else "",
        rival=question.rival,
        grader=grader,
        source=source,
        seconds=round(taken, 1) if timed else 0.0,
    )


def open_question(t: Trainer, question: Question, sender: str) -> None:
    """The one that it replaces goes unrated."""
    with t.writing():
        t.desk.add_question(question)
        t.desk.show(sender, question.id)
        t.learner.open_question = question


def reopen_question(t: Trainer, question: Question) -> None:
    with t.writing():
        t.desk.raise_question(question.id)
        t.learner.open_question = question


def close_question(t: Trainer, question: Question, result: object = None) -> None:
    with t.writing():
        t.desk.close_question(question.id, result)
        if (current := t.learner.open_question) and current.id == question.id:
            t.learner.open_question = None


def pass_over(t: Trainer, concept_ids: list[str]) -> None:
    """Due concepts that have no question to ask leave today's queue."""
    for concept_id in concept_ids:
        t.learner.due.pop(concept_id, None)


def record_decision(t: Trainer, decision: Decision) -> None:
    with t.writing():
        if decision.question_id or decision.tokens:
            t.learner.spending.append(decision)
        t.desk.add_decision(decision)


def record_answer(t: Trainer, attempt: Attempt) -> tuple[Card | None, Card | None]:
    """As `record`, but an answer on a text has no card."""
    if not skill_of(attempt.format):
        return record(t, attempt)
    t.learner.last_answer_at = t.now()
    t.history.add([attempt])
    return None, None


def record(t: Trainer, attempt: Attempt) -> tuple[Card | None, Card]:
    """The card before and after. Call it inside t.writing()."""
    before, learner = t.history.card(attempt.concept_id), t.learner
    if before and attempt.at <= before.last_at:  # the clock went back, and a replay goes by time
        attempt = replace(attempt, at=before.last_at + 0.001)
    after = review(before, attempt, learner.weights)
    learner.follow(before, after, ItemId.of(attempt.item_id).word)
    learner.last_answer_at = t.now()
    t.history.add([attempt])
    t.history.put_cards({attempt.concept_id: after})
    return before, after


def cancel(t: Trainer, attempt: Attempt) -> None:
    with t.writing():
        t.mark(Mark.UNDO, attempt.id, undone=True)
        t.history.put_cards(
            {attempt.concept_id: replay(t.history.of(attempt.concept_id), t.learner.weights)}
        )
        t.forget()


def _replayed(
    t: Trainer, attempts: Sequence[Attempt], events: Sequence[Event], weights: Weights
) -> dict[str, Card | None]:
    undone = {event.subject for event in events if event.kind == Mark.UNDO}
    new: dict[str, list[Attempt]] = defaultdict(list)
    for attempt in attempts:
        if not t.history.latest(Mark.UNDO, attempt.id):
            new[attempt.concept_id].append(attempt)
    touched = set(new) | {a.concept_id for a in map(t.history.attempt, undone) if a}
    cards: dict[str, Card | None] = {}
    if weights != t.learner.weights:
        cards = {
            i: replay(past, weights)
            for i, past in groupby(t.history.standing(), lambda a: a.concept_id)
        }
    for concept_id in touched:
        every = {a.id: a for a in t.history.of(concept_id) + new[concept_id]}
        cards[concept_id] = replay((a for a in every.values() if a.id not in undone), weights)
    return cards


def _is_news(t: Trainer, record: Attempt | Event) -> bool:
    """Unknown here, or dated earlier than our copy."""
    if isinstance(record, Event):
        at = t.history.event_time(record.id)
        return at is None or record.at < at
    ours = t.history.attempt(record.id)
    return not ours or dated(record) < dated(ours)


def merge(t: Trainer, attempts: Sequence[Attempt], events: Sequence[Event]) -> tuple[int, int]:
    """Adds what is new, all or nothing, and says how many of each. The replay runs outside the lock."""
    position = t.history.position()
    attempts = [a for a in earliest(attempts) if _is_news(t, a)]
    events = [e for e in earliest(events) if _is_news(t, e)]
    if not attempts and not events:
        return 0, 0
    fits = [
        e for e in [*events, t.history.latest(Mark.WEIGHTS, "fsrs")] if e and e.kind == Mark.WEIGHTS
    ]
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
