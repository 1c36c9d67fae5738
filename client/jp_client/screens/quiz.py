"""Putting one question to a person and taking the answer. Every screen shares it."""

from typing import Any

from jp_client import output
from jp_client.link import wire
from jp_client.link.remote import call, require
from jp_client.screens.keyboard import Keyboard
from jp_config.envelope import Result
from jp_display import question as wording
from jp_display.layout import COLUMNS
from jp_display.messages import language, tr
from jp_display.views import ProgressView, QuestionView

Question = dict[str, Any]


class Quiz:
    def __init__(self) -> None:
        self.keyboard, self.sender = Keyboard(), wire.sender()

    def say(self, english: str, chinese: str) -> str:
        """For released programs. Our own messages are in the catalogue."""
        return chinese if language() == "zh" else english

    def send(self, question: Question, **answer: Any) -> Result:
        return call(
            "answer", id=question["question_id"], sender=self.sender, offer_more=False, **answer
        )

    def _key_of(self, keys: str) -> str:
        while len(key := self.keyboard.key()) != 1 or key not in keys:
            pass
        return key

    def _choose(self, question: Question, commands: str) -> Result | str:
        numbers = "01234"[: len(question["choices"]) + 1]
        key = self._key_of(numbers + commands + "g")
        if guessed := key == "g":
            output.write(tr("Your guess?"))
            key = self._key_of(numbers + commands)
        return self.send(question, value=key, guessed=guessed) if key in numbers else key

    def _type(self, question: Question, commands: str) -> Result | str:
        while True:
            typed = self.keyboard.line(tr("reading (0 if unsure) >") + " ")
            if typed == "q" or (typed == "f" and "f" in commands):  # u is a reading
                return typed
            result = self.send(question, value=typed) if typed else None
            if result and result.code != "invalid_answer":
                return result
            output.write(result.data["message"] if result else "")

    def _rate_oneself(self, question: Question, commands: str) -> Result | str:
        output.write(tr("Say it to yourself, then press a key."))
        if (key := self.keyboard.key()) in list(commands):
            return key
        output.write(require("show", word=question["concept_id"]).text)
        output.write(
            tr("How did you do?")
            + "".join(f"\n{n}  {line}" for n, line in question["rubric"].items())
        )
        key = self._key_of("1234" + commands)
        return (
            self.send(question, rating=int(key), feedback=question["rubric"][key], grader="self")
            if key.isdigit()
            else key
        )

    def show(self, question: Question, heading: str = "") -> None:
        COLUMNS.set(wire.columns())
        progress = ProgressView.of(question) if "total" in question else None
        output.write(
            "\n"
            + wording.display(QuestionView.of(question), progress, rubric=False, heading=heading)
        )

    def ask(self, question: Question, commands: str = "q", heading: str = "") -> Result | str:
        """The answer's result, or the command key that was pressed instead."""
        self.show(question, heading)
        if "rubric" in question:
            return self._rate_oneself(question, commands)
        return (
            self._choose(question, commands)
            if question["choices"]
            else self._type(question, commands)
        )
