"""Anki's .apkg and .colpkg, old and new, with their review history. A note's line is its number."""

import json
import tempfile
import zipfile
import zlib
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from typing import Any

import apsw
import zstandard

from jp_daemon.decks import columns
from jp_daemon.decks.deck import MAX_ROWS, MAX_UNPACKED, MB, Deck, DeckError
from jp_display.messages import tr

# Newest first: beside a newer collection, the older one is only a placeholder.
_COLLECTIONS = ("collection.anki21b", "collection.anki21", "collection.anki2")
_YEAR_2000, _YEAR_2200 = 946_684_800_000, 7_258_118_400_000


def _unpack(path: Path, target: Path) -> None:
    too_big = DeckError(
        tr(
            "it unpacks to more than the limit of {max_unpacked} MB",
            max_unpacked=MAX_UNPACKED // MB,
        )
    )
    with zipfile.ZipFile(path) as package:
        name = next((name for name in _COLLECTIONS if name in package.namelist()), None)
        if not name:
            raise DeckError(tr("this archive holds no Anki collection"))
        if package.getinfo(name).file_size > MAX_UNPACKED:
            raise too_big
        with package.open(name) as packed, target.open("wb") as file:
            source = (
                zstandard.ZstdDecompressor().stream_reader(packed) if name.endswith("b") else packed
            )
            while chunk := source.read(MB):
                if not file.tell() and not chunk.startswith(b"SQLite format 3\0"):
                    raise DeckError(tr("its collection is not a database"))
                if file.tell() + file.write(chunk) > MAX_UNPACKED:
                    raise too_big


def _field_names(db: apsw.Connection) -> dict[int, list[str]]:
    names: dict[int, list[str]] = defaultdict(list)
    if db.table_exists("main", "fields"):
        for kind, name in db.execute("SELECT ntid, name FROM fields ORDER BY ntid, ord"):
            names[kind].append(name)
    else:
        for kind, model in json.loads(db.execute("SELECT models FROM col").get).items():
            names[int(kind)] = [field["name"] for field in model["flds"]]
    return names


def _reviews(db: apsw.Connection) -> dict[int, list[tuple[int, int]]]:
    """By note. A reset (type 4, factor 0) ends a card's history, and a preview (type 3, factor 0) is no review."""
    by_card: dict[tuple[int, int], list[tuple[int, int]]] = defaultdict(list)
    sql = "SELECT nid, cid, revlog.id, ease, revlog.type, revlog.factor FROM revlog JOIN cards ON cards.id = cid WHERE revlog.id BETWEEN ? AND ? ORDER BY revlog.id"
    for note_id, card_id, millis, ease, kind, factor in db.execute(sql, (_YEAR_2000, _YEAR_2200)):
        if (kind, factor) == (4, 0):
            by_card[note_id, card_id].clear()
        elif ease in (1, 2, 3, 4) and (kind, factor) != (3, 0):
            by_card[note_id, card_id].append((millis, ease))
    found: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for (note_id, _), reviews in by_card.items():
        found[note_id] += reviews
    return found


def _notes(db: apsw.Connection, mapping: str) -> Deck:
    db.create_collation("unicase", lambda a, b: (a.lower() > b.lower()) - (a.lower() < b.lower()))
    if db.execute("SELECT count(*) FROM sqlite_schema WHERE type = 'view'").get:
        raise DeckError(tr("its collection is not one that Anki wrote"))
    if db.execute("SELECT count(*) FROM notes").get > MAX_ROWS:
        raise DeckError(tr("more than the limit of {max_rows} notes", max_rows=MAX_ROWS))
    reviews = _reviews(db)
    suspended = {
        row[0]
        for row in db.execute(
            "SELECT nid FROM cards GROUP BY nid HAVING max(queue = -1) AND min(queue = -1)"
        )
    }
    notes: list[Any] = db.execute(
        "SELECT id, guid, mid, mod, flds FROM notes ORDER BY id"
    ).fetchall()
    by_kind = defaultdict(list)
    for line, (_, _, kind, _, fields) in enumerate(notes, 1):
        by_kind[kind].append((line, fields.split("\x1f")))
    deck, names, problems = Deck(), _field_names(db), []
    for kind, rows in by_kind.items():
        try:
            added = columns.add_rows(deck, names[kind], rows, mapping, {}, set(), 0)
        except DeckError as problem:  # one note type of many may not be Japanese at all
            problems.append(problem)
            deck.skipped += [(line, str(problem)) for line, _ in rows]
            continue
        for note in added:
            note_id, guid, _, changed, _ = notes[note.line - 1]
            note.key, note.changed, note.reviews = str(guid), float(changed), reviews[note_id]
            note.suspended = note_id in suspended
    if problems and not deck.notes:
        raise problems[0]
    return deck


def read(path: Path, mapping: str) -> Deck:
    with tempfile.TemporaryDirectory() as folder:
        collection = Path(folder) / "collection"
        try:
            _unpack(path, collection)
            with closing(apsw.Connection(str(collection))) as db:
                return _notes(db, mapping)
        except (
            zipfile.BadZipFile,
            zlib.error,
            zstandard.ZstdError,
            apsw.Error,
            EOFError,
            ValueError,
            KeyError,
            RuntimeError,
        ) as problem:
            raise DeckError(
                tr("not a whole Anki package ({problem}); export it again", problem=problem)
            ) from None
