"""A JSON list of words, rows or objects. An entry's line is its number."""

import json
from pathlib import Path
from typing import Any

from jp_daemon.decks import columns
from jp_daemon.decks.deck import MAX_COLUMNS, MAX_ROWS, MAX_TEXT, Deck, DeckError, text_of
from jp_display.messages import tr


def _cell(value: Any) -> str:
    parts = value if isinstance(value, list) else [value]
    return "; ".join(str(part) for part in parts if isinstance(part, str | int | float))


def read(path: Path, encoding: str, mapping: str) -> Deck:
    try:
        entries = json.loads(text_of(path, encoding, MAX_TEXT))
    except (ValueError, RecursionError) as problem:
        raise DeckError(tr("not valid JSON: {problem}", problem=problem)) from None
    if isinstance(entries, dict):
        lists = [value for value in entries.values() if isinstance(value, list)]
        entries = lists[0] if len(lists) == 1 else list(map(list, entries.items()))
    if not isinstance(entries, list) or len(entries) > MAX_ROWS:
        raise DeckError(tr("expected a list of up to {max_rows} entries", max_rows=MAX_ROWS))
    header = list(
        dict.fromkeys(
            name for entry in entries[: columns.SAMPLE] if isinstance(entry, dict) for name in entry
        )
    )
    rows = []
    for line, entry in enumerate(entries, 1):
        values = (
            map(entry.get, header[:MAX_COLUMNS])
            if isinstance(entry, dict)
            else entry
            if isinstance(entry, list)
            else [entry]
        )
        rows.append((line, list(map(_cell, values))))
    deck = Deck()
    columns.add_rows(deck, header, rows, mapping, {}, set(), path.stat().st_mtime)
    return deck
