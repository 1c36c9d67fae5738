"""`jp answer`: grade the question that the sender was shown, once."""

from typing import Annotated, Literal

from pydantic import Field

from jp_config.envelope import Result, error, hold, ok
from jp_daemon.app import asking, lookup, mock, placement
from jp_daemon.app.recording import attempt_at, record
from jp_daemon.app.trainer import Trainer
from jp_daemon.app.wording import verdict
from jp_daemon.domain.questions import Grade, Question, grade, is_other_word
from jp_daemon.domain.records import AGAIN, GOOD
from jp_daemon.domain.rubric import RUBRICS, quotes
from jp_daemon.domain.schedule import is_rated


def _closed(t: Trainer, question_id: str | None, sender: str) -> Exception:
    current = t.learner.open_question
    if not current:
        text = t.say(
            "No question is open, so nothing was recorded. `jp +` asks one.",
            "当前没有题目，未作记录。`jp +` 可再来一题。",
        )
        return hold(
            "question_closed" if question_id or t.desk.newest_question() else "no_question", text
        )
    t.desk.show(sender, current.id)
    text = t.say(
        "That question is closed, so nothing was recorded. This one is open:",
        "那道题已关闭，未作记录。当前的题目是：",
    )
    return hold(
        "question_closed", f"{text}\n{asking.shown(t, current).text}", open_question_id=current.id
    )


def _by_engine(t: Trainer, question: Question, value: str) -> Grade:
    other = is_other_word(question, value)
    if not other and (graded := grade(question, value)):
        return graded
    if other:
        text = t.say(
            "That is a real reading, but of another word with this spelling. Try again.",
            "这是同形的另一个词的读音，请再试一次。",
        )
    else:
        text = t.say(
            "That is not an answer to this question, so nothing was recorded.",
            "这不是本题的有效回答，未作记录。",
        )
    raise hold(
        "invalid_answer", f"{text}\n{asking.shown(t, question).text}", question_id=question.id
    )


def _by_rubric(question: Question, rating: int, feedback: str) -> Grade:
    if question.format != "recall":
        raise hold(
            "engine_graded",
            "The engine grades this question. Give the learner's answer: jp answer VALUE",
        )
    kind = question.concept_id.partition(":")[0]
    if not quotes(kind, rating, feedback):
        line = RUBRICS[kind][rating]
        raise hold(
            "rubric_mismatch",
            f'The feedback must quote the line for rating {rating}, and no other: "{line}"',
        )
    return Grade(rating >= GOOD, None)


def _practice(
    t: Trainer, question: Question, graded: Grade, rating: int, grader: str, guessed: bool
) -> Result:
    before, card = record(t, attempt_at(t, question, graded, rating, grader))
    return ok(
        "graded",
        verdict(t, question, graded, guessed, card),
        correct=graded.correct,
        rating=rating,
        expected=question.expected,
        concept_id=question.concept_id,
        due=card.due.isoformat(),
        replayed=False,
        question_id=question.id,
        headword=lookup.name_of(t, question.concept_id),
        rated=is_rated(before, t.learner.today),
        grader=grader,
    )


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
            "usage", "Give either an answer (jp answer 2), or --rating N with --feedback LINE."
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
    with t.writing():
        if question.source == "mock":
            result = mock.take(t, question, attempt_at(t, question, graded, final), sender)
        else:
            result = _practice(t, question, graded, final, grader if rating else "engine", guessed)
            if question.source == "placement":
                placement.go_on(t, result, sender)
            elif offer_more:
                result.text += t.say(" One more: jp +", " 再来一题：jp +")
        asking.close(t, question, result)
        if not t.learner.open_question:
            t.desk.show(sender, None)
    return result
