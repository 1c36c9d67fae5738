"""`jp next`: the one open question."""

from collections.abc import Iterable
from typing import Literal

from jp_config.envelope import Result, error, hold, ok
from jp_daemon.app import lookup, selection
from jp_daemon.app.composing import compose
from jp_daemon.app.trainer import Trainer
from jp_daemon.app.wording import presented
from jp_daemon.content import formats, written
from jp_daemon.domain.confusions import confusions
from jp_daemon.domain.policy import QUESTION_PATIENCE
from jp_daemon.domain.questions import Question

Kind = Literal["vocab", "kanji", "grammar"]
SITTINGS = ("mock", "placement")
_TRIES = 400


def is_waiting(t: Trainer, question: Question) -> bool:
    """Whether it is still too early to replace it."""
    return -60 < t.now() - question.asked_at < QUESTION_PATIENCE


def sitting(t: Trainer) -> str | None:
    question = t.learner.open_question
    return (
        question.source
        if question and question.source in SITTINGS and is_waiting(t, question)
        else None
    )


def refuse_in_a_sitting(t: Trainer, unless: str = "") -> None:
    if (name := sitting(t)) and name != unless:
        command = "mock-n2" if name == "mock" else name
        raise hold(
            "sitting",
            f"A sitting is under way. `jp {command}` goes on with it; `jp {command} --pause` pauses it.",
        )


def put(t: Trainer, question: Question, sender: str) -> None:
    """Makes it the open question. The one that it replaces goes unrated."""
    with t.writing():
        t.desk.add_question(question)
        t.desk.show(sender, question.id)
        t.learner.open_question = question


def close(t: Trainer, question: Question, result: object = None) -> None:
    with t.writing():
        t.desk.close_question(question.id, result)
        if t.learner.open_question == question:
            t.learner.open_question = None


def shown(t: Trainer, question: Question) -> Result:
    if question.source not in SITTINGS:
        text, data = presented(t, question)
        return ok("question", text, **data)
    state = t.desk.get(question.source)
    number, total = len(state["answers"]) + 1, state["total"]
    left = round(state["seconds_left"]) if "seconds_left" in state else None
    minutes = t.say(f" · {left // 60} min left", f" · 剩余 {left // 60} 分钟") if left else ""
    text, data = presented(t, question, f"{number}/{total}{minutes} ·")
    return ok("question", text, **data, number=number, total=total, seconds_left=left)


def first_question(
    t: Trainer, ids: Iterable[str], wanted: str | None, source: str, long: bool
) -> Question | None:
    """For the first concept that has one. The open question's concept comes last."""
    current, fallback, barren = t.learner.open_question, None, []
    question = None
    for _, concept_id in zip(range(_TRIES), ids, strict=False):
        concept = lookup.concept(t, concept_id)
        question = concept and compose(t, concept, wanted, source, long)
        if question and current and concept_id == current.concept_id:
            fallback, question = question, None
        elif question:
            break
        elif not wanted:
            barren.append(concept_id)
    for concept_id in barren:
        t.learner.due.pop(concept_id, None)
    return question or fallback


def _in_the_mistake_book(t: Trainer) -> list[str]:
    """Each at most once a day, unless the last answer was another miss."""
    attempts = list(t.history.of_missed_concepts())
    last = {a.concept_id: a for a in attempts}
    book = sorted(
        (c for c in confusions(attempts) if not c.cleared),
        key=lambda c: (last[c.concept_id].day, not c.rival, -c.times),
    )
    ids = [
        c.concept_id
        for c in book
        if last[c.concept_id].day < t.today or not last[c.concept_id].correct
    ]
    ids.sort(key=lambda i: last[i].at if last[i].day >= t.today else 0)
    return [i for i in dict.fromkeys(ids) if i not in t.learner.left_out]


def _concepts(t: Trainer, kind: str | None, wanted: str | None, mistakes: bool) -> Iterable[str]:
    if mistakes or wanted == "contrast":
        return [i for i in _in_the_mistake_book(t) if i.startswith(kind or "")]
    if wanted not in formats.WRITTEN_ONLY:
        return selection.candidates(
            t, kind or ("grammar" if wanted == "grammar-form" else None), asked=True
        )
    learner, teach = t.learner, selection.may_teach(t, asked=True)
    ids = [
        i
        for i in written.concepts_with(wanted or "")
        if i.startswith(kind or "") and i not in learner.left_out
    ]
    ids.sort(key=lambda i: (i not in learner.due, i in learner.first_answers, t.rng.random()))
    return [i for i in ids if teach or i in learner.first_answers]


def _nothing(t: Trainer, filtered: bool, mistakes: bool) -> Exception:
    if mistakes:
        return hold(
            "nothing_due",
            t.say("The mistake book has nothing more for today.", "错题本今天没有更多题目了。"),
        )
    if filtered and selection.may_teach(t, asked=True):
        return hold(
            "no_such_question",
            "There is no question of that type and format. Try it without --format.",
        )
    count = t.profile.daily_new_count
    return hold("nothing_due", t.say(
        f"Nothing is due, and today's {count} new concepts are done. For more: jp config daily_new_count={count + 5}",
        f"没有到期的复习，今天的 {count} 个新内容也学完了。想多学：jp config daily_new_count={count + 5}",
    ))  # fmt: skip


def next_question(
    t: Trainer,
    type: Kind | None = None,
    format: str | None = None,
    concept: str | None = None,
    mistakes: bool = False,
    long: bool = False,
    sender: str = "",
    source: Literal["cli", "study", "watch", "mcp", "more"] = "cli",
) -> Result:
    if format and format not in formats.NAMES:
        raise error("usage", f"Unknown format {format!r}. Choose from: {', '.join(formats.NAMES)}.")
    question = t.learner.open_question
    paused = question and question.source in SITTINGS and not sitting(t)
    if question and not paused and not (type or format or concept or mistakes):
        t.desk.show(sender, question.id)
        return shown(t, question)
    refuse_in_a_sitting(t)
    if concept:
        chosen = lookup.one(t, concept)
        question = compose(t, chosen, format, source, long)
        if not question:
            raise hold(
                "no_such_question", f"{chosen.headword} has no {format or 'usable'} question."
            )
    else:
        question = first_question(t, _concepts(t, type, format, mistakes), format, source, long)
        if not question:
            raise _nothing(t, bool(format), mistakes)
    put(t, question, sender)
    return shown(t, question)


def peek(t: Trainer) -> Result:
    """The open question, if any, without making one."""
    question = t.learner.open_question
    if not question:
        raise hold("no_question", t.say("No question is open.", "当前没有题目。"))
    return shown(t, question)
