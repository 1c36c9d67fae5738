"""Looking things up: `jp concepts`, `jp show`, `jp rubric`, and what `jp say` speaks."""

import re
from typing import Any

from jp_config.envelope import Result, error, hold, ok
from jp_daemon.content import catalog
from jp_daemon.domain.concepts import (
    CUSTOM,
    LEVELS,
    TYPE_NAMES,
    Concept,
    Grammar,
    Kanji,
    Word,
    own_sentence,
)
from jp_daemon.domain.records import Mark
from jp_daemon.domain.rubric import RUBRICS
from jp_daemon.domain.rubric import lines as rubric_lines
from jp_daemon.lexicon import lookup
from jp_daemon.state.trainer import Trainer
from jp_daemon.study.asking import Kind
from jp_daemon.study.composing import kanji_of
from jp_daemon.study.verdicts import entry, example_after, example_lines, word_asked
from jp_display.layout import table
from jp_display.messages import later, tr

_WORDS = {
    "noun": later("noun"),
    "verb": later("verb"),
    "i-adj": later("i-adj"),
    "na-adj": later("na-adj"),
    "adverb": later("adverb"),
    "conjunction": later("conjunction"),
    "expression": later("expression"),
    "affix": later("affix"),
    "other": later("other"),
    "vocab": later("vocab"),
    "kanji": later("kanji"),
    "grammar": later("grammar"),
    "known": later("known"),
    "suspend": later("suspend"),
    "rest": later("rest"),
    "neutral": later("neutral"),
    "formal": later("formal"),
    "written": later("written"),
    "spoken": later("spoken"),
    "casual": later("casual"),
    "honorific": later("honorific"),
    "humble": later("humble"),
}


def concepts(t: Trainer, type: Kind | None = None, level: str | None = None) -> Result:
    if level and level.upper() not in (*LEVELS, CUSTOM.upper()):
        raise error(
            "usage",
            tr(
                "Unknown level {level!r}. Choose from: {names}, {custom}.",
                level=level,
                names=", ".join(LEVELS),
                custom=CUSTOM,
            ),
        )

    def wanted(kind: str, its_level: str) -> bool:
        return type in (None, kind) and (level or its_level).upper() == its_level.upper()

    found = [catalog.get(i) for i, bucket in catalog.buckets().items() if wanted(*bucket[:2])]
    rows = [
        lookup.summary(t, c)
        for c in [*found, *lookup.own_words(t)]
        if c and wanted(c.type, c.level)
    ]
    text = table(
        [
            [r["concept_id"], r["level"], r["written"], r["reading"][:12], r["meaning"]]
            for r in rows
        ],
        "",
    )
    return ok("concepts", text or tr("None."), concepts=rows)


def explanation(t: Trainer, concept: Concept) -> list[str]:
    language = t.profile.language
    if isinstance(concept, Grammar):
        lines = [
            f"{concept.formation}  ({tr(_WORDS.get(concept.register, concept.register))})",
            concept.nuance.of(language),
        ]
        lines += ["  ".join(example_lines(t, example)) for example in concept.examples]
        lines.append(f"✗ {concept.misuse.ja}  {concept.misuse.translation.of(language)}")
        return lines + [
            f"≠ {lookup.name_of(t, other)}: {why.of(language)}" for other, why in concept.confused
        ]
    if isinstance(concept, Kanji):
        return [entry(t, catalog.word(word_id)) for word_id in concept.words]
    assert isinstance(concept, Word)
    lines = [
        kanji_of(concept),
        concept.sentence,
        "  ".join(example_lines(t, catalog.example(concept))),
    ]
    if concept.false_friend and language == "zh":
        lines.append(tr("A false friend for Chinese readers."))
    return [line for line in dict.fromkeys(lines) if line]


def _described(t: Trainer, concept: Concept) -> tuple[str, dict[str, Any]]:
    card, learner = t.history.card(concept.id), t.learner
    marks = [kind for kind in ("known", "suspend", "rest") if concept.id in learner.marks(kind)]
    kind = getattr(concept, "pos", "") or concept.type
    note = learner.marks(Mark.NOTE).get(concept.id, {}).get("text")
    state = tr("not asked yet")
    if card:
        state = tr(
            "due {due}, rated {reps}, missed {misses}",
            due=card.due,
            reps=card.reps,
            misses=card.misses,
        )
    lines = [
        entry(t, concept),
        *explanation(t, concept),
        *([tr("Your hint: {hint}", hint=note)] if note else []),
    ]
    lines.append(
        " · ".join(
            [
                concept.level,
                tr(_WORDS.get(kind, kind)),
                concept.id,
                state,
                *(tr(_WORDS[m]) for m in marks),
            ]
        )
    )
    data = {
        "due": card and card.due.isoformat(),
        "marks": marks,
        "note": note,
        "explanation": lines[1:-1],
    }
    return "\n  ".join(lines), lookup.summary(t, concept) | data


def show(t: Trainer, word: str) -> Result:
    found = [_described(t, concept) for concept in lookup.search(t, word)]
    return ok(
        "concept",
        "\n\n".join(text for text, _ in found),
        **found[0][1],
        matches=[data for _, data in found],
    )


def rubric(t: Trainer, type: Kind | None = None) -> Result:
    lines = {kind: rubric_lines(kind) for kind in RUBRICS if type in (None, kind)}
    return ok(
        "rubric",
        "\n".join(
            f"{TYPE_NAMES[k]}\n{table([list(r) for r in v.items()])}" for k, v in lines.items()
        ),
        rubrics=lines,
    )


def spoken(t: Trainer, word: str | None = None, sentence: bool = False) -> Result:
    """The last answered question's word, since the open one's sound may be its key."""
    question = None if word else t.desk.question(t.history.last_answered_here() or "")
    asked = question and (word_asked(question) or lookup.concept(t, question.concept_id))
    concept = lookup.one(t, word) if word else asked
    if not concept:
        raise hold("no_answer", tr("Answer a question first, or name a word: jp say WORD"))
    if isinstance(concept, Kanji):
        concept = catalog.word(concept.words[0])
    text = ""
    if isinstance(concept, Word | Grammar) and (sentence or concept.type == "grammar"):
        text = example_after(question, concept).ja if question else own_sentence(concept)
    text = re.sub("[【】]", "", text or concept.reading or concept.written)
    return ok("spoken", text, speech=text)
