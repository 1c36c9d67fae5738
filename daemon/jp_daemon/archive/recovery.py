"""Backups, restore, reset, and the daemon's part of `jp doctor`."""

from contextlib import closing, suppress
from pathlib import Path

import apsw

from jp_config.envelope import Result, Stop, error, hold, ok
from jp_daemon.archive import duplicates
from jp_daemon.state.trainer import Trainer, new_id
from jp_daemon.store import backups
from jp_daemon.store.database import MIGRATIONS
from jp_display.messages import tr


def backup(t: Trainer, list: bool = False) -> Result:
    if list:
        paths = [str(path) for path in backups.listed(t.home.backups)]
        return ok("backups", "\n".join(paths) or tr("There are no backups yet."), backups=paths)
    if t.trouble:
        raise error(*t.trouble)
    path = backups.make(t.db.connection, t.home.backups, "manual")
    return ok("backed_up", tr("Backed up and verified: {path}", path=path), path=str(path))


def _open(path: Path) -> closing[apsw.Connection]:
    return closing(apsw.Connection(str(path), flags=apsw.SQLITE_OPEN_READONLY))


def _answers_in(path: Path) -> int:
    try:
        with _open(path) as source:
            backups.verify(source)
            if source.pragma("user_version") > len([*MIGRATIONS.glob("*.sql")]):
                raise error(
                    "database_newer",
                    tr("{path} is from a newer jp-trainer. Upgrade first.", path=path),
                )
            return int(source.execute("SELECT count(*) FROM history").get)
    except apsw.Error as problem:
        raise error(
            "bad_backup",
            tr(
                "{path} is not a sound jp-trainer database ({problem}). See `jp backup --list`.",
                path=path,
                problem=problem,
            ),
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
        tr(
            "There is no sound backup in {backups}. `jp reset` starts afresh and keeps the old file.",
            backups=t.home.backups,
        ),
    )


def _confirm(confirmed: bool, question: str, command: str, **data: object) -> None:
    if not confirmed:
        raise hold(
            "needs_confirmation",
            tr(
                "{question} Only a person can confirm this, by running `jp {command}` in a terminal.",
                question=question,
                command=command,
            ),
            question=question,
            **data,
        )


def _replace(t: Trainer, replacement: Path | None) -> str:
    if t.trouble and t.trouble[0] == "database_newer":
        raise error(*t.trouble)
    t.refuse_if_abandoned()
    t.close()
    t.trouble = "storage", tr("The database is being replaced.")
    kept = backups.set_aside(t.home.database, "replaced") if t.home.database.exists() else None
    if replacement:
        replacement.replace(t.home.database)
    t.home.damaged.unlink(missing_ok=True)
    t.open(afresh=True)
    t.require_database()
    return (" " + tr("What it replaced is kept as {kept}.", kept=kept)) if kept else ""


def restore(t: Trainer, file: Path | None = None, confirmed: bool = False) -> Result:
    path = file or _latest_sound(t)
    answers = _answers_in(path)
    _confirm(
        confirmed,
        tr(
            "Replace the history with {path} ({answers} answers)? The present one will be kept.",
            path=path,
            answers=answers,
        ),
        "restore",
        file=str(path),
    )
    staged = t.home.root / ".restored.db"
    with _open(path) as source:
        backups.copy(source, staged)
    return ok(
        "restored",
        tr(
            "Restored {answers} answers from {path}.",
            answers=answers,
            path=path,
        )
        + _replace(t, staged),
        answered=answers,
    )


def reset(t: Trainer, confirmed: bool = False) -> Result:
    question = tr("Start again with an empty history? The present one will be kept.")
    if t.profile.sync_dir:
        question += " " + tr("sync_dir is set, so the history will come back from there.")
    _confirm(confirmed, question, "reset")
    return ok("reset", tr("The history is empty.") + _replace(t, None))


def _try_a_write(t: Trainer) -> str | None:
    """More than an answer takes, so that a nearly full disk is found too."""
    try:
        for value in (new_id() * 4000, None):
            with t.writing():
                t.desk.put("trial", value)
    except apsw.Error as problem:
        return tr(
            "It cannot be written ({problem}). Check the free space and permissions of {root}.",
            problem=problem,
            root=t.home.root,
        )
    return None


def checkup(t: Trainer) -> Result:
    with suppress(Stop):
        t.require_database()
    if not t.trouble:
        try:
            backups.verify(t.db.connection)
        except apsw.CorruptError as problem:
            t.set_aside(problem)
    unwritable = None if t.trouble else _try_a_write(t)
    return ok(
        "checkup",
        "",
        database=t.trouble[1] if t.trouble else unwritable,
        profile=t.settings.problem,
        warnings=t.settings.warnings,
        drift=[] if t.trouble else [*(t.desk.get("drift") or {}).values()],
        main_tool=t.profile.main_tool,
        duplicates=0 if t.trouble else len(duplicates.found(t)),
        sync=None if t.trouble or not t.profile.sync_dir else t.desk.get("sync_problem"),
    )
