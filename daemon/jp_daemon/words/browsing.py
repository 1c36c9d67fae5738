"""Looking things up: `jp concepts`, `jp show`, `jp rubric`, and what `jp say` speaks."""

import re
from typing import Any

from jp_config import extras
from jp_config.envelope import Result, error, hold, ok
from jp_daemon.content import catalog
from jp_daemon.domain.concepts import (
    CUSTOM,
    LEVELS,
    TYPE_NAMES,
    Concept,
    Example,
    Grammar,
    Kanji,
    Utterance,
    Word,
    own_sentence,
)
from jp_daemon.domain.plain_text import one_line
from jp_daemon.domain.records import Mark
from jp_daemon.domain.rubric import RUBRICS
from jp_daemon.domain.rubric import lines as rubric_lines
from jp_daemon.domain.schedule import Card
from jp_daemon.extras import voice
from jp_daemon.extras.dictionary import Dictionary
from jp_daemon.japanese.kana import fold
from jp_daemon.lexicon import lookup, resolve, searching
from jp_daemon.lexicon.resolve import Match
from jp_daemon.state.trainer import Trainer
from jp_daemon.study.asking import Kind
from jp_daemon.study.composing import kanji_of
from jp_daemon.study.verdicts import entry, example_after, example_lines, word_asked
from jp_display.layout import clipped, table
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
    own = (
        Example(ja, catalog.translation(ja)) for ja in (concept.sentence, concept.second_sentence)
    )
    examples = [
        *own,
        *([catalog.example(concept)] if language == "en" and not concept.second_sentence else []),
    ]
    lines = [kanji_of(concept), *("  ".join(example_lines(t, example)) for example in examples)]
    lines.append(t.learner.marks(Mark.SENTENCE).get(concept.id, {}).get("text", ""))
    if concept.false_friend and language == "zh":
        lines.append(str(catalog.false_friend_note(concept.id)))
    return [line for line in dict.fromkeys(lines) if line]


def _pitch(concept: Concept) -> str | None:
    """With ＼ where it falls, or ￣ after a word in which it never does."""
    if (accent := voice.accent(concept.id)) is None:
        return None
    morae = re.findall(".[ぁぃぅぇぉゃゅょァィゥェォャュョ]?", concept.reading)
    return (
        "".join([*morae[:accent], "＼", *morae[accent:]] if accent else [*morae, "￣"])
        + f" [{accent}]"
    )


def _standing(t: Trainer, concept: Concept, card: Card | None, marks: list[str]) -> str:
    kind = getattr(concept, "pos", "") or concept.type
    state = (
        tr(
            "due {due}, rated {reps}, missed {misses}",
            due=card.due,
            reps=card.reps,
            misses=card.misses,
        )
        if card
        else tr("not asked yet")
    )
    return " · ".join(
        [
            concept.level,
            tr(_WORDS.get(kind, kind)),
            concept.id,
            state,
            *(tr(_WORDS[m]) for m in marks),
        ]
    )


def _described(t: Trainer, dictionary: Dictionary, match: Match) -> dict[str, Any]:
    concept = match.concept
    card, found = t.history.card(concept.id), searching.entry_of(dictionary, concept)
    marks = [kind for kind in ("known", "suspend", "rest") if concept.id in t.learner.marks(kind)]
    note = t.learner.marks(Mark.NOTE).get(concept.id, {}).get("text")
    return lookup.summary(t, concept) | {
        "concept_id": concept.id if match.listed else None,
        "headword": concept.headword,
        "entry": entry(t, concept),
        "due": card and card.due.isoformat(),
        "marks": marks,
        "note": note,
        "explanation": [
            *explanation(t, concept),
            *([tr("Your hint: {hint}", hint=note)] if note else []),
        ],
        "form": [tr(step) for step in match.steps],
        "senses": ["; ".join(sense["glosses"]) for sense in found.senses] if found else [],
        "pitch": _pitch(concept),
        "standing": _standing(t, concept, card, marks)
        if match.listed
        else tr("Outside the curriculum: jp add {word}", word=concept.written)
        if concept.type == "vocab"
        else "",
    }


def matches(t: Trainer, dictionary: Dictionary, query: str) -> list[Match]:
    """The learner's own words stand in for the dictionary's."""
    if exact := lookup.concept(t, query):
        return [Match(0, exact)]
    found = [Match(0.4, word) for word in lookup.own_words_named(t, fold(query))]
    for match in searching.search(dictionary, query):
        own = None if match.listed else lookup.concept(t, match.concept.id)
        found.append(Match(match.cost, own, match.steps) if own else match)
    return resolve.best_first(found)


def show(t: Trainer, word: str) -> Result:
    query, dictionary = one_line(word), Dictionary()
    found = [_described(t, dictionary, match) for match in matches(t, dictionary, query)]
    if not found:
        missing = lookup.unknown(query)
        if not extras.is_installed(extras.DICTIONARY):
            missing.result.text += "\n" + tr(
                "The full dictionary may have it: jp extras install dictionary"
            )
            missing.result.data["extra"] = extras.DICTIONARY
        raise missing
    first, *others = found
    lines = [
        first["entry"],
        first["form"] and f"{query}: {', '.join(first['form'])}",
        first["pitch"],
    ]
    lines += [f"{n}. {sense}" for n, sense in enumerate(first["senses"], 1)]
    text = "\n  ".join(filter(None, [*lines, *first["explanation"], first["standing"]]))
    if others:
        text += f"\n{tr('Also:')}\n" + table(
            [[other["headword"], clipped(other["meaning"], 48)] for other in others]
        )
    return ok("concept", text, **first, matches=found)


def rubric(t: Trainer, type: Kind | None = None) -> Result:
    lines = {kind: rubric_lines(kind) for kind in RUBRICS if type in (None, kind)}
    return ok(
        "rubric",
        "\n".join(
            f"{TYPE_NAMES[k]}\n{table([list(r) for r in v.items()])}" for k, v in lines.items()
        ),
        rubrics=lines,
    )


def spoken(
    t: Trainer, word: str | None = None, sentence: bool = False, sound: bool = False
) -> Result:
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
    made = sound and extras.is_installed(extras.SPEECH)
    return ok(
        "spoken",
        text,
        speech=text,
        path=str(t.voice.make([Utterance("F", text)])) if made else None,
    )
