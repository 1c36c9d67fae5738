"""The two files that the shims read: the gate and the status line."""

import os
from pathlib import Path

from jp_daemon.delivery import following, offering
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
    if (
        question
        and question.source not in SITTINGS
        and "\n" not in question.prompt
        and not question.text_id
    ):
        return asking.shown(t, question).text + "\n"
    due = todays_share(t, len(t.learner.due))
    return tr("jp · {due} due", due=due) + "\n"


def _listen(t: Trainer) -> int:
    """What the shims must report: 1 answers, 2 turns too, 3 tool calls too, since one ends a wait for permission."""
    if not following.is_watched(t) or offering.unavailable(t):
        return int(offering.listening(t))
    return 3 if any(turn.blocked_at for turn in t.waits.turns.values()) else 2


class Gate:
    def __init__(self, t: Trainer) -> None:
        self._t, self._salt = t, t.rng.randrange(10**6)
        self._written: dict[Path, bytes] = {}

    def _put(self, path: Path, text: str, mend: bool) -> None:
        data = text.encode()
        if self._written.get(path) != data or (
            mend and (not path.exists() or path.read_bytes() != data)
        ):
            with open(f"{path}.new", "wb", buffering=0) as file:
                file.write(data)
            os.replace(file.name, path)
            self._written[path] = data

    def publish(self, fully: bool = True) -> None:
        """Fully, it also mends a deleted or garbled gate, and writes the status line, which can wait a moment."""
        t = self._t
        odds = offering.odds(t, DICE)
        fields = (
            os.getpid(),
            odds["prompt"],
            odds["stop"],
            odds["tool"],
            _listen(t),
            self._salt,
        )
        self._put(t.home.gate, " ".join(map(str, fields)) + "\n", fully)
        if fully:
            self._put(t.home.status, _status(t), fully)
