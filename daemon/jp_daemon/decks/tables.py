"""CSV, TSV and Anki's text export."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from jp_daemon.decks import columns
from jp_daemon.decks.cells import JAPANESE
from jp_daemon.decks.deck import MAX_ROWS, MAX_TEXT, Deck, DeckError, text_of
from jp_display.messages import tr

_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_DIRECTIVE = re.compile(r"#([a-z ]+):(.*)\n|sep=(.)\n|#.*\n|\s*\n", re.IGNORECASE)
_TITLE_ROWS = 10


def _directives(text: str) -> tuple[dict[str, str], int]:
    """Anki's # lines and Excel's sep= line, and where they end."""
    found, position = dict[str, str](), 0
    while (match := _DIRECTIVE.match(text, position)) and match[0][:2] not in ("#,", "#;", "#\t"):
        found |= (
            {match[1].lower(): match[2]}
            if match[1]
            else {"separator": match[3]}
            if match[3]
            else {}
        )
        position = match.end()
    return found, position


def _rows(
    text: str, separator: str, first_line: int, strict: bool
) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=separator != " ", strict=strict
    )
    line = first_line
    try:
        for row in reader:
            if any(cell.strip() for cell in row):
                yield line, row
            line = first_line + reader.line_num
    except csv.Error as problem:
        raise DeckError(
            tr(
                "line {line}: a quotation mark is not closed, or a cell is over 128 KB ({problem})",
                line=line,
                problem=problem,
            )
        ) from None


def _separator(text: str) -> str:
    """The one that splits the most rows into the same number of cells; a tab wins a tie."""

    def score(separator: str) -> tuple[bool, int]:
        try:
            rows = [row for _, row in islice(_rows(text[:100_000], separator, 1, False), 100)]
        except DeckError:
            return False, 0
        widths = [len(row) for row in rows if len(row) > 1]
        return any(map(columns.is_header, rows[:_TITLE_ROWS])), max(
            map(widths.count, widths), default=0
        )

    return max("\t,;|，", key=score)


def _split(text: str, separator: str, first_line: int) -> list[tuple[int, list[str]]]:
    rows = list(islice(_rows(text, separator, first_line, False), MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise DeckError(tr("more than the limit of {max_rows} rows", max_rows=MAX_ROWS))
    if any(
        "\n" in cell for _, row in rows for cell in row
    ):  # only then can a stray quote have swallowed rows
        return list(_rows(text, separator, first_line, True))
    return rows


def read(path: Path, encoding: str, mapping: str) -> Deck:
    text = text_of(path, encoding, MAX_TEXT)
    directives, start = _directives(text)
    named = directives.get("separator", "")
    separator = _SEPARATORS.get(named.strip().lower(), named) or _separator(text[start:])
    if len(separator) != 1 or separator in '"\r\n':
        raise DeckError(
            tr(
                "#separator:{named} is not one of {names}",
                named=named,
                names=", ".join(_SEPARATORS),
            )
        )
    rows = _split(text[start:], separator, text.count("\n", 0, start) + 1)
    return from_rows(
        rows,
        mapping,
        path.stat().st_mtime,
        directives,
        directives["columns"].split(separator) if "columns" in directives else [],
    )


def from_rows(
    rows: list[tuple[int, list[str]]],
    mapping: str,
    changed: float,
    directives: dict[str, str],
    header: list[str],
) -> Deck:
    at = next(
        (
            n
            for n, (_, row) in enumerate(rows[:_TITLE_ROWS])
            if not header and columns.is_header(row)
        ),
        None,
    )
    deck = Deck()
    if at is not None:
        deck.skipped = [
            (line, tr("above the header"))
            for line, row in rows[:at]
            if sum(map(bool, row)) > 1 and JAPANESE.match(row[0])
        ]
        header, rows = (
            rows[at][1],
            [(line, row) for line, row in rows[at + 1 :] if row != rows[at][1]],
        )
    special = {
        name: int(value) - 1
        for name, value in directives.items()
        if name.endswith(" column") and re.fullmatch(r"[0-9]{1,4}", value.strip())
    }
    fixed = {"key": special["guid column"]} if special.get("guid column", -1) >= 0 else {}
    tags = {
        i
        for i, name in enumerate(header)
        if name.strip().lower() in ("tags", "tag", "level", "notes", "romaji", "id")
    }
    columns.add_rows(deck, header, rows, mapping, fixed, {*special.values(), *tags}, changed)
    return deck
