"""`jp placement` and `jp mock-n2`: one key at a time in a terminal, one step at a time elsewhere."""

import sys
from contextlib import suppress

from jp_client import output
from jp_client.link import wire
from jp_client.link.remote import call
from jp_client.screens.quiz import Quiz
from jp_config.envelope import Result, ok
from jp_display.messages import tr


def _sit(command: str, as_json: bool, **flags: bool) -> Result:
    step = call(command, sender=wire.sender(), **flags)
    if as_json or step.code != "question" or not (sys.stdin.isatty() and sys.stdout.isatty()):
        return step
    quiz, question = Quiz(), step.data
    output.write(tr("1–4 answer · 0 unsure · q pause"))
    with quiz.keyboard.single_keys(), suppress(KeyboardInterrupt, EOFError):
        while isinstance(result := quiz.ask(question), Result):
            if result.status != "ok":
                return result
            output.write(result.data.get("verdict", ""))
            if "report" in result.data:
                return ok(result.code, "\n" + result.data["report"]["text"])
            question = result.data["next"]
    return call(command, pause=True)


def placement(pause: bool, as_json: bool) -> Result:
    return _sit("placement", as_json, pause=pause)


def mock_exam(pause: bool, finish: bool, as_json: bool) -> Result:
    return _sit("mock-n2", as_json, pause=pause, finish=finish)
