"""Released functions that our own code no longer calls. jp_config.moved gives them their old paths."""

from dataclasses import replace
from typing import Any

from jp_daemon.domain.questions import Grade, Question
from jp_daemon.domain.records import AGAIN, GOOD
from jp_daemon.domain.schedule import Card
from jp_daemon.state.recording import attempt_at, close_question, open_question
from jp_daemon.state.trainer import Trainer
from jp_daemon.study.asking import question_view
from jp_daemon.study.verdicts import verdict_view
from jp_display import question as question_wording
from jp_display import verdict as verdict_wording

put, close, ROW = open_question, close_question, question_wording.ROW


def presented(t: Trainer, question: Question, title: str = "") -> tuple[str, dict[str, Any]]:
    view = question_view(t, question)
    view = replace(view, level=title or view.level)
    return question_wording.text(view), vars(view) | {"display": question_wording.display(view)}


def verdict(t: Trainer, question: Question, grade: Grade, guessed: bool, card: Card) -> str:
    attempt = attempt_at(t, question, grade, GOOD if grade.correct and not guessed else AGAIN)
    return verdict_wording.text(verdict_view(t, question, grade, attempt, card, rated=True))
