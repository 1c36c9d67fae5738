"""What a verdict teaches."""

from typing import Any

from jp_daemon.content import catalog, pieces
from jp_daemon.domain.concepts import Concept, Example, Grammar, Kanji, Word
from jp_daemon.domain.formats import FORMATS, seconds_for
from jp_daemon.domain.ids import ItemId
from jp_daemon.domain.questions import Grade, Question
from jp_daemon.domain.records import AGAIN, Attempt, Mark
from jp_daemon.domain.schedule import LEECH_LAPSES, Card
from jp_daemon.lexicon import lookup
from jp_daemon.state.trainer import Trainer
from jp_daemon.study import texts
from jp_daemon.study.composing import kanji_of
from jp_display.messages import Text
from jp_display.views import VerdictView


def entry(t: Trainer, concept: Concept) -> str:
    reading = f"（{concept.reading}）" if isinstance(concept, Kanji) else ""
    return f"{concept.headword}{reading}  {concept.meaning.of(t.profile.language)}"


def example_lines(t: Trainer, example: Example) -> list[str]:
    return [line for line in (example.ja, example.translation.of(t.profile.language)) if line]


def example_after(question: Question, concept: Word | Grammar) -> Example:
    """The question's own sentence where it has one, with its translation."""
    if question.sentence:
        return Example(question.sentence, Text(question.translation))
    if isinstance(concept, Grammar):
        return concept.examples[0]
    return Example(concept.sentence, catalog.translation(concept.sentence))


def options_of(question: Question) -> list[dict[str, Any]]:
    return [
        {
            "text": o.text,
            "why": question.why if o.text == question.expected else o.why,
            "key": o.text == question.expected,
        }
        for o in question.options
    ]


def about_the_text(t: Trainer, question: Question) -> dict[str, Any]:
    """The whole text's translation and script wait until its last question."""
    piece, more = texts.piece_of(question), bool(texts.after(t, question))
    found = {
        "evidence": question.evidence or None,
        "options": options_of(question),
        "more": more,
        "translation": question.translation or None,
    }
    if not piece or more:
        return found
    lines = [
        {
            "text": pieces.labelled(line),
            "translation": str(line.translation),
            "decides": question.evidence[:12] in pieces.shown(line.ja),
        }
        for line in piece.lines
    ]
    return found | {
        "translation": str(piece.translation),
        "script": piece.body if lines else None,
        "lines": lines,
        "words": texts.unknown_in(t, piece.id),
    }


def word_asked(question: Question) -> Concept | None:
    """The word through which a kanji was asked."""
    word_id = ItemId.of(question.item_id).word
    return catalog.get(word_id) if word_id != question.concept_id else None


def taught_by(question: Question, concept: Concept) -> Concept:
    return concept if isinstance(concept, Grammar) else word_asked(question) or concept


def example_fields(question: Question, taught: Concept) -> dict[str, str | None]:
    if not isinstance(taught, Word | Grammar):
        return {}
    example = example_after(question, taught)
    return {"example": example.ja or None, "translation": str(example.translation) or None}


def _rival(t: Trainer, question: Question) -> str | None:
    rival = lookup.concept(t, question.rival) if question.rival else None
    return entry(t, rival) if rival else question.rival or None


def _about(t: Trainer, question: Question, concept: Concept, card: Card) -> dict[str, Any]:
    """The parts of a verdict that come from its concept."""
    through = word_asked(question)
    found: dict[str, Any] = {
        "entries": [entry(t, c) for c in (through, concept) if c and question.format != "recall"],
        "hint": t.learner.marks(Mark.NOTE).get(concept.id, {}).get("text"),
        "slipping": card.lapses >= LEECH_LAPSES,
        "kanji": kanji_of(concept) if card.lapses >= LEECH_LAPSES else None,
    }
    found |= example_fields(question, taught_by(question, concept))
    if isinstance(concept, Word) and concept.false_friend and t.profile.language == "zh":
        found["nuance"] = str(catalog.false_friend_note(concept.id))
    if isinstance(concept, Grammar):
        found |= {
            "formation": concept.formation,
            "nuance": None if question.why else str(concept.nuance),
        }
        if question.format == "contrast":
            found["contrast"] = [str(why) for i, why in concept.confused if i == question.rival]
    return found


def verdict_view(
    t: Trainer, question: Question, grade: Grade, attempt: Attempt, card: Card | None, rated: bool
) -> VerdictView:
    concept = lookup.concept(t, question.concept_id) if card else None
    wrong, options = (
        None if grade.correct else grade.chosen,
        [option.text for option in question.options],
    )
    if concept and card:
        about = _about(t, question, concept, card)
    else:
        about = about_the_text(t, question) | {
            "seconds": round(attempt.seconds) or None,
            "pace": seconds_for(question.format),
        }
    return VerdictView(
        question_id=question.id,
        concept_id=question.concept_id,
        headword=concept.headword if concept else str(FORMATS[question.format].title),
        correct=grade.correct,
        rating=attempt.rating,
        expected=question.expected,
        due=card.due.isoformat() if card else None,
        days=(card.due - t.learner.today).days if card else None,
        rated=rated,
        grader=attempt.grader,
        guessed=grade.correct and attempt.rating == AGAIN,
        key_number=options.index(question.expected) + 1 if options else None,
        given=wrong.text if wrong else None,
        why_not=(wrong and wrong.why) or None,
        why=question.why or None,
        reason=" ".join(filter(None, (wrong.why if wrong else "", question.why))) or None,
        rival=_rival(t, question),
        **about,
    )
