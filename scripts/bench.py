"""Each cost beside its baseline, measured in turn in one run."""

import argparse
import compileall
import tempfile
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from benchmarks import commands, extras, idle, importing, pane, scale
from benchmarks.timing import Row
from sandbox import Sandbox

_WITH_TWO_HOMES = {
    "scale": scale.scale,
    "import": importing.importing,
    "extras": extras.extras,
    "day": pane.working_day,
}
PARTS = ("commands", "idle", "pane", *_WITH_TWO_HOMES)


def _rows(part: str, box: Sandbox, other: Sandbox) -> Iterator[Row]:
    if part == "commands":
        box.data("install", "--host", "claude")
        return chain(commands.shims(box), commands.quick_commands(box))
    if part == "idle":
        box.configure(daily_new_count=10**6)
        return idle.idle(box)
    return pane.latencies(box) if part == "pane" else _WITH_TWO_HOMES[part](box, other)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS)
    only = parser.parse_args().only
    for package in ("client", "config", "daemon"):
        compileall.compile_dir(Path(__file__).parents[1] / package, quiet=1)
    print("| What | Baseline | Ours | Baseline's | Ratio | Target |\n" + "| --- " * 6 + "|")
    for part in [only] if only else PARTS:
        with tempfile.TemporaryDirectory() as folder:
            boxes = Sandbox(Path(folder, "a")), Sandbox(Path(folder, "b"))
            try:
                for row in _rows(part, *boxes):
                    print(row, flush=True)
            finally:
                for box in boxes:
                    box.close()


if __name__ == "__main__":
    main()
