"""What the learner tells us about a concept: known, suspended, a hint, or a word to add."""

from typing import Annotated

from pydantic import Field

from jp_config.envelope import Result, error, ok
from jp_daemon.app import asking, lookup
from jp_daemon.app.trainer import Trainer
from jp_daemon.app.wording import entry
from jp_daemon.content import catalog
from jp_daemon.domain.concepts import word_id
from jp_daemon.domain.kana import fold, has_kanji, hiragana, is_kana
from jp_daemon.domain.text import one_line

Line = Annotated[str, Field(max_length=500)]


def _set(t: Trainer, word: str, kind: str, on: bool, text: str) -> Result:
    concept, question = lookup.one(t, word), t.learner.open_question
    with t.writing():
        t.mark(kind, concept.id, **{"at": t.now()} if on else {})
        if on and question and question.concept_id == concept.id and not asking.sitting(t):
            asking.close(t, question)
        if not on and concept.id in t.learner.marks("rest"):
            t.mark("rest", concept.id)
    return ok(kind if on else f"un{kind}", f"{concept.headword}: {text}", concept_id=concept.id)


def known(t: Trainer, word: str) -> Result:
    return _set(
        t,
        word,
        "known",
        True,
        t.say("marked known; only a rare spot check will ask it.", "已标为掌握，只会偶尔抽查。"),
    )


def unknown(t: Trainer, word: str) -> Result:
    return _set(t, word, "known", False, t.say("no longer marked known.", "已取消掌握标记。"))


def suspend(t: Trainer, word: str) -> Result:
    return _set(t, word, "suspend", True, t.say("suspended.", "已暂停。"))


def unsuspend(t: Trainer, word: str) -> Result:
    return _set(t, word, "suspend", False, t.say("back in practice.", "已恢复练习。"))


def note(t: Trainer, word: str, text: Line | None = None) -> Result:
    concept = lookup.one(t, word)
    if text is not None:
        t.mark("note", concept.id, **{"text": one_line(text)} if one_line(text) else {})
    hint = t.learner.marks("note").get(concept.id, {}).get("text")
    return ok(
        "note",
        f"{concept.headword}: {hint or t.say('no hint', '没有提示')}",
        concept_id=concept.id,
        note=hint,
    )


def add(t: Trainer, word: Line, reading: Line = "", meaning: Line = "") -> Result:
    word, reading, meaning = fold(one_line(word)), fold(one_line(reading)), one_line(meaning)
    if not word or (reading and not is_kana(reading)):
        raise error("usage", "Give a word, and its --reading in kana.")
    fits = [
        c
        for c in catalog.find(word)
        if c.type != "kanji" and hiragana(reading) in ("", hiragana(c.reading))
    ]
    own = [w for w in lookup.own_words(t) if w.written == word and reading in ("", w.reading)]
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
                    f"{word} is not in the word lists. Add it with --reading KANA --meaning TEXT.",
                )
            concept_id = own[0].id if own else word_id(word, reading)
            t.mark(
                "concept",
                concept_id,
                type="vocab",
                written=word,
                reading=reading or word,
                meaning=meaning,
                example="",
                key="",
            )
        t.mark("wanted", concept_id, day=t.today.isoformat())
    concept = lookup.concept(t, concept_id)
    assert concept
    when = (
        t.say("Already in practice.", "已在练习中。")
        if t.history.card(concept_id)
        else t.say("It is the next new word.", "它是下一个新词。")
    )
    return ok("added", f"{entry(t, concept)}\n{when}", **lookup.summary(t, concept))
