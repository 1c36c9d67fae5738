"""What the learner tells us about a concept: known, suspended, a hint, or a word to add."""

import re
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from jp_config import extras
from jp_config.envelope import Result, error, ok
from jp_daemon.content import catalog
from jp_daemon.domain.concepts import CUSTOM, Concept, Word, marked, word_id
from jp_daemon.domain.plain_text import one_line
from jp_daemon.domain.records import Mark
from jp_daemon.extras.dictionary import Dictionary
from jp_daemon.japanese.kana import fold, has_kanji, hiragana, is_kana
from jp_daemon.lexicon import lookup, resolve, searching
from jp_daemon.state.recording import close_question
from jp_daemon.state.trainer import Trainer
from jp_daemon.study import asking
from jp_daemon.study.verdicts import entry
from jp_display.messages import Text, tr

Line = Annotated[str, Field(max_length=500)]


def _set(t: Trainer, word: str, kind: str, on: bool, text: str) -> Result:
    concept, question = lookup.one(t, word), t.learner.open_question
    with t.writing():
        t.mark(kind, concept.id, **{"at": t.now()} if on else {})
        if on and question and question.concept_id == concept.id and not asking.sitting(t):
            close_question(t, question)
        if not on and concept.id in t.learner.marks(Mark.REST):
            t.mark(Mark.REST, concept.id)
    return ok(kind if on else f"un{kind}", f"{concept.headword}: {text}", concept_id=concept.id)


def known(t: Trainer, word: str) -> Result:
    return _set(
        t,
        word,
        "known",
        True,
        tr("marked known; only a rare spot check will ask it."),
    )


def unknown(t: Trainer, word: str) -> Result:
    return _set(t, word, "known", False, tr("no longer marked known."))


def suspend(t: Trainer, word: str) -> Result:
    return _set(t, word, "suspend", True, tr("suspended."))


def unsuspend(t: Trainer, word: str) -> Result:
    return _set(t, word, "suspend", False, tr("back in practice."))


def note(t: Trainer, word: str, text: Line | None = None) -> Result:
    concept = lookup.one(t, word)
    if text is not None:
        t.mark(Mark.NOTE, concept.id, **{"text": one_line(text)} if one_line(text) else {})
    hint = t.learner.marks(Mark.NOTE).get(concept.id, {}).get("text")
    return ok(
        "note",
        f"{concept.headword}: {hint or tr('no hint')}",
        concept_id=concept.id,
        note=hint,
    )


def _looked_up(t: Trainer, word: str, reading: str) -> Concept | None:
    """What is already there or in a dictionary, spelled so or else inflected so."""
    fits = [
        c
        for c in catalog.find(word)
        if c.type != "kanji" and hiragana(reading) in ("", hiragana(c.reading))
    ]
    own = [
        w
        for w in lookup.own_words_named(t, word)
        if w.written == word and reading in ("", w.reading)
    ]
    if len(fits) > 1:
        return lookup.one(t, word)
    dictionary = Dictionary()
    if (
        found := next(iter(fits or own), None)
        or resolve.word_for(word, reading)
        or searching.word_for(dictionary, word, reading)
    ):
        return found
    if (listed := catalog.beyond_the_table(word)) and reading in ("", listed.reading):
        return listed
    inflected = [
        m.concept
        for m in searching.japanese(dictionary, word)
        if m.concept.type != "kanji" and m.cost < 6 and (m.steps or m.cost < 2)
    ]
    return inflected[0] if inflected and not reading else None


def want(t: Trainer, concept: Concept, sentence: str = "") -> None:
    """Puts it first among the new words, with the sentence in which it was met."""
    with t.writing():
        if concept.id not in catalog.buckets() and lookup.concept(t, concept.id) != concept:
            assert isinstance(concept, Word)
            t.mark(
                Mark.CONCEPT,
                concept.id,
                type="vocab",
                written=concept.written,
                reading=concept.reading,
                meaning=concept.meaning.en,
                example=concept.sentence,
                key="",
                readings=concept.readings,
                inflects=concept.inflects,
            )
        if sentence:
            t.mark(Mark.SENTENCE, concept.id, text=sentence)
        t.mark(Mark.WANTED, concept.id, day=t.today.isoformat())


def add(
    t: Trainer,
    word: Annotated[str, Field(max_length=100_000)],
    reading: Line = "",
    meaning: Line = "",
    sentence: Line = "",
) -> Result:
    word, reading, meaning, sentence = (
        fold(one_line(word)),
        fold(one_line(reading)),
        one_line(meaning),
        one_line(sentence),
    )
    if known_id := lookup.concept(t, word):
        word, reading = known_id.written, ""
    elif len(word) > resolve.LONGEST or (not meaning and re.search("[。、!?].|.{8}。", word)):
        raise error("usage", tr("That is more than a word. `jp mine` finds the words in a text."))
    if not word or (reading and not is_kana(reading)) or (sentence and not marked(sentence)[1]):
        raise error(
            "usage",
            tr(
                "Give a word, and its --reading in kana. In a --sentence, put the word inside 【】."
            ),
        )
    concept = known_id or _looked_up(t, word, reading)
    if not concept or (meaning and concept.written != word and not has_kanji(word)):
        if not meaning or (has_kanji(word) and not reading):
            text = tr(
                "{word} is not in the word lists. Add it with --reading KANA --meaning TEXT.",
                word=word,
            )
            if extras.is_installed(extras.DICTIONARY):
                raise error("usage", text)
            raise error(
                "usage",
                f"{text}\n{tr('The full dictionary may have it: jp extras install dictionary')}",
                extra=extras.DICTIONARY,
            )
        concept = Word(
            word_id(word, reading), "vocab", CUSTOM, word, reading or word, Text(meaning)
        )
    elif concept.id not in catalog.buckets() and meaning:
        concept = replace(concept, meaning=Text(meaning))
    want(t, concept, sentence)
    added = lookup.concept(t, concept.id) or concept
    when = (
        tr("Already in practice.") if t.history.card(added.id) else tr("It is the next new word.")
    )
    return ok("added", f"{entry(t, added)}\n{when}", **lookup.summary(t, added))
