"""What `jp show` may be given: Japanese in any form, romaji or a meaning, with the full dictionary if it is here."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from jp_daemon.content import catalog
from jp_daemon.domain.concepts import CUSTOM, Concept, Word, word_id
from jp_daemon.extras.dictionary import COMMON, Dictionary, Entry
from jp_daemon.japanese import romaji
from jp_daemon.japanese.inflection import bases, class_of
from jp_daemon.japanese.kana import KANJI, fold, has_kanji, hiragana
from jp_daemon.lexicon import resolve
from jp_daemon.lexicon.resolve import Match
from jp_display.messages import Text

OUTSIDE, UNCOMMON = (
    0.6,
    2.5,
)  # what a word costs for being only in the dictionary, and for being rare
ROMAJI, EXACT_GLOSS, IN_A_GLOSS = 1.0, 0.5, 5.0
MOST = 9


def as_word(entry: Entry, written: str = "", reading: str = "") -> Word:
    in_kana = not entry.spellings or "uk" in entry.senses[0]["misc"]
    if written not in entry.spellings:
        kana = written if written in entry.readings else next(iter(entry.readings))
        written = kana if in_kana else entry.spellings[0]
    readings = entry.readings_of(written) or list(entry.readings)
    reading = (
        next((r for r in readings if hiragana(r) == hiragana(reading)), readings[0])
        if has_kanji(written)
        else written
    )
    meaning = "; ".join(", ".join(sense["glosses"][:3]) for sense in entry.senses[:2])
    kind = class_of([tag for sense in entry.senses[:2] for tag in sense["pos"]])
    return Word(
        word_id(written, reading),
        "vocab",
        CUSTOM,
        written,
        reading,
        Text(meaning),
        readings=tuple(map(hiragana, readings)),
        inflects=kind,
    )


def entry_of(dictionary: Dictionary, concept: Concept) -> Entry | None:
    if number := catalog.entry_number(concept.id):
        return dictionary.entry(number)
    found = dictionary.spelled(concept.written) if concept.type == "vocab" else []
    return next((e for e in found if concept.reading in e.readings), None)


def _outside(entry: Entry, cost: float, form: str = "", steps: tuple[str, ...] = ()) -> Match:
    if ids := catalog.of_entry(entry.id):
        return Match(cost + OUTSIDE, catalog.word(ids[0]), steps)
    rare = UNCOMMON if entry.rank > COMMON else entry.rank / 200
    return Match(cost + OUTSIDE + rare, as_word(entry, form, form), steps, listed=False)


def _in_the_dictionary(dictionary: Dictionary, text: str) -> Iterator[Match]:
    for base in dict.fromkeys([*bases(fold(text)), *bases(resolve.key(text))]):
        for entry in dictionary.spelled(base.text):
            word = as_word(entry, base.text)
            if base.kind in ("", word.inflects):
                cost = resolve.step_cost(base) + resolve.OTHER_SPELLING * (
                    word.written != base.text
                )
                yield _outside(entry, cost, base.text, base.steps)


def japanese(dictionary: Dictionary, text: str) -> list[Match]:
    return (
        resolve.best_first([*resolve.forms(text), *_in_the_dictionary(dictionary, text)])
        if len(text) <= resolve.LONGEST
        else []
    )


def _gloss_cost(query: str, glosses: Sequence[str]) -> float | None:
    bare = [
        re.sub(r"^(?:to be|to|an?|the) | ?[(（].*?[)）] ?", "", gloss.strip().lower())
        for gloss in glosses
    ]
    if query in bare:
        return EXACT_GLOSS + min(bare.index(query), 8) / 10
    if len(query) > 5 and any(gloss.startswith(query) and " " not in gloss for gloss in bare):
        return EXACT_GLOSS + 0.5  # postponement, for postpone
    pattern = (
        rf"\b{re.escape(query)}\b"
        if query.isascii()
        else re.escape(query)
        if len(query) > 1
        else "(?!)"
    )
    return IN_A_GLOSS if re.search(pattern, " ".join(glosses).lower()) else None


def _by_meaning(dictionary: Dictionary, text: str) -> Iterator[Match]:
    query = re.sub("^(?:to be|to|an?|the) ", "", fold(text).lower())
    for row in catalog.word_rows(holding=query):
        if cost := _gloss_cost(
            query, re.split("[,;，；、]", row["en" if query.isascii() else "zh"])
        ):
            yield Match(cost + int(row["band"]) / 50, catalog.word(row["id"]))
    for entry in dictionary.meaning(query) if re.fullmatch("[-a-z' ]{2,}", query) else ():
        if cost := _gloss_cost(
            query, [gloss for sense in entry.senses for gloss in sense["glosses"]]
        ):
            yield _outside(entry, cost + 0.5)


def search(dictionary: Dictionary, text: str) -> list[Match]:
    """Best first."""
    if not 0 < len(fold(text)) <= resolve.LONGEST:
        return []
    found = japanese(dictionary, text)
    if kanji := catalog.unasked_kanji(resolve.key(text)):
        words = tuple(
            row["id"] for row in catalog.word_rows(kanji.written) if kanji.written in row["written"]
        )
        found.append(Match(resolve.AS_A_PATTERN, replace(kanji, words=words[:4]), listed=False))
    if not re.search("[ぁ-ヶ]", fold(text)):
        # Characters that are a Japanese word as they stand mean that word first.
        found += [
            m._replace(cost=m.cost + 0.7 * has_kanji(text)) for m in _by_meaning(dictionary, text)
        ]
    spellings = dict.fromkeys(
        (
            text,
            re.sub(r"([aiueo])\1", r"\1-", text.lower()),
            re.sub(r"([aiueo])\1", r"\1-", text.lower()).removesuffix("-"),
        )
    )
    sounds = [kana for spelling in spellings for kana in romaji.kana_for(spelling)[:8]]
    for kana in sounds if not re.search(f"[ぁ-ヶ{KANJI}]", fold(text)) else ():
        found += [
            m._replace(cost=m.cost + ROMAJI + sounds.index(kana) / 50)
            for m in japanese(dictionary, kana)
        ]
    return resolve.best_first(found)[:MOST]


def word_for(dictionary: Dictionary, written: str, reading: str = "") -> Word | None:
    """A word that is only in the dictionary, as it is spelled."""
    for entry in dictionary.spelled(written):
        word = as_word(entry, written, reading)
        if written in (*entry.spellings, *entry.readings) and (
            not reading or hiragana(reading) in word.readings
        ):
            return word
    return None
