"""The terminal's part in import, export, restore and reset."""

import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from jp_client import output
from jp_client.link import exchanges
from jp_client.link.remote import call
from jp_client.screens.keyboard import Keyboard
from jp_config.envelope import Result, Stop, error, hold
from jp_display.layout import table
from jp_display.messages import tr

LONGEST_STREAM = 200 << 20


def _show_progress(done: threading.Event) -> None:
    shown, terminal = "", sys.stderr.isatty()
    while not done.wait(0.5 if terminal else 2):
        with suppress(Stop):
            now = exchanges.exchange("health", {}, as_json=False)[1]
            if now and now != shown:
                print(
                    f"\r\033[K{now}" if terminal else now,
                    end="" if terminal else "\n",
                    file=sys.stderr,
                    flush=True,
                )
                shown = now
    print("\r\033[K" * (terminal and bool(shown)), end="", file=sys.stderr, flush=True)


def _is_stream(path: Path) -> bool:
    """Whether only this process can open it, or opening it may wait for another."""
    ours = str(path) == "-" or str(path).startswith(("/dev/std", "/dev/fd/", "/proc/self/"))
    return ours or (path.exists() and not path.is_file() and not path.is_dir())


@contextmanager
def _on_disk(path: Path | None) -> Iterator[Path | None]:
    if not path or not _is_stream(path):
        yield path
        return
    with (
        tempfile.TemporaryDirectory() as folder,
        open(0 if str(path) == "-" else path, "rb") as source,
    ):
        copy = Path(folder) / ("stdin" if str(path) == "-" else path.name)
        with copy.open("wb") as file:
            while chunk := source.read(1 << 20):
                if file.write(chunk) and file.tell() > LONGEST_STREAM:
                    raise error(
                        "import_failed",
                        tr("A pipe may bring up to 200 MB. Save it as a file first."),
                    )
        yield copy


def _imported(file: Path | None, arguments: dict[str, Any]) -> Result:
    done = threading.Event()
    progress = threading.Thread(target=_show_progress, args=(done,), daemon=True)
    progress.start()
    try:
        return call("seed-import", file=file, **arguments)
    finally:
        done.set()
        progress.join()


def _which_column(role: str, samples: dict[str, list[str]]) -> str:
    output.write(
        tr("Which column holds the {role}?", role=role)
        + "\n"
        + table([[n, *cells] for n, cells in samples.items()])
    )
    with suppress(EOFError):
        if (typed := Keyboard().line("> ")) in samples:
            return typed
    raise hold("declined", tr("Nothing was changed."))


def seed_import(as_json: bool = False, **arguments: Any) -> Result:
    with _on_disk(arguments.pop("file", None)) as file:
        result = _imported(file, arguments)
        while (
            "samples" in result.data and not as_json and sys.stdin.isatty() and sys.stdout.isatty()
        ):
            role = result.data["role"]
            arguments["columns"] = (
                f"{arguments.get('columns') or ''},{role}={_which_column(role, result.data['samples'])}"
            )
            result = _imported(file, arguments)
    return result


def export(as_json: bool, **arguments: Any) -> Result:
    stream = (
        arguments.pop("file") if arguments.get("file") and _is_stream(arguments["file"]) else None
    )
    result = call("export", **arguments)
    if "content" not in result.data:
        return result
    content = result.data["content"].encode()
    if stream and str(stream) not in ("-", "/dev/stdout"):
        with stream.open("ab") as file:
            file.write(content)
    elif not as_json:
        sys.stdout.buffer.write(content)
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
        raise hold("declined", tr("Nothing was changed."))
    return call(command, file=result.data.get("file"), confirmed=True)


def restore(file: Path | None, as_json: bool) -> Result:
    return _confirmed("restore", file, as_json)


def reset(as_json: bool) -> Result:
    return _confirmed("reset", None, as_json)
