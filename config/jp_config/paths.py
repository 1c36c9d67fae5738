"""The home folder's layout, and the lock that says a daemon owns it."""

import fcntl
import os
import signal
import time
from contextlib import suppress
from pathlib import Path

from jp_config.address import SOCKET, home_dir


class Home:
    def __init__(self, root: Path | None = None) -> None:
        self.root = root = root or Path(home_dir())
        self.profile = root / "profile.yaml"
        self.good_profile = root / ".profile.good.json"
        self.database = root / "reviews.db"
        self.log = root / "jp.log"
        self.off = root / "off"
        self.damaged = root / "damaged"
        self.device = root / "device"
        self.token = root / "token"
        self.backups = root / "backups"
        self.shims = root / "shims"
        self.digests = root / "digests"
        self.digest_schedule = root / "digest-schedule"
        self.sounds = root / "sounds"
        self.reviews = root / "improve"
        self.fresh_history = root / "fresh-history.jsonl"
        self.run = root / "run"
        self.socket = self.run / SOCKET
        self.gate = self.run / "gate"
        self.status = self.run / "status"
        self.pid = self.run / "pid"
        self.stderr = self.run / "stderr"

    def create(self) -> None:
        for folder in (self.root, self.run):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if (mode := folder.stat().st_mode) & 0o077:
                folder.chmod(mode & 0o700)

    def lock(self) -> int | None:
        """Take the daemon's lock, or None if it is held.

        The lock is on the folder itself: a lock file can be deleted under its holder.
        """
        descriptor = os.open(self.root, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(descriptor)
            return None
        return descriptor

    def locked(self) -> bool:
        if not self.root.is_dir():
            return False
        descriptor = self.lock()
        if descriptor is not None:
            os.close(descriptor)
        return descriptor is None

    def daemon_pid(self) -> int | None:
        """The pid file counts only while the lock is held. A daemon rewrites it within a second."""
        for _ in range(100):
            if not self.locked():
                return None
            time.sleep(0.02)  # one that has just taken the lock has yet to write its pid
            with suppress(OSError, ValueError):
                return int(self.pid.read_text())
        return None

    def stop_daemon(self) -> bool:
        """Whether one was running. A hung one is killed; no answer depends on a clean exit."""
        pid = self.daemon_pid()
        for number, patience in ((signal.SIGTERM, 5), (signal.SIGKILL, 2)) if pid else ():
            assert pid
            deadline = time.monotonic() + patience
            with suppress(ProcessLookupError):
                os.kill(pid, number)
            while time.monotonic() < deadline:
                if self.daemon_pid() != pid:
                    return True
        return bool(pid)
