"""Verified copies of the database, and setting a damaged one aside."""

import re
from contextlib import closing
from datetime import datetime
from pathlib import Path

import apsw

from jp_config.files import stamp

# What a restore or reset replaced is never rotated away.
KEPT = {"daily": 14, "manual": 10, "migration": 5}


def verify(connection: apsw.Connection) -> None:
    verdict = connection.execute("PRAGMA integrity_check(1)").get
    if verdict != "ok":
        raise apsw.CorruptError(verdict)


def copy(source: apsw.Connection, target: Path) -> None:
    partial = target.with_name(f".{target.name}.partial")
    partial.unlink(missing_ok=True)
    try:
        with closing(apsw.Connection(str(partial))) as connection:
            with connection.backup("main", source, "main") as backup:
                backup.step()
            connection.pragma("journal_mode", "delete")
            verify(connection)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _made_at(path: Path) -> float:
    """The first release named backups by local time, so for those the file's own time decides."""
    if named := re.match(r"reviews-(\d{8}-\d{6}-\d{6}Z)", path.name):
        return datetime.strptime(named[1], "%Y%m%d-%H%M%S-%f%z").timestamp()
    return path.stat().st_mtime


def make(source: apsw.Connection, folder: Path, reason: str) -> Path:
    folder.mkdir(exist_ok=True)
    target = folder / f"reviews-{stamp()}Z-{reason}.db"
    copy(source, target)
    if reason in KEPT:
        for old in sorted(folder.glob(f"reviews-*-{reason}.db"), key=_made_at)[: -KEPT[reason]]:
            old.unlink()
    return target


def listed(folder: Path) -> list[Path]:
    """Newest first."""
    return sorted(folder.glob("reviews-*.db"), key=_made_at, reverse=True)


def set_aside(database: Path, reason: str) -> Path:
    """Moves the file and its write-ahead log, which may hold the latest answers."""
    target = database.with_name(f"reviews.{reason}-{stamp()}.db")
    for suffix in ("-wal", "-shm", ""):
        if (part := Path(f"{database}{suffix}")).exists():
            part.rename(f"{target}{suffix}")
    return target
