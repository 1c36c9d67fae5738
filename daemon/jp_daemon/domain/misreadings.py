"""Wrong readings of the kinds that learners really produce."""

import re
from collections.abc import Callable, Iterator
from random import Random

from jp_daemon.domain.concepts import Word
from jp_daemon.japanese.kana import has_kanji, hiragana, okurigana

_PLAIN, _VOICED = "かきくけこさしすせそたてとはひふへほ", "がぎぐげござじずぜぞだでどばびぶべぼ"
_VOICING = dict(zip(_PLAIN + _VOICED + "ぱぴぷぺぽ", _VOICED + _PLAIN + "ばびぶべぼ", strict=True))
_LONG = "こそとのほもよろごぞどぼぽょゅくすつふ"
_IMPOSSIBLE = re.compile("^[んっー]|っ$|っ[^かきくけこさしすせそたちつてとぱぴぷぺぽ]|んん|ううう")
# Pairs that sound the same are not told apart by ear, so they make unfair options.
_SAME_SOUND = str.maketrans("ぢづ", "じず")

Slip = tuple[str, str]  # the wrong sound, and the kind of slip


def _slips(sound: str, others: tuple[str, ...]) -> Iterator[Slip]:
    if len(sound) > 1 and sound[-1] == "う" and sound[-2] in _LONG:
        yield sound[:-1], "vowel-length"
    elif sound[-1] in _LONG and (len(sound) == 1 or sound[-1] in "ょゅ"):
        yield sound + "う", "vowel-length"
    if sound[0] in _VOICING:
        yield _VOICING[sound[0]] + sound[1:], "voicing"
    if sound[-1] == "っ":
        yield sound[:-1] + "つ", "small-tsu"
    elif len(sound) > 1 and sound[-1] in "つく":
        yield sound[:-1] + "っ", "small-tsu"
    if len(sound) > 1 and sound[-1] in "んい" and sound[-2] in "かけさせたてはがげざぜばめれら":
        yield sound[:-1] + ("い" if sound[-1] == "ん" else "ん"), "other-reading"
    yield from ((other, "other-reading") for other in others[:3] if other != sound)


def _parts(word: Word) -> list[tuple[str, str]]:
    if word.parts:
        return list(word.parts)
    ending, reading = hiragana(okurigana(word.written)), hiragana(word.reading)
    if not ending or not reading.endswith(ending):
        return [(word.written, reading)]
    stem = reading.removesuffix(ending)
    return [(word.written[: -len(ending)], stem), (ending, ending)] if stem else []


def _has_okurigana(parts: list[tuple[str, str]], index: int) -> bool:
    return any(not has_kanji(following) for following, _ in parts[index + 1 : index + 2])


def is_native(word: Word) -> bool:
    """The exam sets such a word against other real words, and a compound against slips."""
    return bool(okurigana(word.written)) or len(word.written) == 1


def misreadings(word: Word, sounds: Callable[[str], tuple[str, ...]], rng: Random) -> list[Slip]:
    """Up to three, none a valid reading of the spelling.

    Where it can, it crosses two slips (AB, A'B, AB', A'B'), so that the key is not the option
    which the others all resemble.
    """
    parts = _parts(word)
    base = [sound for _, sound in parts]
    valid = {
        r.translate(_SAME_SOUND) for r in (hiragana(word.reading), *word.readings, *word.homographs)
    }

    def spelled(*changes: tuple[int, Slip]) -> str:
        swap = {index: slip[0] for index, slip in changes}
        return "".join(swap.get(i, sound) for i, sound in enumerate(base))

    def wrong(reading: str) -> bool:
        return reading.translate(_SAME_SOUND) not in valid and not _IMPOSSIBLE.search(reading)

    singles = [
        (index, slip)
        for index, (character, sound) in enumerate(parts)
        if has_kanji(character)
        # Nobody gives a Chinese reading to a kanji that has its okurigana.
        for slip in _slips(sound, () if _has_okurigana(parts, index) else sounds(character))
        if wrong(spelled((index, slip)))
    ]
    rng.shuffle(singles)
    others = [(reading, "other-word") for reading in word.misreadings if wrong(reading)]
    if len(others) >= 3 and is_native(word):
        return others[:3]
    for a in singles:
        for b in singles:
            both = a[1][1] if a[1][1] == b[1][1] else "other-reading"
            crossed = [(spelled(a), a[1][1]), (spelled(b), b[1][1]), (spelled(a, b), both)]
            if a[0] != b[0] and wrong(crossed[2][0]) and len(dict(crossed)) == 3:
                return crossed
    rng.shuffle(others)
    found = dict(others + [(spelled(single), single[1][1]) for single in singles])
    return list(found.items())[:3]


def kind_of_slip(given: str, expected: str) -> str:
    def same(pattern: str) -> bool:
        return re.sub(pattern, "", given) == re.sub(pattern, "", expected)

    unvoice = str.maketrans(_VOICED + "ぱぴぷぺぽ", _PLAIN + "はひふへほ")
    if given.translate(unvoice) == expected.translate(unvoice):
        return "voicing"
    if same("[うーい]"):
        return "vowel-length"
    return "small-tsu" if same("[っつ]") else "other-reading"
