"""The next thing to do today: reviews, a lesson, new words, then a text or a few clips."""

from datetime import timedelta
from typing import Annotated, Literal

from pydantic import Field

from jp_config import extras
from jp_config.envelope import Result, hold
from jp_daemon.domain.concepts import Item
from jp_daemon.domain.formats import LISTENING, READING, seconds_for, skill_of
from jp_daemon.domain.questions import Question
from jp_daemon.insight import outlook, share
from jp_daemon.state.trainer import Trainer
from jp_daemon.study import asking, lessons, selection, texts
from jp_daemon.study.asking import Kind
from jp_daemon.study.composing import question_from
from jp_display.messages import tr

LESSON_SECONDS, LONG_SECONDS = 45, 40  # the least time that is worth starting one in


def _a_text(t: Trainer, seconds: float, listening: bool) -> Item | None:
    """Of the weaker skill, unless that has had most of the last week's turns."""
    skills = [READING, *([LISTENING] if listening and extras.is_installed(extras.SPEECH) else [])]
    week = t.today - timedelta(days=7)

    def need(skill: str) -> float:
        right, total = outlook.skill_score(t, skill)
        lately = sum(seconds_for(a.format) for a in t.history.on_texts(skill) if a.day > week)
        return ((total - right + 1) / (total + 2)) ** 2 / (lately + 600)

    return next(
        filter(
            None,
            (
                texts.choose(t, skill, seconds=seconds)
                for skill in sorted(skills, key=need, reverse=True)
            ),
        ),
        None,
    )


def _choose(
    t: Trainer, budget: float, seconds: float, listening: bool, anyway: bool, source: str
) -> Question:
    if (item := texts.under_way(t)) and (listening or skill_of(item.format) == READING):
        return question_from(t, item, source)
    words, skills = share.spent(t)
    part = outlook.skill_share(t) if budget or anyway else 0.0
    if budget and words + skills >= budget and not anyway:
        raise hold("day_done", tr("That is today's share. `jp study --count 20` goes on anyway."))
    # In waits, texts come between the words. At a sitting, they come last.
    text_is_due = (
        skills + 60 < part * (words + skills)
        if anyway
        else bool(budget) and words >= (1 - part) * budget
    )
    if text_is_due and (item := _a_text(t, seconds, listening)):
        return question_from(t, item, source)
    if question := asking.first_question(
        t, selection.candidates(t, None, asked=True), None, source, seconds >= LONG_SECONDS
    ):
        return question
    if budget and skills < max(part * budget, 1) and (item := _a_text(t, seconds, listening)):
        return question_from(t, item, source)
    raise asking.nothing_to_ask(t, filtered=False, mistakes=False)


def step(
    t: Trainer,
    type: Kind | None = None,
    format: str | None = None,
    mistakes: bool = False,
    minutes: Annotated[int, Field(ge=0, le=1440)] | None = None,
    seconds: Annotated[float, Field(ge=0)] = 3600,
    listening: bool = False,
    anyway: bool = False,
    source: Literal["study", "watch"] = "study",
    sender: str = "",
) -> Result:
    """A question that fits in `seconds`, with its lesson if it needs one. `minutes` stands in for the plan's."""
    if type or format or mistakes or t.learner.open_question:
        result = asking.next_question(t, type, format, None, mistakes, True, sender, source)
    else:
        budget = 60 * (t.profile.daily_minutes if minutes is None else minutes)
        result = asking.put_to(t, _choose(t, budget, seconds, listening, anyway, source), sender)
    concept_id = result.data["concept_id"]
    if (
        seconds >= LESSON_SECONDS
        and "total" not in result.data
        and lessons.wants_a_lesson(t, concept_id)
    ):
        result.data["lesson"] = lessons.lesson(t, [concept_id]).data
    return result
