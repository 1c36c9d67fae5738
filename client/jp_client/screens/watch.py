"""`jp watch`: a side pane that shows the open question as it arrives."""

import sys
from contextlib import suppress

from jp_client import output
from jp_client.link.remote import call
from jp_client.screens.quiz import Question, Quiz
from jp_config.envelope import Result, error, ok
from jp_config.paths import Home
from jp_display.messages import tr


def _draw(quiz: Quiz, verdict: str, question: Question | None) -> None:
    print("\033[H\033[2J", end="", flush=True)
    keys = tr("+ ask now · q quit")
    body = tr("Waiting for a question…")
    if question:
        body = question["display"]
        keys = tr("1–4 answer · 0 unsure · q quit")
    if question and not question["choices"]:
        keys = tr("Enter to answer · 0 unsure · q quit")
    output.write("\n\n".join(part for part in (verdict, body, keys) if part))


def _act(quiz: Quiz, key: str, question: Question | None) -> Result | str | None:
    if not question:
        return call("next", source="watch", sender=quiz.sender) if key == "+" else None
    if key == "0" or (question["choices"] and key in list("1234"[: len(question["choices"])])):
        return quiz.send(question, value=key)
    return quiz.ask(question) if key == " " and not question["choices"] else None


def watch(as_json: bool) -> Result:
    if as_json or not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise error("usage", tr("`jp watch` needs a terminal, and takes no --json."))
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
