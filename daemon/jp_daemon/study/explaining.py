"""`jp ?`: the last question in full."""

from typing import Any

from jp_config.envelope import Result, hold, ok
from jp_daemon.content import catalog, pieces
from jp_daemon.domain.concepts import Grammar, Word
from jp_daemon.domain.formats import skill_of
from jp_daemon.domain.questions import Question
from jp_daemon.japanese.kana import has_kanji
from jp_daemon.lexicon import lookup
from jp_daemon.state.trainer import Trainer
from jp_daemon.study import asking
from jp_daemon.study.verdicts import (
    about_the_text,
    entry,
    example_fields,
    options_of,
    taught_by,
    word_asked,
)
from jp_display import explanation
from jp_display.messages import tr
from jp_display.views import ExplanationView


def _kanji(t: Trainer, question: Question) -> list[str]:
    concept = word_asked(question) or lookup.concept(t, question.concept_id)
    letters = (
        dict.fromkeys(c for c in concept.written if has_kanji(c))
        if isinstance(concept, Word)
        else {}
    )
    return [f"{c} {meaning}" for c in letters if (meaning := catalog.kanji_meaning(c))]


def explain(t: Trainer, id: str | None = None) -> Result:
    asking.refuse_in_a_sitting(t)
    question = t.desk.question(id or t.history.last_answered_here() or "")
    if not question or not t.history.attempt(question.id):
        raise hold("no_answer", tr("Answer a question first. Only then can it be explained."))
    concept = None if skill_of(question.format) else lookup.concept(t, question.concept_id)
    about: dict[str, Any] = {
        "options": options_of(question),
        "translation": question.translation or None,
    }
    if concept:
        taught = taught_by(question, concept)
        about |= {
            "entries": [entry(t, c) for c in dict.fromkeys((taught, concept))],
            "kanji": _kanji(t, question),
        }
        about |= example_fields(question, taught)
        if isinstance(concept, Grammar):
            about["notes"] = [concept.formation, str(concept.nuance)]
        if piece := question.text_id and pieces.get(question.text_id):
            about["translation"] = str(piece.translation)
    else:
        about |= about_the_text(t, question)
    view = ExplanationView.of(
        about | {"question_id": question.id, "asks": question.prompt, "expected": question.expected}
    )
    return ok("explained", explanation.text(view), **vars(view))
