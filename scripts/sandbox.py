"""A throwaway user for tests and benchmarks: its own HOME, and stand-ins for other people's programs."""

import fcntl
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from jp_config import hosts
from jp_config.paths import Home

BIN = Path(sys.executable).parent
ALWAYS = {
    "inject_rate": 1, "respect_work_hours": False, "inject_min_gap_seconds": 0,
    "inject_max_per_hour": 10**6, "inject_max_per_session": 10**6, "daily_new_count": 10**6,
}  # fmt: skip
_RECORD = 'echo "${0##*/} $*" >>"$HOME/calls"'
STAND_INS = dict.fromkeys(
    ("systemctl", "launchctl", "notify-send", "osascript", "say"), _RECORD
) | {
    **dict.fromkeys(hosts.NAMES, "echo 1.2.3"),
    "crontab": 'if [ "$1" != -l ]; then cat >"$HOME/crontab"; elif ! cat "$HOME/crontab" 2>/dev/null; then '
    'echo "no crontab for you" >&2; exit 1; fi',
}


def payload(host: str, kind: str, **fields: Any) -> str:
    """Shaped as the hosts document it."""
    own: dict[str, dict[str, Any]] = {
        "start": {"source": "startup"},
        "notify": {"notification_type": "permission_prompt", "message": "Permission is needed"},
        "prompt": {"prompt": "fix the failing test"},
        "stop": {"stop_hook_active": False, "last_assistant_message": "Done."},
        "tool": {"tool_name": "Bash", "tool_input": {}, "tool_response": {}, "duration_ms": 90_000},
    }
    shared = {
        "session_id": "s1",
        "transcript_path": "/t.jsonl",
        "cwd": "/",
        "permission_mode": "default",
    }
    return json.dumps(shared | {"hook_event_name": hosts.EVENTS[host][kind]} | own[kind] | fields)


class Sandbox:
    def __init__(self, root: Path) -> None:
        self.root, self.bin = root, root / "bin"
        self.home = Home(root / ".config" / "jp-trainer")
        self.bin.mkdir(parents=True)
        for name, body in STAND_INS.items():
            self.stand_in(name, body)
        self.env = {"HOME": str(root), "PATH": f"{self.bin}:{BIN}:/usr/bin:/bin", "LANG": "C.UTF-8"}

    def stand_in(self, name: str, body: str) -> Path:
        (self.bin / name).write_text(f"#!/bin/sh\n{body}\n")
        (self.bin / name).chmod(0o755)
        return self.bin / name

    @contextmanager
    def _marker(self) -> Iterator[int]:
        """Whatever a command leaves running inherits a lock on this descriptor."""
        descriptor = os.open(self.bin, os.O_RDONLY)
        try:
            yield descriptor
        finally:
            os.close(descriptor)

    def run(
        self, *command: object, stdin: str = "", **env: str
    ) -> subprocess.CompletedProcess[str]:
        with self._marker() as marker:
            fcntl.flock(marker, fcntl.LOCK_SH)
            return subprocess.run(
                list(map(str, command)),
                input=stdin,
                capture_output=True,
                text=True,
                env=self.env | env,
                cwd=self.root,
                timeout=600,
                pass_fds=[marker],
            )

    def jp(self, *words: object, stdin: str = "", **env: str) -> Any:
        """The envelope."""
        return json.loads(self.run("jp", *words, "--json", stdin=stdin, **env).stdout)

    def data(self, *words: object) -> Any:
        result = self.jp(*words)
        assert result["status"] == "ok", result
        return result["data"]

    def configure(self, **settings: object) -> None:
        self.data("config", *(f"{key}={value}" for key, value in settings.items()))

    def settings(self, host: str) -> Path:
        return self.root / f".{host}" / hosts.settings(host).name

    def hook(self, host: str, kind: str, env: dict[str, str] | None = None, **fields: Any) -> Any:
        """Runs the command in the host's settings as the host would. Its reply, or None."""
        entry = json.loads(self.settings(host).read_text())["hooks"][hosts.EVENTS[host][kind]][-1]
        done = self.run(
            "sh",
            "-c",
            entry["hooks"][0]["command"],
            stdin=payload(host, kind, **fields),
            **env or {},
        )
        assert (done.returncode, done.stderr) == (0, ""), done
        return json.loads(done.stdout) if done.stdout else None

    def pid(self) -> int:
        pid = self.home.daemon_pid()
        assert pid and pid != os.getpid()
        return pid

    def close(self) -> None:
        """Also stops a daemon that a hook has woken and that has yet to take its home."""
        deadline = time.monotonic() + 60
        with self._marker() as marker:
            while True:
                self.home.stop_daemon()
                try:
                    return fcntl.flock(marker, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    assert time.monotonic() < deadline, "a command left a process running"
                    time.sleep(0.02)
