"""Attempts and events as JSON Lines, for exports and sync logs. Each line carries its own checksum."""

import json
import zlib
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from jp_daemon.decks.deck import MAX_UNPACKED, MB, DeckError
from jp_daemon.domain.records import Attempt, Event
from jp_display.messages import tr

VERSION = 1
LONGEST_LINE = MB
_FORMAT = "jp-trainer"
_encode = json.JSONEncoder(ensure_ascii=False, sort_keys=True, default=date.isoformat).encode


def _checksum(fields: dict[str, Any]) -> int:
    return zlib.crc32(_encode(fields).encode())


def header(records: int) -> str:
    return json.dumps({"format": _FORMAT, "version": VERSION, "records": records}) + "\n"


def _sealed(fields: dict[str, Any]) -> str:
    return _encode(fields | {"crc": _checksum(fields)}) + "\n"


def line(record: Attempt | Event) -> str:
    return _sealed(vars(record) | {"record": "attempt" if isinstance(record, Attempt) else "event"})


def profile_line(text: str) -> str:
    return _sealed({"record": "profile", "text": text})


@cache
def _adapter(name: str) -> TypeAdapter[Any]:
    return TypeAdapter({"attempt": Attempt, "event": Event}[name])


def _record(text: bytes) -> Attempt | Event | dict[str, Any] | None:
    """None for a damaged line. A whole one of another kind comes as its fields."""
    try:
        fields: dict[str, Any] = json.loads(text)
        if fields.pop("crc") != _checksum(fields):
            return None
        if fields["record"] not in ("attempt", "event"):
            return fields
        record: Attempt | Event = _adapter(fields["record"]).validate_python(fields)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return None
    return record


def _lines(path: Path) -> Iterator[bytes]:
    """One past the limit comes cut short, and the rest of it is never held."""
    with path.open("rb") as file:
        while text := file.readline(LONGEST_LINE):
            yield text
            while text and not text.endswith(b"\n"):
                text = file.readline(LONGEST_LINE)


def is_export(path: Path) -> bool:
    with path.open("rb") as file:
        return path.suffix.lower() == ".jsonl" or f'{{"format": "{_FORMAT}"'.encode() in file.read(
            40
        )


def read_whole_export(path: Path) -> tuple[list[Attempt], list[Event], str]:
    """With the text of the profile, if it has one."""
    if path.stat().st_size > MAX_UNPACKED:
        raise DeckError(tr("larger than the limit of {limit} MB", limit=MAX_UNPACKED // MB))
    records, head = [], None
    for number, text in enumerate(_lines(path), 1):
        if len(text) == LONGEST_LINE:
            raise DeckError(tr("line {number} is longer than the limit of 1 MB", number=number))
        if not text.strip():
            continue
        if head is None:
            head = _header(text)
        elif record := _record(text):
            records.append(record)
        else:
            raise DeckError(tr("line {number} is damaged or was edited", number=number))
    if head is None or len(records) < head["records"]:
        raise DeckError(tr("it is cut short"))
    profiles = [r.get("text") for r in records if isinstance(r, dict) and r["record"] == "profile"]
    return (
        [r for r in records if isinstance(r, Attempt)],
        [r for r in records if isinstance(r, Event)],
        str(profiles[0]) if profiles else "",
    )


def read_export(path: Path) -> tuple[list[Attempt], list[Event]]:
    return read_whole_export(path)[:2]


def _header(text: bytes) -> dict[str, Any]:
    try:
        head = json.loads(text[:1000])
        if head["format"] == _FORMAT and head["version"] > VERSION:
            raise DeckError(tr("it is from a newer jp-trainer; upgrade first"))
        return {"records": int(head["records"])}
    except (ValueError, KeyError, TypeError, RecursionError, OverflowError):
        raise DeckError(tr("its first line is not that of a `jp export`")) from None


def read_logs(paths: Iterable[Path]) -> tuple[list[Attempt | Event], int]:
    """The whole records, and how many lines were not."""
    found = [_record(text) for path in paths for text in _lines(path) if text.strip()]
    return [record for record in found if isinstance(record, Attempt | Event)], found.count(None)
