"""`jp study`, `jp read`, `jp listen` and `jp learn`. Each answer is stored as it is given, so stopping loses nothing."""

import math
import random
import sys
import time
from collections.abc import Callable
from contextlib import suppress

from jp_client import output, speech
from jp_client.installing import extras
from jp_client.link import wire
from jp_client.link.remote import call, require
from jp_client.screens.afterwards import linger
from jp_client.screens.quiz import Question, Quiz
from jp_config.envelope import Result, Stop, error, ok
from jp_display.messages import tr

USUAL_COUNT, AFTER_A_LESSON = 20, 4


def in_a_terminal(as_json: bool) -> bool:
    return not as_json and sys.stdin.isatty() and sys.stdout.isatty()


class Run:
    def __init__(self) -> None:
        self.quiz, self.results = Quiz(), list[Result]()

    def _command(self, key: str, question: Question) -> None:
        """Each acts on this screen's own question or answer, whatever others have asked since."""
        last = self.results[-1].data if self.results else None
        if key == "f":
            output.write(call("flag", id=question["question_id"]).text)
        elif not last:
            output.write(tr("Answer a question first."))
        elif key == "?":
            output.write("\n" + call("explain", id=last["question_id"]).text)
        elif key == "s":
            try:
                speech.say(None, sentence=False)
            except Stop as stop:
                output.write(stop.result.text)
        else:
            undone = call("undo", id=last["question_id"], sender=self.quiz.sender)
            output.write(undone.data.get("message", undone.text))
            if undone.status == "ok":
                self.results.pop()

    def _heading(self, count: int | None) -> str:
        number = len(self.results) + 1
        return f"[{number}/{count}] " if count else f"[{number}] "

    def _put(self, question: Question, count: int | None) -> bool:
        """Until it is answered or withdrawn. Whether to go on."""
        while isinstance(result := self.quiz.ask(question, "quf?s", self._heading(count)), str):
            if result == "q":
                return False
            self._command(result, question)
            if result == "f" or (peeked := call("peek")).status != "ok":
                return True
            question = peeked.data
        if result.status == "error":
            raise Stop(result)
        output.write(result.data.get("message", result.text))
        if result.status != "ok":
            return True
        self.results.append(result)
        if not result.data["options"] or result.data["more"]:
            return True
        if result.data["lines"]:
            call("next-sound", format=question["format"], speed=self.quiz.speed)
        return linger(self.quiz, result.data)

    def go(
        self, ask: Callable[[], Result], goes_on: Callable[[], bool], count: int | None = None
    ) -> Result:
        output.write(
            tr("1–4 answer · 0 unsure · g guess · ? explain · s say · u undo · f flag · q stop")
        )
        with self.quiz.keyboard.single_keys(), suppress(KeyboardInterrupt, EOFError):
            while goes_on() or (self.results and self.results[-1].data["more"]):
                asked = ask()
                if asked.status == "error":
                    raise Stop(asked)
                if asked.status == "hold" or "total" in asked.data:
                    output.write(
                        "\n"
                        + (
                            asked.text
                            if asked.status == "hold"
                            else tr(
                                "A sitting is under way: `jp mock-n2` or `jp placement` goes on with it."
                            )
                        )
                    )
                    break
                if not self._put(asked.data, count):
                    break
        return self._summary()

    def _summary(self) -> Result:
        right = sum(r.data["correct"] for r in self.results)
        text = tr("{count} answered, {right} right.", count=len(self.results), right=right)
        if missed := dict.fromkeys(
            r.data["headword"] for r in self.results if not r.data["correct"]
        ):
            text += " " + tr("To look at again: {names}", names="、".join(missed))
        return ok("studied", f"\n{text}", answered=len(self.results), right=right)


def study(
    count: int | None,
    type: str | None,
    format: str | None,
    mistakes: bool,
    as_json: bool,
    minutes: int | None = None,
) -> Result:
    if as_json or min(1 if count is None else count, 1 if minutes is None else minutes) < 1:
        raise error(
            "usage",
            tr(
                "`jp study` takes a --count of 1 or more, and no --json. Scripts use `jp next` and `jp answer`."
            ),
        )
    run, planned = (
        Run(),
        not (count or minutes or type or format or mistakes)
        and require("config").data["daily_minutes"],
    )
    count = count or (None if planned or minutes else USUAL_COUNT)
    end = time.monotonic() + 60 * (minutes or 1440)

    def ask() -> Result:
        day = (
            {}
            if planned
            else {"minutes": 0, "anyway": bool(minutes), "seconds": max(0, end - time.monotonic())}
        )
        return call(
            "step",
            type=type,
            format=format,
            mistakes=mistakes,
            listening=bool(speech.player()),
            sender=run.quiz.sender,
            **day,
        )

    return run.go(
        ask, lambda: time.monotonic() < end and len(run.results) < (count or math.inf), count
    )


def _texts(
    skill: str, format: str | None, count: int | None, as_json: bool, speed: float = 1.0
) -> Result:
    if not in_a_terminal(as_json):
        return call("next", skill=skill, format=format, sender=wire.sender())
    run = Run()
    run.quiz.speed, run.quiz.plays_at_once = speed, True

    def ask() -> Result:
        return call("next", skill=skill, format=format, source="study", sender=run.quiz.sender)

    first = extras.offered(ask)
    if first.status != "ok":
        return first
    waiting = [first]
    return run.go(
        lambda: waiting.pop() if waiting else ask(),
        lambda: sum(not r.data["more"] for r in run.results) < (count or math.inf),
    )


def read(format: str | None, count: int | None, as_json: bool) -> Result:
    return _texts("reading", format, count, as_json)


def listen(format: str | None, count: int | None, speed: float, as_json: bool) -> Result:
    if not 0.5 <= speed <= 1.5:
        raise error("usage", tr("--speed takes a number from 0.5 to 1.5."))
    return _texts("listening", format, count, as_json, speed)


def learn(point: str | None, list: bool, as_json: bool) -> Result:
    lesson = call("learn", point=point, list=list)
    if lesson.code != "lesson" or not in_a_terminal(as_json):
        return lesson
    run, ids = Run(), [each["concept_id"] for each in lesson.data["points"]]
    output.write(f"{lesson.text}\n{tr('Any key goes on · q stop')}")
    with run.quiz.keyboard.single_keys(), suppress(KeyboardInterrupt, EOFError):
        if run.quiz.keyboard.key() != "q":
            random.shuffle(ids)
            count = max(AFTER_A_LESSON, len(ids))
            return run.go(
                lambda: call(
                    "next",
                    concept=ids[len(run.results) % len(ids)],
                    source="study",
                    sender=run.quiz.sender,
                ),
                lambda: len(run.results) < count,
                count,
            )
    return ok("studied", "", answered=0, right=0)
