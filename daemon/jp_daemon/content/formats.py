"""Question formats. A generated one is a function and a line in GENERATED."""

import re
from collections.abc import Callable
from dataclasses import replace
from random import Random

from jp_daemon.content import authored, catalog
from jp_daemon.domain.concepts import BLANK, Choice, Concept, Grammar, Item, Kanji, Word, marked
from jp_daemon.domain.confusions import SLIPS
from jp_daemon.domain.formats import FORMATS
from jp_daemon.domain.ids import ItemId
from jp_daemon.domain.misreadings import misreadings
from jp_daemon.japanese.kana import has_kanji, hiragana, is_kana
from jp_display.messages import phrase

NAMES = {name: each.title for name, each in FORMATS.items()}
LONG = frozenset(name for name, each in FORMATS.items() if each.long)
WRITTEN_ONLY = frozenset(name for name, each in FORMATS.items() if each.authored)


def _item(name: str, word: Word, prompt: str, key: str, wrong: list[Choice]) -> Item:
    source = word.sentence if prompt[0] != "【" or prompt[-1] != "】" else ""
    return Item(
        f"{name}|{word.id}",
        name,
        word.id,
        prompt,
        key,
        tuple(wrong),
        sentence=word.sentence,
        source=source,
    )


def _in_context(word: Word, shown: str, hidden: list[str]) -> str:
    """The word in its sentence, unless it is inflected there or the sentence would give it away."""
    before, target, after = marked(word.sentence)
    if target != word.written or any(text in before or text in after for text in hidden):
        return f"【{shown}】"
    return f"{before}【{shown}】{after}"


def other_meaning(concept_id: str, language: str) -> Choice:
    spelling, gloss = catalog.gloss(concept_id)
    return Choice(
        gloss.of(language),
        phrase("That is {spelling}.", spelling=spelling),
        concept_id,
        "other-word",
    )


def _unlike(word: Word, rng: Random) -> list[str]:
    """For a learner's own word: built-in words whose meanings share no word or character with it."""

    def pieces(text: str) -> set[str]:
        return {piece[:4] for piece in re.findall(r"[a-z]{3,}|[一-鿿]", text.lower())}

    own = pieces(word.meaning.en + word.written)
    pool = [catalog.word(i) for i in rng.sample(catalog.members()["vocab", "N2", 0], 12)]
    verb = word.meaning.en.startswith("to ")
    pool.sort(key=lambda other: (other.pos == "verb") != verb)
    return list(
        {
            o.meaning.en: o.id
            for o in pool
            if not own & pieces(o.meaning.en + o.meaning.zh + o.written)
        }.values()
    )[:3]


def _meaning(word: Word, language: str, rng: Random) -> Item | None:
    unlike = word.unlike if word.pos else _unlike(word, rng)
    if not word.meaning.zh:
        language = "zh" if has_kanji(word.meaning.en) else "en"
    key = word.meaning.of(language)
    shares_kanji = any(has_kanji(c) and c in key for c in word.written)
    if (
        len(unlike) < 3
        or not key
        or key.lower() in word.written.lower()
        or (shares_kanji and word.pos)
    ):
        return None
    shown = word.headword if word.homographs else word.written
    return _item(
        "meaning",
        word,
        f"【{shown}】",
        key,
        [other_meaning(i, language) for i in rng.sample(unlike, 3)],
    )


def misreading(text: str, slip: str) -> Choice:
    return Choice(text, phrase("It is not read that way ({slip}).", slip=SLIPS[slip]), slip=slip)


def _readable(word: Word) -> bool:
    return has_kanji(word.written) and is_kana(word.reading)


def _reading(word: Word, language: str, rng: Random) -> Item | None:
    wrong = misreadings(word, catalog.sounds, rng) if _readable(word) else []
    if len(wrong) < 3:
        return None
    key = hiragana(word.reading)
    return _item(
        "reading",
        word,
        _in_context(word, word.written, [key]),
        key,
        [misreading(*w) for w in wrong],
    )


def _typed_reading(word: Word, language: str, rng: Random) -> Item | None:
    if not _readable(word):
        return None
    key = hiragana(word.reading)
    item = _item("typed-reading", word, _in_context(word, word.written, [key]), key, [])
    return replace(item, accepted=word.readings or (key,), homographs=word.homographs)


def _spelling(word: Word, language: str, rng: Random) -> Item | None:
    if not word.misspellings:
        return None
    wrong = [
        Choice(
            text,
            phrase("It is not written that way ({slip}).", slip=SLIPS[slip]),
            slip=slip,
        )
        for text, slip in word.misspellings
    ]
    prompt = _in_context(word, word.reading, [c for c in word.written if has_kanji(c)])
    return _item("spelling", word, prompt, word.written, wrong)


def _misfit(text: str, concept_id: str) -> Choice:
    if not concept_id:
        return Choice(text, phrase("It does not fit this sentence."), slip="other-word")
    spelling, gloss = catalog.gloss(concept_id)
    why = phrase("{spelling} means “{gloss}”.", spelling=spelling, gloss=gloss)
    return Choice(text, why, concept_id, "near-synonym")


def _cloze(word: Word, language: str, rng: Random) -> Item | None:
    before, target, after = marked(word.sentence)
    if not word.cloze or target in before or target in after:
        return None
    return _item(
        "cloze", word, before + BLANK + after, target, [_misfit(*option) for option in word.cloze]
    )


def _recall(concept: Concept, language: str) -> Item:
    if concept.type == "vocab":
        prompt = phrase("Give the word for “{meaning}”, and its reading.", meaning=concept.meaning)
    elif concept.type == "kanji":
        prompt = phrase(
            "【{written}】 Give its meaning, a reading and a word that uses it.",
            written=concept.written,
        )
    else:
        prompt = phrase(
            "【{written}】 Give its form, its meaning and a case where it does not fit.",
            written=concept.written,
        )
    key = f"{concept.headword} {concept.meaning.of(language)}"
    return Item(str(ItemId("recall", concept.id)), "recall", concept.id, prompt.of(language), key)


GENERATED: dict[str, Callable[[Word, str, Random], Item | None]] = {
    "meaning": _meaning,
    "reading": _reading,
    "spelling": _spelling,
    "cloze": _cloze,
    "typed-reading": _typed_reading,
}


def _through_words(kanji: Kanji, name: str, language: str, rng: Random) -> list[Item]:
    found = []
    for word in map(catalog.word, kanji.words):
        item = GENERATED[name](word, language, rng)
        if item and (name != "spelling" or any(kanji.written not in c.text for c in item.wrong)):
            found.append(replace(item, concept_id=kanji.id))
    return found


def items(concept: Concept, name: str, language: str, rng: Random) -> list[Item]:
    """Every practice item that this concept has in this format. The mock pool is never among them."""
    if name == "recall":
        item = _recall(concept, language)
        return [] if concept.type == "vocab" and concept.written in item.prompt else [item]
    if name in GENERATED and isinstance(concept, Word):
        return [item for item in [GENERATED[name](concept, language, rng)] if item]
    if name in GENERATED and isinstance(concept, Kanji):
        return _through_words(concept, name, language, rng)
    if name == "grammar-form" and isinstance(concept, Grammar):
        return list(concept.items)
    return [item for item in authored.items_about(concept.id) if item.format == name]
