"""The first sheet of an .xlsx."""

import zipfile
import zlib
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any

from openpyxl import load_workbook

from jp_daemon.decks import tables
from jp_daemon.decks.deck import MAX_ROWS, MAX_TEXT, MB, Deck, DeckError
from jp_display.messages import tr


def read(path: Path, mapping: str) -> Deck:
    try:
        with zipfile.ZipFile(path) as package:
            if sum(member.file_size for member in package.infolist()) > MAX_TEXT:
                raise DeckError(tr("larger than the limit of {limit} MB", limit=MAX_TEXT // MB))
        with (
            path.open("rb") as file,
            closing(load_workbook(file, read_only=True, data_only=True)) as book,
        ):
            sheet: Any = book.worksheets[0]
            sheet.reset_dimensions()  # some programs write them wrong
            cells = (
                ["" if cell is None else str(cell) for cell in row]
                for row in islice(sheet.values, MAX_ROWS + 1)
            )
            rows = [(line, row) for line, row in enumerate(cells, 1) if any(row)]
    except (
        zipfile.BadZipFile,
        zlib.error,
        KeyError,
        ValueError,
        SyntaxError,
        IndexError,
        TypeError,
    ) as problem:
        raise DeckError(
            tr("not a whole spreadsheet ({problem}); save it again", problem=problem)
        ) from None
    if len(rows) > MAX_ROWS:
        raise DeckError(tr("more than the limit of {max_rows} rows", max_rows=MAX_ROWS))
    return tables.from_rows(rows, mapping, path.stat().st_mtime, {}, [])
