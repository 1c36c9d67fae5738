"""uvicorn's HTTP protocol without its Server, which wakes ten times a second and cannot rebind.

These are uvicorn's private parts. They are used nowhere else, and pyproject.toml caps its version.
"""

import asyncio
import socket

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.server import ServerState


class _Protocol(HttpToolsProtocol):
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._peer: socket.socket = transport.get_extra_info("socket").dup()
        self.app_state["gone"] = self._gone

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._peer.close()

    def _gone(self) -> bool:
        """Asks the socket, since the event loop has not looked at it while a command ran."""
        try:
            return not self._peer.recv(1, socket.MSG_PEEK | socket.MSG_DONTWAIT)
        except BlockingIOError:
            return False
        except OSError:
            return True


class Listeners:
    """Each request's `state.gone()` says whether its caller has hung up."""

    def __init__(self) -> None:
        self._state = ServerState()

    @property
    def busy(self) -> bool:
        return bool(self._state.connections or self._state.tasks)

    async def serve(self, app: ASGIApp, listener: socket.socket) -> asyncio.Server:
        config = uvicorn.Config(
            app,
            http="httptools",
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            interface="asgi3",
        )
        config.load()
        return await asyncio.get_running_loop().create_server(
            lambda: _Protocol(config, self._state, {}), sock=listener, backlog=256
        )
