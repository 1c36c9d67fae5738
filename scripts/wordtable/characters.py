"""Kanji: their readings, their share of a word's reading, and which resemble which."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from jp_daemon.japanese.kana import has_kanji, hiragana
from wordtable.jmdict import member
from wordtable.rows import rows_of

_PLAIN, _VOICED = (
    "かきくけこさしすせそたちつてとはひふへほ",
    "がぎぐげござじずぜぞだぢづでどばびぶべぼ",
)
_HALF_VOICED = str.maketrans("はひふへほ", "ぱぴぷぺぽ")
_I_ROW = str.maketrans("うくぐすつぬぶむる", "いきぎしちにびみり")

Parts = list[tuple[str, str]]


@dataclass(frozen=True)
class Character:
    on: tuple[str, ...]
    kun: tuple[str, ...]  # with a dot before the okurigana

    @property
    def stems(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(k.partition(".")[0] for k in self.kun))


def _sandhi(sound: str) -> set[str]:
    forms = {sound, sound[0].translate(str.maketrans(_PLAIN, _VOICED)) + sound[1:]}
    forms.add(sound[0].translate(_HALF_VOICED) + sound[1:])
    return forms | {f[:-1] + "っ" for f in forms if len(f) > 1 and f[-1] in "つくちき"}


class Characters:
    def __init__(self, archive: Path, familiar: set[str], common: set[str]) -> None:
        """Only common kanji are offered in place of another."""
        codes: dict[tuple[str, str], str] = {}
        variants: dict[str, list[tuple[str, str]]] = {}
        self.everyday: set[str] = set()
        self.all: dict[str, Character] = {}
        for node in ElementTree.fromstring(member(archive, "jmdict/kanjidic2.xml.gz")).iter(
            "character"
        ):
            on, kun = (
                tuple(
                    dict.fromkeys(
                        hiragana(r.text or "").strip("-")
                        for r in node.iter("reading")
                        if r.get("r_type") == kind
                    )
                )
                for kind in ("ja_on", "ja_kun")
            )
            literal = node.findtext("literal", "")
            self.all[literal] = Character(on, kun)
            codes |= {(c.attrib["cp_type"], c.text or ""): literal for c in node.iter("cp_value")}
            variants[literal] = [(v.attrib["var_type"], v.text or "") for v in node.iter("variant")]
            if int(node.findtext("misc/grade", "99")) <= 8:
                self.everyday.add(literal)
        self.variants: dict[str, set[str]] = defaultdict(set)
        for literal, listed in variants.items():
            for other in filter(None, map(codes.get, listed)):
                for standard, variant in ((literal, other), (other, literal)):
                    if variant not in familiar | self.everyday:
                        self.variants[standard].add(variant)
        self._familiar = sorted(common & self.everyday)
        self._pieces: dict[str, dict[str, int]] = defaultdict(dict)
        for node in ElementTree.fromstring(member(archive, "radicals/kanjivg.xml.gz")).iter(
            "kanji"
        ):
            character = chr(int(node.attrib["id"].rpartition("_")[2], 16))
            for group in node.iter("g") if character in familiar else ():
                for name, piece in group.attrib.items():
                    if name.endswith("element"):
                        self._pieces[character][piece] = len(list(group.iter("path")))
        self._alike: dict[str, list[str]] = {}
        self._rivals = rows_of("kanji-rivals-*.tsv", "kanji")

    def rivals(self, character: str, native: bool) -> list[str]:
        """Written for it: kanji of near meaning in a native word, and of like sound or shape in a compound."""
        written = self._rivals.get(character, {})
        first, second = ("alone", "in_compounds")[:: 1 if native else -1]
        listed = dict.fromkeys(written.get(first, "") + written.get(second, ""))
        return [c for c in listed if c in self.everyday and c != character]

    def _sounds(self, character: str) -> set[str]:
        known = self.all.get(character, Character((), ()))
        whole = [k.replace(".", "") for k in known.kun]
        nouns = [w[:-1] + w[-1].translate(_I_ROW) for w in whole] + [
            w[:-1] for w in whole if w.endswith("る")
        ]
        return {
            f
            for sound in (*known.on, *known.stems, *whole, *nouns)
            if sound
            for f in _sandhi(sound)
        }

    def _alignments(self, written: str, reading: str, previous: str = "") -> Iterator[Parts]:
        if not written:
            yield from [[]] if not reading else []
            return
        first = written[0]
        sounds = (
            self._sounds(previous if first == "々" else first)
            if has_kanji(first)
            else {hiragana(first)}
        )
        for sound in sorted(sounds):
            if reading.startswith(sound):
                for rest in self._alignments(written[1:], reading[len(sound) :], first):
                    yield [(first, sound), *rest]

    def align(self, written: str, reading: str) -> Parts:
        """Empty for a word that is read as a whole, such as 今日."""
        return next(self._alignments(written, hiragana(reading)), [])

    def _likeness(self, a: str, b: str) -> float:
        mine, theirs = self._pieces[a], self._pieces[b]
        shared = max((mine[piece] for piece in mine.keys() & theirs.keys()), default=0)
        return 2 * shared / (max(mine.values(), default=1) + max(theirs.values(), default=1))

    def stand_ins(self, character: str, sound: str) -> list[tuple[str, str]]:
        """Kanji that a learner might write instead, likeliest first, each with its kind of slip."""
        if character not in self.all:
            return []
        if character not in self._alike:
            self._alike[character] = sorted(
                self._familiar, key=lambda c: -self._likeness(character, c)
            )
        mine = self.all[character]
        on = {o for o in mine.on if sound in _sandhi(o)}
        # One that shares a native reading may be a valid variant that the dictionary lacks.
        rivals = self.rivals(character, native=not on)
        others = [
            c
            for c in dict.fromkeys([*rivals, *self._alike[character]])
            if c != character
            and (c in rivals or c not in self._pieces[character])
            and not set(self.all[c].stems) & ({sound} if on else {*mine.stems, sound})
        ]
        return [
            (c, "sound-alike" if on & set(self.all[c].on) else "look-alike") for c in others[:10]
        ]
