"""`jp watch`: a side pane that asks while an agent works, and says when one needs the user."""

import _socket
import os
import select
import shlex
import signal
from contextlib import suppress
from typing import Any

from jp_client import output, speech
from jp_client.link import wire
from jp_client.link.launching import CLIENT
from jp_client.link.remote import call, require
from jp_client.screens.quiz import Question, Quiz
from jp_client.screens.study import in_a_terminal
from jp_client.speech import Playback
from jp_client.system import managers
from jp_config.address import home_dir
from jp_config.envelope import Result, Stop, error, hold, ok
from jp_display import lesson as lesson_wording
from jp_display import question as wording
from jp_display.layout import COLUMNS
from jp_display.messages import later, tr
from jp_display.views import LessonView, QuestionView

RETRY_SECONDS = 1
_FOLLOW = b"GET /v1/follow HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n"
_STATES = {
    "idle": later("No agent is working. Questions come when one is."),
    "working": later("An agent is working."),
    "needs_you": later("Nothing new is asked until your next prompt."),
    "silenced": later("Silenced by `jp dnd` or `jp off`."),
    "away": later("The daemon is away. Your next prompt starts it."),
}


class Pane:
    def __init__(self) -> None:
        self._quiz, self._playback = Quiz(), Playback([])
        self._link: _socket.socket | None = None
        self._view: dict[str, Any] = {"state": "away", "notices": [], "question": None}
        self._verdict = self._held = self._said = self._drawn = self._answered = self._heard = ""
        self._listening = False

    def _look(self, go: bool = False) -> None:
        """While a lesson or a long verdict is being read, nothing is asked."""
        seen = call(
            "watch", go=go, listening=self._listening, ask=not self._held, sender=self._quiz.sender
        )
        if seen.status != "ok":
            self._said = seen.text
            return
        if seen.data["bell"] and any(
            notice not in self._view["notices"] for notice in seen.data["notices"]
        ):
            print("\a", end="", flush=True)
        if seen.data["state"] in ("needs_you", "silenced") or not seen.data["question"]:
            self._playback.stop()
        self._view, self._said = seen.data, seen.text
        if (question := self._view["question"]) and "lesson" in question:
            self._held = lesson_wording.text(LessonView.of(question["lesson"]))

    def _keys(self, question: Question | None) -> str:
        keys = [tr("+ ask now")]
        if self._held:
            keys = [tr("Any key goes on")]
        elif question:
            keys = [
                tr("1–4 answer · 0 unsure")
                if question["choices"]
                else tr("Enter to answer · 0 unsure")
            ]
            keys += (
                [tr("p play")]
                if question["parts"] and self._heard != question["question_id"]
                else []
            )
        sound = tr("l listening: on") if self._listening else tr("l listening: off")
        return " · ".join([*keys, tr("? explain"), sound, tr("q quit")])

    def _draw(self) -> None:
        COLUMNS.set(wire.columns())
        question, notices = (
            self._view["question"],
            [f"【{notice['text']}】" for notice in self._view["notices"]],
        )
        body = (
            [self._held]
            if self._held
            else [self._verdict, question and wording.display(QuestionView.of(question))]
        )
        # What matters most comes last, where a pane that is too short still shows it.
        status = "\n".join([*notices, tr(_STATES[self._view["state"]]), self._keys(question)])
        text = "\n\n".join(filter(None, [*body, self._said, status]))
        if text != self._drawn:
            print("\033[H\033[2J", end="", flush=True)
            output.write(text)
            self._drawn = text

    def _take(self, result: Result | str) -> None:
        self._playback.stop()
        if isinstance(result, Result):
            self._verdict = result.data.get("message", result.text)
            self._answered = result.data.get("question_id", self._answered)
            if result.data.get("options"):
                self._held, self._verdict = self._verdict, ""

    def _press(self, key: str) -> None:
        question = self._view["question"]
        if self._held:
            self._held = ""
        elif key == "l":
            self._listening = not self._listening
        elif key == "?" and self._answered:
            self._held = call("explain", id=self._answered).text
        elif (
            question and key == "p" and question["parts"] and self._heard != question["question_id"]
        ):
            self._playback, self._heard = speech.clip(question, 1.0), question["question_id"]
        elif question and key in list("01234"[: len(question["choices"] or ()) + 1]):
            self._take(self._quiz.send(question, value=key))
        elif question and key == " " and not question["choices"]:
            self._take(self._quiz.ask(question))
            self._drawn = ""
        self._look(go=key == "+")

    def _connect(self) -> None:
        self._link = wire.connect()
        if self._link:
            self._link.sendall(_FOLLOW)

    def _hear(self) -> None:
        assert self._link
        with suppress(OSError):
            if (told := self._link.recv(4096)) and not told.endswith(b"0\r\n\r\n"):
                return self._look()
        self._link.close()
        self._link, self._view = None, {"state": "away", "notices": [], "question": None}
        return None

    def _next_event(self, resized: int) -> bool:
        """Whether to go on. It sleeps until a key, a resize or word from the daemon."""
        sources = [0, resized, *([self._link.fileno()] if self._link else [])]
        ready = select.select(sources, [], [], None if self._link else RETRY_SECONDS)[0]
        if resized in ready:
            os.read(resized, 100)
            self._drawn = ""
        elif 0 in ready:
            if (key := self._quiz.keyboard.key()) == "q":
                return False
            self._press(key)
        elif ready:
            self._hear()
        else:
            self._connect()
        return True

    def run(self) -> None:
        resized, signals = os.pipe()
        os.set_blocking(signals, False)
        signal.signal(signal.SIGWINCH, lambda *_: None)
        signal.set_wakeup_fd(signals)
        require("health")
        self._connect()
        self._look()
        with self._quiz.keyboard.single_keys(), suppress(KeyboardInterrupt, EOFError):
            going = True
            while going:
                self._draw()
                with suppress(Stop):  # the daemon left in the middle of a request
                    going = self._next_event(resized)
        self._playback.stop()


def open_pane() -> Result:
    if not os.environ.get("TMUX"):
        raise hold(
            "no_tmux",
            tr(
                "Split your terminal, or open a second one beside the agent, and run `jp watch` there. Inside tmux, `jp watch --pane` does it for you."
            ),
        )
    managers.must(
        "tmux",
        "split-window",
        "-h",
        "-d",
        "-l",
        "40%",
        "-e",
        f"JP_HOME={home_dir()}",
        shlex.join([*CLIENT, "watch"]),
    )
    return ok("pane", tr("The pane is open beside this one."))


def watch(as_json: bool, pane: bool = False) -> Result:
    if pane:
        return open_pane()
    if not in_a_terminal(as_json):
        raise error("usage", tr("`jp watch` needs a terminal, and takes no --json."))
    Pane().run()
    return ok("watched", "")
