"""`jp optimize`: fit FSRS to this learner, and keep the fit only if it predicts later answers better."""

import json
import math
import subprocess
import sys
from dataclasses import replace
from itertools import groupby

from jp_config.envelope import Result, hold, ok
from jp_daemon.domain.formats import skill_of
from jp_daemon.domain.records import AGAIN, Attempt, Event, Mark
from jp_daemon.domain.schedule import Weights, recall, review, scheduler
from jp_daemon.state.recording import merge
from jp_daemon.state.trainer import Trainer, new_id
from jp_display.messages import tr

FEWEST_REVIEWS = 300
MOST_CONCEPTS = 10_000
HELD_OUT = 0.2


def _rated(t: Trainer) -> list[list[Attempt]]:
    """Each concept's first answer of each day. The fitter panics on same-day-only histories."""
    histories = []
    for _, attempts in groupby(t.history.standing(), lambda a: a.concept_id):
        rated: list[Attempt] = []
        for attempt in (a for a in attempts if not skill_of(a.format)):
            rated += [attempt] * (not rated or attempt.day > rated[-1].day)
        histories += [rated] * (len(rated) > 1)
    return sorted(histories, key=lambda rated: rated[-1].at)[-MOST_CONCEPTS:]


def _loss(histories: list[list[Attempt]], weights: Weights, after: float) -> float:
    losses = []
    for rated in histories:
        card = None
        for attempt in rated:
            if card and attempt.at >= after:
                chance = min(
                    0.9999, recall(card.stability, (attempt.day - card.last_day).days, weights)
                )
                losses.append(-math.log(chance if attempt.rating > AGAIN else 1 - chance))
            card = review(card, replace(attempt, retention=0.9), weights)
    return sum(losses) / len(losses)


def _fit(histories: list[list[Attempt]], before: float) -> Weights:
    """In a process of its own, so that its memory, its time and a panic stay out of the daemon."""
    steps = [
        [
            (a.rating, (a.day - previous.day).days)
            for previous, a in zip([h[0], *h], h, strict=False)
            if a.at < before
        ]
        for h in histories
    ]
    command = [sys.executable, "-P", "-m", "jp_daemon.coaching.fitting"]
    try:
        done = subprocess.run(
            command, input=json.dumps(steps).encode(), capture_output=True, timeout=900, check=True
        )
        weights = tuple(json.loads(done.stdout))
        scheduler(weights, 0.9)
    except (subprocess.SubprocessError, ValueError):
        raise hold(
            "fit_failed", tr("FSRS could not be fitted to this history. The present weights stay.")
        ) from None
    return weights


def optimize(t: Trainer) -> Result:
    with t.writing():
        t.desk.put("optimized", t.today.isoformat())
    histories = _rated(t)
    times = sorted(attempt.at for rated in histories for attempt in rated[1:])
    if len(times) < FEWEST_REVIEWS:
        raise hold(
            "too_little_history",
            tr(
                "Fitting needs {fewest_reviews} reviews on later days; there are {count}.",
                fewest_reviews=FEWEST_REVIEWS,
                count=len(times),
            ),
            reviews=len(times),
        )
    split = times[int(len(times) * (1 - HELD_OUT))]
    weights = _fit(histories, split)
    old, new = (round(_loss(histories, w, split), 4) for w in (t.learner.weights, weights))
    if new < old:
        earlier = t.history.latest(Mark.WEIGHTS, "fsrs")
        at = max(t.now(), earlier.at + 0.001 if earlier else 0)
        merge(t, [], [Event(new_id(), at, "weights", "fsrs", {"weights": list(weights)})])
    outcome = tr("The new weights are in use.") if new < old else tr("The present weights stay.")
    text = tr(
        "Log loss on the latest fifth of {count} reviews: {old} now, {new} fitted. {outcome}",
        count=len(times),
        old=old,
        new=new,
        outcome=outcome,
    )
    return ok(
        "optimized", text, kept=new < old, loss_before=old, loss_after=new, reviews=len(times)
    )
