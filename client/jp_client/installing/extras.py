"""`jp extras`. An extra is built beside its place and then renamed, so none is ever half-made."""

import fcntl
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from typing import Any

from jp_client import output
from jp_client.screens.keyboard import Keyboard
from jp_config import extras
from jp_config.envelope import Result, error, ok
from jp_display.layout import table
from jp_display.messages import tr


def _run(*command: object) -> None:
    """Progress goes to the terminal, and never into `--json`'s output."""
    shown = sys.stderr.isatty()
    done = subprocess.run(
        list(map(str, command)),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=None if shown else subprocess.PIPE,
        text=True,
    )
    if done.returncode:
        cause = " ".join((done.stdout.strip() or done.stderr or "").strip().splitlines()[-2:])
        raise error(
            "extra_failed",
            tr("The extra could not be installed, and nothing was changed. {cause}", cause=cause),
        )


def _build(name: str, root: Path, source: Path | None) -> None:
    python, packages = extras.python(root), extras.EXTRAS[name].packages
    if uv := shutil.which("uv"):
        _run(
            uv,
            "venv",
            "-q",
            "--no-project",
            "--python",
            os.path.realpath(sys.executable),
            root / "venv",
        )
        _run(uv, "pip", "install", "--compile-bytecode", "--python", python, *packages)
    else:
        _run(sys.executable, "-m", "venv", root / "venv")
        _run(
            python,
            "-m",
            "pip",
            "install",
            "--prefer-binary",
            "--disable-pip-version-check",
            *packages,
        )
    if name == extras.DICTIONARY:
        _run(*extras.command(root, "build_dictionary"), root, *filter(None, [source]))
    else:
        _run(
            *extras.command(root, "build_accents"),
            root,
            files("jp_daemon") / "content" / "data" / "words.tsv",
        )


def install(name: str, source: Path | None = None) -> None:
    place = extras.folder(name)
    place.parent.mkdir(parents=True, exist_ok=True)
    with (place.parent / ".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        for left in place.parent.glob(".building-*"):  # by an install that was killed
            shutil.rmtree(left)
        if extras.is_installed(name) and not source:
            return
        with tempfile.TemporaryDirectory(prefix=".building-", dir=place.parent) as scratch:
            _build(name, Path(scratch, "new"), source)
            if os.path.lexists(place):
                place.rename(Path(scratch, "old"))
            Path(scratch, "new").rename(place)


def _listed() -> Result:
    found: dict[str, dict[str, Any]] = {}
    for name, extra in extras.EXTRAS.items():
        size = sum(path.lstat().st_size for path in extras.folder(name).resolve().rglob("*"))
        found[name] = {
            "installed": extras.is_installed(name),
            "megabytes": round(size / 2**20) or extra.megabytes,
            "about": tr(extra.about),
        }
    rows = [
        [
            name,
            tr("installed") if e["installed"] else tr("not installed"),
            f"{e['megabytes']} MB",
            e["about"],
        ]
        for name, e in found.items()
    ]
    return ok(
        "extras",
        table(rows, ""),
        extras=found,
        installed=[name for name, e in found.items() if e["installed"]],
    )


def manage(action: str | None, name: str | None, source: Path | None) -> Result:
    if bool(action) != bool(name) or (source and (action, name) != ("install", extras.DICTIONARY)):
        raise error(
            "usage",
            tr("Write jp extras install NAME, or remove NAME. --from goes with the dictionary."),
        )
    if source:
        source.open("rb").close()  # a wrong path is told before the download
    if name and action == "install":
        install(name, source)
    elif name and extras.folder(name).exists():
        shutil.rmtree(extras.folder(name))
    return _listed()


def offered(work: Callable[[], Result], as_json: bool = False) -> Result:
    """In a terminal, a command that lacks an extra offers to install it, and then runs again."""
    result = work()
    name = result.data.get("extra")
    if not name or as_json or not (sys.stdin.isatty() and sys.stdout.isatty()):
        return result
    output.write(result.text)
    if not Keyboard().agrees(tr("Install it now?")):
        return replace(result, text="")
    install(name)
    return work()
