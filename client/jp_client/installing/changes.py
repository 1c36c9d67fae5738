"""A planned change to one file."""

import difflib
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from jp_config.envelope import Stop, error
from jp_config.files import back_up, write_atomic
from jp_display.messages import tr

MAX_BYTES = 64 * 1024 * 1024


def refusal(path: Path, problem: str) -> Stop:
    return error(
        "settings_invalid",
        tr("{path}: {problem}. It was left as it is.", path=path, problem=problem),
    )


def read(path: Path) -> str | None:
    """Exactly as stored, with its line ends and any byte-order mark."""
    if not path.exists():
        return None
    if path.stat().st_size > MAX_BYTES:
        raise refusal(path, tr("larger than the limit of 64 MB"))
    try:
        return path.read_bytes().decode()
    except UnicodeDecodeError:
        raise refusal(path, tr("not saved as UTF-8")) from None


@dataclass(frozen=True)
class Change:
    path: Path
    before: str | None
    after: str | None
    ours: bool = False  # the whole file is generated, so it needs no backup

    def diff(self) -> str:
        old, new = ((text or "").splitlines() for text in (self.before, self.after))
        if self.ours:
            return (
                tr("Write {path}", path=self.path) if new else tr("Remove {path}", path=self.path)
            )
        return "\n".join(
            difflib.unified_diff(old, new, str(self.path), str(self.path), lineterm="")
        )

    def apply(self) -> str:
        if read(self.path) != self.before:
            raise error(
                "settings_changed",
                tr("{path} changed just now, and was left alone. Run this again.", path=self.path),
            )
        if self.after is None:
            self.path.unlink()
            with suppress(OSError):
                for parent in takewhile(lambda p: "skills" in p.parts[-3:-1], self.path.parents):
                    parent.rmdir()
            return tr("Removed {path}", path=self.path)
        kept = back_up(self.path) if self.before is not None and not self.ours else None
        write_atomic(self.path, self.after)
        if kept:
            return tr("Updated {path} (backup: {name})", path=self.path, name=kept.name)
        return (
            tr("Created {path}", path=self.path)
            if self.before is None
            else tr("Updated {path}", path=self.path)
        )
