"""Readings for the words of each sentence, where only one reading is possible."""

from collections.abc import Iterable

from jp_daemon.content.catalog import sentence_key
from jp_daemon.japanese.kana import has_kanji, hiragana
from wordtable.jmdict import Dictionary
from wordtable.rows import Row
from wordtable.sentences import tokens

_MAY_VOICE = "かきくけこさしすせそたちつてとはひふへほ"


def furigana(texts: Iterable[str], rows: list[Row], dictionary: Dictionary) -> list[list[str]]:
    listed = {row.written: row for row in reversed(rows)}
    table = {}
    for text in texts:
        notes = []
        parsed = tokens(text.replace("【", "").replace("】", ""))
        for before, token in zip(["", *(t.surface for t in parsed)], parsed, strict=False):
            if before.lstrip("何数").isnumeric() or before in ("何", "数"):
                continue  # a counter's sound changes after a number
            word, entries = token.lemma, dictionary.find(token.lemma)
            common = [e for e in entries if e.priority[word]] or entries
            readings = {hiragana(r) for e in common for r in e.readings_of(word)[:1]}
            if not token.content or not has_kanji(word) or len(readings) != 1:
                continue
            reading = readings.pop()
            if has_kanji(before[-1:]) and (len(word) == 1 or reading[0] in _MAY_VOICE):
                continue  # in a compound it may sound otherwise, as 不足 does in 日照不足
            level = listed[word].level if word in listed else "N2+"
            agreed = token.reading == reading or (
                token.surface != word and token.reading[0] == reading[0]
            )
            if agreed and level != "N5":
                notes.append(f"{word}:{reading}:{level}")
        if notes:
            table[sentence_key(text)] = " ".join(dict.fromkeys(notes))
    return [[key, table[key]] for key in sorted(table)]
