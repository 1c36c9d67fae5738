"""Readings for the words of each sentence and text, where only one reading is possible."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from jp_daemon.content.authored import grammar_in
from jp_daemon.content.catalog import sentence_key
from jp_daemon.domain.concepts import Piece, plain
from jp_daemon.japanese.inflection import GODAN, bases
from jp_daemon.japanese.kana import has_kanji, hiragana, okurigana
from wordtable.jmdict import Dictionary
from wordtable.rows import Row
from wordtable.sentences import Token, tokens

_MAY_VOICE = "かきくけこさしすせそたちつてとはひふへほ"


def _possible(word: str, dictionary: Dictionary) -> set[str]:
    """Each entry's first reading and its common ones, and those of a verb whose potential this may be."""
    found = {
        hiragana(reading)
        for entry in dictionary.find(word)
        for n, reading in enumerate(entry.readings_of(word))
        if not n or entry.priority[reading]
    }
    for base in (b for b in bases(word) if b.steps == ("potential",) and b.kind == GODAN):
        found |= {r[:-1] + word[-2:] for r in dictionary.readings(base.text)}
    return found


def certain_reading(before: str, token: Token, after: str, dictionary: Dictionary) -> str:
    """Of its dictionary form. Empty if the word has another, or if its neighbours may change it."""
    word = token.lemma
    counted = before.lstrip("何数").isnumeric() or before in ("何", "数") or word[0].isnumeric()
    readings = (
        _possible(word, dictionary) if token.content and has_kanji(word) and not counted else set()
    )
    if len(readings) != 1:
        return ""
    reading = readings.pop()
    if has_kanji(before[-1:]) and (len(word) == 1 or reading[0] in _MAY_VOICE):
        return ""  # in a compound it may sound otherwise, as 不足 does in 日照不足
    if len(word) == 1 and has_kanji(after[:1]):
        return ""
    stem = reading.removesuffix(okurigana(word))
    return (
        reading
        if token.reading == reading or (token.surface != word and token.reading.startswith(stem))
        else ""
    )


def _read(text: str, dictionary: Dictionary) -> Iterator[tuple[Token, str]]:
    parsed = tokens(text)
    surfaces = ["", *(t.surface for t in parsed), ""]
    for n, token in enumerate(parsed):
        yield token, certain_reading(surfaces[n], token, surfaces[n + 2], dictionary)


def furigana(texts: Iterable[str], rows: list[Row], dictionary: Dictionary) -> list[list[str]]:
    levels = {row.written: row.level for row in reversed(rows)}
    table = {}
    for text in texts:
        notes = [
            f"{token.lemma}:{reading}:{levels.get(token.lemma, 'N2+')}"
            for token, reading in _read(plain(text), dictionary)
            if reading and levels.get(token.lemma) != "N5"
        ]
        if notes:
            table[sentence_key(text)] = " ".join(dict.fromkeys(notes))
    return [[key, table[key]] for key in sorted(table)]


def spans(texts: Iterable[Piece], rows: list[Row], dictionary: Dictionary) -> Iterator[list[str]]:
    """Where each text holds a word or grammar point of the curriculum."""
    by_form = defaultdict(list)
    for row in rows:
        by_form[row.written].append(row)
    for text in texts:
        points = list(grammar_in(text.body))
        found = [f"{start},{end},{concept_id}," for start, end, concept_id in points]
        for token, reading in _read(text.body, dictionary):
            if not token.content or any(start <= token.start < end for start, end, _ in points):
                continue
            ending = okurigana(token.lemma)
            fits = [
                r
                for r in by_form[token.lemma]
                if token.reading.startswith(hiragana(r.reading).removesuffix(hiragana(ending)))
            ]
            if len(fits) == 1 or reading:
                concept_id = fits[0].id if len(fits) == 1 else ""
                found.append(
                    f"{token.start},{token.start + len(token.surface)},{concept_id},{token.reading if reading else ''}"
                )
        yield [text.id, sentence_key(text.body), " ".join(found)]
