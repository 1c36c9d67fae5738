"""What a verdict teaches."""

from typing import Any

from jp_daemon.content import catalog
from jp_daemon.domain.concepts import Concept, Example, Grammar, Kanji, Word, own_sentence
from jp_daemon.domain.formats import FORMATS
from jp_daemon.domain.ids import ItemId
from jp_daemon.domain.questions import Grade, Question
from jp_daemon.domain.records import AGAIN, Attempt, Mark
from jp_daemon.domain.schedule import LEECH_LAPSES, Card
from jp_daemon.lexicon import lookup
from jp_daemon.state.trainer import Trainer
from jp_daemon.study.composing import kanji_of
from jp_display.views import VerdictView


def entry(t: Trainer, concept: Concept) -> str:
    reading = f"（{concept.reading}）" if isinstance(concept, Kanji) else ""
    return f"{concept.headword}{reading}  {concept.meaning.of(t.profile.language)}"


def example_lines(t: Trainer, example: Example) -> list[str]:
    return [line for line in (example.ja, example.translation.of(t.profile.language)) if line]


def example_after(question: Question, concept: Word | Grammar) -> Example:
    """The question's own sentence where it was the point, else one with a translation."""
    was_the_point = question.fresh or question.format in ("cloze", "word-formation", "usage")
    if isinstance(concept, Word) and not was_the_point:
        translated = catalog.example(concept)
        if translated.translation.en:
            return translated
    return Example(question.sentence or own_sentence(concept))


def word_asked(question: Question) -> Concept | None:
    """The word through which a kanji was asked."""
    word_id = ItemId.of(question.item_id).word
    return catalog.get(word_id) if word_id != question.concept_id else None


def _rival(t: Trainer, question: Question) -> str | None:
    rival = lookup.concept(t, question.rival) if question.rival else None
    return entry(t, rival) if rival else question.rival or None


def _about(t: Trainer, question: Question, concept: Concept, card: Card) -> dict[str, Any]:
    """The parts of a verdict that come from its concept."""
    through = word_asked(question)
    taught = concept if isinstance(concept, Grammar) else through or concept
    found: dict[str, Any] = {
        "entries": [entry(t, c) for c in (through, concept) if c and question.format != "recall"],
        "hint": t.learner.marks(Mark.NOTE).get(concept.id, {}).get("text"),
        "slipping": card.lapses >= LEECH_LAPSES,
        "kanji": kanji_of(concept) if card.lapses >= LEECH_LAPSES else None,
    }
    if isinstance(taught, Word | Grammar):
        example = example_after(question, taught)
        found |= {"example": example.ja or None, "translation": str(example.translation) or None}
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
    concept, wrong = lookup.concept(t, question.concept_id), None if grade.correct else grade.chosen
    texts = [option.text for option in question.options]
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
        key_number=texts.index(question.expected) + 1 if texts else None,
        given=wrong.text if wrong else None,
        why_not=(wrong and wrong.why) or None,
        why=question.why or None,
        reason=" ".join(filter(None, (wrong.why if wrong else "", question.why))) or None,
        rival=_rival(t, question),
        **_about(t, question, concept, card) if concept and card else {},
    )
