"""A planned change to one file."""

import difflib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from jp_config.envelope import Stop, error
from jp_config.files import back_up, write_atomic

MAX_BYTES = 64 * 1024 * 1024


def refusal(path: Path, problem: str) -> Stop:
    return error("settings_invalid", f"{path}: {problem}. Nothing was changed.")


def read(path: Path) -> str | None:
    """Exactly as stored, with its line ends and any byte-order mark."""
    if not path.exists():
        return None
    if path.stat().st_size > MAX_BYTES:
        raise refusal(path, "larger than the limit of 64 MB")
    try:
        return path.read_bytes().decode()
    except UnicodeDecodeError:
        raise refusal(path, "not saved as UTF-8") from None


@dataclass(frozen=True)
class Change:
    path: Path
    before: str | None
    after: str | None
    ours: bool = False  # the whole file is generated, so it needs no backup

    def diff(self) -> str:
        old, new = ((text or "").splitlines() for text in (self.before, self.after))
        if self.ours:
            return f"{'Write' if new else 'Remove'} {self.path} ({len(new or old)} lines)"
        return "\n".join(
            difflib.unified_diff(old, new, str(self.path), str(self.path), lineterm="")
        )

    def apply(self) -> str:
        if read(self.path) != self.before:
            raise error(
                "settings_changed",
                f"{self.path} changed just now, and was left alone. Run this again.",
            )
        if self.after is None:
            self.path.unlink()
            with suppress(OSError):
                if self.path.name == "SKILL.md":
                    self.path.parent.rmdir()
            return f"Removed {self.path}"
        kept = (
            f" (backup: {back_up(self.path).name})"
            if self.before is not None and not self.ours
            else ""
        )
        write_atomic(self.path, self.after)
        return f"{'Created' if self.before is None else 'Updated'} {self.path}{kept}"
