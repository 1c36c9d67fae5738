"""`jp mock-n2`: a timed, resumable sitting with no verdicts until the end."""

from collections import Counter
from dataclasses import replace
from datetime import date
from typing import Any

from jp_config.envelope import Result, hold, ok
from jp_daemon.app import asking, mock_report
from jp_daemon.app.composing import question_from
from jp_daemon.app.recording import record
from jp_daemon.app.trainer import Trainer, new_id
from jp_daemon.content.written import mock_pool
from jp_daemon.domain import exam
from jp_daemon.domain.questions import Question
from jp_daemon.domain.records import Attempt

State = dict[str, Any]


def _start(t: Trainer) -> State:
    uses = Counter(item for past in t.learner.marks("mock").values() for item in past["items"])
    items = exam.draw([i for i in mock_pool() if i.id not in t.learner.marks("flag")], uses, t.rng)
    return {
        "items": [item.id for item in items],
        "total": len(items),
        "answers": [],
        "seconds_left": exam.SECONDS,
        "seen_before": sum(item.id in uses for item in items),
    }


def _ask(t: Trainer, state: State, sender: str) -> Result:
    t.desk.put("mock", state)
    item = next(item for item in mock_pool() if item.id == state["items"][len(state["answers"])])
    question = question_from(t, item, "mock")
    asking.put(t, question, sender)
    return asking.shown(t, question)


def _charge(t: Trainer, state: State, question: Question) -> None:
    """A question left past its patience was a break, which costs no time."""
    if asking.is_waiting(t, question):
        state["seconds_left"] -= max(t.now() - question.asked_at, 0)


def _finish(t: Trainer, state: State) -> Result:
    attempts = [
        Attempt(**fields | {"day": date.fromisoformat(fields["day"])})
        for fields in state["answers"]
    ]
    for attempt in attempts:
        record(t, replace(attempt, day=t.today))
    result = mock_report.report(t, state, attempts)
    if attempts:
        ranges = {name: section["range"] for name, section in result.data["sections"].items()}
        t.mark(
            "mock",
            new_id(),
            day=t.today.isoformat(),
            items=state["items"][: len(attempts) + 1],
            **ranges,
        )
    t.desk.put("mock", None)
    return result


def take(t: Trainer, question: Question, attempt: Attempt, sender: str) -> Result:
    """Answers wait in the sitting, since a card or a count would show whether they were right."""
    state = t.desk.get("mock")
    _charge(t, state, question)
    state["answers"].append(vars(attempt) | {"day": attempt.day.isoformat()})
    more = len(state["answers"]) < state["total"] and state["seconds_left"] > 0
    step = _ask(t, state, sender) if more else _finish(t, state)
    withheld = dict.fromkeys(("correct", "rating", "expected", "due"))
    data = {"next" if more else "report": step.data | {"text": step.text}}
    return ok(
        "recorded" if more else "mock_report", step.text, **withheld, **data,
        concept_id=question.concept_id, replayed=False, question_id=question.id, total=state["total"],
    )  # fmt: skip


def mock_exam(t: Trainer, pause: bool = False, finish: bool = False, sender: str = "") -> Result:
    asking.refuse_in_a_sitting(t, unless="mock")
    state, question = t.desk.get("mock"), t.learner.open_question
    if (pause or finish) and not state:
        raise hold("no_sitting", "No mock exam is under way. `jp mock-n2` starts one.")
    if question and asking.sitting(t) and not (pause or finish):
        t.desk.show(sender, question.id)
        return asking.shown(t, question)
    with t.writing():
        if question and question.source == "mock":
            _charge(t, state, question)
            asking.close(t, question)
        if finish or (state and state["seconds_left"] <= 0):
            return _finish(t, state)
        if pause:
            t.desk.put("mock", state)
            return ok(
                "paused",
                t.say(
                    "Paused, and the clock with it. `jp mock-n2` goes on.",
                    "已暂停，计时也已停止。`jp mock-n2` 可继续。",
                ),
            )
        return _ask(t, state or _start(t), sender)
