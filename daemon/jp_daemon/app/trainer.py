"""What every command works with: the clock, the profile, the database and the warm state."""

import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date, datetime, tzinfo
from random import Random
from typing import Any

import apsw
import structlog

from jp_config.envelope import error
from jp_config.files import write_atomic
from jp_config.paths import Home
from jp_config.profile import Profile
from jp_daemon.app.learner import Learner
from jp_daemon.app.settings import Settings
from jp_daemon.domain.records import Event
from jp_daemon.domain.study_day import study_day
from jp_daemon.store import backups
from jp_daemon.store.database import DAMAGE, Database, NewerDatabase
from jp_daemon.store.desk import Desk
from jp_daemon.store.history import History

log = structlog.get_logger()


def new_id() -> str:
    return uuid.uuid4().hex[:20]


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
        self._thread = threading.local()
        self.open()

    def open(self) -> None:
        home, self._learner = self.home, None
        try:
            if home.damaged.exists():
                self.trouble = "database_damaged", home.damaged.read_text("utf-8")
                return
            if (
                home.database.exists()
                and not home.database.stat().st_size
                and backups.listed(home.backups)
            ):
                raise apsw.CorruptError("the file is empty")
            self.db = Database(home.database, home.backups)
            self.history, self.desk, self.trouble = History(self.db), Desk(self.db), None
        except DAMAGE as problem:
            self.set_aside(problem)
        except NewerDatabase as problem:
            self.trouble = (
                "database_newer",
                f"{home.database} was left untouched: {problem}. Upgrade jp-trainer.",
            )
        except apsw.Error as problem:
            self.trouble = (
                "storage",
                f"Cannot open {home.database}: {problem}. Check its permissions and the free space.",
            )

    def close(self) -> None:
        if not self.trouble and hasattr(self, "db"):
            self.db.close()

    def set_aside(self, problem: Exception) -> None:
        with self.lock:
            # Moved before it is closed, so that closing cannot checkpoint into the damaged file.
            kept = backups.set_aside(self.home.database, "damaged")
            self.close()
            text = (
                f"The database is damaged ({problem}) and was set aside as {kept}. "
                "`jp restore` brings back the latest backup; `jp reset` starts afresh."
            )
            self.trouble = "database_damaged", text
            write_atomic(self.home.damaged, text)
            log.error("database_damaged", problem=str(problem))

    def require_database(self) -> None:
        if self.trouble and self.trouble[0] == "storage":
            with self.lock:
                self.open()
        if self.trouble:
            raise error(*self.trouble)

    @property
    def profile(self) -> Profile:
        return self.settings.profile

    def local(self, at: float | None = None) -> datetime:
        return datetime.fromtimestamp(self.now() if at is None else at, self.zone)

    @property
    def today(self) -> date:
        return study_day(self.local())

    def say(self, english: str, chinese: str) -> str:
        return chinese if self.profile.language == "zh" else english

    @property
    def learner(self) -> Learner:
        if own := getattr(self._thread, "learner", None):
            assert isinstance(own, Learner)
            return own
        warm, today = self._learner, self.today
        if not warm or warm.today != today or warm.profile is not self.settings.profile:
            warm = self._learner = Learner(self.history, self.desk, self.profile, today)
        return warm

    def forget(self) -> None:
        """Drops the warm state, after a change that it does not follow by itself."""
        self._learner = None

    @contextmanager
    def reading(self) -> Iterator[None]:
        """For slow work outside the lock: this thread gets its own connection and state."""
        with self.db.reading():
            self._thread.learner = Learner(self.history, self.desk, self.profile, self.today)
            try:
                yield
            finally:
                self._thread.learner = None

    @contextmanager
    def writing(self) -> Iterator[None]:
        own, self._thread.learner = getattr(self._thread, "learner", None), None
        with self.lock:
            try:
                with self.db.transaction():
                    yield
            except BaseException:
                self.forget()
                raise
            finally:
                self._thread.learner = own and Learner(
                    self.history, self.desk, self.profile, self.today
                )

    def mark(self, kind: str, subject: str, **body: Any) -> None:
        """Appends an event that outranks earlier ones, even if the clock has gone back."""
        with self.writing():
            earlier = self.history.latest(kind, subject)
            at = max(self.now(), earlier.at + 0.001 if earlier else 0)
            self.history.add_events([Event(new_id(), at, kind, subject, body)])
            self.forget()
