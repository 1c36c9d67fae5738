"""Wrong options that the dictionary shows to be wrong."""

import re
from collections import Counter, defaultdict
from functools import cache
from itertools import permutations, product
from random import Random

from jp_daemon.domain.concepts import LEVELS
from jp_daemon.japanese.inflection import bases
from jp_daemon.japanese.kana import KANJI, has_kanji, hiragana, okurigana
from wordtable.characters import Characters, Parts
from wordtable.jmdict import Dictionary, keywords
from wordtable.rows import Row, id_of, rows_of

POOL = 5
_EMPTY_HANZI = set("的地得，、（）…了不人子们")


def _shape(row: Row) -> tuple[str, str, bool]:
    ending = okurigana(row.written)
    return ending, row.inflects, bool(ending) or len(row.written) == 1


def _kanji(spelling: str) -> str:
    return "".join(filter(has_kanji, spelling))


def _stem(spelling: str, reading: str) -> tuple[str, str]:
    """Its kanji, and its reading up to the last okurigana: 途惑う and 途惑い have one stem."""
    ending = hiragana(okurigana(spelling))
    return _kanji(spelling), hiragana(reading).removesuffix(ending)


class Options:
    def __init__(self, rows: list[Row], dictionary: Dictionary, characters: Characters) -> None:
        self._dictionary = dictionary
        self._rows = {row.id: row for row in rows}
        self._by_written: dict[str, list[Row]] = defaultdict(list)
        self._by_variant: dict[str, list[Row]] = defaultdict(list)
        self._by_pos: dict[tuple[str, str], list[Row]] = defaultdict(list)
        self._by_ending: dict[tuple[str, str, bool], list[Row]] = defaultdict(list)
        self._characters = characters
        self._rivals = {
            id_of(key): row["rivals"].split("、")
            for key, row in rows_of("reading-rivals-*.tsv").items()
        }
        self._sounds = {row.id: hiragana(row.reading) for row in rows}
        self._readings = {row.id: dictionary.readings(row.written) for row in rows}
        self._stand_ins = cache(characters.stand_ins)
        self._stems = {
            _stem(spelling, reading)
            for entry in dictionary.entries.values()
            for spelling in entry.spellings
            for reading in entry.readings_of(spelling)
        }
        self._variants = {  # that JMdict lacks
            (_kanji(row["of"]), _kanji(spelling))
            for spelling, row in rows_of("variants-*.tsv", "spelling").items()
        }
        self._together = Counter(  # how many senses have both of two words in short glosses
            pair
            for entry in dictionary.entries.values()
            for sense in entry.senses
            for pair in permutations(keywords([g for g in sense.glosses if g.count(" ") < 2]), 2)
        )
        self._senses: dict[str, set[str]] = {}
        for row in rows:
            self._by_written[row.written].append(row)
            for form in {*row.entry.spellings, row.reading} - {row.written}:
                self._by_variant[form].append(row)
            self._by_pos[row.pos, row.field].append(row)
            self._by_pos[row.pos, ""].append(row)
            if has_kanji(row.written):
                self._by_ending[_shape(row)].append(row)
            # Every sense of every entry that is spelled this way could be taken for the answer.
            entries = [row.entry, *dictionary.find(row.written)]
            glosses = [row.en, *(g for e in entries for s in e.senses for g in s.glosses)]
            self._senses[row.id] = {word[:4] for word in keywords(glosses)}

    def _far_apart(self, a: Row, b: Row) -> bool:
        kanji = {c for c in a.written if has_kanji(c)}
        near = {rival for c in kanji for rival in self._characters.rivals(c, native=True)}
        return not (
            self._senses[a.id] & self._senses[b.id]
            or (set(a.zh) | kanji) & set(b.zh + b.written) - _EMPTY_HANZI
            or a.written == b.written
            or near & set(b.written)
            or any(self._together[pair] > 1 for pair in product(keywords([a.en]), keywords([b.en])))
            or b.written in (*a.wrong, *self._rivals.get(a.id, ()))
            or a.written in (*b.wrong, *self._rivals.get(b.id, ()))
        )

    def unlike(self, row: Row) -> list[str]:
        """Words of the same part of speech, and field if possible, that share no sense with it or each other."""
        rng, peers = Random(row.id), self._by_pos[row.pos, row.field]
        everyone = self._by_pos[row.pos, ""]
        pool = [
            other for group in (peers, everyone) for other in rng.sample(group, min(len(group), 40))
        ]
        pool.sort(
            key=lambda o: (
                o.field != row.field,
                abs(LEVELS.index(o.level) - LEVELS.index(row.level)) > 1,
            )
        )
        chosen: list[Row] = []
        for other in pool:
            if self._far_apart(row, other) and all(
                other.en != c.en and other.zh != c.zh for c in chosen
            ):
                chosen.append(other)
                if len(chosen) == POOL:
                    break
        return [other.id for other in chosen]

    def look_alikes(self, row: Row, valid: list[str]) -> list[Row]:
        """Real words with this one's kana. First those that fit its sentence, then those of near meaning."""
        shape = re.compile(re.sub(f"[{KANJI}]+", ".+", re.escape(hiragana(row.written))))
        sound, options = self._sounds[row.id], set(map(self.word_behind, row.wrong))
        rng, rivals = Random(row.id), self._rivals.get(row.id, [])
        near = {rival for c in row.written for rival in self._characters.rivals(c, native=True)}
        pool = [
            o
            for o in self._by_ending[_shape(row)]
            if self._sounds[o.id] not in valid
            and sound not in self._readings[o.id]
            and shape.fullmatch(self._sounds[o.id])
        ]
        pool.sort(
            key=lambda o: (
                [*rivals, o.written].index(o.written),
                o.id not in options,
                not near & set(o.written) and not self._senses[o.id] & self._senses[row.id],
                abs(len(o.reading) - len(row.reading)) > 1,
                o.field != row.field,
                o.level in ("N5", "N4") or o.weight < 1,
                abs(len(o.reading) - len(row.reading)),
                rng.random(),
            )
        )
        chosen: list[Row] = []
        for other in pool:
            if len(chosen) < 3 and all(
                other.reading != c.reading and other.written != c.written for c in chosen
            ):
                chosen.append(other)
        return chosen

    def misspellings(self, row: Row, parts: Parts) -> list[tuple[str, str]]:
        """Three, crossed (A'B, AB', A'B') where there are two kanji, so that no vote finds the key."""
        written, reading = row.written, hiragana(row.reading)

        sounds = [sound for _, sound in parts] or [""] * len(written)

        def spelled(*swaps: tuple[int, str, str]) -> str:
            new = {index: character for index, character, _ in swaps}
            return "".join(new.get(i, c) for i, c in enumerate(written))

        def wrong(spelling: str) -> bool:
            variant = (_kanji(written), _kanji(spelling)) in self._variants
            return not variant and _stem(spelling, reading) not in self._stems

        swaps = [
            [
                (i, other, slip)
                for other, slip in self._stand_ins(c, sounds[i])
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
        guesses = [b for b in bases(option) if len(b.steps) < 4]
        for index in (self._by_written, self._by_variant):
            found = [
                (b, row)
                for b in guesses
                for row in index.get(b.text, ())
                if b.kind in ("", row.inflects)
            ]
            found = [
                (b, row)
                for b, row in found
                if index is self._by_written
                or has_kanji(b.text)
                or row.entry.senses[0].usually_kana
            ]
            ids = {row.id for base, row in found if len(base.steps) == len(found[0][0].steps)}
            if ids:
                return ids.pop() if len(ids) == 1 else ""
        return ""
