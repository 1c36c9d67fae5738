"""Simulated learners at the real service: the estimate, the plan, and what is remembered beside a py-fsrs user."""

import argparse
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from itertools import chain, islice, product, repeat
from pathlib import Path
from random import Random
from statistics import mean
from typing import Any

import fsrs

from jp_config.envelope import Result
from jp_config.paths import Home
from jp_daemon.api import logs
from jp_daemon.app import service, upkeep
from jp_daemon.content import catalog
from jp_daemon.delivery import controls, hooks
from jp_daemon.delivery.today import LESSON_SECONDS
from jp_daemon.domain import rubric
from jp_daemon.domain.formats import seconds_for, skill_of
from jp_daemon.domain.ids import concept_type
from jp_daemon.domain.policy import HookEvent
from jp_daemon.domain.questions import Question
from jp_daemon.insight.coverage import Standing
from jp_daemon.insight.share import VERDICT_SECONDS
from jp_daemon.state.trainer import Trainer
from learners import MEMORIES, Learner

DAYS = 180
START = datetime(2026, 1, 5, tzinfo=UTC)
STYLES = ("guesses blindly", "guesses well", "says 0")
UNCAPPED = {
    "inject_max_per_hour": 100,
    "inject_max_per_session": 10**6,
    "inject_min_gap_seconds": 0,
}
FLASH_CARD_SECONDS, SIFT_SECONDS, TEXT_ACCURACY = 8, 1.5, 0.6
PRACTISED_RETENTION = 0.78


def reply(question: Question, right: bool | None, rng: Random) -> str:
    wrong = [
        str(n) for n, option in enumerate(question.options, 1) if option.text != question.expected
    ]
    if right and question.options:
        return str([option.text for option in question.options].index(question.expected) + 1)
    return question.expected if right else rng.choice(wrong) if wrong and right is not None else "0"


class Seat:
    """A learner at the service, on a clock that each answer moves by its format's time."""

    def __init__(self, learner: Learner, home: Home, days: int = DAYS, **settings: object) -> None:
        self.learner, self.day, self._rng = learner, 0.4, Random(0)
        home.create()
        logs.configure(home.log)
        self.t = Trainer(home, lambda: START.timestamp() + self.day * 86400, Random(1), UTC)
        controls.change(
            self.t, UNCAPPED | {"exam_date": START.date() + timedelta(days=days), **settings}
        )

    def call(self, name: str, **arguments: object) -> Result:
        result = service.call(self.t, name, arguments)
        assert result.status != "error", result
        return result

    def begin(self, day: float) -> None:
        self.day = day
        if upkeep.fit_is_due(self.t):
            self.call("optimize")

    def answer(self) -> None:
        question = self.t.learner.open_question
        assert question
        right: bool | None = self._rng.random() < TEXT_ACCURACY
        if not skill_of(question.format):
            right = self.learner.answer(question.concept_id, self.day, len(question.options))
        self.day += (seconds_for(question.format) - VERDICT_SECONDS) / 86400
        if question.format == "recall" and right:
            line = rubric.lines(concept_type(question.concept_id))["3"]
            graded = self.call("answer", rating=3, feedback=line, grader="self")
        else:
            graded = self.call("answer", value=reply(question, right, self._rng))
        assert graded.status == "ok", graded
        self.day += VERDICT_SECONDS / 86400

    def step(self, **arguments: object) -> bool:
        asked = self.call("step", **arguments)
        if "lesson" in asked.data:
            self.learner.answer(asked.data["concept_id"], self.day, 0)
            self.day += LESSON_SECONDS / 86400
        if asked.status == "ok":
            self.answer()
        return asked.status == "ok"

    def place(self) -> None:
        self.call("placement")
        while self.t.learner.open_question:
            self.answer()

    def sift(self) -> None:
        """One word in ten that is unknown is claimed all the same."""
        words = [word["concept_id"] for word in self.call("sift").data.get("words", ())]
        self.day += SIFT_SECONDS * len(words) / 86400
        if words:
            self.call(
                "sift",
                unknown=[
                    i for i in words if i not in self.learner.known and self._rng.random() > 0.1
                ],
            )
        while self.t.learner.open_question:
            self.answer()
            if self.t.desk.get("sift_checks"):
                self.call("sift")


@contextmanager
def seated(learner: Learner, **settings: Any) -> Iterator[Seat]:
    with tempfile.TemporaryDirectory() as folder:
        seat = Seat(learner, Home(Path(folder)), **settings)
        with closing(seat.t):
            yield seat


def ours(learner: Learner, per_day: int, ceiling: int, home: Home, days: int = DAYS) -> float:
    """Each wait is a hook event, so pacing decides whether a question comes at all."""
    seat = Seat(learner, home, days, daily_new_count=ceiling)
    for day, n in product(learner.study_days(days), range(per_day)):
        seat.begin(day + (9 + 9 * n / per_day) / 24)
        hooks.handle(seat.t, HookEvent("claude", "stop"))
        if seat.t.learner.open_question:
            seat.answer()
    seat.t.close()
    return learner.remembered(days)


def _deck() -> Iterator[str]:
    """N3 and then N2, words by frequency, with kanji and grammar spread evenly among them."""
    for level in ("N3", "N2"):
        words = [row["id"] for row in catalog.word_rows() if row["level"] == level]
        others = (
            [i for i, b in catalog.buckets().items() if b[:2] == (kind, level)]
            for kind in ("kanji", "grammar")
        )
        yield from (
            i
            for _, i in sorted(
                (n / len(ids), i) for ids in (words, *others) for n, i in enumerate(ids)
            )
        )


def practised(learner: Learner, per_day: int) -> None:
    """py-fsrs with no steps, a low retention, no ceiling, and Easy for a card known at first sight. Flash cards cannot be guessed."""
    scheduler = fsrs.Scheduler(
        desired_retention=PRACTISED_RETENTION,
        learning_steps=(),
        relearning_steps=(),
        enable_fuzzing=False,
    )
    cards, unseen = dict[str, fsrs.Card](), _deck()
    for day in learner.study_days(DAYS):
        now = START + timedelta(days=day)
        due = sorted(
            (i for i, card in cards.items() if card.due <= now), key=lambda i: cards[i].due
        )
        for concept_id in islice(chain(due, unseen), per_day):
            right = learner.answer(concept_id, day + 0.4, 0)
            rating = (
                fsrs.Rating.Again
                if not right
                else fsrs.Rating.Good
                if concept_id in cards
                else fsrs.Rating.Easy
            )
            cards[concept_id] = scheduler.review_card(
                cards.get(concept_id) or fsrs.Card(1), rating, now
            )[0]


def per_answer(case: tuple[str, int, int], knows_some: bool = True) -> tuple[float, float]:
    """Ours over the py-fsrs user's, at as many answers a day: plain, and weighted by the exam."""
    memory, per_day, seed = case
    own, peer = Learner(memory, knows_some, seed), Learner(memory, knows_some, seed)
    with tempfile.TemporaryDirectory() as folder:
        ours(own, per_day, 1000, Home(Path(folder)))
    practised(peer, per_day)
    plain, weighted = (own.remembered(DAYS, w) / peer.remembered(DAYS, w) for w in (False, True))
    return plain, weighted


def per_minute(case: tuple[str, str, int], minutes: int = 15) -> float:
    memory, style, seed = case
    own, peer = Learner(memory, True, seed, style), Learner(memory, True, seed, style)
    practised(peer, minutes * 60 // FLASH_CARD_SECONDS)
    with seated(own, daily_new_count=1000) as seat:
        for day in own.study_days(DAYS):
            seat.begin(day + 0.4)
            if len(seat.t.learner.holes) < 10:
                seat.sift()
            while seat.day < day + 0.4 + minutes / 1440 and seat.step():
                pass
    return own.remembered(DAYS, True) / peer.remembered(DAYS, True)


def estimates(case: tuple[str, str, int], days: int = 28) -> list[tuple[float, bool]]:
    """The error of the stated share, and whether its range holds the truth: after placement, and after 40 answers a day."""
    learner, found = Learner(case[0], True, case[2], case[1]), []
    with seated(learner, daily_new_count=1000) as seat:
        seat.place()
        for day in range(days + 1):
            seat.day = day + 0.45
            if day in (0, 7, days):
                stated, truth = Standing(seat.t).share(), learner.share_known(seat.day)
                found.append((stated.mean - truth, stated.range[0] <= truth <= stated.range[1]))
            for _ in range(40):
                seat.step()
    return found


def obeys(case: tuple[str, str, int], days: int = DAYS) -> dict[str, Any]:
    """Applies the plan each week, and does each day's share."""
    learner, plans = Learner(case[0], True, case[2], case[1]), []
    with seated(learner, days=days) as seat:
        seat.place()
        for day in range(days):
            seat.begin(day + 0.45)
            if day % 7 == 0:
                plans.append(seat.call("plan", apply=True).data)
            while seat.step():
                pass
        seat.day, started = days + 0.4, time.perf_counter()
        stated = seat.call("plan").data["share_known"]
    minutes = [plan["minutes_per_day"] for plan in plans]
    return {
        "start": plans[0]["share_known"],
        "reachable": plans[0]["reachable"],
        "first": mean(minutes[:5]),
        "least": min(minutes[4:]),
        "most": max(minutes[4:]),
        "stated": stated,
        "truth": learner.share_known(days + 0.4),
        "seconds": time.perf_counter() - started,
    }


def _estimate_rows(pool: Executor, seeds: list[int]) -> Iterator[str]:
    yield "Learner | When | Mean error | Mean size of error | Within 5 points | Range holds the truth"
    for style in STYLES:
        runs = list(
            pool.map(
                estimates,
                [
                    (memory, style, 100 * seed + 10 * n + m)
                    for seed in seeds
                    for n in range(4)
                    for m, memory in enumerate(MEMORIES)
                ],
            )
        )
        for when, found in zip(
            ("placement", "a week", "four weeks"), zip(*runs, strict=True), strict=True
        ):
            errors = [100 * error for error, _ in found]
            yield f"{style} | {when} | {mean(errors):+.1f} | {mean(map(abs, errors)):.1f} | {sum(abs(e) <= 5 for e in errors)}/{len(errors)} | {sum(held for _, held in found)}/{len(errors)}"


def _plan_rows(pool: Executor, seeds: list[int]) -> Iterator[str]:
    yield "Memory | Learner | Stated at the start | In reach | Minutes, first month | Later | Stated at the exam | Truth | `plan` took"
    cases = [
        (memory, style, seeds[(m + n) % len(seeds)])
        for m, memory in enumerate(MEMORIES)
        for n, style in enumerate(STYLES)
    ]
    for (memory, style, _), r in zip(cases, pool.map(obeys, cases), strict=True):
        yield f"{memory} | {style} | {r['start']:.0%} | {'yes' if r['reachable'] else 'no'} | {r['first']:.0f} | {r['least']}–{r['most']} | {r['stated']:.0%} | {r['truth']:.0%} | {r['seconds']:.2f} s"


def _peer_rows(pool: Executor, seeds: list[int]) -> Iterator[str]:
    yield "Memory | Per answer, from nothing | Per answer | Per answer, weighted | " + " | ".join(
        f"Per minute, {style}" for style in STYLES
    )
    for memory in MEMORIES:
        cases = [(memory, 30, seed) for seed in seeds]
        from_nothing = [plain for plain, _ in pool.map(per_answer, cases, repeat(False))]
        answers = [from_nothing, *zip(*pool.map(per_answer, cases), strict=True)]
        minutes = (
            list(pool.map(per_minute, [(memory, style, seed) for seed in seeds]))
            for style in STYLES
        )
        yield " | ".join([memory, *(f"{mean(ratios):.2f}×" for ratios in chain(answers, minutes))])


PARTS = {"estimate": _estimate_rows, "plan": _plan_rows, "peer": _peer_rows}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[21, 22, 23])
    parser.add_argument("--only", choices=PARTS)
    arguments = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        for name in [arguments.only] if arguments.only else PARTS:
            for n, row in enumerate(PARTS[name](pool, arguments.seeds)):
                print(
                    f"| {row} |" if n else f"\n| {row} |\n{'| --- ' * (row.count('|') + 1)}|",
                    flush=True,
                )


if __name__ == "__main__":
    main()
