"""What every command works with: the clock, the profile, the database and the warm state."""

import os
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime, tzinfo
from pathlib import Path
from random import Random
from typing import Any

import apsw
import structlog

from jp_config.envelope import error
from jp_config.files import write_atomic
from jp_config.paths import Home
from jp_config.profile import Profile
from jp_daemon.domain.records import Event
from jp_daemon.domain.schedule import replay
from jp_daemon.domain.study_day import study_day
from jp_daemon.extras.voice import Voice
from jp_daemon.state.door import Door
from jp_daemon.state.learner import Learner
from jp_daemon.state.settings import Settings
from jp_daemon.state.waits import Waits
from jp_daemon.store import backups
from jp_daemon.store.database import DAMAGE, Database, NewerDatabase
from jp_daemon.store.desk import Desk
from jp_daemon.store.history import History
from jp_display.messages import tr

log = structlog.get_logger()


def new_id() -> str:
    return uuid.uuid4().hex[:20]


@dataclass
class _Request(threading.local):
    """What belongs to the command that this thread is running."""

    gone: Callable[[], bool] | None = None  # whether its caller has stopped waiting
    learner: Learner | None = None  # a slow command's own state
    db: Database | None = None  # the database that a slow command began on
    depth: int = 0
    wrote: bool = False


class Trainer:
    db: Database
    history: History
    desk: Desk

    def __init__(
        self,
        home: Home,
        clock: Callable[[], float] = time.time,
        rng: Random | None = None,
        zone: tzinfo | None = None,
    ) -> None:
        self.home, self.now, self.rng, self.zone = home, clock, rng or Random(), zone
        self.lock = threading.RLock()
        self.settings = Settings(home)
        self.progress = ""
        self.trouble: tuple[str, str] | None = (
            None  # why the database cannot be used: code and text
        )
        self._learner: Learner | None = None
        self.request = _Request()
        self.voice = Voice(home.sounds)
        self._day: tuple[object, date] = None, date.min
        self.waits = Waits()
        self.door: Door | None = None
        self.open()

    def open(self, afresh: bool = False) -> None:
        home, self._learner = self.home, None
        try:
            if home.damaged.exists():
                self.trouble = "database_damaged", home.damaged.read_text("utf-8")
                return
            if not home.database.exists() and not afresh and backups.listed(home.backups):
                self.trouble = (
                    "database_missing",
                    tr(
                        "{path} is gone. `jp restore` brings back the latest backup; `jp reset` starts afresh.",
                        path=home.database,
                    ),
                )
                return
            if (
                home.database.exists()
                and not home.database.stat().st_size
                and backups.listed(home.backups)
            ):
                raise apsw.CorruptError(tr("the file is empty"))
            self.db = Database(home.database, home.backups)
            self.history, self.desk, self.trouble = History(self.db), Desk(self.db), None
            self._replay_stale_cards()
        except DAMAGE as problem:
            self.set_aside(problem)
        except NewerDatabase as problem:
            self.trouble = (
                "database_newer",
                tr(
                    "{database} was left untouched: {problem}. Upgrade jp-trainer.",
                    database=home.database,
                    problem=problem,
                ),
            )
        except apsw.Error as problem:
            self.trouble = (
                "storage",
                tr(
                    "Cannot open {database}: {problem}. Check its permissions and the free space.",
                    database=home.database,
                    problem=problem,
                ),
            )

    def _replay_stale_cards(self) -> None:
        """A migration names the cards that a changed rule would now replay otherwise."""
        if stale := self.desk.get("stale_cards"):
            with self.db.transaction():
                weights = self.learner.weights
                self.history.put_cards({i: replay(self.history.of(i), weights) for i in stale})
                self.desk.put("stale_cards", None)

    def close(self) -> None:
        if not self.trouble and hasattr(self, "db"):
            self.db.close()

    def set_aside(self, problem: Exception) -> None:
        with self.lock:
            # Moved before it is closed, so that closing cannot checkpoint into the damaged file.
            kept = backups.set_aside(self.home.database, "damaged")
            self.close()
            text = tr(
                "The database is damaged ({problem}) and was set aside as {kept}. `jp restore` brings back the latest backup; `jp reset` starts afresh.",
                problem=problem,
                kept=kept,
            )
            self.trouble = "database_damaged", text
            write_atomic(self.home.damaged, text)
            log.error("database_damaged", problem=str(problem))

    def require_database(self) -> None:
        if self.trouble and self.trouble[0] in ("storage", "database_missing"):
            with self.lock:
                self.open()
        if self.trouble:
            raise error(*self.trouble)

    def refuse_to_overwrite(self, path: Path) -> None:
        """Not even --force may write over the history or the profile."""
        home, real = self.home, Path(os.path.realpath(path))
        ours = [home.profile, *home.root.glob(f"{home.database.name}*")]
        if real.parent == home.backups.resolve() or (
            path.exists() and any(p.exists() and path.samefile(p) for p in ours)
        ):
            raise error(
                "exists",
                tr("{path} is one of jp-trainer's own files. Choose another name.", path=path),
            )

    @property
    def profile(self) -> Profile:
        return self.settings.profile

    def local(self, at: float | None = None) -> datetime:
        return datetime.fromtimestamp(self.now() if at is None else at, self.zone)

    @property
    def today(self) -> date:
        """Worked out once a second, since every use of the warm state asks."""
        second, (known, day) = (int(self.now()), self.zone), self._day
        if second != known:
            self._day = second, (day := study_day(self.local()))
        return day

    def say(self, english: str, chinese: str) -> str:
        """For released programs. Our own messages are in the catalogue."""
        return chinese if self.profile.language == "zh" else english

    @property
    def learner(self) -> Learner:
        if self.request.learner and not self.request.depth:
            return self.request.learner
        warm, today = self._learner, self.today
        if not warm or warm.today != today or warm.profile is not self.settings.profile:
            warm = self._learner = self._cold_learner()
        return warm

    def forget(self) -> None:
        """Drops the warm state, after a change that it does not follow by itself."""
        self._learner = None

    @contextmanager
    def reading(self) -> Iterator[None]:
        """For slow work outside the lock: this thread gets its own connection and state."""
        request = self.request
        with self.db.reading():
            request.db, request.learner = self.db, self._cold_learner()
            try:
                yield
            except Exception:
                self._refuse_if_replaced()
                raise
            finally:
                request.db = request.learner = None

    def _cold_learner(self) -> Learner:
        return Learner(self.history, self.desk, self.profile, self.today)

    def _refuse_if_replaced(self) -> None:
        if self.request.db and (self.trouble or self.request.db is not self.db):
            raise error(
                "history_replaced",
                tr("The history was restored or reset meanwhile, so this stopped. Run it again."),
            )

    def refuse_if_abandoned(self) -> None:
        if self.request.gone and self.request.gone():
            raise error("abandoned", tr("The caller had gone, so nothing was done."))

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One transaction, with the warm state. It is dropped if nobody is left to see its result."""
        request = self.request
        with self.lock:
            self._refuse_if_replaced()
            request.depth += 1
            try:
                before = self.db.changes
                with self.db.transaction():
                    yield
                    committing = request.depth == 1 and self.db.changes != before
                    if committing:
                        self.refuse_if_abandoned()
                request.wrote |= committing
            except BaseException:
                self.forget()
                raise
            finally:
                request.depth -= 1
                request.learner = request.learner and self._cold_learner()

    def mark(self, kind: str, subject: str, **body: Any) -> None:
        """Appends an event that outranks earlier ones, even if the clock has gone back."""
        with self.writing():
            earlier = self.history.latest(kind, subject)
            at = max(self.now(), earlier.at + 0.001 if earlier else 0)
            self.history.add_events([Event(new_id(), at, kind, subject, body)])
            if not self.learner.follow_mark(kind):
                self.forget()
