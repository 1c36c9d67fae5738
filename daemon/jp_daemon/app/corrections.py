"""Taking things back: `jp undo`, `jp flag` and `jp accept`."""

from dataclasses import replace

from jp_config.envelope import Result, hold, ok
from jp_daemon.app import asking, lookup
from jp_daemon.app.recording import attempt_at, cancel, record
from jp_daemon.app.trainer import Trainer, new_id
from jp_daemon.domain.questions import Grade, Option, Question
from jp_daemon.domain.records import GOOD, Attempt
from jp_daemon.domain.text import one_line


def _last_answer(t: Trainer) -> tuple[Question, Attempt]:
    question_id = t.history.last_answered_here() or ""
    question, attempt = t.desk.question(question_id), t.history.attempt(question_id)
    if not question or not attempt:
        raise hold("no_answer", t.say("There is no answer to take back.", "没有可撤销的回答。"))
    return question, attempt


def undo(t: Trainer, sender: str = "") -> Result:
    asking.refuse_in_a_sitting(t)
    question, attempt = _last_answer(t)
    text = t.say("Took back your answer on ", "已撤销对此的回答：") + lookup.name_of(
        t, attempt.concept_id
    )
    with t.writing():
        cancel(t, attempt)
        asking.close(t, question)
        if question.source not in asking.SITTINGS:
            again = replace(question, id=new_id(), asked_at=t.now())
            asking.put(t, again, sender)
            text += "\n" + asking.shown(t, again).text
    return ok("undone", text, concept_id=attempt.concept_id, attempt_id=attempt.id)


def flag(t: Trainer, reason: str = "", id: str | None = None) -> Result:
    asking.refuse_in_a_sitting(t)
    newest = t.desk.newest_question()
    question = t.desk.question(id) if id else newest and newest[0]
    if not question:
        raise hold("no_question", t.say("There is no such question to flag.", "没有可标记的题目。"))
    with t.writing():
        if attempt := t.history.attempt(question.id):
            cancel(t, attempt)
        asking.close(t, question)
        t.mark("flag", question.item_id, prompt=question.prompt, reason=one_line(reason)[:500])
    text = t.say(
        "Withdrawn, unrated, and it will not come back: ", "已撤回，不计分，也不会再出现："
    )
    return ok(
        "flagged",
        text + one_line(question.prompt)[:60],
        concept_id=question.concept_id,
        question_id=question.id,
    )


def accept(t: Trainer) -> Result:
    asking.refuse_in_a_sitting(t)
    question, attempt = _last_answer(t)
    if question.format != "typed-reading" or attempt.correct or not attempt.given:
        raise hold(
            "not_typed",
            "Only a typed answer that was marked wrong can be accepted. For a faulty question, use `jp flag`.",
        )
    with t.writing():
        cancel(t, attempt)
        asking.close(t, question)
        earlier = t.learner.marks("accept").get(question.item_id, {}).get("readings", [])
        t.mark("accept", question.item_id, readings=[*earlier, attempt.given])
        again, current = replace(question, id=new_id()), t.learner.open_question
        asking.put(t, again, "")
        _, card = record(t, attempt_at(t, again, Grade(True, Option(attempt.given)), GOOD, "self"))
        asking.close(t, again)
        if current:
            t.desk.raise_question(current.id)
            t.forget()
    text = t.say(
        f"{attempt.given} counts as right, now and from here on.",
        f"{attempt.given} 已算作正确，以后也一样。",
    )
    return ok(
        "accepted",
        text,
        concept_id=card.concept_id,
        correct=True,
        rating=GOOD,
        due=card.due.isoformat(),
    )
