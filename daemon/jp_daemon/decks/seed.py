"""Our YAML seed format: a list of entries, alone or under `concepts`."""

import re
from pathlib import Path
from typing import Any

from jp_config import yaml_text
from jp_daemon.decks import cells, columns
from jp_daemon.decks.deck import MAX_YAML, Deck, DeckError, Note, text_of
from jp_daemon.domain.concepts import TYPES
from jp_display.messages import tr


def _text(value: Any) -> str:
    parts = value if isinstance(value, list) else [] if value is None else [value]
    if any(isinstance(part, list | dict) for part in parts):
        raise DeckError(tr("a value is nested; write it as text, in quotes if it holds a colon"))
    return cells.clean("; ".join(map(str, parts)))


def _note(line: int, entry: Any, changed: float) -> Note:
    entry = {"word": entry} if isinstance(entry, str) else entry
    if not isinstance(entry, dict):
        raise DeckError(tr("not an entry with `written`, `reading` and `meaning`"))
    fields = {str(key).strip().lower(): value for key, value in entry.items()}
    values = list(fields.values())
    found = {role: _text(values[i]) for role, i in columns.by_name(list(fields)).items()}
    word, reading, meaning, example, key = (found.get(role, "") for role in columns.NAMES)
    note = cells.note(
        line, word, reading, meaning, changed, example, key or _text(fields.get("id"))
    )
    note.type = _text(fields.get("type")).lower() or "vocab"
    if note.type not in TYPES:
        raise DeckError(tr("type must be one of {names}", names=", ".join(TYPES)))
    return note


def read(path: Path, encoding: str) -> Deck:
    try:
        document = yaml_text.parse(text_of(path, encoding, MAX_YAML))
    except ValueError as problem:
        raise DeckError(str(problem)) from None
    entries: Any = document
    if isinstance(document, dict):
        top = {str(key).lower(): value for key, value in document.items()}
        if top.get("version", 1) not in (1, "1"):
            raise DeckError(tr("its version is newer than this jp-trainer knows"))
        entries = top.get("concepts")
    if not hasattr(entries, "lc") or not isinstance(entries, list):
        raise DeckError(tr("expected a list of entries, alone or under `concepts:`"))
    deck, changed = Deck(), path.stat().st_mtime
    for index, entry in enumerate(entries):
        line = entries.lc.item(index)[0] + 1  # type: ignore[attr-defined]
        try:
            deck.notes.append(_note(line, entry, changed))
        except DeckError as problem:
            deck.skipped.append((line, str(problem)))
    return deck


def looks_like_one(path: Path) -> bool:
    """For what came through a pipe, which has no name to go by."""
    with path.open("rb") as file:
        return bool(re.search(rb"(?m)^(?:concepts:|- +\w+: )", file.read(4096)))
