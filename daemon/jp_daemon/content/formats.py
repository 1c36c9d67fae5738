"""Question formats. A generated one is a function and a line in GENERATED."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from jp_daemon.content import authored, catalog, pieces
from jp_daemon.domain.concepts import BLANK, Choice, Concept, Grammar, Item, Kanji, Word, marked
from jp_daemon.domain.confusions import SLIPS
from jp_daemon.domain.formats import FORMATS
from jp_daemon.domain.ids import ItemId
from jp_daemon.domain.misreadings import misreadings
from jp_daemon.japanese.inflection import GODAN, I_ADJECTIVE, ICHIDAN
from jp_daemon.japanese.kana import has_kanji, hiragana, is_kana
from jp_display.messages import Text, phrase

NAMES = {name: each.title for name, each in FORMATS.items()}
LONG = frozenset(name for name, each in FORMATS.items() if each.long)
WRITTEN_ONLY = frozenset(name for name, each in FORMATS.items() if each.authored)


def _item(
    name: str, word: Word, prompt: str, key: str, wrong: list[Choice], why: Text | None = None
) -> Item:
    return Item(
        f"{name}|{word.id}",
        name,
        word.id,
        prompt,
        key,
        tuple(wrong),
        why or Text(""),
        sentence=word.sentence,
        source=word.sentence if prompt[0] != "【" or prompt[-1] != "】" else "",
        translation=catalog.translation(word.sentence),
    )


def _inflector(word: Word) -> Callable[[str], str] | None:
    """Gives a spelling or a reading the ending that the word has in its sentence."""
    target, stem = marked(word.sentence)[1], word.written[:-1]
    if target == word.written:
        return str
    if (
        not stem
        or not target.startswith(stem)
        or word.inflects not in (ICHIDAN, GODAN, I_ADJECTIVE)
    ):
        return None
    return lambda text: text[:-1] + target.removeprefix(stem)


def _in_context(
    word: Word, shown: str, hidden: list[str]
) -> tuple[str, Callable[[str], str]] | None:
    """The prompt, and how to inflect an option for it. None if the sentence would give it away."""
    (before, _, after), inflect = marked(word.sentence), _inflector(word)
    if inflect and not any(text in before or text in after for text in hidden):
        return f"{before}【{inflect(shown)}】{after}", inflect
    return (
        None if word.pos else (f"【{shown}】", str)
    )  # the learner's own words may have no sentence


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
    pool = [catalog.word(i) for i in rng.sample(catalog.members()["vocab", "N2", 2], 24)]
    verb = word.meaning.en.startswith("to ")
    pool.sort(
        key=lambda o: ((o.pos == "verb") != verb, abs(len(o.meaning.en) - len(word.meaning.en)))
    )
    fair = {
        o.meaning.en: o.id
        for o in pool
        if not own & pieces(o.meaning.en + o.meaning.zh + o.written)
    }
    return list(fair.values())[:3]


def bare_meaning(word: Word) -> str:
    """An own word's meaning, less any aside that holds Japanese, and so perhaps the word."""
    kanji = "".join(filter(has_kanji, word.written))
    japanese = "ぁ-ヶ" + kanji * bool(re.search("[a-zA-Z]{3}", word.meaning.en))
    text = re.sub(rf"\s*[(（][^()（）]*[{japanese}][^()（）]*[)）]", "", word.meaning.en)
    return "; ".join([s for s in text.split("; ") if word.written not in s][:2])


def _own_meaning(word: Word, peers: Sequence[Word], rng: Random) -> tuple[str, list[Choice]]:
    """Options in the key's own language: from ours if that is one of ours, else from its deck."""
    key = bare_meaning(word)
    chinese = has_kanji(key) and not re.search("[ぁ-ヶ]|[a-zA-Z]{3}", key)
    if chinese or (
        not has_kanji(key) and catalog.is_english([key, *(p.meaning.en for p in peers)])
    ):
        return key, [other_meaning(i, "zh" if chinese else "en") for i in _unlike(word, rng)]
    theirs = {
        bare_meaning(p): p
        for p in peers
        if not set(p.written) & {c for c in word.written if has_kanji(c)}
    }
    return key, [
        Choice(text, phrase("That is {spelling}.", spelling=p.written), p.id, "other-word")
        for text, p in theirs.items()
        if text and text != key and word.written not in text
    ][:3]


def meaning_item(word: Word, language: str, rng: Random, peers: Sequence[Word] = ()) -> Item | None:
    """Peers are own words that came with this one."""
    if word.pos:
        key = word.meaning.of(language)
        if any(has_kanji(c) and c in key for c in word.written):
            return None
        wrong = [
            other_meaning(i, language) for i in rng.sample(word.unlike, min(3, len(word.unlike)))
        ]
    else:
        key, wrong = _own_meaning(word, peers, rng)
    if len(wrong) < 3 or not key or key.lower() in word.written.lower():
        return None
    shown = f"【{word.headword if word.homographs else word.written}】"
    return _item("meaning", word, word.sentence if word.mined else shown, key, wrong)


def misreading(text: str, slip: str) -> Choice:
    return Choice(text, phrase("It is not read that way ({slip}).", slip=SLIPS[slip]), slip=slip)


def _is_another(text: str, concept_id: str) -> Choice:
    other = catalog.word(concept_id)
    why = phrase("That is {word}, “{gloss}”.", word=other.headword, gloss=other.meaning)
    return Choice(text, why, concept_id, "other-word")


def _sounds(word: Word) -> Text:
    parts = [f"{character}＝{sound}" for character, sound in word.parts if has_kanji(character)]
    return Text("　".join(parts) if len(parts) > 1 else "")


def _readable(word: Word) -> bool:
    return has_kanji(word.written) and is_kana(word.reading)


def _reading(word: Word, language: str, rng: Random) -> Item | None:
    key = hiragana(word.reading)
    context = _readable(word) and _in_context(word, word.written, [key])
    slips = misreadings(word, catalog.sounds, rng) if context else []
    if not context or len(slips) < 3:
        return None
    (prompt, inflect), behind = context, dict(zip(word.misreadings, word.look_alikes, strict=True))
    wrong = [
        _is_another(inflect(text), behind[text])
        if text in behind
        else misreading(inflect(text), slip)
        for text, slip in slips
    ]
    return _item("reading", word, prompt, inflect(key), wrong, _sounds(word))


def _typed_reading(word: Word, language: str, rng: Random) -> Item | None:
    """An inflected word may be typed as it stands or as in a dictionary."""
    key = hiragana(word.reading)
    context = _readable(word) and _in_context(word, word.written, [key])
    if not context:
        return None
    (prompt, inflect), readings = context, word.readings or (key,)
    return replace(
        _item("typed-reading", word, prompt, inflect(key), [], _sounds(word)),
        accepted=tuple(dict.fromkeys([*map(inflect, readings), *readings])),
        homographs=tuple(dict.fromkeys([*map(inflect, word.homographs), *word.homographs])),
    )


def _misspelt(word: Word, text: str, shown: str, slip: str) -> Choice:

    swapped = [c for c in text if has_kanji(c) and c not in word.written]
    notes = Text(
        *(
            "; ".join(f"{c} {catalog.kanji_gloss(c).of(name)}" for c in swapped)
            for name in ("en", "zh")
        )
    )
    return Choice(shown, phrase("The wrong kanji: {notes}.", notes=notes), slip=slip)


def _spelling(word: Word, language: str, rng: Random) -> Item | None:
    context = word.misspellings and _in_context(
        word, word.reading, [c for c in word.written if has_kanji(c)]
    )
    if not context:
        return None
    prompt, inflect = context
    wrong = [_misspelt(word, text, inflect(text), slip) for text, slip in word.misspellings]
    return _item("spelling", word, prompt, inflect(word.written), wrong)


def _misfit(text: str, concept_id: str) -> Choice:
    if not concept_id:
        why = phrase("{spelling} means “{gloss}”.", spelling=text, gloss=catalog.option_gloss(text))
        return Choice(text, why, slip="near-synonym")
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
    "meaning": meaning_item,
    "reading": _reading,
    "spelling": _spelling,
    "cloze": _cloze,
    "typed-reading": _typed_reading,
}


def _in_turn(word: Word, name: str, language: str, rng: Random, turn: int) -> Item | None:
    """A word's sentences take turns. Its cloze options were written for the first."""
    versions = [word]
    if word.second_sentence and name != "cloze":
        versions.insert(1 - turn % 2, replace(word, sentence=word.second_sentence))
    return next(filter(None, (GENERATED[name](each, language, rng) for each in versions)), None)


def _through_words(kanji: Kanji, name: str, language: str, rng: Random, turn: int) -> list[Item]:
    found = []
    for word in map(catalog.word, kanji.words):
        item = _in_turn(word, name, language, rng, turn + 1)
        if item and (name != "spelling" or any(kanji.written not in c.text for c in item.wrong)):
            found.append(replace(item, concept_id=kanji.id))
    return found


def items(concept: Concept, name: str, language: str, rng: Random, turn: int = 0) -> list[Item]:
    """Every practice item that this concept has in this format. The mock pool is never among them."""
    if name == "recall":
        item = _recall(concept, language)
        return [] if concept.type == "vocab" and concept.written in item.prompt else [item]
    if name in GENERATED and isinstance(concept, Word):
        return [item for item in [_in_turn(concept, name, language, rng, turn)] if item]
    if name in GENERATED and isinstance(concept, Kanji):
        return _through_words(concept, name, language, rng, turn)
    if isinstance(concept, Word) and not concept.pos:  # the learner's own
        return []
    if name == pieces.IN_A_TEXT:
        return pieces.blanks_on(concept.id)
    own = concept.items if isinstance(concept, Grammar) else ()
    return [item for item in (*authored.items_about(concept.id), *own) if item.format == name]
