"""`jp study`. Each answer is stored as it is given, so stopping loses nothing."""

from contextlib import suppress

from jp_client import output
from jp_client.link.remote import call
from jp_client.screens.quiz import Question, Quiz
from jp_config.envelope import Result, Stop, error, ok
from jp_display.messages import tr


def _summary(results: list[Result]) -> Result:
    right = sum(r.data["correct"] for r in results)
    text = tr("{count} answered, {right} right.", count=len(results), right=right)
    if missed := dict.fromkeys(r.data["headword"] for r in results if not r.data["correct"]):
        text += " " + tr("To look at again: {names}", names="、".join(missed))
    return ok("studied", f"\n{text}", answered=len(results), right=right)


def _command(quiz: Quiz, key: str, question: Question, results: list[Result]) -> None:
    """Each acts on this screen's own question or answer, whatever others have asked since."""
    if key == "f":
        output.write(call("flag", id=question["question_id"]).text)
    elif results:
        undone = call("undo", id=results[-1].data["question_id"], sender=quiz.sender)
        output.write(undone.data.get("message", undone.text))
        if undone.status == "ok":
            results.pop()


def study(
    count: int, type: str | None, format: str | None, mistakes: bool, as_json: bool
) -> Result:
    if as_json or count < 1:
        raise error(
            "usage",
            tr(
                "`jp study` takes a --count of 1 or more, and no --json. Scripts use `jp next` and `jp answer`."
            ),
        )
    quiz, results, reopened = Quiz(), list[Result](), False
    output.write(tr("1–4 answer · 0 unsure · g guess · u undo · f flag · q stop"))
    with quiz.keyboard.single_keys(), suppress(KeyboardInterrupt, EOFError):
        while len(results) < count:
            asked = (
                call("peek")
                if reopened
                else call(
                    "next",
                    type=type,
                    format=format,
                    mistakes=mistakes,
                    long=True,
                    source="study",
                    sender=quiz.sender,
                )
            )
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
            result = quiz.ask(asked.data, "quf", f"[{len(results) + 1}/{count}] ")
            reopened = result == "u"
            if result == "q":
                break
            if isinstance(result, str):
                _command(quiz, result, asked.data, results)
                continue
            if result.status == "error":
                raise Stop(result)
            output.write(result.data.get("message", result.text))
            if result.status == "ok":
                results.append(result)
    return _summary(results)
