"""Which text or clip comes next, and what the answers on them add up to."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any
from zlib import crc32

from jp_daemon.content import catalog, pieces
from jp_daemon.domain import pacing
from jp_daemon.domain.concepts import Item, Piece
from jp_daemon.domain.formats import FORMATS, formats_of, seconds_for, skill_of
from jp_daemon.domain.ids import text_of
from jp_daemon.domain.policy import QUESTION_PATIENCE
from jp_daemon.domain.questions import Question
from jp_daemon.domain.records import Attempt, Mark
from jp_daemon.domain.schedule import remembered
from jp_daemon.lexicon import lookup
from jp_daemon.state.trainer import Trainer

RETURNS_AFTER = 21  # days until a missed one comes again
CANDIDATES = 12


def _askable(t: Trainer, piece: Piece) -> list[Item]:
    return [item for item in piece.items if item.id not in t.learner.marks(Mark.FLAG)]


def piece_of(question: Question) -> Piece | None:
    return pieces.get(question.text_id) if question.text_id and skill_of(question.format) else None


def after(t: Trainer, question: Question) -> Item | None:
    """The next question on the same text, in practice."""
    piece = piece_of(question)
    if not piece or pieces.is_held_out(piece.id):
        return None
    return next((item for item in _askable(t, piece) if item.id > question.item_id), None)


def under_way(t: Trainer) -> Item | None:
    """The rest of a text whose last question was just dealt with."""
    question = t.desk.newest_text_question()
    return (
        after(t, question) if question and t.now() - question.asked_at < QUESTION_PATIENCE else None
    )


def first_tries(t: Trainer, skill: str) -> list[Attempt]:
    """A second try at an item shows memory, and not skill."""
    found: dict[str, Attempt] = {}
    for attempt in t.history.on_texts(skill):
        found.setdefault(attempt.item_id, attempt)
    return list(found.values())


def by_format(attempts: Iterable[Attempt]) -> dict[str, tuple[int, int]]:
    """Right answers, and all."""
    listed = list(attempts)
    right = Counter(a.format for a in listed if a.correct)
    return {name: (right[name], n) for name, n in Counter(a.format for a in listed).items()}


def _weakest_first(t: Trainer, skill: str) -> list[str]:
    """By the points that a type loses on a paper, less for one that has just had its turn."""
    tries = first_tries(t, skill)
    scores, lately = by_format(tries), Counter(a.format for a in tries[-12:])

    def loss(name: str) -> float:
        right, total = scores.get(name, (0, 0))
        return FORMATS[name].on_paper * (total - right + 1) / (total + 2) / (1 + lately[name] / 3)

    return sorted(formats_of(skill), key=loss, reverse=True)


def _due_words(t: Trainer, text_id: str) -> int:
    return len({span.concept_id for span in pieces.spans(text_id)} & t.learner.due.keys())


def _in_order(t: Trainer, skill: str, names: list[str]) -> Iterator[str]:
    past = t.history.on_texts(skill)
    latest = {a.item_id: a for a in past}.values()
    read = {text_of(a.item_id): a.day for a in sorted(latest, key=lambda a: a.at)}
    missed = [text_of(a.item_id) for a in latest if not a.correct and a.format in names]
    yield from (
        i for i in missed if not pieces.is_held_out(i) and (t.today - read[i]).days >= RETURNS_AFTER
    )
    for name in names:
        unread = [i for i in pieces.ids(name) if i not in read]
        unread.sort(
            key=lambda i: crc32(f"{t.today}{i}".encode())
        )  # steady, so that a clip can be made ahead
        yield from sorted(unread[:CANDIDATES], key=lambda i: -_due_words(t, i))
    yield from sorted(
        (i for name in names for i in pieces.ids(name) if i in read), key=read.__getitem__
    )


def choose(
    t: Trainer, skill: str, name: str | None = None, seconds: float = math.inf
) -> Item | None:
    """The first question of a missed text that is due, else of an unread one, that fits the time."""
    current = t.learner.open_question
    names = [name] if name else _weakest_first(t, skill)
    names = [name for name in names if pieces.fewest_questions(name) * seconds_for(name) <= seconds]
    for text_id in _in_order(t, skill, names):
        piece = pieces.get(text_id)
        items = _askable(t, piece) if piece and not (current and current.text_id == text_id) else []
        if items and len(items) * seconds_for(items[0].format) <= seconds:
            return items[0]
    return None


def is_known(t: Trainer, concept_id: str) -> bool:
    """By the learner's answers or word, else by the estimate."""
    learner = t.learner
    if concept_id in learner.marks(Mark.KNOWN):
        return True
    if concept_id in learner.first_answers and (card := t.history.card(concept_id)):
        return (
            card.reps > card.lapses + (card.first != "right")
            and remembered(card, learner.today, learner.weights) >= 0.6
        )
    if sifted := learner.marks(Mark.SIFT).get(concept_id):
        return bool(sifted["known"])
    bucket = catalog.buckets().get(concept_id)
    return bool(
        bucket
        and learner.estimate.known(bucket) >= 0.45
        and concept_id not in learner.marks(Mark.WANTED)
    )


def unknown_in(t: Trainer, text_id: str) -> list[dict[str, Any]]:
    """Its words and grammar that are worth adding, weightiest first."""
    ids = dict.fromkeys(
        span.concept_id for span in pieces.spans(text_id) if span.concept_id in catalog.buckets()
    )
    new = [
        i
        for i in ids
        if i not in t.learner.first_answers
        and i not in t.learner.marks(Mark.WANTED)
        and not is_known(t, i)
    ]
    new.sort(key=lambda i: -pacing.exam_weight(catalog.buckets()[i]))
    return [lookup.summary(t, c) | {"headword": c.headword} for c in map(catalog.get, new[:9]) if c]
