"""Backups, restore, reset, and the daemon's part of `jp doctor`."""

from contextlib import closing
from pathlib import Path

import apsw

from jp_config.envelope import Result, error, hold, ok
from jp_daemon.app.trainer import Trainer
from jp_daemon.store import backups
from jp_daemon.store.database import MIGRATIONS


def backup(t: Trainer, list: bool = False) -> Result:
    if list:
        paths = [str(path) for path in backups.listed(t.home.backups)]
        return ok("backups", "\n".join(paths) or "There are no backups yet.", backups=paths)
    if t.trouble:
        raise error(*t.trouble)
    path = backups.make(t.db.connection, t.home.backups, "manual")
    return ok("backed_up", f"Backed up and verified: {path}", path=str(path))


def _open(path: Path) -> closing[apsw.Connection]:
    return closing(apsw.Connection(str(path), flags=apsw.SQLITE_OPEN_READONLY))


def _answers_in(path: Path) -> int:
    try:
        with _open(path) as source:
            backups.verify(source)
            if source.pragma("user_version") > len([*MIGRATIONS.glob("*.sql")]):
                raise error("database_newer", f"{path} is from a newer jp-trainer. Upgrade first.")
            return int(source.execute("SELECT count(*) FROM history").get)
    except apsw.Error as problem:
        raise error(
            "bad_backup",
            f"{path} is not a sound jp-trainer database ({problem}). See `jp backup --list`.",
        ) from None


def _latest_sound(t: Trainer) -> Path:
    for path in backups.listed(t.home.backups):
        try:
            with _open(path) as source:
                backups.verify(source)
        except apsw.Error:
            continue
        return path
    raise error(
        "no_backup",
        f"There is no sound backup in {t.home.backups}. `jp reset` starts afresh and keeps the old file.",
    )


def _confirm(confirmed: bool, question: str, command: str, **data: object) -> None:
    if not confirmed:
        raise hold(
            "needs_confirmation",
            f"{question} Only a person can confirm this, by running `jp {command}` in a terminal.",
            question=question,
            **data,
        )


def _replace(t: Trainer, replacement: Path | None) -> str:
    if t.trouble and t.trouble[0] == "database_newer":
        raise error(*t.trouble)
    t.close()
    t.trouble = "storage", "The database is being replaced."
    kept = backups.set_aside(t.home.database, "replaced") if t.home.database.exists() else None
    if replacement:
        replacement.replace(t.home.database)
    t.home.damaged.unlink(missing_ok=True)
    t.open()
    t.require_database()
    return f" What it replaced is kept as {kept}." if kept else ""


def restore(t: Trainer, file: Path | None = None, confirmed: bool = False) -> Result:
    path = file or _latest_sound(t)
    answers = _answers_in(path)
    _confirm(
        confirmed,
        f"Replace the history with {path} ({answers} answers)? The present one will be kept.",
        "restore",
        file=str(path),
    )
    staged = t.home.root / ".restored.db"
    with _open(path) as source:
        backups.copy(source, staged)
    return ok(
        "restored",
        f"Restored {answers} answers from {path}.{_replace(t, staged)}",
        answered=answers,
    )


def reset(t: Trainer, confirmed: bool = False) -> Result:
    synced = " sync_dir is set, so the history will come back from there." * bool(
        t.profile.sync_dir
    )
    _confirm(
        confirmed,
        f"Start again with an empty history? The present one will be kept.{synced}",
        "reset",
    )
    return ok("reset", f"The history is empty.{_replace(t, None)}")


def checkup(t: Trainer) -> Result:
    if not t.trouble:
        try:
            backups.verify(t.db.connection)
        except apsw.CorruptError as problem:
            t.set_aside(problem)
    return ok(
        "checkup", "", database=t.trouble and t.trouble[1], profile=t.settings.problem, warnings=t.settings.warnings,
        drift=[] if t.trouble else [*(t.desk.get("drift") or {}).values()], main_tool=t.profile.main_tool,
        sync=None if t.trouble or not t.profile.sync_dir else t.desk.get("sync_problem"),
    )  # fmt: skip
