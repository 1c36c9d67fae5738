"""Text in a terminal's columns: widths, tables and line breaks."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import groupby, zip_longest

from apsw.unicode import grapheme_iter, line_break_iter, text_width

# The width of the terminal that the text is for, or 0 for a pipe, where nothing is broken.
COLUMNS = ContextVar("columns", default=0)
_NARROWEST = 8
_MARGIN = re.compile(r" *(?:[1-4✓✗≠·→-] +)?(?:\d{1,2}\. )?")
# Unicode allows a break between any two kana or kanji. A word and its particles read better whole.
_JOINED = re.compile(
    r"[^ 、。，！？]\n[ぁ-ゖ]|[ァ-ー]\n[ァ-ー]|[-/〜_]\n\S"
    r"|(?:[一-鿿々][きしちりみびけげめれ]?|[おご])\n[一-鿿々]"  # 申し込む and お知らせ too
)


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    found = text_width(text)
    return found if found >= 0 else sum(max(text_width(c), 0) for c in text)


def clipped(text: str, columns: int) -> str:
    if width(text) <= columns:
        return text
    return next(text[:n] + "…" for n in range(columns, -1, -1) if width(text[:n]) < columns)


def _phrases(text: str, room: int) -> list[str]:
    """Pieces that a line may end after, each as long as still leaves the lines well filled."""
    found: list[str] = []
    for piece in line_break_iter(text):
        last = found[-1] if found else ""
        inside = last.count("【") > last.count("】")
        longest = room if inside or piece.isascii() else min(room, 20)
        prefix = piece in ("お", "ご")  # most often the start of a word
        joined = inside or (not prefix and bool(_JOINED.search(f"{last[-2:]}\n{piece[0]}")))
        if text.count(" · ") > 1:  # a list of keys, each of which stays with what it does
            joined, longest = bool(last) and not last.endswith("· "), room
        if joined and width((last + piece).rstrip()) <= longest:
            found[-1] += piece
        else:
            found += [piece] if width(piece.rstrip()) <= room else grapheme_iter(piece)
    return found


def wrapped(line: str, columns: int) -> list[str]:
    """Later lines hang under the first, past its indent and any option number."""
    if not columns or width(line) <= columns:
        return [line]
    margin = _MARGIN.match(line)
    head = margin[0][: columns // 2] if margin else ""
    room, lines = columns - width(head), [""]
    for piece in _phrases(line[len(head) :], room):
        if lines[-1] and width((lines[-1] + piece).rstrip()) > room:
            lines.append("")
        lines[-1] += piece
    return [(" " * width(head) if n else head) + text.rstrip() for n, text in enumerate(lines)]


def fitted(text: str, columns: int) -> str:
    return "\n".join(part for line in text.split("\n") for part in wrapped(line, columns))


def room(widest: int) -> int:
    """The columns to draw in, up to that many."""
    return min(widest, COLUMNS.get() or widest)


@contextmanager
def indented(by: int) -> Iterator[None]:
    """For text that will be moved so far to the right."""
    token = COLUMNS.set(max(COLUMNS.get() - by, 0))
    try:
        yield
    finally:
        COLUMNS.reset(token)


def _squeezed(widths: list[int], columns: int) -> list[int]:
    widths = list(widths)
    while sum(widths) > columns and max(widths) > _NARROWEST:
        widths[widths.index(max(widths))] -= 1
    return widths


def table(rows: list[list[str]], indent: str = "  ") -> str:
    """Columns that line up. In a narrow terminal the widest fold, or else each row is one line."""
    most = max(map(len, rows), default=0)
    rows = [row + [""] * (most - len(row)) for row in rows]
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    if columns := COLUMNS.get():
        free = columns - len(indent) - 2 * (len(widths) - 1)
        widths = _squeezed(widths, free)
        if sum(widths) > free:
            return "\n".join(indent + " · ".join(filter(str.strip, row)) for row in rows)
        rows = [
            list(line)
            for row in rows
            for line in zip_longest(*map(wrapped, row, widths), fillvalue="")
        ]
    lines = (
        "  ".join(cell + " " * (w - width(cell)) for cell, w in zip(row, widths, strict=True))
        for row in rows
    )
    return "\n".join(indent + line.rstrip() for line in lines)


def bar(share: float, length: int) -> str:
    full = round(share * length)
    return "█" * full + "·" * (length - full)


def span(ends: tuple[int, int] | list[int]) -> str:
    return f"{ends[0]}–{ends[1]}" if ends[0] != ends[1] else str(ends[0])


def blocks(text: str) -> Iterator[str | list[list[str]]]:
    """A text's lines, with each run of `| a | b |` lines as the rows of a table."""
    for is_table, lines in groupby(text.split("\n"), lambda line: line.startswith("|")):
        if is_table:
            yield [[cell.strip() for cell in line.strip().strip("|").split("|")] for line in lines]
        else:
            yield from lines


def with_tables(text: str) -> str:
    if "\n|" not in text:
        return text
    return "\n".join(block if isinstance(block, str) else table(block) for block in blocks(text))
