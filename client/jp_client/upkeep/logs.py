"""`jp logs`. It reads the files itself, since the daemon may be what is broken."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Any

from jp_config.envelope import Result, error, ok
from jp_config.paths import Home
from jp_display.messages import tr


def _newest_first(home: Home) -> Iterator[dict[str, Any]]:
    for path in sorted(home.root.glob(f"{home.log.name}*")):
        for line in reversed(path.read_bytes().splitlines()):
            try:
                entry = json.loads(line)
            except ValueError:
                continue  # cut short by a crash or a full disk
            if isinstance(entry, dict):
                yield entry


def _line(entry: dict[str, Any]) -> str:
    rest = (
        f"{key}={value}"
        for key, value in entry.items()
        if key not in ("timestamp", "event", "level") and value is not None
    )
    return f"{str(entry.get('timestamp'))[:19]}Z {entry.get('event')} {' '.join(rest)}"


def logs(tail: int, event: str | None, hook: str | None) -> Result:
    if not 0 <= tail <= 10**9:
        raise error("usage", tr("--tail takes a number of lines, 0 or more."))
    wanted = (
        e
        for e in _newest_first(Home())
        if event in (None, e.get("event")) and hook in (None, e.get("hook"))
    )
    entries = list(islice(wanted, tail))[::-1]
    return ok(
        "logs", "\n".join(map(_line, entries)) or tr("No such lines in the log."), entries=entries
    )
