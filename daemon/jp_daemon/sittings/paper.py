"""`jp mock-n2 --full`: a whole paper. The written part can be done in any order; listening goes one way."""

from collections import Counter
from itertools import dropwhile
from random import Random
from typing import Any, NamedTuple

from jp_config import extras
from jp_config.envelope import Result, error, hold, ok
from jp_daemon.content import pieces
from jp_daemon.domain import exam
from jp_daemon.domain.concepts import Item
from jp_daemon.domain.formats import FORMATS, LISTENING, skill_of
from jp_daemon.domain.questions import Grade, Question
from jp_daemon.domain.records import Attempt, Mark
from jp_daemon.sittings import mock_report
from jp_daemon.state.recording import close_question, open_question
from jp_daemon.state.trainer import Trainer, new_id
from jp_daemon.study import asking, clips
from jp_daemon.study.composing import question_from
from jp_display.messages import tr
from jp_display.views import ProgressView

State = dict[str, Any]
COMMAND = "mock-n2"


class Move(NamedTuple):
    pause: bool
    finish: bool
    goto: int | None
    skip: bool
    mark: bool
    hand_in: bool


def _is_heard(item: Item) -> bool:
    return skill_of(item.format) == LISTENING


def _items(t: Trainer, state: State) -> list[Item]:
    """Less any that were flagged, or have left the paper, since it began."""
    return [
        i
        for i in pieces.paper(state["paper"])
        if i.id not in t.learner.marks(Mark.FLAG) and not (state["written_only"] and _is_heard(i))
    ]


def _open_part(t: Trainer, state: State) -> list[Item]:
    return [item for item in _items(t, state) if _is_heard(item) == (state["part"] == "listening")]


def progress(t: Trainer) -> ProgressView:
    state, question = t.desk.get("paper"), t.learner.open_question
    ids, written = [item.id for item in _items(t, state)], state["part"] == "written"
    sheet = [
        {
            "number": ids.index(item.id) + 1,
            "answer": state["picked"].get(item.id),
            "marked": item.id in state["marked"],
        }
        for item in _open_part(t, state)
    ]
    left = state["seconds_left"] - (
        mock_report.seconds_on(t, question, answered=False) if question else 0
    )
    number = ids.index(state["at"]) + 1 if state["at"] in ids else 1
    after_break = not written and bool(sheet) and number == sheet[0]["number"]
    return ProgressView(
        number,
        len(ids),
        max(1, round(left)) if written else None,
        sheet,
        state["part"],
        after_break,
    )


def _start(t: Trainer, written_only: bool) -> State:
    if not written_only:
        total = sum(each.on_paper for each in FORMATS.values())
        extras.require(
            extras.SPEECH,
            tr("Or sit the written part alone: jp mock-n2 --full --written"),
            total=total,
        )
    sat = Counter(past.get("paper") for past in t.learner.marks(Mark.MOCK).values())
    name = min(pieces.PAPERS, key=sat.__getitem__)
    return {
        "id": new_id(),
        "paper": name,
        "written_only": written_only,
        "part": "written",
        "at": "",
        "answers": {},
        "picked": {},
        "marked": [],
        "spent": {},
        "seconds_left": exam.WRITTEN_SECONDS,
        "sat_before": bool(sat[name]),
        "by_hand": False,
    }


def _ask(t: Trainer, state: State, item: Item, sender: str) -> Result:
    state["at"] = item.id
    t.desk.put("paper", state)
    open_question(
        t, question := question_from(t, item, "paper", rng=Random(state["id"] + item.id)), sender
    )
    for upcoming in dropwhile(lambda each: each != item, _items(t, state)):
        if upcoming != item:
            clips.prepare(t, upcoming)
            break
    return asking.shown(t, question)


def _finish(t: Trainer, state: State) -> Result:
    ids = [item.id for item in _items(t, state)]
    t.desk.put("paper", None)
    answers = [
        state["answers"][i] | {"seconds": round(state["spent"].get(i, 0), 1)}
        for i in ids
        if i in state["answers"]
    ]
    return mock_report.conclude(
        t,
        state | {"items": ids, "total": len(ids), "seen_before": len(ids) * state["sat_before"]},
        answers,
        [],
    )


def _go_on(
    t: Trainer, state: State, sender: str, past_this: bool = True, hand_in: bool = False
) -> Result:
    """To the next question without an answer, wrapping round in the written part."""
    items = _open_part(t, state)
    here = next((n for n, item in enumerate(items) if item.id == state["at"]), None)
    if state["part"] == "listening":
        unheard = [item for item in items if item.id not in state["answers"]]
        return _ask(t, state, unheard[0], sender) if unheard else _finish(t, state)
    if not hand_in and state["seconds_left"] > 0:
        start = 0 if here is None else here + past_this
        waiting = [
            item for item in items[start:] + items[:start] if item.id not in state["answers"]
        ]
        if here is not None and not (
            past_this and (waiting or not (state["by_hand"] or state["marked"]))
        ):
            return _ask(t, state, items[here], sender)
        if waiting:
            return _ask(t, state, waiting[0], sender)
    state["part"] = "listening"
    return _go_on(t, state, sender)


def _charge(state: State, question: Question, seconds: float) -> None:
    state["seconds_left"] -= seconds
    state["spent"][question.item_id] = state["spent"].get(question.item_id, 0) + seconds


def take(
    t: Trainer, question: Question, attempt: Attempt, sender: str, grade: Grade | None = None
) -> Result:
    state, texts = t.desk.get("paper"), [option.text for option in question.options]
    _charge(state, question, mock_report.seconds_on(t, question, answered=True))
    state["answers"][question.item_id] = vars(attempt) | {"day": attempt.day.isoformat()}
    state["picked"][question.item_id] = (
        texts.index(attempt.given) + 1 if attempt.given in texts else 0
    )
    return mock_report.recorded(question, _go_on(t, state, sender))


def _moved(t: Trainer, state: State, move: Move, sender: str) -> Result:
    if move.finish:
        return _finish(t, state)
    if move.pause:
        t.desk.put("paper", state)
        return ok("paused", tr("Paused, and the clock with it. `jp mock-n2` goes on."))
    if move.mark:
        state["marked"] = sorted(set(state["marked"]) ^ {state["at"]})
    if move.goto and state["seconds_left"] > 0:
        return _ask(t, state, _items(t, state)[move.goto - 1], sender)
    return _go_on(t, state, sender, past_this=move.skip, hand_in=move.hand_in)


def sit(t: Trainer, move: Move, written_only: bool, by_hand: bool, sender: str) -> Result:
    asking.refuse_in_a_sitting(t, unless="paper")
    state, question, moving = (
        t.desk.get("paper"),
        t.learner.open_question,
        any(move) or move.goto == 0,
    )
    if moving and not state:
        raise hold("no_sitting", tr("No whole paper is under way. `jp mock-n2 --full` starts one."))
    if question and asking.sitting(t) and not moving:
        t.desk.show(sender, question.id)
        return asking.shown(t, question)
    state = state or _start(t, written_only)
    state["by_hand"] |= by_hand
    if state["part"] != "written" and moving and not (move.pause or move.finish):
        raise hold(
            "one_way", tr("The written part has been handed in, and listening goes one way.")
        )
    if move.goto is not None and not 1 <= move.goto <= len(_open_part(t, state)):
        raise error(
            "usage", tr("Type a number from 1 to {count}.", count=len(_open_part(t, state)))
        )
    with t.writing():
        if question and question.source == "paper":
            _charge(state, question, mock_report.seconds_on(t, question, answered=False))
            close_question(t, question)
        return _moved(t, state, move, sender)
