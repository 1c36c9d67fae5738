"""The service with large histories, beside Anki's scheduler and beside itself."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from random import Random
from statistics import median

from anki.collection import Collection
from anki.decks import DeckId
from anki.scheduler.v3 import CardAnswer, Scheduler

from benchmarks.commands import hooks_meanwhile
from benchmarks.timing import Job, Row, medians, p99, process, samples, timed
from jp_daemon.api import logs
from jp_daemon.app import service
from jp_daemon.content import catalog
from jp_daemon.delivery import controls
from jp_daemon.delivery.gate import Gate
from jp_daemon.domain.concepts import word_id
from jp_daemon.domain.records import Attempt, Event
from jp_daemon.domain.schedule import DEFAULT_WEIGHTS, replay
from jp_daemon.state.trainer import Trainer
from sandbox import ALWAYS, BIN, Sandbox

_DAYS_AGO = (300, 299, 296, 288, 270, 240, 200, 150, 100, 60)


def filled(box: Sandbox, cards: int) -> Trainer:
    """Ten attempts a card. A tenth of a large collection is built in, and the rest imported."""
    box.home.create()
    logs.configure(box.home.log)
    t, rng = Trainer(box.home), Random(0)
    controls.change(t, dict(ALWAYS))
    histories = [
        [
            Attempt(
                "",
                t.now() - (ago + shift) * 86400,
                t.today - timedelta(days=ago + shift),
                "",
                "meaning",
                right,
                3 if right else 1,
            )
            for ago in _DAYS_AGO
            for right in [rng.random() < 0.75]
        ]
        for shift in range(-50, 50)
    ]
    replayed = [replay(history, DEFAULT_WEIGHTS) for history in histories]
    ids = rng.sample(list(catalog.buckets()), min(cards // 10, 8000))
    with t.writing():
        for n in range(len(ids), cards):
            ids.append(word_id(f"語{n}", "ご"))
            body = {
                "type": "vocab",
                "written": f"語{n}",
                "reading": "ご",
                "meaning": f"meaning {n}",
                "example": "",
                "key": "",
            }
            t.history.add_events([Event(f"e{n}", 0, "concept", ids[-1], body)])
        for n, concept_id in enumerate(ids):
            t.history.add(
                replace(a, id=f"{rng.getrandbits(80):020x}", concept_id=concept_id)
                for a in histories[n % 100]
            )
            t.history.put_cards(
                {concept_id: (card := replayed[n % 100]) and replace(card, concept_id=concept_id)}
            )
        t.desk.put("optimized", t.today.isoformat())
        t.desk.put("backed_up", t.today.isoformat())
    return t


def _ours(t: Trainer) -> Job:
    """As the daemon does it before each reply, the gate included."""
    rng, gate = Random(0), Gate(t)

    def turn() -> None:
        service.call(t, "next", {})
        gate.publish(fully=False)
        question = t.learner.open_question
        assert question
        assert (
            service.call(
                t, "answer", {"value": question.expected if rng.random() < 0.8 else "0"}
            ).status
            == "ok"
        )
        gate.publish(fully=False)

    return timed(turn)


def _anki(folder: Path) -> Job:
    collection = Collection(str(folder / "collection.anki2"))
    assert collection.db
    collection.db.execute("PRAGMA synchronous=NORMAL")  # as durable as ours, and no more
    assert collection.db.scalar("PRAGMA synchronous") == 1
    collection.set_config("fsrs", True)
    model, limits = (
        collection.models.by_name("Basic"),
        collection.decks.config_dict_for_deck_id(DeckId(1)),
    )
    limits["new"]["perDay"] = limits["rev"]["perDay"] = 9999
    collection.decks.update_config(limits)
    assert model
    for n in range(10_000):
        note = collection.new_note(model)
        note.fields = [f"語{n}", f"meaning {n}"]
        collection.add_note(note, DeckId(1))
    scheduler = collection.sched
    assert isinstance(scheduler, Scheduler)
    scheduler.set_due_date(collection.find_cards(""), "0")

    def turn() -> None:
        queued = scheduler.get_queued_cards().cards[0]
        card = collection.get_card(queued.card.id)
        card.start_timer()
        scheduler.answer_card(
            scheduler.build_answer(card=card, states=queued.states, rating=CardAnswer.GOOD)
        )

    return timed(turn)


def scale(small: Sandbox, large: Sandbox) -> Iterator[Row]:
    trainers = filled(small, 10_000), filled(large, 100_000)
    tenth, anki, whole = samples([_ours(trainers[0]), _anki(small.root), _ours(trainers[1])], 2000)
    for name, figure in (("median", median), ("99th percentile", p99)):
        yield Row(
            f"Next and answer, 10,000 cards, {name}",
            "Anki's scheduler",
            figure(tenth),
            figure(anki),
            1,
        )
        yield Row(
            f"100,000 cards and 1,000,000 attempts, {name}",
            "a tenth of that",
            figure(whole),
            figure(tenth),
            1.5,
        )
    for t in trainers:
        t.close()
    for command in ("stats", "digest"):
        ours, theirs = (timed(process([BIN / "jp", command], box.env)) for box in (large, small))
        yield Row(f"`jp {command}` at that size", "a tenth of that", *medians(ours, theirs, 7), 10)
    plan = timed(process([BIN / "jp", "plan"], small.env))
    yield Row("`jp plan`, 100,000 attempts", "the limit", *medians(plan, lambda: 1, 5), 1)
    yield hooks_meanwhile(small, "that plan", lambda: [small.data("plan") for _ in range(5)])
    yield hooks_meanwhile(
        large, "`jp stats` at that size", lambda: [large.data("stats") for _ in range(20)]
    )
