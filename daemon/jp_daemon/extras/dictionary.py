"""All of JMdict, and Sudachi's reading of a text."""

import json
import re
import subprocess
from collections.abc import Sequence
from typing import Any, NamedTuple

import apsw

from jp_config import extras
from jp_config.envelope import Stop, error
from jp_daemon.japanese.kana import hiragana
from jp_display.messages import tr

COMMON = 49


class Entry(NamedTuple):
    id: int
    rank: int  # from 1 for the commonest to 99
    spellings: list[str]
    readings: dict[str, list[str]]  # each with the spellings that it is restricted to
    senses: list[dict[str, list[str]]]  # each with its pos, glosses and misc

    def readings_of(self, written: str) -> list[str]:
        return [r for r, only in self.readings.items() if not only or written in only]


class Token(NamedTuple):
    start: int
    end: int
    lemma: str
    normal: str
    reading: str
    pos: str
    detail: str


def _damaged() -> Stop:
    return error(
        "extra_damaged",
        tr("The dictionary is damaged. Run `jp extras remove dictionary`, and install it again."),
    )


class Dictionary:
    """Empty unless the extra is installed."""

    def __init__(self) -> None:
        path = extras.folder(extras.DICTIONARY) / "jmdict.db"
        self._db = (
            apsw.Connection(str(path), flags=apsw.SQLITE_OPEN_READONLY) if path.exists() else None
        )

    def _entries(self, rest: str, value: object) -> list[Entry]:
        try:
            rows: list[Any] = (
                self._db.execute(
                    f"SELECT entries.id, entries.rank, body FROM entries {rest}", (value,)
                ).fetchall()
                if self._db
                else []
            )
        except apsw.Error:  # it must not be taken for damage to reviews.db
            raise _damaged() from None
        return [Entry(number, rank, **json.loads(body)) for number, rank, body in rows]

    def entry(self, number: int) -> Entry | None:
        return next(iter(self._entries("WHERE id = ?", number)), None)

    def spelled(self, form: str) -> list[Entry]:
        return self._entries(
            "JOIN forms USING (id) WHERE form = ? ORDER BY rank, id", hiragana(form)
        )

    def meaning(self, english: str) -> list[Entry]:
        words = " ".join(re.findall("[a-z]+", english))
        return self._entries(
            "WHERE id IN (SELECT rowid FROM glosses(?)) ORDER BY rank, id LIMIT 150", f'"{words}"'
        )


def tokens(sentences: Sequence[str]) -> list[list[Token]]:
    extras.require(extras.DICTIONARY)
    done = subprocess.run(
        extras.command(extras.folder(extras.DICTIONARY), "tokenise"),
        input=json.dumps(sentences).encode(),
        capture_output=True,
    )
    if done.returncode:
        raise _damaged()
    return [[Token(*token) for token in sentence] for sentence in json.loads(done.stdout)]
