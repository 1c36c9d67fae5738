"""Other people's files as notes. A new kind of file is a reader and a line in `read`."""

import zipfile
from pathlib import Path

from jp_daemon.decks import anki_package, json_list, seed, tables
from jp_daemon.decks.deck import Deck, DeckError
from jp_display.messages import tr


def _read(path: Path, encoding: str, columns: str) -> Deck:
    suffix = path.suffix.lower()
    if suffix in (".xls", ".ods", ".numbers"):
        raise DeckError(tr("this is a spreadsheet; save it as CSV (UTF-8) first"))
    if suffix == ".xlsx":
        from jp_daemon.decks import spreadsheet

        return spreadsheet.read(path, columns)
    if suffix in (".apkg", ".colpkg") or zipfile.is_zipfile(path):
        return anki_package.read(path, columns)
    if suffix == ".json":
        return json_list.read(path, encoding, columns)
    if suffix in (".yaml", ".yml") or (not suffix and seed.looks_like_one(path)):
        return seed.read(path, encoding)
    return tables.read(path, encoding, columns)


def read(path: Path, encoding: str, columns: str) -> Deck:
    deck = _read(path, encoding, columns)
    if not deck.notes and not deck.skipped:
        raise DeckError(tr("it has no rows"))
    return deck
