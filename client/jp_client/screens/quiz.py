"""Putting one question to a person and taking the answer. Every screen shares it."""

from typing import Any

from jp_client import output, wire
from jp_client.remote import call, require
from jp_client.screens.keyboard import Keyboard
from jp_config.envelope import Result

Question = dict[str, Any]


class Quiz:
    def __init__(self) -> None:
        self.keyboard, self.sender = Keyboard(), wire.sender()
        self._chinese = call("config").data.get("language") == "zh"

    def say(self, english: str, chinese: str) -> str:
        return chinese if self._chinese else english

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
            output.write(self.say("Your guess?", "你猜哪个？"))
            key = self._key_of(numbers + commands)
        return self.send(question, value=key, guessed=guessed) if key in numbers else key

    def _type(self, question: Question, commands: str) -> Result | str:
        while True:
            typed = self.keyboard.line(self.say("reading (0 if unsure) > ", "读音（不确定则 0）> "))
            if typed == "q" or (typed == "f" and "f" in commands):  # u is a reading
                return typed
            result = self.send(question, value=typed) if typed else None
            if result and result.code != "invalid_answer":
                return result
            output.write(result.text.partition("\n")[0] if result else "")

    def _rate_oneself(self, question: Question, commands: str) -> Result | str:
        output.write(
            self.say("Say it to yourself, then press a key.", "先自己说出答案，再按任意键。")
        )
        if (key := self.keyboard.key()) in list(commands):
            return key
        output.write(require("show", word=question["concept_id"]).text)
        output.write(
            self.say("How did you do?", "你答得如何？")
            + "".join(f"\n{n}  {line}" for n, line in question["rubric"].items())
        )
        key = self._key_of("1234" + commands)
        return (
            self.send(question, rating=int(key), feedback=question["rubric"][key], grader="self")
            if key.isdigit()
            else key
        )

    def ask(self, question: Question, commands: str = "q", heading: str = "") -> Result | str:
        """The answer's result, or the command key that was pressed instead."""
        lines = question["display"].split("\n")
        output.write(
            "\n"
            + heading
            + "\n".join(lines[: -len(question["rubric"])] if "rubric" in question else lines)
        )
        if "rubric" in question:
            return self._rate_oneself(question, commands)
        return (
            self._choose(question, commands)
            if question["choices"]
            else self._type(question, commands)
        )
