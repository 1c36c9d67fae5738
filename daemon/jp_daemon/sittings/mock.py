"""`jp mock-n2`: a timed, resumable sitting with no verdicts until the end."""

from collections import Counter
from typing import Any

from jp_config import extras
from jp_config.envelope import Result, hold, ok
from jp_daemon.content.authored import mock_pool
from jp_daemon.domain import exam
from jp_daemon.domain.questions import Grade, Question
from jp_daemon.domain.records import Attempt, Mark
from jp_daemon.sittings import mock_report, paper
from jp_daemon.state.recording import close_question, open_question
from jp_daemon.state.trainer import Trainer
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


def _goes_on(state: State) -> bool:
    return bool(len(state["answers"]) < state["total"] and state["seconds_left"] > 0)


def _finish(t: Trainer, state: State) -> Result:
    t.desk.put("mock", None)
    return mock_report.conclude(
        t, state, state["answers"], state["items"][: len(state["answers"]) + 1]
    )


def take(
    t: Trainer, question: Question, attempt: Attempt, sender: str, grade: Grade | None = None
) -> Result:
    """Answers wait in the sitting, since a card or a count would show whether they were right."""
    state = _state(t)
    state["seconds_left"] -= mock_report.seconds_on(t, question, answered=True)
    state["answers"].append(vars(attempt) | {"day": attempt.day.isoformat()})
    return mock_report.recorded(
        question, _ask(t, state, sender) if _goes_on(state) else _finish(t, state)
    )


def _short(t: Trainer, pause: bool, finish: bool, sender: str) -> Result:
    asking.refuse_in_a_sitting(t, unless="mock")
    state, question = _state(t), t.learner.open_question
    if (pause or finish) and not state:
        raise hold("no_sitting", tr("No mock exam is under way. `jp mock-n2` starts one."))
    if question and asking.sitting(t) and not (pause or finish):
        t.desk.show(sender, question.id)
        return asking.shown(t, question)
    with t.writing():
        if question and question.source == "mock":
            state["seconds_left"] -= mock_report.seconds_on(t, question, answered=False)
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


def mock_exam(
    t: Trainer,
    pause: bool = False,
    finish: bool = False,
    sender: str = "",
    full: bool = False,
    written: bool = False,
    goto: int | None = None,
    skip: bool = False,
    mark: bool = False,
    hand_in: bool = False,
    by_hand: bool = False,
    review: int | None = None,
) -> Result:
    """With `by_hand`, a whole paper's written part waits to be handed in."""
    if review is not None:
        return mock_report.review(t, review)
    question, moving = t.learner.open_question, goto is not None or skip or mark or hand_in
    on_paper = (question and question.source == "paper") or (t.desk.get("paper") and not _state(t))
    if full or written or moving or on_paper:
        return paper.sit(
            t, paper.Move(pause, finish, goto, skip, mark, hand_in), written, by_hand, sender
        )
    return _short(t, pause, finish, sender)


def under_way(t: Trainer) -> Result:
    """Which mock exam is waiting, and the earlier ones. It starts nothing."""
    waiting = "full" if t.desk.get("paper") else "short" if _state(t) else None
    running = asking.sitting(t) in ("mock", "paper")
    return ok(
        "mocks",
        "",
        waiting=waiting,
        running=running,
        misses=len(t.desk.get("mock_review") or ()),
        speech=extras.is_installed(extras.SPEECH),
    )
