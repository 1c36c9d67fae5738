"""`jp sync`: one append-only log for each device in a shared folder. Merging is a union."""

import os
import threading
from pathlib import Path

from jp_config.envelope import Result, error, ok
from jp_config.files import write_atomic
from jp_daemon.app.recording import merge
from jp_daemon.app.trainer import Trainer, new_id
from jp_daemon.decks import journal
from jp_daemon.domain.records import Attempt, Event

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


def _signature(t: Trainer, folder: Path) -> str:
    return repr(
        (t.history.position(), [(p, p.stat().st_size, p.stat().st_mtime_ns) for p in _logs(folder)])
    )


def _append(path: Path, lines: list[str]) -> None:
    with path.open("ab") as file:
        # The leading break ends any half-written line, so that it cannot spoil the next.
        file.write(("\n" + "".join(lines)).encode())
        file.flush()
        os.fsync(file.fileno())


def sync(t: Trainer, dir: Path | None = None, if_changed: bool = False) -> Result:
    if not dir and not t.profile.sync_dir:
        raise error("usage", "Give a folder (jp sync DIR), or set one: jp config sync_dir=DIR")
    folder = (dir or Path(t.profile.sync_dir or "")).expanduser()
    if not folder.is_absolute():
        raise error("usage", "sync_dir must be a full path, such as ~/Dropbox/jp.")
    if t.home.root.resolve().is_relative_to(folder.resolve()):
        raise error(
            "usage",
            f"{folder} holds the database, which must never be synced. Choose a folder of its own.",
        )
    if dir:
        folder.mkdir(exist_ok=True)
    if not folder.is_dir():
        raise error("no_folder", f"{folder} is not there. Mount or create it.")
    with _ONE_SYNC:
        if if_changed and t.desk.get("synced") == _signature(t, folder):
            return ok("synced", "Nothing has changed.", received=0, sent=0, unreadable=0)
        records, unreadable = journal.read_logs(_logs(folder))
        attempts, events = (
            [r for r in records if isinstance(r, Attempt)],
            [r for r in records if isinstance(r, Event)],
        )
        received = sum(merge(t, attempts, events))
        there, position = {record.id for record in records}, t.history.position()
        ours: list[Attempt | Event] = [*t.history.every_attempt(), *t.history.every_event()]
        lines = [journal.line(record) for record in ours if record.id not in there]
        if lines:
            _append(_own_log(t, folder), lines)
        with t.writing():
            t.desk.put(
                "synced", _signature(t, folder) if position == t.history.position() else None
            )
    text = (
        f"Received {received}, sent {len(lines)}."
        + f" Passed over {unreadable} incomplete lines." * bool(unreadable)
    )
    return ok("synced", text, received=received, sent=len(lines), unreadable=unreadable)
