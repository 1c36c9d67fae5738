"""Concepts remembered at day 180: the real application service against the usual policy."""

import argparse
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, datetime, timedelta
from itertools import product
from pathlib import Path
from random import Random
from statistics import mean

import fsrs

from jp_config.paths import Home
from jp_daemon.api import logs
from jp_daemon.app import service, upkeep
from jp_daemon.content import catalog
from jp_daemon.delivery import controls, hooks
from jp_daemon.domain.policy import HookEvent
from jp_daemon.domain.questions import Question
from jp_daemon.state.trainer import Trainer
from learners import MEMORIES, Learner

DAYS = 180
START = datetime(2026, 1, 5, tzinfo=UTC)
USUAL_NEW = 5
CEILINGS = (5, 20)
UNCAPPED = {
    "inject_max_per_hour": 100,
    "inject_max_per_session": 10**6,
    "inject_min_gap_seconds": 0,
}


def waits(learner: Learner, per_day: int, days: int) -> Iterator[float]:
    """In days since the start, spread from 09:00 to 18:00."""
    return (
        day + (9 + 9 * n / per_day) / 24 for day in learner.study_days(days) for n in range(per_day)
    )


def reply(question: Question, right: bool | None, rng: Random) -> str:
    wrong = [
        str(n) for n, option in enumerate(question.options, 1) if option.text != question.expected
    ]
    if right and question.options:
        return str([option.text for option in question.options].index(question.expected) + 1)
    return question.expected if right else rng.choice(wrong) if wrong and right is not None else "0"


def ours(learner: Learner, per_day: int, ceiling: int, home: Home, days: int = DAYS) -> float:
    """Each wait is a hook event, so pacing decides whether a question comes at all."""
    day, rng = 0.0, Random(0)
    home.create()
    logs.configure(home.log)
    t = Trainer(home, lambda: START.timestamp() + day * 86400, Random(1), UTC)
    controls.change(
        t, UNCAPPED | {"daily_new_count": ceiling, "exam_date": START.date() + timedelta(days=days)}
    )
    for day in waits(learner, per_day, days):
        if upkeep.fit_is_due(t):
            service.call(t, "optimize", {})
        hooks.handle(t, HookEvent("claude", "stop"))
        if question := t.learner.open_question:
            right = learner.answer(question.concept_id, day, len(question.options))
            result = service.call(t, "answer", {"value": reply(question, right, rng)})
            assert result.status == "ok", result
    t.close()
    return learner.remembered(days)


def usual(learner: Learner, per_day: int) -> float:
    """Default steps, 0.90, reviews first, then five new a day in list order from N3."""
    scheduler, cards, new_on = (
        fsrs.Scheduler(enable_fuzzing=False),
        dict[str, fsrs.Card](),
        list[int](),
    )
    unseen = (i for i, (_, level, _) in catalog.buckets().items() if level in ("N3", "N2"))
    for day in waits(learner, per_day, DAYS):
        now = START + timedelta(days=day)
        tonight = START + timedelta(days=int(day) + 1)
        due = [
            i
            for i, c in cards.items()
            if c.due <= (tonight if c.state == fsrs.State.Review else now)
        ]
        if due:
            concept_id = min(due, key=lambda i: (cards[i].state == fsrs.State.Review, cards[i].due))
        elif new_on.count(int(day)) < USUAL_NEW:
            concept_id = next(unseen)
            new_on.append(int(day))
        else:
            continue
        rating = fsrs.Rating.Good if learner.answer(concept_id, day, 4) else fsrs.Rating.Again
        cards[concept_id] = scheduler.review_card(
            cards.get(concept_id) or fsrs.Card(1), rating, now
        )[0]
    return learner.remembered(DAYS)


def trial(case: tuple[str, bool, int, int]) -> list[float]:
    memory, knows_some, per_day, seed = case
    found = [usual(Learner(memory, knows_some, seed), per_day)]
    for ceiling in CEILINGS:
        with tempfile.TemporaryDirectory() as folder:
            found.append(
                ours(Learner(memory, knows_some, seed), per_day, ceiling, Home(Path(folder)))
            )
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[11, 12, 13])
    seeds = parser.parse_args().seeds
    print(
        "| Memory | Knows at the start | Answers a day | Usual |",
        *(f"Ours, ceiling {c} |" for c in CEILINGS),
    )
    print("| --- " * (4 + len(CEILINGS)) + "|")
    with ProcessPoolExecutor() as pool:
        for memory, knows_some, per_day in product(MEMORIES, (False, True), (10, 30)):
            runs = list(pool.map(trial, [(memory, knows_some, per_day, seed) for seed in seeds]))
            base, *others = (mean(column) for column in zip(*runs, strict=True))
            cells = [
                f"{got:.0f}: {got / base:.2f}× (least {min(run[n] / run[0] for run in runs):.2f}) |"
                for n, got in enumerate(others, 1)
            ]
            print(
                f"| {memory} | {'part' if knows_some else 'nothing'} | {per_day} | {base:.0f} |",
                *cells,
                flush=True,
            )


if __name__ == "__main__":
    main()
