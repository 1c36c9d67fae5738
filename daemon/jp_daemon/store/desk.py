"""What belongs to this machine alone: questions, who saw them, decisions and small values."""

import json
from datetime import date
from typing import Any, NamedTuple

from jp_daemon.domain.questions import Option, Question
from jp_daemon.domain.records import known_fields
from jp_daemon.store.database import Database

_BY_ID = "rowid = (SELECT rowid FROM questions WHERE id = ? ORDER BY rowid DESC LIMIT 1)"
_encode = json.JSONEncoder(ensure_ascii=False, default=vars).encode


class Decision(NamedTuple):
    at: float
    day: str
    hour: int
    host: str
    event: str
    session: str
    reason: str
    question_id: str | None
    tokens: int


def _question(body: str) -> Question:
    fields = known_fields(Question, json.loads(body))
    fields["options"] = [Option(**known_fields(Option, option)) for option in fields["options"]]
    fields["furigana"] = [tuple(pair) for pair in fields.get("furigana", ())]
    lists: dict[str, Any] = {k: tuple(v) for k, v in fields.items() if isinstance(v, list)}
    return Question(**fields | lists)


class Desk:
    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self, key: str) -> Any:
        return json.loads(self._db.value("SELECT value FROM meta WHERE key = ?", key) or "null")

    def put(self, key: str, value: Any) -> None:
        self._db.rows("INSERT OR REPLACE INTO meta VALUES (?, ?)", key, _encode(value))

    def add_question(self, question: Question) -> None:
        """The newest question is the open one, until it has a result."""
        self._db.rows("INSERT INTO questions VALUES (?, ?, NULL)", question.id, _encode(question))

    def raise_question(self, question_id: str) -> None:
        self._db.rows(
            f"UPDATE questions SET rowid = (SELECT max(rowid) + 1 FROM questions) WHERE {_BY_ID}",
            question_id,
        )

    def close_question(self, question_id: str, result: object = None) -> None:
        self._db.rows(
            f"UPDATE questions SET result = ? WHERE {_BY_ID}", _encode(result), question_id
        )

    def newest_question(self) -> tuple[Question, bool] | None:
        """With whether it is open."""
        rows = self._db.rows(
            "SELECT body, result IS NULL FROM questions ORDER BY rowid DESC LIMIT 1"
        )
        return (_question(rows[0][0]), bool(rows[0][1])) if rows else None

    def newest_text_question(self) -> Question | None:
        """The newest question, if it is on a text. It spares the others their parsing."""
        sql = "SELECT iif(body ->> 'text_id' != '', body, NULL) FROM questions ORDER BY rowid DESC LIMIT 1"
        body = self._db.value(sql)
        return _question(body) if body else None

    def question(self, question_id: str) -> Question | None:
        body = self._db.value(f"SELECT body FROM questions WHERE {_BY_ID}", question_id)
        return _question(body) if body else None

    def result(self, question_id: str) -> Any:
        return json.loads(
            self._db.value(f"SELECT result FROM questions WHERE {_BY_ID}", question_id) or "null"
        )

    def shown_to(self, sender: str) -> str | None:
        found: str | None = self._db.value("SELECT question_id FROM shown WHERE sender = ?", sender)
        return found

    def show(self, sender: str, question_id: str | None) -> None:
        if sender and question_id:
            self._db.rows("INSERT OR REPLACE INTO shown VALUES (?, ?)", sender, question_id)
        elif sender:
            self._db.rows("DELETE FROM shown WHERE sender = ?", sender)

    def add_decision(self, decision: Decision) -> None:
        self._db.rows("INSERT INTO decisions VALUES (?,?,?,?,?,?,?,?,?)", *decision)

    def decisions(self, limit: int) -> list[Decision]:
        """Newest first."""
        return [
            Decision(*r)
            for r in self._db.rows("SELECT * FROM decisions ORDER BY rowid DESC LIMIT ?", limit)
        ]

    def spending(self) -> list[Decision]:
        """Those that spent a question or tokens, oldest first."""
        sql = "SELECT * FROM decisions WHERE question_id IS NOT NULL OR tokens > 0 ORDER BY rowid"
        return [Decision(*row) for row in self._db.rows(sql)]

    def add_turn(self, day: date, seconds: float, studied: float) -> None:
        self._db.rows("INSERT INTO turns VALUES (?, ?, ?)", day.isoformat(), seconds, studied)

    def turn_lengths(self) -> list[float]:
        return [
            row[0]
            for row in self._db.rows("SELECT seconds FROM turns ORDER BY rowid DESC LIMIT 100")
        ]

    def studied_while_waiting(self, since: date) -> float:
        return float(
            self._db.value("SELECT total(studied) FROM turns WHERE day >= ?", since.isoformat())
        )

    def prune(self, before: date) -> None:
        self._db.rows("DELETE FROM decisions WHERE day < ?", before.isoformat())
        self._db.rows("DELETE FROM turns WHERE day < ?", before.isoformat())
        self._db.rows(
            "DELETE FROM questions WHERE rowid < (SELECT max(rowid) - 5000 FROM questions)"
        )
        self._db.rows("DELETE FROM shown WHERE question_id NOT IN (SELECT id FROM questions)")
