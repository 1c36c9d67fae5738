"""Text in two languages, and text made safe to show."""

import re
import unicodedata
from dataclasses import dataclass

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_INVISIBLE = re.compile("[\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]")


@dataclass(frozen=True)
class Text:
    en: str
    zh: str = ""

    def of(self, language: str) -> str:
        return self.zh if language == "zh" and self.zh else self.en


def one_line(text: str) -> str:
    return " ".join(_CONTROL.sub(" ", _INVISIBLE.sub("", text)).split())


def has_control(text: str) -> bool:
    return bool(_CONTROL.search(text) or _INVISIBLE.search(text))


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(
        2 if unicodedata.east_asian_width(c) in "WF" else not unicodedata.combining(c) for c in text
    )


def clipped(text: str, columns: int) -> str:
    if width(text) <= columns:
        return text
    return next(text[:n] + "…" for n in range(columns, -1, -1) if width(text[:n]) < columns)


def table(rows: list[list[str]], indent: str = "  ") -> str:
    """Columns that line up in a terminal, wide characters included."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    lines = (
        "  ".join(cell + " " * (w - width(cell)) for cell, w in zip(row, widths, strict=True))
        for row in rows
    )
    return "\n".join(indent + line.rstrip() for line in lines)


def tokens(text: str) -> int:
    """An estimate of a model's count: four ASCII characters, or one of any other kind, a token."""
    plain = sum(c.isascii() for c in text)
    return -(-plain // 4) + len(text) - plain
