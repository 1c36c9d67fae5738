"""Putting one question to a person and taking the answer. Every screen shares it."""

from typing import Any

from jp_client import output, speech
from jp_client.link import wire
from jp_client.link.remote import STREAMS, call, require
from jp_client.screens.keyboard import Keyboard
from jp_config.envelope import Result
from jp_display import lesson as lesson_wording
from jp_display import question as wording
from jp_display.layout import COLUMNS
from jp_display.messages import language, tr
from jp_display.views import LessonView, ProgressView, QuestionView

Question = dict[str, Any]


class Quiz:
    def __init__(self) -> None:
        self.keyboard, self.sender = Keyboard(), wire.sender()
        self.speed, self.plays_at_once = 1.0, False
        STREAMS.set(True)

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
            if typed == "q" or (typed in ("f", "?") and typed in commands):  # u is a reading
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

    def teach(self, lesson: dict[str, Any]) -> bool:
        """Whether to go on."""
        output.write(
            f"\n{lesson_wording.text(LessonView.of(lesson))}\n{tr('Any key goes on · q stop')}"
        )
        return self.keyboard.key() != "q"

    def _listen(self, question: Question, commands: str) -> Result | str:
        if not self.plays_at_once or question.get("after_break"):
            output.write(tr("Any key plays it, once · q stop"))
            if self.keyboard.key() == "q":
                return "q"
        playback = speech.clip(question, self.speed)
        try:
            return self._choose(question, commands)
        finally:
            playback.stop()

    def ask(self, question: Question, commands: str = "q", heading: str = "") -> Result | str:
        """The answer's result, or the command key that was pressed instead."""
        if "lesson" in question and not self.teach(question["lesson"]):
            return "q"
        self.show(question, heading)
        if question.get("parts"):
            return self._listen(question, commands)
        if "rubric" in question:
            return self._rate_oneself(question, commands)
        return (
            self._choose(question, commands)
            if question["choices"]
            else self._type(question, commands)
        )
