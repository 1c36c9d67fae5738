"""A cell as people and Anki really write it, made into a word, a reading or a meaning."""

import html
import re

from jp_daemon.decks.deck import DeckError, Note
from jp_daemon.domain.plain_text import one_line
from jp_daemon.japanese.kana import KANJI, fold, has_kanji, is_kana
from jp_display.messages import tr

LONGEST_CELL, LONGEST_WORD, LONGEST_MEANING = 20_000, 40, 200
JAPANESE = re.compile(f"[ぁ-ゖァ-ヶｦ-ﾟ{KANJI}]")
_BREAK = re.compile(r"<(?:br|/?(?:div|p|li|tr))\b[^<>]*>|\n", re.IGNORECASE)
_TAG = re.compile(
    r"</?(?:a|b|i|u|s|em|strong|span|font|img|ruby|rb|ul|ol|sub|sup|small|big|table|tbody|t[dh]|h[1-6r]|center|audio)\b[^<>]*>"
    r"|\[sound:[^\[\]]*\]|<rp>[^<>]*</rp>|<(style|script)\b[^<>]*>[^<]*</\1>",
    re.IGNORECASE,
)
_FURIGANA = re.compile(rf" ?(?<![{KANJI}ヶ0-9])([{KANJI}ヶ0-9]++)\[([ぁ-ゖァ-ヶー]+)\]")
_TWO_FORMS = re.compile(r"([^\s(【\[/]++) ?(?:[(【\[]([^()【】\[\]]+)[)】\]]|[ /] ?(\S+))")


def clean(cell: str) -> str:
    """Markup goes, and the lines of a cell are joined with semicolons."""
    cell = cell[:LONGEST_CELL]
    if "<" in cell or "[" in cell or "\n" in cell:
        cell = _TAG.sub("", cell.replace("<rt>", "[").replace("</rt>", "]"))
        return "; ".join(
            filter(None, (one_line(html.unescape(line)) for line in _BREAK.split(cell)))
        )
    return one_line(html.unescape(cell))


def word_and_reading(cell: str) -> tuple[str, str]:
    """From 漢字[かんじ], 寒い (さむい) or さむい (寒い). Of several spellings, the first."""
    text = re.split("[;、,]", fold(cell))[0].strip(" ~〜*`")
    if _FURIGANA.search(text):
        written, reading = _FURIGANA.sub(r"\1", text), _FURIGANA.sub(r"\2", text)
        return written, reading if is_kana(reading) else ""
    if two := _TWO_FORMS.fullmatch(text):
        first, second = two[1], (two[2] or two[3]).strip()
        if (
            has_kanji(first) != has_kanji(second)
            and is_kana(second if has_kanji(first) else first)
            and second not in ("する", "な")
        ):
            return (first, second) if has_kanji(first) else (second, first)
    return re.sub(r"\([^()]*\)| */.*", "", text).strip() or text, ""


def note(
    line: int,
    word: str,
    reading: str,
    meaning: str,
    changed: float,
    example: str = "",
    key: str = "",
) -> Note:
    """From cleaned cells. Raises DeckError with the reason to skip the row."""
    written, sound = word_and_reading(word or reading)
    other, bracketed = word_and_reading(reading)
    if not JAPANESE.search(written):
        raise DeckError(tr("no Japanese word") if written else tr("the word is empty"))
    if len(written) > LONGEST_WORD:
        raise DeckError(
            tr("the word is longer than {longest_word} characters", longest_word=LONGEST_WORD)
        )
    sound = next((s for s in (sound, bracketed, other.replace(" ", "")) if is_kana(s)), "")
    example = _FURIGANA.sub(r"\1", example).replace("【", "").replace("】", "")
    example = (
        example.replace(written, f"【{written}】", 1)
        if written in example and len(example) <= 80
        else ""
    )
    return Note(
        line,
        written,
        sound if has_kanji(written) else "",
        meaning[:LONGEST_MEANING],
        changed,
        example,
        key[:100],
    )
