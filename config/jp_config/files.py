"""Writing files so that a reader sees the old or the new, and never half."""

import errno
import os
import shutil
import tempfile
from datetime import UTC, datetime
from pathlib import Path

BACKUPS_KEPT = 5


def write_atomic(path: Path, content: str | bytes, mode: int = 0o600) -> None:
    """An existing file keeps its links, mode, owner and extended attributes."""
    target = Path(os.path.realpath(path))
    data = content.encode() if isinstance(content, str) else content
    target.parent.mkdir(parents=True, exist_ok=True)
    before = target.stat() if target.exists() else None
    if target.is_fifo():
        raise OSError(errno.ESPIPE, os.strerror(errno.ESPIPE), str(path))  # opening it would hang
    if before and (before.st_nlink > 1 or not target.is_file()):
        target.write_bytes(data)  # a rename would cut a hard link, or replace a device
        return
    descriptor, temporary = tempfile.mkstemp(dir=target.parent, prefix=f".{target.name}.")
    try:
        with os.fdopen(descriptor, "wb") as file:
            os.fchmod(descriptor, mode)
            if before:
                shutil.copystat(target, temporary)
                if before.st_uid != os.getuid() or before.st_gid != os.fstat(descriptor).st_gid:
                    os.fchown(descriptor, before.st_uid, before.st_gid)
            file.write(data)
            file.flush()
            os.fsync(descriptor)
        os.replace(temporary, target)
    except BaseException:
        os.unlink(temporary)
        raise


def stamp() -> str:
    """In UTC, so that names sort by age in any zone."""
    return datetime.now(UTC).strftime("%Y%m%d-%H%M%S-%f")


def back_up(path: Path) -> Path:
    """Copy to NAME.bak.TIMESTAMP beside it, and drop all but the last few such copies."""
    copy = path.with_name(f"{path.name}.bak.{stamp()}")
    write_atomic(copy, path.read_bytes())
    ours = f"{path.name}.bak.{'[0-9]' * 8}-{'[0-9]' * 6}-{'[0-9]' * 6}"
    for old in sorted(path.parent.glob(ours))[:-BACKUPS_KEPT]:
        old.unlink()
    return copy


def append_line(path: Path, line: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a", encoding="utf-8") as file:
        file.write(line + "\n")
