"""Attempts and events as JSON Lines, for exports and sync logs. Each line carries its own checksum."""

import json
import zlib
from collections.abc import Iterable
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from jp_daemon.decks.deck import MAX_UNPACKED, MB, DeckError
from jp_daemon.domain.records import Attempt, Event

VERSION = 1
LONGEST_LINE = MB
_FORMAT = "jp-trainer"
_encode = json.JSONEncoder(ensure_ascii=False, sort_keys=True, default=date.isoformat).encode


def _checksum(fields: dict[str, Any]) -> int:
    return zlib.crc32(_encode(fields).encode())


def header(records: int) -> str:
    return json.dumps({"format": _FORMAT, "version": VERSION, "records": records}) + "\n"


def line(record: Attempt | Event) -> str:
    fields = vars(record) | {"record": "attempt" if isinstance(record, Attempt) else "event"}
    return _encode(fields | {"crc": _checksum(fields)}) + "\n"


@cache
def _adapter(name: str) -> TypeAdapter[Any]:
    return TypeAdapter({"attempt": Attempt, "event": Event}[name])


def _record(text: bytes) -> Attempt | Event | None:
    try:
        fields = json.loads(text) if len(text) < LONGEST_LINE else {}
        if fields.pop("crc") != _checksum(fields):
            return None
        record: Attempt | Event = _adapter(fields.pop("record")).validate_python(fields)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return None
    return record


def is_export(path: Path) -> bool:
    with path.open("rb") as file:
        return path.suffix.lower() == ".jsonl" or f'{{"format": "{_FORMAT}"'.encode() in file.read(
            40
        )


def read_export(path: Path) -> tuple[list[Attempt], list[Event]]:
    if path.stat().st_size > MAX_UNPACKED:
        raise DeckError(f"larger than the limit of {MAX_UNPACKED // MB} MB")
    records, head = [], None
    with path.open("rb") as file:
        for number, text in enumerate(file, 1):
            if not text.strip():
                continue
            if head is None:
                head = _header(text)
            elif record := _record(text):
                records.append(record)
            else:
                raise DeckError(f"line {number} is damaged or was edited")
    if head is None or len(records) < head["records"]:
        raise DeckError("it is cut short")
    return [r for r in records if isinstance(r, Attempt)], [
        r for r in records if isinstance(r, Event)
    ]


def _header(text: bytes) -> dict[str, Any]:
    try:
        head = json.loads(text[:1000])
        if head["format"] == _FORMAT and head["version"] > VERSION:
            raise DeckError("it is from a newer jp-trainer; upgrade first")
        return {"records": int(head["records"])}
    except (ValueError, KeyError, TypeError, RecursionError):
        raise DeckError("its first line is not that of a `jp export`") from None


def read_logs(paths: Iterable[Path]) -> tuple[list[Attempt | Event], int]:
    """The whole records, and how many lines were not."""
    found = []
    for path in paths:
        with path.open("rb") as file:
            found += [_record(text) for text in file if text.strip()]
    return [record for record in found if record], found.count(None)
