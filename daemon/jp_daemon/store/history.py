"""Attempts, events and the cards that cache them."""

import json
from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any

from jp_daemon.domain.records import Attempt, Event
from jp_daemon.domain.schedule import KNOWN_ALREADY, Card
from jp_daemon.store.database import Database

_ATTEMPT = ", ".join(Attempt.__dataclass_fields__)
_day = date.fromisoformat


def _plain(record: Attempt | Card) -> list[Any]:
    return [v.isoformat() if type(v) is date else v for v in vars(record).values()]


def _attempt(r: Any) -> Attempt:
    return Attempt(r[0], r[1], _day(r[2]), r[3], r[4], bool(r[5]), *r[6:])


def _card(row: Any) -> Card:
    fields = dict(zip(Card.__annotations__, row, strict=True))
    for name in ("last_day", "due", "taught_on", "mastered_on"):
        fields[name] = fields[name] and _day(fields[name])
    fields["misdated"] = bool(fields["misdated"])
    return Card(**fields)


def _event(r: Any) -> Event:
    return Event(r[0], r[1], r[2], r[3], json.loads(r[4]))


class History:
    def __init__(self, db: Database) -> None:
        self._db = db

    def _attempts(self, source: str, *values: Any) -> Iterator[Attempt]:
        return map(
            _attempt, self._db.connection.execute(f"SELECT {_ATTEMPT} FROM {source}", values)
        )

    def add(self, attempts: Iterable[Attempt]) -> None:
        """Of two with one id, the earlier date holds."""
        sql = f"""INSERT INTO attempts VALUES ({"?," * 16}?) ON CONFLICT (id) DO UPDATE
                  SET at = excluded.at, day = excluded.day WHERE (excluded.at, excluded.day) < (at, day)"""
        self._db.connection.executemany(sql, map(_plain, attempts))

    def add_events(self, events: Iterable[Event]) -> None:
        rows = (
            (e.id, e.at, e.kind, e.subject, json.dumps(e.body, ensure_ascii=False)) for e in events
        )
        self._db.connection.executemany(
            "INSERT INTO events VALUES (?,?,?,?,?) ON CONFLICT (id) DO UPDATE SET at = excluded.at WHERE excluded.at < at",
            rows,
        )

    def attempt(self, attempt_id: str) -> Attempt | None:
        """Undone or not."""
        return next(self._attempts("attempts WHERE id = ?", attempt_id), None)

    def has_event(self, event_id: str) -> bool:
        return bool(self._db.value("SELECT 1 FROM events WHERE id = ?", event_id))

    def event_time(self, event_id: str) -> float | None:
        found: float | None = self._db.value("SELECT at FROM events WHERE id = ?", event_id)
        return found

    def own_words_named(self, text: str) -> list[str]:
        """The ids of own words that have, or once had, that spelling or reading."""
        named = "SELECT subject FROM events INDEXED BY own_by_{} WHERE kind = 'concept' AND body ->> '{}' = ?1"
        sql = f"{named.format('spelling', 'written')} UNION {named.format('reading', 'reading')}"
        return [row[0] for row in self._db.rows(sql, text)]

    def own_words_near(self, concept_id: str) -> list[str]:
        """Those stored just before and after it, which mostly came in the same deck."""
        sql = """SELECT subject FROM events, (SELECT min(rowid) AS here FROM events WHERE kind = 'concept' AND subject = ?1)
                 WHERE events.rowid BETWEEN here - 8 AND here + 8 AND +kind = 'concept' AND +subject != ?1"""
        return [row[0] for row in self._db.rows(sql, concept_id)]

    def of(self, concept_id: str) -> list[Attempt]:
        return list(self._attempts("history WHERE concept_id = ? ORDER BY at, id", concept_id))

    def since(self, day: date) -> list[Attempt]:
        """The learner's answers here, not those imported from Anki."""
        return list(
            self._attempts(
                "history WHERE day >= ? AND source != 'anki' ORDER BY at, id", day.isoformat()
            )
        )

    def of_missed_concepts(self) -> Iterator[Attempt]:
        missed = "SELECT concept_id FROM cards WHERE misses > 0"
        return self._attempts(
            f"history WHERE concept_id IN ({missed}) AND source != 'anki' ORDER BY at, id"
        )

    def standing(self) -> Iterator[Attempt]:
        return self._attempts("history ORDER BY concept_id, at, id")

    def every_attempt(self) -> Iterator[Attempt]:
        return self._attempts("attempts ORDER BY at, id")

    def every_event(self) -> Iterator[Event]:
        return map(_event, self._db.connection.execute("SELECT * FROM events ORDER BY at, id"))

    def answered(self) -> int:
        undone = "SELECT count(DISTINCT subject) FROM events JOIN attempts ON attempts.id = subject WHERE kind = 'undo'"
        return int(self._db.value(f"SELECT (SELECT count(*) FROM attempts) - ({undone})"))

    def last_day(self) -> date | None:
        found = self._db.value("SELECT day FROM history ORDER BY day DESC LIMIT 1")
        return _day(found) if found else None

    def last_answered_here(self) -> str | None:
        """Undo reaches only answers whose questions were asked on this machine."""
        sql = "SELECT q.id FROM questions q CROSS JOIN history h ON h.id = q.id ORDER BY q.rowid DESC LIMIT 1"
        found: str | None = self._db.value(sql)
        return found

    def daily(self, since: date) -> dict[date, tuple[int, int]]:
        """Answers and right answers for each study day."""
        counts = (
            "SELECT day, count(*), sum(correct) FROM attempts WHERE day >= ? AND source != 'anki'"
        )
        undone = " AND id IN (SELECT subject FROM events WHERE kind = 'undo')"
        every, gone = (
            {
                r[0]: r[1:]
                for r in self._db.rows(f"{counts}{clause} GROUP BY day", since.isoformat())
            }
            for clause in ("", undone)
        )
        net = {
            day: (n - gone.get(day, (0, 0))[0], right - gone.get(day, (0, 0))[1])
            for day, (n, right) in every.items()
        }
        return {_day(day): pair for day, pair in net.items() if pair[0]}

    def position(self) -> tuple[int, int]:
        """Grows with every attempt and event."""
        sql = "SELECT (SELECT max(rowid) FROM attempts), (SELECT max(rowid) FROM events)"
        attempts, events = self._db.rows(sql)[0]
        return attempts or 0, events or 0

    def touched_since(self, position: tuple[int, int]) -> set[str]:
        sql = """SELECT concept_id FROM attempts WHERE rowid > ? UNION SELECT concept_id FROM attempts
                 WHERE id IN (SELECT subject FROM events WHERE rowid > ? AND +kind = 'undo')"""
        return {row[0] for row in self._db.rows(sql, *position)}

    def latest(self, kind: str, subject: str) -> Event | None:
        sql = (
            "SELECT * FROM events WHERE kind = ? AND subject = ? ORDER BY at DESC, id DESC LIMIT 1"
        )
        return next(map(_event, self._db.rows(sql, kind, subject)), None)

    def marks(self, kind: str) -> dict[str, dict[str, Any]]:
        """The latest body for each subject. An empty body lifts a mark."""
        rows = dict(
            self._db.rows("SELECT subject, body FROM events WHERE kind = ? ORDER BY at, id", kind)
        )
        return {subject: json.loads(body) for subject, body in rows.items() if body != "{}"}

    def unseen_subjects(self, kind: str, limit: int) -> list[str]:
        sql = """SELECT DISTINCT subject FROM events WHERE +kind = ?
                 AND subject NOT IN (SELECT concept_id FROM cards) ORDER BY rowid LIMIT ?"""
        return [row[0] for row in self._db.rows(sql, kind, limit)]

    def card(self, concept_id: str) -> Card | None:
        rows = self._db.rows("SELECT * FROM cards WHERE concept_id = ?", concept_id)
        return _card(rows[0]) if rows else None

    def cards(self) -> Iterator[Card]:
        return map(_card, self._db.connection.execute("SELECT * FROM cards"))

    def first_answers(self) -> dict[str, str]:
        return dict(self._db.rows("SELECT concept_id, first FROM cards"))

    def first_meetings(self) -> list[tuple[str, str, str, str]]:
        """Each concept that was first asked here: its id, that answer, its format, and the second."""
        return self._db.rows(
            "SELECT concept_id, first, first_format, second FROM cards WHERE first != 'imported'"
        )

    def asked_as(self, concept_id: str) -> list[tuple[str, str]]:
        """The format and item of each attempt."""
        return self._db.rows(
            "SELECT format, item_id FROM attempts WHERE concept_id = ?", concept_id
        )

    def on_texts(self, skill: str) -> list[Attempt]:
        """Practice and whole papers, in order."""
        return list(
            self._attempts(
                "history WHERE concept_id > ?1 || ':' AND concept_id < ?1 || ';' ORDER BY at, id",
                skill,
            )
        )

    def reviewed(self) -> list[str]:
        sql = "SELECT concept_id FROM cards WHERE reps > 1 AND first != 'imported' AND known = 0"
        return [row[0] for row in self._db.rows(sql)]

    def learned(self) -> int:
        """Concepts that were missed or taught, and right on a later day. No answer lowers it."""
        sql = """SELECT count(*) FROM cards WHERE first IN ('wrong', 'unsure', 'taught') AND reps > lapses + 1
                 OR first = 'right' AND second = 'lost' AND reps > lapses + 1"""
        return int(self._db.value(sql))

    def due(self, day: date, limit: int) -> list[Card]:
        """The least faded first. A card dated in the future is from a clock since set back."""
        sql = """SELECT * FROM cards WHERE due <= ?1 OR last_day > date(?1, '+1 day')
                 ORDER BY (julianday(?1) - julianday(last_day)) / stability LIMIT ?2"""
        return list(map(_card, self._db.rows(sql, day.isoformat(), limit)))

    def fading(self, today: date, by: date, limit: int) -> list[Card]:
        sql = """SELECT * FROM cards WHERE last_day < ?1 AND known < ?2
                 AND julianday(?3) - julianday(last_day) >= stability ORDER BY due LIMIT ?4"""
        return list(
            map(_card, self._db.rows(sql, today.isoformat(), KNOWN_ALREADY, by.isoformat(), limit))
        )

    def due_dates(self, left_out: Iterable[str]) -> dict[date, int]:
        sql = "SELECT due, count(*) FROM cards WHERE concept_id NOT IN (SELECT value FROM json_each(?)) GROUP BY due"
        return {_day(day): count for day, count in self._db.rows(sql, json.dumps(list(left_out)))}

    def taught_on(self, day: date) -> int:
        return int(
            self._db.value("SELECT count(*) FROM cards WHERE taught_on = ?", day.isoformat())
        )

    def mastered(self, first: date, last: date) -> int:
        sql = "SELECT count(*) FROM cards WHERE mastered_on BETWEEN ? AND ?"
        return int(self._db.value(sql, first.isoformat(), last.isoformat()))

    def seen(self) -> int:
        return int(self._db.value("SELECT count(*) FROM cards"))

    def put_cards(self, cards: dict[str, Card | None]) -> None:
        for concept_id, card in cards.items():
            if card:
                self._db.connection.execute(
                    f"INSERT OR REPLACE INTO cards VALUES ({'?,' * 15}?)", _plain(card)
                )
            else:
                self._db.rows("DELETE FROM cards WHERE concept_id = ?", concept_id)
