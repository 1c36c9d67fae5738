"""What the learner tells us about a concept: known, suspended, a hint, or a word to add."""

from typing import Annotated

from pydantic import Field

from jp_config.envelope import Result, error, ok
from jp_daemon.content import catalog
from jp_daemon.domain.concepts import word_id
from jp_daemon.domain.plain_text import one_line
from jp_daemon.domain.records import Mark
from jp_daemon.japanese.kana import fold, has_kanji, hiragana, is_kana
from jp_daemon.lexicon import lookup
from jp_daemon.state.recording import close_question
from jp_daemon.state.trainer import Trainer
from jp_daemon.study import asking
from jp_daemon.study.verdicts import entry
from jp_display.messages import tr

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


def add(t: Trainer, word: Line, reading: Line = "", meaning: Line = "") -> Result:
    word, reading, meaning = fold(one_line(word)), fold(one_line(reading)), one_line(meaning)
    if not word or (reading and not is_kana(reading)):
        raise error("usage", tr("Give a word, and its --reading in kana."))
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
    with t.writing():
        if fits:
            concept_id = fits[0].id if len(fits) == 1 else lookup.one(t, word).id
        else:
            listed = own[0] if own else catalog.beyond_the_table(word)
            if listed and reading in ("", listed.reading):
                reading, meaning = listed.reading, meaning or listed.meaning.en
            if not meaning or (has_kanji(word) and not reading):
                raise error(
                    "usage",
                    tr(
                        "{word} is not in the word lists. Add it with --reading KANA --meaning TEXT.",
                        word=word,
                    ),
                )
            concept_id = own[0].id if own else word_id(word, reading)
            t.mark(
                Mark.CONCEPT,
                concept_id,
                type="vocab",
                written=word,
                reading=reading or word,
                meaning=meaning,
                example="",
                key="",
            )
        t.mark(Mark.WANTED, concept_id, day=t.today.isoformat())
    concept = lookup.concept(t, concept_id)
    assert concept
    when = (
        tr("Already in practice.") if t.history.card(concept_id) else tr("It is the next new word.")
    )
    return ok("added", f"{entry(t, concept)}\n{when}", **lookup.summary(t, concept))
