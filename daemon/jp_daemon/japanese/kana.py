"""Scripts: telling kana from kanji, and folding kana to one form."""

import re
import unicodedata

KANJI = "一-鿿々〆㐀-䶿\U00020000-\U0003134f"
_SELECTORS = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_KANA_ONLY = re.compile("[ぁ-ゖァ-ヶー]+")
_KANJI = re.compile(f"[{KANJI}]")


def fold(text: str) -> str:
    """Half-width kana and an IME's full-width letters become their ordinary forms, and a choice of glyph goes."""
    return _SELECTORS.sub("", unicodedata.normalize("NFKC", text)).strip()


def hiragana(text: str) -> str:
    return text.translate(_HIRAGANA)


def is_kana(text: str) -> bool:
    return bool(_KANA_ONLY.fullmatch(text))


def has_kanji(text: str) -> bool:
    return bool(_KANJI.search(text))


def okurigana(written: str) -> str:
    """The kana after the last kanji."""
    return _KANJI.split(written)[-1]
