"""`jp sync`: one append-only log for each device in a shared folder. Merging is a union."""

import os
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from jp_config.envelope import Result, error, ok
from jp_config.files import write_atomic
from jp_config.validation import usable_path
from jp_daemon.decks import journal
from jp_daemon.domain.records import Attempt, Event, dated, earliest
from jp_daemon.state.recording import merge
from jp_daemon.state.trainer import Trainer, new_id
from jp_display.messages import tr, trn

_ONE_SYNC = threading.Lock()


def _own_log(t: Trainer, folder: Path) -> Path:
    """The inode makes a copied home a new device."""
    if not t.home.device.exists():
        write_atomic(t.home.device, new_id()[:8])
    return (
        folder
        / f"jp-{t.home.device.read_text('utf-8').strip()}-{t.home.device.stat().st_ino:x}.jsonl"
    )


def _logs(folder: Path) -> list[Path]:
    """Conflict copies included: they may hold the only copy of a line."""
    return sorted(path for path in folder.glob("jp-*.jsonl*") if path.is_file())


def _marks(folder: Path) -> dict[str, list[int]]:
    """Each log's size and time. One that a sync tool removes meanwhile is left out."""
    found = {}
    for path in _logs(folder):
        with suppress(OSError):
            stat = path.stat()
            found[str(path)] = [stat.st_size, stat.st_ctime_ns]
    return found


def _read(paths: Iterable[str]) -> tuple[list[Attempt | Event], int, list[str]]:
    """The records, how many lines were incomplete, and which logs could not be read."""
    records, incomplete, failed = [], 0, []
    for path in map(Path, paths):
        try:
            found, count = journal.read_logs([path])
        except OSError:
            failed.append(path.name)
            continue
        records += found
        incomplete += count
    return records, incomplete, failed


def _folder(t: Trainer, given: Path | None) -> Path:
    if not given and not t.profile.sync_dir:
        raise error("usage", tr("Give a folder (jp sync DIR), or set one: jp config sync_dir=DIR"))
    try:
        folder = usable_path(given or Path(t.profile.sync_dir or ""))
    except ValueError as problem:
        raise error("usage", f"sync_dir: {problem}") from None
    if not folder.is_absolute():
        raise error("usage", tr("sync_dir must be a full path, such as ~/Dropbox/jp."))
    if t.home.root.resolve().is_relative_to(folder.resolve()):
        raise error(
            "usage",
            tr(
                "{folder} holds the database, which must never be synced. Choose a folder of its own.",
                folder=folder,
            ),
        )
    if given:
        folder.mkdir(exist_ok=True)
    if not folder.is_dir():
        raise error("no_folder", tr("{folder} is not there. Mount or create it.", folder=folder))
    return folder


def _append(path: Path, lines: list[str]) -> None:
    with path.open("ab") as file:
        # The leading break ends any half-written line, so that it cannot spoil the next.
        file.write(("\n" + "".join(lines)).encode())
        file.flush()
        os.fsync(file.fileno())


def sync(t: Trainer, dir: Path | None = None, if_changed: bool = False) -> Result:
    folder = _folder(t, dir)
    with _ONE_SYNC:
        marks = _marks(folder)  # before reading, so that a line which arrives meanwhile is a change
        if if_changed and t.desk.get("synced") == [list(t.history.position()), marks]:
            return ok(
                "synced", tr("Nothing has changed."), received=0, sent=0, unreadable=0, failed=[]
            )
        records, unreadable, failed = _read(marks)
        received = sum(
            merge(
                t,
                [r for r in records if isinstance(r, Attempt)],
                [r for r in records if isinstance(r, Event)],
            )
        )
        there, position = {r.id: dated(r) for r in earliest(records)}, t.history.position()
        ours: list[Attempt | Event] = [*t.history.every_attempt(), *t.history.every_event()]
        lines = [journal.line(r) for r in ours if r.id not in there or dated(r) < there[r.id]]
        if lines:
            own = _own_log(t, folder)
            _append(own, lines)
            marks[str(own)] = _marks(folder).get(str(own), [])
        with t.writing():
            t.desk.put("synced", None if failed else [position, marks])
    said = [tr("Received {received}, sent {count}.", received=received, count=len(lines))]
    if unreadable:
        said.append(
            trn(
                "Passed over {count} incomplete line.",
                "Passed over {count} incomplete lines.",
                unreadable,
            )
        )
    if failed:
        said.append(tr("Could not read {names}; check its permissions.", names=", ".join(failed)))
    return ok(
        "synced",
        " ".join(said),
        received=received,
        sent=len(lines),
        unreadable=unreadable,
        failed=failed,
    )
