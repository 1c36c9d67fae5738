"""The terminal's part in import, export, restore and reset."""

import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from jp_client import wire
from jp_client.remote import call
from jp_config.envelope import Result, Stop, hold


def _show_progress(done: threading.Event) -> None:
    shown, terminal = "", sys.stderr.isatty()
    while not done.wait(0.5 if terminal else 2):
        with suppress(Stop):
            now = wire.exchange("health", {}, as_json=False)[1]
            if now and now != shown:
                print(
                    f"\r\033[K{now}" if terminal else now,
                    end="" if terminal else "\n",
                    file=sys.stderr,
                    flush=True,
                )
                shown = now
    print("\r\033[K" * (terminal and bool(shown)), end="", file=sys.stderr, flush=True)


def seed_import(**arguments: Any) -> Result:
    done = threading.Event()
    progress = threading.Thread(target=_show_progress, args=(done,), daemon=True)
    progress.start()
    try:
        return call("seed-import", **arguments)
    finally:
        done.set()
        progress.join()


def export(as_json: bool, **arguments: Any) -> Result:
    result = call("export", **arguments)
    if "content" in result.data and not as_json:
        sys.stdout.buffer.write(result.data["content"].encode())
        sys.stdout.flush()
    return result


def _confirmed(command: str, file: Path | None, as_json: bool) -> Result:
    """There is no --yes: an agent can pass a flag, but has no terminal."""
    result = call(command, file=file)
    if (
        result.code != "needs_confirmation"
        or as_json
        or not (sys.stdin.isatty() and sys.stdout.isatty())
    ):
        return result
    print(result.data["question"], "[y/N] ", end="", flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise hold("declined", "Nothing was changed.")
    return call(command, file=result.data.get("file"), confirmed=True)


def restore(file: Path | None, as_json: bool) -> Result:
    return _confirmed("restore", file, as_json)


def reset(as_json: bool) -> Result:
    return _confirmed("reset", None, as_json)
