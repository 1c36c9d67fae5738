"""`jp study`. Each answer is stored as it is given, so stopping loses nothing."""

from contextlib import suppress

from jp_client import output
from jp_client.remote import call
from jp_client.screens.quiz import Quiz
from jp_config.envelope import Result, Stop, error, ok


def _summary(quiz: Quiz, results: list[Result]) -> Result:
    right = sum(r.data["correct"] for r in results)
    missed = list(dict.fromkeys(r.data["headword"] for r in results if not r.data["correct"]))
    text = quiz.say(
        f"\n{len(results)} answered, {right} right.", f"\n共答 {len(results)} 题，答对 {right} 题。"
    )
    text += (quiz.say(" To look at again: ", "需要再看：") + "、".join(missed)) * bool(missed)
    return ok("studied", text, answered=len(results), right=right)


def _command(quiz: Quiz, key: str, results: list[Result]) -> None:
    if key == "u" and not results:
        return
    outcome = call("flag") if key == "f" else call("undo", sender=quiz.sender)
    output.write(outcome.text.partition("\n")[0])
    results[:] = [r for r in results if r.data["question_id"] != outcome.data.get("attempt_id")]


def study(
    count: int, type: str | None, format: str | None, mistakes: bool, as_json: bool
) -> Result:
    if as_json or count < 1:
        raise error(
            "usage",
            "`jp study` takes a --count of 1 or more, and no --json. Scripts use `jp next` and `jp answer`.",
        )
    quiz, results, reopened = Quiz(), list[Result](), False
    output.write(
        quiz.say(
            "1–4 answer · 0 unsure · g guess · u undo · f flag · q stop",
            "1–4 作答 · 0 不确定 · g 猜测 · u 撤销 · f 标记错题 · q 结束",
        )
    )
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
                        else "A sitting is under way: `jp mock-n2` or `jp placement` goes on with it."
                    )
                )
                break
            result = quiz.ask(asked.data, "quf", f"[{len(results) + 1}/{count}] ")
            reopened = result == "u"
            if result == "q":
                break
            if isinstance(result, str):
                _command(quiz, result, results)
                continue
            if result.status == "error":
                raise Stop(result)
            output.write(result.text if result.status == "ok" else result.text.partition("\n")[0])
            results += [result] * (result.status == "ok")
    return _summary(quiz, results)
