"""Open panes. Each holds one connection, and gets a line on it whenever it should look again."""

import asyncio
from collections.abc import Callable

from starlette.types import Receive, Scope, Send

from jp_daemon.delivery import following, pane
from jp_daemon.state.trainer import Trainer


class Followers:
    def __init__(self, t: Trainer, publish: Callable[[], None]) -> None:
        self._t, self._publish = t, publish
        self._waiting: set[asyncio.Event] = set()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._last: object = None
        self._closing = False

    def _wake(self) -> None:
        for changed in self._waiting:
            changed.set()

    def tell(self) -> None:
        """From any thread that holds the lock."""
        if self._waiting and self._loop and (now := pane.signature(self._t)) != self._last:
            self._last = now
            self._loop.call_soon_threadsafe(self._wake)

    def close(self) -> None:
        self._closing = True
        self._wake()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def until_it_hangs_up() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            changed.set()

        self._loop, changed = asyncio.get_running_loop(), asyncio.Event()
        gone = asyncio.ensure_future(until_it_hangs_up())
        self._waiting.add(changed)
        self._t.waits.panes += 1
        try:
            self._publish()
            await send(
                {
                    "type": "http.response.start",
                    "status": 200,
                    "headers": [(b"content-type", b"text/event-stream")],
                }
            )
            while not gone.done() and not self._closing:
                changed.clear()
                await send(
                    {"type": "http.response.body", "body": b"data: changed\n\n", "more_body": True}
                )
                await changed.wait()
            await send({"type": "http.response.body"})
        finally:
            gone.cancel()
            self._waiting.discard(changed)
            self._t.waits.panes -= 1
            if not self._closing and not following.is_watched(self._t):
                following.forget(self._t)
                self._publish()
