"""Opening reviews.db, migrating it, and its one writer."""

import os
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import apsw

from jp_daemon.store import backups

MIGRATIONS = Path(__file__).parent / "migrations"
DAMAGE = (apsw.CorruptError, apsw.NotADBError)


class NewerDatabase(Exception):
    pass


def _connect(path: Path, flags: int = apsw.SQLITE_OPEN_READWRITE) -> apsw.Connection:
    connection = apsw.Connection(str(path), flags=flags)
    connection.set_busy_timeout(5000)
    return connection


def _migrate(connection: apsw.Connection, backup_folder: Path) -> None:
    steps = sorted(MIGRATIONS.glob("*.sql"))
    version = connection.pragma("user_version")
    if version > len(steps):
        raise NewerDatabase(
            f"its schema is version {version}, and this jp-trainer knows {len(steps)}"
        )
    connection.pragma("journal_mode", "wal")
    connection.pragma("synchronous", "NORMAL")
    connection.pragma("wal_autocheckpoint", 1000)
    if 0 < version < len(steps):
        backups.make(connection, backup_folder, "migration")
    for number, step in enumerate(steps[version:], version + 1):
        with connection:
            connection.execute(step.read_text("utf-8"))
            connection.pragma("user_version", number)


def _require_writable(path: Path) -> None:
    """SQLite would open it read-only, and give its side files that mode for good."""
    if path.exists() and not os.access(path, os.W_OK):
        raise apsw.ReadOnlyError("it is read-only")
    for side in (Path(f"{path}-wal"), Path(f"{path}-shm")):
        with suppress(OSError):
            side.chmod(side.stat().st_mode | 0o600)


class Database:
    def __init__(self, path: Path, backup_folder: Path) -> None:
        self.path = path
        self._local = threading.local()
        self._settled = 0
        _require_writable(path)
        self._writer = _connect(path, apsw.SQLITE_OPEN_READWRITE | apsw.SQLITE_OPEN_CREATE)
        try:
            _migrate(self._writer, backup_folder)
        except BaseException:
            self._writer.close()
            raise
        self.inode = path.stat().st_ino

    @property
    def connection(self) -> apsw.Connection:
        return getattr(self._local, "reader", None) or self._writer

    def rows(self, sql: str, *values: Any) -> list[Any]:
        return self.connection.execute(sql, values).fetchall()

    def value(self, sql: str, *values: Any) -> Any:
        rows = self.rows(sql, *values)
        return rows[0][0] if rows else None

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Gives this thread a connection of its own, so that long queries hold nobody up."""
        with closing(_connect(self.path, apsw.SQLITE_OPEN_READONLY)) as reader:
            self._local.reader = reader
            try:
                yield
            finally:
                self._local.reader = None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        reader, self._local.reader = getattr(self._local, "reader", None), None
        try:
            with self._writer:
                yield
        finally:
            self._local.reader = reader

    def settle(self) -> None:
        """Puts what was written safely on disk, in a quiet moment so that no answer waits for it."""
        if self._settled != (changes := self._writer.total_changes()):
            self._writer.wal_checkpoint()
            self._settled = changes

    @property
    def changes(self) -> int:
        return self._writer.total_changes()

    def close(self) -> None:
        self._writer.close()
