"""`jp watch`: a side pane that shows the open question as it arrives."""

import sys
from contextlib import suppress

from jp_client import output
from jp_client.remote import call
from jp_client.screens.quiz import Question, Quiz
from jp_config.envelope import Result, error, ok
from jp_config.paths import Home


def _draw(quiz: Quiz, verdict: str, question: Question | None) -> None:
    print("\033[H\033[2J", end="", flush=True)
    keys = quiz.say("+ ask now · q quit", "+ 立即出题 · q 退出")
    body = quiz.say("Waiting for a question…", "等待题目……")
    if question:
        body = question["display"]
        keys = quiz.say("1–4 answer · 0 unsure · q quit", "1–4 作答 · 0 不确定 · q 退出")
    if question and not question["choices"]:
        keys = quiz.say("Enter to answer · 0 unsure · q quit", "回车后作答 · 0 不确定 · q 退出")
    output.write("\n\n".join(part for part in (verdict, body, keys) if part))


def _act(quiz: Quiz, key: str, question: Question | None) -> Result | str | None:
    if not question:
        return call("next", source="watch", sender=quiz.sender) if key == "+" else None
    if key == "0" or (question["choices"] and key in list("1234"[: len(question["choices"])])):
        return quiz.send(question, value=key)
    return quiz.ask(question) if key == " " and not question["choices"] else None


def watch(as_json: bool) -> Result:
    if as_json or not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise error("usage", "`jp watch` needs a terminal, and takes no --json.")
    quiz, home, verdict, drawn = Quiz(), Home(), "", None
    print("\033[?1049h", end="", flush=True)
    try:
        with quiz.keyboard.single_keys(), suppress(KeyboardInterrupt, EOFError):
            while True:
                seen = call("peek") if home.socket.exists() else None
                question = seen.data if seen and seen.status == "ok" else None
                if (verdict, question) != drawn:
                    drawn = verdict, question
                    _draw(quiz, verdict, question)
                if (key := quiz.keyboard.key(0.5)) == "q":
                    break
                if outcome := _act(quiz, key, question):
                    verdict, drawn = (
                        outcome.text
                        if isinstance(outcome, Result) and outcome.code != "question"
                        else "",
                        None,
                    )
    finally:
        print("\033[?1049l", end="", flush=True)
    return ok("watched", "")
