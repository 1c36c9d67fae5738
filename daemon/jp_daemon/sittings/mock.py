"""`jp mock-n2`: a timed, resumable sitting with no verdicts until the end."""

from collections import Counter
from dataclasses import replace
from datetime import date
from typing import Any

from jp_config.envelope import Result, hold, ok
from jp_daemon.content.authored import mock_pool
from jp_daemon.domain import exam
from jp_daemon.domain.policy import QUESTION_PATIENCE
from jp_daemon.domain.questions import Grade, Question
from jp_daemon.domain.records import Attempt, Mark, known_fields
from jp_daemon.sittings import mock_report
from jp_daemon.state.recording import close_question, open_question, record_answer
from jp_daemon.state.trainer import Trainer, new_id
from jp_daemon.study import asking
from jp_daemon.study.composing import question_from
from jp_display.messages import tr
from jp_display.views import ProgressView

State = dict[str, Any]
COMMAND = "mock-n2"


def _state(t: Trainer) -> State:
    """The sitting, less items that were flagged or have left the pool since it began."""
    state = t.desk.get("mock")
    if not state:
        return {}
    usable = {item.id for item in mock_pool()} - t.learner.marks(Mark.FLAG).keys()
    items = [i for i in state["items"] if i in usable]
    answers = [a for a in state["answers"] if a["item_id"] in usable]
    return dict(state, items=items, answers=answers, total=len(items))


def progress(t: Trainer) -> ProgressView:
    state = _state(t)
    return ProgressView(len(state["answers"]) + 1, state["total"], round(state["seconds_left"]))


def _start(t: Trainer) -> State:
    uses = Counter(item for past in t.learner.marks(Mark.MOCK).values() for item in past["items"])
    items = exam.draw(
        [i for i in mock_pool() if i.id not in t.learner.marks(Mark.FLAG)], uses, t.rng
    )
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
    open_question(t, question, sender)
    return asking.shown(t, question)


def _charge(t: Trainer, state: State, question: Question) -> None:
    """A question left unanswered past its patience was a break, which costs no time."""
    if asking.is_waiting(t, question):
        state["seconds_left"] -= max(t.now() - question.asked_at, 0)


def _goes_on(state: State) -> bool:
    return bool(len(state["answers"]) < state["total"] and state["seconds_left"] > 0)


def _finish(t: Trainer, state: State) -> Result:
    attempts = [
        Attempt(**known_fields(Attempt, fields | {"day": date.fromisoformat(fields["day"])}))
        for fields in state["answers"]
    ]
    for attempt in attempts:
        record_answer(t, replace(attempt, day=t.today))
    result = mock_report.report(t, state, attempts)
    if attempts:
        ranges = {name: section["range"] for name, section in result.data["sections"].items()}
        t.mark(
            Mark.MOCK,
            new_id(),
            day=t.today.isoformat(),
            items=state["items"][: len(attempts) + 1],
            **ranges,
        )
    t.desk.put("mock", None)
    return result


def take(
    t: Trainer, question: Question, attempt: Attempt, sender: str, grade: Grade | None = None
) -> Result:
    """Answers wait in the sitting, since a card or a count would show whether they were right."""
    state = _state(t)
    state["seconds_left"] -= min(max(t.now() - question.asked_at, 0), QUESTION_PATIENCE)
    state["answers"].append(vars(attempt) | {"day": attempt.day.isoformat()})
    more = _goes_on(state)
    step = _ask(t, state, sender) if more else _finish(t, state)
    withheld = dict.fromkeys(
        ("correct", "rating", "expected", "due", "reason", "example", "translation", "script")
    )
    data = {"next" if more else "report": step.data | {"text": step.text}}
    return ok(
        "recorded" if more else "mock_report",
        step.text,
        **withheld,
        **data,
        concept_id=question.concept_id,
        replayed=False,
        question_id=question.id,
        total=state["total"],
    )


def mock_exam(t: Trainer, pause: bool = False, finish: bool = False, sender: str = "") -> Result:
    asking.refuse_in_a_sitting(t, unless="mock")
    state, question = _state(t), t.learner.open_question
    if (pause or finish) and not state:
        raise hold("no_sitting", tr("No mock exam is under way. `jp mock-n2` starts one."))
    if question and asking.sitting(t) and not (pause or finish):
        t.desk.show(sender, question.id)
        return asking.shown(t, question)
    with t.writing():
        if question and question.source == "mock":
            _charge(t, state, question)
            close_question(t, question)
        if finish or (state and not _goes_on(state)):
            return _finish(t, state)
        if pause:
            t.desk.put("mock", state)
            return ok(
                "paused",
                tr("Paused, and the clock with it. `jp mock-n2` goes on."),
            )
        return _ask(t, state or _start(t), sender)
