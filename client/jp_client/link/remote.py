"""Calling any of the daemon's commands."""

import json
import os
from contextvars import ContextVar
from typing import Any

from jp_client.link import exchanges, wire
from jp_config.envelope import Result, Stop
from jp_display.layout import COLUMNS

_UNHURRIED = {
    "seed-import",
    "export",
    "sync",
    "optimize",
    "backup",
    "restore",
    "checkup",
    "notebook",
    "mine",
}
STREAMS = ContextVar("streams", default=False)


def call(name: str, /, **arguments: Any) -> Result:
    body = json.dumps({k: v for k, v in arguments.items() if v is not None}, default=os.fspath)
    request = wire.request(name, body, as_json=True, width=COLUMNS.get(), streams=STREAMS.get())
    _, reply = exchanges.send(request, None if name in _UNHURRIED else wire.PATIENCE)
    return Result(**json.loads(reply))


def require(name: str, /, **arguments: Any) -> Result:
    """As `call`, but a hold or an error ends the command."""
    result = call(name, **arguments)
    if result.status != "ok":
        raise Stop(result)
    return result
