"""Other people's files as notes. A new kind of file is a reader and a line in `read`."""

import zipfile
from pathlib import Path

from jp_daemon.decks import anki_package, seed, tables
from jp_daemon.decks.deck import Deck, DeckError
from jp_display.messages import tr


def read(path: Path, encoding: str, columns: str) -> Deck:
    suffix = path.suffix.lower()
    if suffix in (".xlsx", ".xls", ".ods", ".numbers"):
        raise DeckError(tr("this is a spreadsheet; save it as CSV (UTF-8) first"))
    if suffix in (".apkg", ".colpkg") or zipfile.is_zipfile(path):
        return anki_package.read(path, columns)
    deck = (
        seed.read(path, encoding)
        if suffix in (".yaml", ".yml") or (not suffix and seed.looks_like_one(path))
        else tables.read(path, encoding, columns)
    )
    if not deck.notes and not deck.skipped:
        raise DeckError(tr("it has no rows"))
    return deck
