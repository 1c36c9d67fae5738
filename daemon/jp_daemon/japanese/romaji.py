"""Whether typed text can spell a reading, in kana or any system of romaji.

Romaji is ambiguous (kinen, kin'en; ō as おう or おお), so the input is never converted: the expected
reading becomes a pattern of all its spellings. Vowel length, っ and ん must be right.
"""

import re
import unicodedata

from jp_daemon.japanese.kana import fold, hiragana

_ROWS = {
    "": "あいうえお", "k": "かきくけこ", "s": "さしすせそ", "t": "たちつてと", "n": "なにぬねの",
    "h": "はひふへほ", "m": "まみむめも", "r": "らりるれろ", "g": "がぎぐげご", "z": "ざじずぜぞ",
    "d": "だぢづでど", "b": "ばびぶべぼ", "p": "ぱぴぷぺぽ", "y": "や・ゆ・よ", "w": "わゐ・ゑを",
}  # fmt: skip
_SPELLINGS = {
    kana: [consonant + vowel]
    for consonant, row in _ROWS.items()
    for kana, vowel in zip(row, "aiueo", strict=True)
}
for _kana, _more in {
    "し": "shi ci", "ち": "chi", "つ": "tsu", "ふ": "fu", "じ": "ji", "ぢ": "ji zi", "づ": "zu dzu",
    "を": "o", "か": "ca", "く": "cu qu", "こ": "co", "ゔ": "vu", "ふぁ": "fa", "ふぃ": "fi",
    "ふぇ": "fe", "ふぉ": "fo", "てぃ": "ti thi", "でぃ": "di dhi", "しぇ": "she sye",
    "ちぇ": "che tye", "じぇ": "je zye", "うぃ": "wi", "うぇ": "we", "うぉ": "wo who",
}.items():  # fmt: skip
    _SPELLINGS.setdefault(_kana, []).extend(_more.split())
for _kana, _sound in zip(
    "ぁぃぅぇぉゃゅょ", ["a", "i", "u", "e", "o", "ya", "yu", "yo"], strict=True
):
    _SPELLINGS[_kana] = ["x" + _sound, "l" + _sound]
_GLIDES = {"し": ["sh"], "ち": ["ch", "cy"], "じ": ["j", "jy"], "ぢ": ["j", "zy"]}
for _kana in "きしちにひみりぎじぢびぴ":
    for _small, _vowel in zip("ゃゅょ", "auo", strict=True):
        _starts = [_SPELLINGS[_kana][0][0] + "y", *_GLIDES.get(_kana, [])]
        _SPELLINGS[_kana + _small] = [start + _vowel for start in _starts]

_SYLLABLE = re.compile(
    "|".join(
        sorted({s for spellings in _SPELLINGS.values() for s in spellings}, key=len, reverse=True)
    )
    + r"|[xl]ts?u|xn|n|m(?=[bmp])|t(?=ch)|([b-z])(?=\1)|[-'^ぁ-ゖー]"
)
_LENGTHENS = {"a": "あ", "i": "い", "u": "う", "e": "えい", "o": "うお"}


def _spellings(unit: str) -> list[str]:
    if len(unit) == 1:
        return [unit, *_SPELLINGS.get(unit, [])]
    pieces = [a + b for a in _spellings(unit[0]) for b in _spellings(unit[1])]
    return [*_SPELLINGS.get(unit, []), *pieces]


def _pattern(reading: str) -> str:
    units = re.findall(".[ぁぃぅぇぉゃゅょ]?", reading)
    pattern, vowel = "", ""
    for unit, following in zip(units, [*units[1:], ""], strict=True):
        after = {s[0] for s in _spellings(following) if s[0].isascii()} if following else set()
        options = list(map(re.escape, _spellings(unit)))
        if unit == "ん":
            # Before a vowel or y, a bare n would spell な or にゃ, and is not forgiven.
            options += ["n['-]", "nn", "xn", *([] if after & set("aiueoy") else ["n"])]
            options += ["m"] if after & set("bmp") else []
        elif unit == "っ":
            options += ["[xl]ts?u", *(f"{c}(?={c})" for c in sorted(after)), "t(?=ch)"]
        elif unit == "ー":
            options += ["-", r"\^", vowel, *_LENGTHENS.get(vowel, "")[:1]]
        elif unit in _LENGTHENS.get(vowel, ""):
            options.append(r"\^")
        pattern += f"(?:{'|'.join(filter(None, options))})"
        vowel = _SPELLINGS.get(unit, _SPELLINGS.get(unit[-1], [""]))[0][-1:]
    return pattern


def normalise(typed: str) -> str:
    """Kana as hiragana, letters in lower case, and a macron or circumflex as ^ after its vowel."""
    text = re.sub("[\u0302\u0304]", "^", unicodedata.normalize("NFD", fold(typed).lower()))
    text = re.sub("[’‘`]", "'", unicodedata.normalize("NFC", text))
    return hiragana("".join(text.split()))


def is_reading(typed: str) -> bool:
    """Whether it spells any kana at all."""
    text = normalise(typed)
    return 0 < len(text) <= 60 and text[0].isalpha() and not _SYLLABLE.sub("", text)


def spells(typed: str, reading: str) -> bool:
    return typed == reading or bool(re.fullmatch(_pattern(hiragana(reading)), normalise(typed)))


def _table() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for kana, spellings in _SPELLINGS.items():
        for spelling in spellings if kana not in "・ゐゑを" else ():
            found.setdefault(spelling, []).append(kana)
    return found | {"n": ["ん"], "nn": ["ん"], "n'": ["ん"], "wo": ["を"], "-": ["ー"]}


_KANA = _table()
MOST_GUESSES = 32


def kana_for(typed: str) -> list[str]:
    """What romaji may spell, likeliest first, for a look-up. Empty if it is not romaji."""
    text = normalise(typed)
    after: dict[int, list[str]] = {len(text): [""]}
    for at in reversed(range(len(text))):
        heads = [
            (k, n)
            for n in (4, 3, 2, 1)
            if at + n <= len(text)
            for k in _KANA.get(text[at : at + n], ())
        ]
        if text[at] == "^":
            heads = [(kana, 1) for kana in _LENGTHENS.get(text[at - 1], "") + "ー"]
        elif re.match(r"([b-df-hj-mp-tv-z])\1|tch", text[at:]):
            heads.append(("っ", 1))
        elif re.match("m[bmp]", text[at:]):
            heads.append(("ん", 1))
        after[at] = [kana + rest for kana, n in heads for rest in after[at + n]][:MOST_GUESSES]
    return after[0] if text else []
