"""A cell as people and Anki really write it, made into a word, a reading or a meaning."""

import html
import re

from jp_daemon.decks.deck import DeckError, Note
from jp_daemon.domain.plain_text import one_line
from jp_daemon.japanese.kana import KANJI, fold, has_kanji, hiragana, is_kana
from jp_display.messages import tr

LONGEST_CELL, LONGEST_WORD, LONGEST_MEANING = 20_000, 40, 200
JAPANESE = re.compile(f"[ぁ-ゖァ-ヶｦ-ﾟ{KANJI}]")
_BREAK = re.compile(r"<(?:br|/?(?:div|p|li|tr))\b[^<>]*>|\n", re.IGNORECASE)
_TAG = re.compile(
    r"</?(?:a|b|i|u|s|em|strong|span|font|img|ruby|rb|ul|ol|sub|sup|small|big|table|tbody|t[dh]|h[1-6r]|center|audio)\b[^<>]*>"
    r"|\[sound:[^\[\]]*\]|<rp>[^<>]*</rp>|<(style|script)\b[^<>]*>[^<]*</\1>",
    re.IGNORECASE,
)
# Anki's rule: the base runs back to the last space or bracket.
_FURIGANA = re.compile(r" ?(?<![^ \]>])([^ \[\]>]++)\[([ぁ-ゖァ-ヶー]+)(?:[;,][^\[\]]{0,20})?\]")
_SUFFIX = re.compile(r" ?[(\[](?:する|な|の|に|と|だ| *)[)\]]")
# Yomitan starts a definition with its tags and its dictionary's name.
_SOURCE = re.compile(r"\([^()]{0,100}(?:JMdict|Jitendex)[^()]{0,40}\);? ?")
CLOZE = re.compile(r"\{\{c\d+::((?:(?!::|\}\}).){1,100})(?:::([^{}]{0,200}))?\}\}")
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


def _sound(match: re.Match[str]) -> str:
    """Leading kana that the brackets leave out, as in お手本[てほん], are still read."""
    lead = re.match("[ぁ-ゖァ-ヶー]*", match[1])
    return (
        match[2]
        if not lead or hiragana(match[2]).startswith(hiragana(lead[0]))
        else lead[0] + match[2]
    )


def _readings(written: str, cell: str) -> tuple[str, ...]:
    parts = (part.strip(" ~〜") for part in re.split("[,、;/・]", _SUFFIX.sub("", fold(cell))))
    return tuple(_fitted(written, part) for part in parts if is_kana(part))


def _fitted(written: str, sound: str) -> str:
    """にゅうがくする beside 入学 is にゅうがく."""
    return (
        sound
        if "する" in written or has_kanji(written[-1]) != (len(sound) > 4)
        else sound.removesuffix("する")
    )


def word_and_reading(cell: str) -> tuple[str, str]:
    """From 漢字[かんじ], 寒い (さむい) or さむい (寒い). Of several spellings, the first."""
    text = re.split(r"[;、,](?![^\[\]]{0,20}\])", _SUFFIX.sub("", fold(cell)))[0].strip(" ~〜*`")
    if _FURIGANA.search(text) and has_kanji(text.partition("[")[0]):
        written, reading = _FURIGANA.sub(r"\1", text), _FURIGANA.sub(_sound, text)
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
    if gap := CLOZE.search(word):
        example, word, meaning = (
            CLOZE.sub(r"\1", word),
            gap[1],
            gap[2] or "",
        )  # the other field translates the sentence
    if (
        both := re.fullmatch(r"([ぁ-ゖァ-ヶー]+) ?(?:[-–—:：]|; ) ?(.+)", meaning)
        if not reading
        else None
    ):
        reading, meaning = both[1], both[2]
    meaning = _SOURCE.sub("", meaning) or meaning
    written, sound = word_and_reading(word or reading)
    if fold(word).startswith(("~", "〜")) and is_kana(written):
        written = f"〜{written}"  # a suffix, and not the word that sounds the same
    other, bracketed = word_and_reading(reading)
    if not JAPANESE.search(written):
        raise DeckError(tr("no Japanese word") if written else tr("the word is empty"))
    if len(written) > LONGEST_WORD:
        raise DeckError(
            tr("the word is longer than {longest_word} characters", longest_word=LONGEST_WORD)
        )
    sound = next((s for s in (sound, bracketed, other.replace(" ", "")) if is_kana(s)), "")
    sound, readings = _fitted(written, sound), _readings(written, reading)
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
        readings=readings if len(readings) > 1 else (),
    )
