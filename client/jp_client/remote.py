"""Calling any of the daemon's commands."""

import json
import os
from contextlib import suppress
from typing import Any

import httpx

from jp_client import launching, wire
from jp_config import __version__
from jp_config.address import SocketPath, home_dir
from jp_config.envelope import Result, Stop
from jp_config.paths import Home

_UNHURRIED = {
    "seed-import",
    "export",
    "sync",
    "optimize",
    "backup",
    "restore",
    "checkup",
    "notebook",
}


def _request(name: str, arguments: dict[str, Any]) -> httpx.Response:
    with SocketPath(home_dir()) as path:
        transport = httpx.HTTPTransport(uds=path, verify=False, trust_env=False)
        with httpx.Client(transport=transport, trust_env=False) as client:
            return client.post(
                f"http://localhost/v1/{name}",
                content=json.dumps(arguments, default=os.fspath),
                headers={"X-JP-Version": __version__},
                timeout=None if name in _UNHURRIED else wire.PATIENCE,
            )


def _post(name: str, arguments: dict[str, Any]) -> httpx.Response:
    try:
        with suppress(httpx.ConnectError, OSError):  # nothing was sent, so it is safe to send again
            return _request(name, arguments)
        launching.start().close()
        return _request(name, arguments)
    except httpx.TransportError:
        raise launching.no_reply() from None


def call(name: str, /, **arguments: Any) -> Result:
    arguments = {key: value for key, value in arguments.items() if value is not None}
    response = _post(name, arguments)
    if response.status_code == wire.OUTDATED:
        Home().stop_daemon()
        response = _post(name, arguments)
    return Result(**response.json())


def require(name: str, /, **arguments: Any) -> Result:
    """As `call`, but a hold or an error ends the command."""
    result = call(name, **arguments)
    if result.status != "ok":
        raise Stop(result)
    return result
