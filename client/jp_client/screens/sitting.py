"""`jp placement`, `jp sift` and `jp mock-n2`: one key at a time in a terminal, one step at a time elsewhere."""

from contextlib import suppress
from typing import Any

from jp_client import output
from jp_client.installing import extras
from jp_client.link import wire
from jp_client.link.remote import STREAMS, call, require
from jp_client.screens.keyboard import Keyboard
from jp_client.screens.quiz import Question, Quiz
from jp_client.screens.study import in_a_terminal
from jp_config.envelope import Result, ok
from jp_display.layout import table
from jp_display.messages import tr

_SIFT_KEYS = "abcdefghijklmnoprstu"


def _move(quiz: Quiz, key: str, question: Question) -> Result:
    """About a whole paper's written part."""
    moves: dict[str, dict[str, Any]] = {
        "n": {"skip": True},
        "m": {"mark": True},
        "b": {"goto": max(1, question["number"] - 1)},
    }
    if key == "j" and (typed := quiz.keyboard.line(tr("question >") + " ")).isdecimal():
        moves["j"] = {"goto": int(typed)}
    if key == "h":
        left = sum(row["answer"] is None for row in question["sheet"])
        if quiz.keyboard.agrees(
            tr("Hand in the written part, with {count} unanswered?", count=left)
        ):
            moves["h"] = {"hand_in": True}
    moved = call("mock-n2", sender=quiz.sender, **moves.get(key, {}))
    if moved.code == "usage":
        output.write(moved.text)
        return call("mock-n2", sender=quiz.sender)
    return moved


def _sit(command: str, step: Result) -> Result:
    quiz, question = Quiz(), step.data
    quiz.plays_at_once = (
        question.get("part") != "listening"
    )  # on coming back to it, a key starts the sound
    output.write(tr("1–4 answer · 0 unsure · q pause"))
    if question.get("part") == "written":
        output.write(tr("n skip · b back · j jump · m mark · h hand in"))
    with quiz.keyboard.single_keys(), suppress(KeyboardInterrupt, EOFError):
        while (
            result := quiz.ask(question, "qnbjmh" if question.get("part") == "written" else "q")
        ) != "q":
            result, quiz.plays_at_once = (
                _move(quiz, result, question) if isinstance(result, str) else result,
                True,
            )
            if result.status != "ok":
                return result
            output.write(result.data.get("verdict", ""))
            if result.code == "mock_report" or "report" in result.data:
                report = result.data.get("report", result.data | {"text": result.text})
                return Result("ok", result.code, report, "\n" + report["text"])
            question = result.data.get("next", result.data)
    return call(command, pause=True)


def placement(pause: bool, as_json: bool) -> Result:
    step = call("placement", sender=wire.sender(), pause=pause)
    if step.code != "question" or not in_a_terminal(as_json):
        return step
    outcome = _sit("placement", step)
    if "known" not in outcome.data:
        return outcome
    output.write(outcome.text)
    return (
        sift(None, as_json) if Keyboard().agrees(tr("Sift some words now?")) else ok("placed", "")
    )


def _review(number: int) -> Result:
    keyboard = Keyboard()
    with keyboard.single_keys(), suppress(KeyboardInterrupt, EOFError):
        while (miss := call("mock-n2", review=number)).status == "ok":
            output.write(f"\n{miss.text}\n{tr('Enter next · b back · f flag · q stop')}")
            if (key := keyboard.key()) == "f":
                output.write(call("flag", id=miss.data["question_id"]).text)
            number = max(1, number - 1) if key == "b" else number + 1
            if key == "q" or number > miss.data["misses"]:
                return ok("reviewed", "")
        return miss
    return ok("reviewed", "")


def mock_exam(
    pause: bool, finish: bool, as_json: bool, review: int | None = None, **paper: Any
) -> Result:
    terminal = in_a_terminal(as_json)
    if review is not None:
        return _review(review) if terminal else call("mock-n2", review=review)
    STREAMS.set(terminal)
    step = extras.offered(
        lambda: call(
            "mock-n2", sender=wire.sender(), pause=pause, finish=finish, by_hand=terminal, **paper
        ),
        as_json,
    )
    if step.code != "question" or not terminal:
        return step
    outcome = _sit("mock-n2", step)
    if not outcome.data.get("review"):
        return outcome
    output.write(outcome.text)
    return (
        _review(1) if Keyboard().agrees(tr("Go through the misses now?")) else ok("mock_report", "")
    )


def _holes(quiz: Quiz, words: list[dict[str, Any]]) -> list[str] | None:
    """None if the learner stops."""
    keyed, marked = dict(zip(_SIFT_KEYS, words, strict=False)), set[str]()
    while True:
        cells = [
            f"{'✗' if key in marked else ' '} {key} {word['written']}"
            for key, word in keyed.items()
        ]
        print("\033[H\033[2J", end="", flush=True)
        output.write(tr("Mark those that you cannot read or understand."))
        output.write(
            table([cells[n : n + 2] for n in range(0, len(cells), 2)], "")
            + "\n"
            + tr("letters mark · Enter done · q stop")
        )
        if (key := quiz.keyboard.key()) in (" ", "q"):
            return [keyed[key]["concept_id"] for key in marked] if key == " " else None
        marked ^= set(key) & keyed.keys()


def sift(unknown: str | None, as_json: bool) -> Result:
    if unknown is not None or not in_a_terminal(as_json):
        return call("sift", unknown=None if unknown is None else [unknown], sender=wire.sender())
    quiz, sifted = Quiz(), 0
    with quiz.keyboard.single_keys(), suppress(KeyboardInterrupt, EOFError):
        while (step := require("sift", sender=quiz.sender)).code == "sift" or isinstance(
            answered := quiz.ask(step.data), Result
        ):
            if step.code != "sift":
                assert isinstance(answered, Result)
                output.write(f"{answered.text}\n{tr('Any key goes on · q stop')}")
                if quiz.keyboard.key() == "q":
                    break
            elif (holes := _holes(quiz, step.data["words"])) is None:
                break
            else:
                output.write(require("sift", unknown=holes, sender=quiz.sender).data["message"])
                sifted += len(step.data["words"])
    return ok("sifted", tr("{count} words sifted. Next: jp plan", count=sifted))
