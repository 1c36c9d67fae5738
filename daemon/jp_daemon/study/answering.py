"""`jp answer`: grade the question that the sender was shown, once."""

from typing import Annotated, Literal

from pydantic import Field

from jp_config.envelope import Result, error, hold, ok
from jp_config.hosts import is_session
from jp_daemon.domain.ids import concept_type
from jp_daemon.domain.questions import Grade, Question, grade, is_other_word
from jp_daemon.domain.records import AGAIN, GOOD, Attempt
from jp_daemon.domain.rubric import RUBRICS, quotes
from jp_daemon.domain.schedule import is_rated
from jp_daemon.state.recording import attempt_at, close_question, record_answer
from jp_daemon.state.trainer import Trainer
from jp_daemon.study import asking
from jp_daemon.study.sitting import sitting_of
from jp_daemon.study.verdicts import verdict_view
from jp_display import verdict as wording
from jp_display.messages import tr


def _closed(t: Trainer, question_id: str | None, sender: str) -> Exception:
    current = t.learner.open_question
    if not current:
        text = tr("No question is open, so nothing was recorded. `jp +` asks one.")
        return hold(
            "question_closed" if question_id or t.desk.newest_question() else "no_question", text
        )
    t.desk.show(sender, current.id)
    text = tr("That question is closed, so nothing was recorded. This one is open:")
    return hold(
        "question_closed",
        f"{text}\n{asking.shown(t, current).text}",
        open_question_id=current.id,
        message=text,
    )


def _by_engine(t: Trainer, question: Question, value: str) -> Grade:
    other = is_other_word(question, value)
    if not other and (graded := grade(question, value)):
        return graded
    if other:
        text = tr("That is a real reading, but of another word with this spelling. Try again.")
    else:
        text = tr("That is not an answer to this question, so nothing was recorded.")
    raise hold(
        "invalid_answer",
        f"{text}\n{asking.shown(t, question).text}",
        question_id=question.id,
        message=text,
    )


def _by_rubric(question: Question, rating: int, feedback: str) -> Grade:
    if question.format != "recall":
        raise hold(
            "engine_graded",
            tr("The engine grades this question. Give the learner's answer: jp answer VALUE"),
        )
    kind = concept_type(question.concept_id)
    if not quotes(kind, rating, feedback):
        line = tr(RUBRICS[kind][rating])
        raise hold(
            "rubric_mismatch",
            tr(
                'The feedback must quote the line for rating {rating}, and no other: "{line}"',
                rating=rating,
                line=line,
            ),
        )
    return Grade(rating >= GOOD, None)


def practise(t: Trainer, question: Question, graded: Grade, attempt: Attempt) -> Result:
    """Records the answer, and gives its verdict."""
    before, card = record_answer(t, attempt)
    rated = bool(card) and is_rated(before, t.learner.today)
    view = verdict_view(t, question, graded, attempt, card, rated)
    return ok("graded", wording.text(view), **vars(view))


def answer(
    t: Trainer,
    value: Annotated[str, Field(max_length=2000)] | None = None,
    id: str | None = None,
    guessed: bool = False,
    rating: Annotated[int, Field(ge=1, le=4)] | None = None,
    feedback: str = "",
    grader: Literal["model", "self"] = "model",
    sender: str = "",
    offer_more: bool = True,
) -> Result:
    if (value is None) == (rating is None):
        raise error(
            "usage", tr("Give either an answer (jp answer 2), or --rating N with --feedback LINE.")
        )
    question = t.learner.open_question
    meant = id or (t.desk.shown_to(sender) if sender else None)
    if not question or (meant and meant != question.id):
        if id and (first := t.desk.result(id)):
            return Result("ok", first["code"], first["data"] | {"replayed": True}, first["text"])
        raise _closed(t, meant, sender)
    graded = (
        _by_rubric(question, rating, feedback) if rating else _by_engine(t, question, value or "")
    )
    final = rating or (GOOD if graded.correct and not guessed else AGAIN)
    attempt = attempt_at(t, question, graded, final, grader if rating else "engine")
    with t.writing():
        if under_way := sitting_of(question):
            result = under_way.take(t, question, attempt, sender, graded)
        else:
            result = practise(t, question, graded, attempt)
            if offer_more:
                result.text += ("\n" if result.data["options"] else " ") + tr("One more: jp +")
        close_question(t, question, result)
        if not t.learner.open_question:
            # A host's session goes on meaning this question, so that a repeat cannot hit the next.
            t.desk.show(sender, question.id if is_session(sender) else None)
    return result
