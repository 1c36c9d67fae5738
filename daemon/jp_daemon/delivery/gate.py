"""The two files that the shims read: the gate and the status line."""

import os
from pathlib import Path

from jp_daemon.delivery import offering
from jp_daemon.insight.coverage import todays_share
from jp_daemon.state.trainer import Trainer
from jp_daemon.study import asking
from jp_daemon.study.sitting import SITTINGS
from jp_display.messages import tr

DICE = 32768


def _status(t: Trainer) -> str:
    if offering.unavailable(t):
        return ""
    question = t.learner.open_question
    if question and question.source not in SITTINGS and "\n" not in question.prompt:
        return asking.shown(t, question).text + "\n"
    due = todays_share(t, len(t.learner.due))
    return tr("jp · {due} due", due=due) + "\n"


class Gate:
    def __init__(self, t: Trainer) -> None:
        self._t, self._salt = t, t.rng.randrange(10**6)

    def _put(self, path: Path, text: str) -> None:
        """Compared with the file itself, so that a deleted or garbled one is mended."""
        data = text.encode()
        if not path.exists() or path.read_bytes() != data:
            temporary = path.with_suffix(".new")
            temporary.write_bytes(data)
            temporary.replace(path)

    def publish(self) -> None:
        t = self._t
        odds = offering.odds(t, DICE)
        fields = (
            os.getpid(),
            odds["prompt"],
            odds["stop"],
            odds["tool"],
            int(offering.listening(t)),
            self._salt,
        )
        self._put(t.home.gate, " ".join(map(str, fields)) + "\n")
        self._put(t.home.status, _status(t))
