"""Wrong options that the dictionary shows to be wrong."""

import re
from collections import defaultdict
from random import Random

from jp_daemon.japanese.kana import KANJI, has_kanji, hiragana, okurigana
from wordtable.characters import Characters, Parts
from wordtable.jmdict import Dictionary, keywords
from wordtable.rows import Row
from wordtable.sentences import tokens

POOL = 5
_EMPTY_HANZI = set("的地得，、（）…了不人子们")


class Options:
    def __init__(self, rows: list[Row], dictionary: Dictionary, characters: Characters) -> None:
        self._dictionary, self._characters = dictionary, characters
        self._rows = {row.id: row for row in rows}
        self._by_written: dict[str, list[Row]] = defaultdict(list)
        self._by_pos: dict[tuple[str, str], list[Row]] = defaultdict(list)
        self._by_ending: dict[str, list[Row]] = defaultdict(list)
        self._senses: dict[str, set[str]] = {}
        for row in rows:
            self._by_written[row.written].append(row)
            self._by_pos[row.pos, row.level].append(row)
            self._by_pos[row.pos, ""].append(row)
            if has_kanji(row.written):
                self._by_ending[okurigana(row.written)].append(row)
            # Every sense of every entry that is spelled this way could be taken for the answer.
            entries = [row.entry, *dictionary.find(row.written)]
            self._senses[row.id] = keywords(
                [row.en, *(g for e in entries for s in e.senses for g in s.glosses)]
            )

    def _far_apart(self, a: Row, b: Row) -> bool:
        kanji = {c for c in a.written if has_kanji(c)}
        return not (
            self._senses[a.id] & self._senses[b.id]
            or (set(a.zh) | kanji) & set(b.zh + b.written) - _EMPTY_HANZI
            or a.written == b.written
        )

    def unlike(self, row: Row) -> list[str]:
        """Words of the same part of speech, and level if possible, that share no sense with it or each other."""
        rng, peers = Random(row.id), self._by_pos[row.pos, row.level]
        everyone = self._by_pos[row.pos, ""]
        pool = [
            other for group in (peers, everyone) for other in rng.sample(group, min(len(group), 40))
        ]
        chosen: list[Row] = []
        for other in pool:
            if self._far_apart(row, other) and all(
                other.en != c.en and other.zh != c.zh for c in chosen
            ):
                chosen.append(other)
                if len(chosen) == POOL:
                    break
        return [other.id for other in chosen]

    def misreadings(self, row: Row, valid: list[str]) -> list[str]:
        """Readings of other words that fit this word's kana, nearest in length first."""
        shape = re.compile(re.sub(f"[{KANJI}]+", ".+", re.escape(hiragana(row.written))))
        count = sum(map(has_kanji, row.written))
        group = self._by_ending[okurigana(row.written)]
        pool = [
            o
            for o in Random(row.id).sample(group, min(len(group), 400))
            if shape.fullmatch(hiragana(o.reading))
        ]
        pool.sort(
            key=lambda o: (
                abs(len(o.reading) - len(row.reading)),
                sum(map(has_kanji, o.written)) != count,
            )
        )
        readings = dict.fromkeys(hiragana(other.reading) for other in pool[:20])
        return [reading for reading in readings if reading not in valid][:3]

    def misspellings(self, row: Row, parts: Parts) -> list[tuple[str, str]]:
        """Three, crossed (A'B, AB', A'B') where there are two kanji, so that no vote finds the key."""
        written, reading = row.written, hiragana(row.reading)
        sounds = [sound for _, sound in parts] or [""] * len(written)

        def spelled(*swaps: tuple[int, str, str]) -> str:
            new = {index: character for index, character, _ in swaps}
            return "".join(new.get(i, c) for i, c in enumerate(written))

        def wrong(spelling: str) -> bool:
            return reading not in self._dictionary.readings(spelling)

        swaps = [
            [
                (i, other, slip)
                for other, slip in self._characters.stand_ins(c, sounds[i])
                if other not in written
            ]
            for i, c in enumerate(written)
            if has_kanji(c)
        ]
        places = [kept for place in swaps if (kept := [s for s in place if wrong(spelled(s))])]
        for a in places[0] if len(places) > 1 else ():
            for b in places[-1]:
                if a[1] != b[1] and wrong(spelled(a, b)):
                    return [(spelled(a), a[2]), (spelled(b), b[2]), (spelled(a, b), a[2])]
        return [(spelled(s), s[2]) for s in places[0][:3]] if places and len(places[0]) > 2 else []

    def word_behind(self, option: str) -> str:
        """The id of the one word that an option, perhaps inflected, can be."""
        parsed = tokens(option)
        inflected = all(not t.content for t in parsed[1:]) and parsed[0].lemma != parsed[0].surface
        found = self._by_written.get(option) or (
            self._by_written.get(parsed[0].lemma, []) if inflected else []
        )
        return found[0].id if len(found) == 1 else ""
