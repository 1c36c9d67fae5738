"""`jp next`: the one open question."""

from collections.abc import Iterable
from typing import Any, Literal

from jp_config import extras
from jp_config.envelope import Result, error, hold, ok
from jp_daemon.content import authored, catalog, formats, pieces
from jp_daemon.domain import rubric
from jp_daemon.domain.confusions import confusions
from jp_daemon.domain.formats import FORMATS, LISTENING, skill_of
from jp_daemon.domain.ids import concept_type
from jp_daemon.domain.policy import QUESTION_PATIENCE
from jp_daemon.domain.questions import Question
from jp_daemon.lexicon import lookup
from jp_daemon.state.recording import open_question, pass_over
from jp_daemon.state.trainer import Trainer
from jp_daemon.study import clips, selection, texts
from jp_daemon.study.composing import compose, question_from
from jp_daemon.study.sitting import SITTINGS, sitting_of
from jp_display import question as wording
from jp_display.messages import tr
from jp_display.views import QuestionView

Kind = Literal["vocab", "kanji", "grammar"]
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
    question = t.learner.open_question
    if question and sitting(t) not in (None, unless) and (under_way := sitting_of(question)):
        raise hold(
            "sitting",
            tr(
                "A sitting is under way. `jp {command}` goes on with it; `jp {command} --pause` pauses it.",
                command=under_way.COMMAND,
            ),
        )


def _segments(question: Question) -> list[dict[str, Any]]:
    """The passage's words: where each stands, and its reading where that is certain."""
    return [span._asdict() for span in pieces.spans(question.text_id)] if question.passage else []


def question_view(t: Trainer, question: Question) -> QuestionView:
    bucket, kind = catalog.buckets().get(question.concept_id), FORMATS[question.format]
    choices, asks, passage = (
        [option.text for option in question.options],
        question.prompt,
        question.passage,
    )
    more: dict[str, Any] = {}
    if kind.skill == LISTENING:
        parts = clips.script(question)
        more = {"audio": clips.whole(t, question), "parts": len(parts)}
        passage, asks = "", asks if kind.question_first else ""
        if clips.options_are_spoken(question):
            choices = [str(n) for n in range(1, len(choices) + 1)]
    elif question.text_id:
        more = {"spans": _segments(question)}
    return QuestionView(
        question_id=question.id,
        concept_id=question.concept_id,
        format=question.format,
        prompt="\n\n".join(filter(None, (passage, asks))) or tr("Listen, and choose."),
        choices=choices or None,
        title=str(kind.title),
        level=bucket[1] if bucket else "N2" if kind.skill else tr("own"),
        asks=asks,
        passage=passage or None,
        text_id=question.text_id or None,
        furigana=[{"word": word, "reading": reading} for word, reading in question.furigana],
        notes=question.notes,
        fresh=question.fresh,
        rubric=rubric.lines(concept_type(question.concept_id))
        if question.format == "recall"
        else None,
        **more,
    )


def shown(t: Trainer, question: Question) -> Result:
    view, under_way = question_view(t, question), sitting_of(question)
    progress = under_way.progress(t) if under_way else None
    data = vars(view) | (vars(progress) if progress else {})
    if not view.rubric:
        del data["rubric"]
    return ok(
        "question", wording.text(view, progress), **data, display=wording.display(view, progress)
    )


def first_question(
    t: Trainer,
    ids: Iterable[str],
    wanted: str | None,
    source: str,
    long: bool,
    private: bool = False,
) -> Question | None:
    """For the first concept that has one. The open question's concept comes last."""
    current, fallback, barren = t.learner.open_question, None, []
    question = None
    for _, concept_id in zip(range(_TRIES), ids, strict=False):
        concept = lookup.concept(t, concept_id)
        question = concept and compose(t, concept, wanted, source, long, private)
        if question and current and concept_id == current.concept_id:
            fallback, question = question, None
        elif question:
            break
        elif not wanted:
            barren.append(concept_id)
    pass_over(t, barren)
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
            t, kind or (wanted and FORMATS[wanted].only_for) or None, asked=True
        )
    learner, teach = t.learner, selection.may_teach(t, asked=True)
    ids = [
        i
        for i in (
            pieces.blanks() if wanted == pieces.IN_A_TEXT else authored.concepts_with(wanted or "")
        )
        if i.startswith(kind or "") and i not in learner.left_out
    ]
    ids.sort(key=lambda i: (i not in learner.due, i in learner.first_answers, t.rng.random()))
    return [i for i in ids if teach or i in learner.first_answers]


def nothing_to_ask(t: Trainer, filtered: bool, mistakes: bool) -> Exception:
    if mistakes:
        return hold(
            "nothing_due",
            tr("The mistake book has nothing more for today."),
        )
    if filtered and selection.may_teach(t, asked=True):
        return hold(
            "no_such_question",
            tr("There is no question of that type and format. Try it without --format."),
        )
    count = t.profile.daily_new_count
    return hold(
        "nothing_due",
        tr(
            "Nothing is due, and today's {count} new concepts are done. For more: jp config daily_new_count={count2}",
            count=count,
            count2=count + 5,
        ),
    )


def _on_a_text(t: Trainer, skill: str, name: str | None, source: str) -> Question:
    if skill == LISTENING:
        extras.require(extras.SPEECH)
    item = texts.under_way(t) if not t.learner.open_question else None
    if not item or skill_of(item.format) != skill or name not in (None, item.format):
        item = texts.choose(t, skill, name)
    if not item:
        raise hold("no_such_question", tr("Every text of that kind has been flagged."))
    return question_from(t, item, source)


def put_to(t: Trainer, question: Question, sender: str) -> Result:
    with t.writing():
        refuse_in_a_sitting(t)  # one may have begun while a slow choice was made
        open_question(t, question, sender)
    return shown(t, question)


def next_question(
    t: Trainer,
    type: Kind | None = None,
    format: str | None = None,
    concept: str | None = None,
    mistakes: bool = False,
    long: bool = False,
    sender: str = "",
    source: Literal["cli", "study", "watch", "mcp", "more"] = "cli",
    skill: Literal["reading", "listening"] | None = None,
) -> Result:
    if format and format not in formats.NAMES:
        raise error(
            "usage",
            tr(
                "Unknown format {format!r}. Choose from: {names}.",
                format=format,
                names=", ".join(formats.NAMES),
            ),
        )
    question = t.learner.open_question
    paused = question and question.source in SITTINGS and not sitting(t)
    bare = not (type or format or concept or mistakes)
    if question and not paused and bare and skill in (None, skill_of(question.format)):
        t.desk.show(sender, question.id)
        return shown(t, question)
    refuse_in_a_sitting(t)
    if concept:
        chosen = lookup.one(t, concept)
        question = compose(t, chosen, format, source, long)
        if not question:
            raise hold(
                "no_such_question",
                tr(
                    "{headword} has no {format} question.",
                    headword=chosen.headword,
                    format=format or "usable",
                ),
            )
    elif wanted := skill_of(format or "") or skill:
        question = _on_a_text(t, wanted, format if skill_of(format or "") else None, source)
    elif bare and (item := texts.under_way(t)):
        question = question_from(t, item, source)
    else:
        question = first_question(t, _concepts(t, type, format, mistakes), format, source, long)
        if not question:
            raise nothing_to_ask(t, bool(format), mistakes)
    return put_to(t, question, sender)


def peek(t: Trainer) -> Result:
    """The open question, if any, without making one."""
    question = t.learner.open_question
    if not question:
        raise hold("no_question", tr("No question is open."))
    return shown(t, question)
