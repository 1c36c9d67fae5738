"""Taking things back: `jp undo`, `jp flag` and `jp accept`."""

from dataclasses import replace

from jp_config.envelope import Result, hold, ok
from jp_daemon.domain.formats import FORMATS
from jp_daemon.domain.plain_text import one_line
from jp_daemon.domain.questions import Grade, Option, Question
from jp_daemon.domain.records import GOOD, Attempt, Mark
from jp_daemon.lexicon import lookup
from jp_daemon.state.recording import (
    attempt_at,
    cancel,
    close_question,
    open_question,
    record,
    reopen_question,
)
from jp_daemon.state.trainer import Trainer, new_id
from jp_daemon.study import asking
from jp_daemon.study.sitting import SITTINGS
from jp_display.messages import tr


def _last_answer(t: Trainer, question_id: str | None = None) -> tuple[Question, Attempt]:
    question_id = question_id or t.history.last_answered_here() or ""
    question, attempt = t.desk.question(question_id), t.history.attempt(question_id)
    if not question or not attempt or t.history.latest(Mark.UNDO, question_id):
        raise hold("no_answer", tr("There is no answer to take back."))
    return question, attempt


def _accepted(t: Trainer, item_id: str) -> list[str]:
    return list(t.learner.marks(Mark.ACCEPT).get(item_id, {}).get("readings", []))


def _take_back(t: Trainer, question: Question, attempt: Attempt) -> None:
    """With the reading that `jp accept` allowed, if this is the answer that it made."""
    cancel(t, attempt)
    if attempt.grader == "self" and attempt.given in (readings := _accepted(t, question.item_id)):
        t.mark(Mark.ACCEPT, question.item_id, readings=[r for r in readings if r != attempt.given])


def undo(t: Trainer, sender: str = "", id: str | None = None) -> Result:
    asking.refuse_in_a_sitting(t)
    question, attempt = _last_answer(t, id)
    name = lookup.name_of(t, attempt.concept_id)
    text = message = tr("Took back your answer on {name}", name=name)
    with t.writing():
        _take_back(t, question, attempt)
        close_question(t, question)
        if question.source not in SITTINGS and question.format in FORMATS:
            again = replace(question, id=new_id(), asked_at=t.now())
            open_question(t, again, sender)
            text += "\n" + asking.shown(t, again).text
    return ok("undone", text, concept_id=attempt.concept_id, attempt_id=attempt.id, message=message)


def flag(t: Trainer, reason: str = "", id: str | None = None) -> Result:
    asking.refuse_in_a_sitting(t)
    newest = t.desk.newest_question()
    question = t.desk.question(id) if id else newest and newest[0]
    if not question:
        raise hold("no_question", tr("There is no such question to flag."))
    with t.writing():
        if attempt := t.history.attempt(question.id):
            _take_back(t, question, attempt)
        close_question(t, question)
        t.mark(Mark.FLAG, question.item_id, prompt=question.prompt, reason=one_line(reason)[:500])
    text = tr(
        "Withdrawn, unrated, and it will not come back: {prompt}",
        prompt=one_line(question.prompt)[:60],
    )
    return ok(
        "flagged",
        text,
        concept_id=question.concept_id,
        question_id=question.id,
    )


def accept(t: Trainer) -> Result:
    asking.refuse_in_a_sitting(t)
    question, attempt = _last_answer(t)
    if question.format != "typed-reading" or attempt.correct or not attempt.given:
        raise hold(
            "not_typed",
            tr(
                "Only a typed answer that was marked wrong can be accepted. For a faulty question, use `jp flag`."
            ),
        )
    with t.writing():
        cancel(t, attempt)
        close_question(t, question)
        earlier = _accepted(t, question.item_id)
        t.mark(Mark.ACCEPT, question.item_id, readings=[*earlier, attempt.given])
        again, current = replace(question, id=new_id()), t.learner.open_question
        open_question(t, again, "")
        _, card = record(t, attempt_at(t, again, Grade(True, Option(attempt.given)), GOOD, "self"))
        close_question(t, again)
        if current:
            reopen_question(t, current)
    text = tr("{given} counts as right, now and from here on.", given=attempt.given)
    return ok(
        "accepted",
        text,
        concept_id=card.concept_id,
        correct=True,
        rating=GOOD,
        due=card.due.isoformat(),
    )
