"""The running daemon: its listeners, and the clock that keeps its files true."""

import asyncio
import os
import signal
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from stat import S_ISREG

import jp_config
from jp_config import shim_files
from jp_config.envelope import Result, ok
from jp_config.paths import Home
from jp_daemon.api import logs, tcp
from jp_daemon.api.http_protocol import Listeners
from jp_daemon.api.routes import create_app
from jp_daemon.api.unix_socket import listen
from jp_daemon.app import service, upkeep
from jp_daemon.delivery import following
from jp_daemon.delivery.gate import Gate
from jp_daemon.state.door import Door
from jp_daemon.state.trainer import Trainer, log

CHORES_EVERY = 60
DRAIN_SECONDS = 3
STATUS_DELAY = 0.003
UPGRADED = 75  # a failure status, so that a service manager starts the new version


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        stat = path.stat()
    except OSError:
        return None
    return stat.st_ino, stat.st_mtime_ns if S_ISREG(stat.st_mode) else 0


class Daemon:
    def __init__(self, home: Home) -> None:
        self._home, self._t = home, Trainer(home)
        self._gate, self._listeners = Gate(self._t), Listeners()
        self._app = create_app(self._t, lambda: self._if_free(self._publish), self._replaced)
        self._code = Path(jp_config.__file__)
        self._known = {path: _identity(path) for path in (home.root, home.socket, self._code)}
        self._port: int | None = None
        self._tcp: asyncio.Server | None = None
        self._room: tuple[Door, asyncio.Server] | None = None
        self._loop: asyncio.AbstractEventLoop | None = None
        self._status: asyncio.TimerHandle | None = None
        self._wake, self._stopping = asyncio.Event(), False

    def _publish(self) -> None:
        """After each request. The status line follows once a run of them has paused."""
        self._gate.publish(fully=False)
        self._app.state.followers.tell()
        if self._loop:
            self._loop.call_soon_threadsafe(self._after_a_request)

    def _after_a_request(self) -> None:
        if self._status:
            self._status.cancel()
        self._status = asyncio.get_running_loop().call_later(
            STATUS_DELAY, self._if_free, self._gate.publish
        )
        if self._t.door is not (self._room and self._room[0]):
            self._wake.set()

    def _stop(self) -> None:
        self._stopping = True
        self._wake.set()

    async def _follow_door(self) -> None:
        t = self._t
        if t.door and t.door.is_unused(t.now()):
            t.door.keys.clear()
            t.door = None
        if self._room and self._room[0] is not t.door:
            self._room[1].close()
            self._room = None
        if (door := t.door) and not self._room:
            from jp_daemon.api.room.routes import create_room

            self._room = (
                door,
                await self._listeners.serve(
                    create_room(t, door, self._app.state.commands, self._app.state.followers),
                    door.listener,
                ),
            )

    def _if_free(self, work: Callable[[], None]) -> None:
        def result() -> Result:
            work()
            return ok("done", "")

        if self._t.lock.acquire(blocking=False):
            try:
                service.guarded(self._t, "tick", result)
            finally:
                self._t.lock.release()

    async def _follow_port(self) -> None:
        port = self._t.profile.tcp_port
        if port == self._port:
            return
        if self._tcp:
            self._tcp.close()
        self._port, self._tcp = port, None
        try:
            if port:
                self._tcp = await self._listeners.serve(
                    tcp.guard(self._app, self._home, port),
                    socket.create_server(("127.0.0.1", port)),
                )
        except OSError as problem:
            log.error("tcp_failed", port=port, problem=str(problem))

    def _changed(self, path: Path) -> bool:
        return _identity(path) != self._known[path]

    def _replaced(self) -> bool:
        return self._changed(self._code)

    def _tick(self) -> None:
        time.tzset()  # the machine may have changed zone
        self._t.settings.refresh()
        upkeep.follow_the_file(self._t)
        following.look(self._t)
        self._gate.publish()
        self._app.state.followers.tell()
        if not self._t.trouble:
            self._t.db.settle()

    async def serve(self, listener: socket.socket) -> int:
        loop, home = asyncio.get_running_loop(), self._home
        self._loop = loop
        for number in (signal.SIGTERM, signal.SIGINT):
            loop.add_signal_handler(number, self._stop)
        server = await self._listeners.serve(self._app, listener)
        chores: asyncio.Future[None] | None = None
        chores_at = time.monotonic() + 2
        while not self._stopping and not self._changed(home.root) and not self._replaced():
            if self._changed(home.socket) or not home.pid.exists():
                with suppress(OSError):
                    server.close()
                    server = await self._listeners.serve(self._app, listen(home))
                    self._known[home.socket] = _identity(home.socket)
            self._if_free(self._tick)
            await self._follow_port()
            await self._follow_door()
            if time.monotonic() > chores_at and (not chores or chores.done()):
                chores_at, chores = (
                    time.monotonic() + CHORES_EVERY,
                    loop.run_in_executor(None, upkeep.chores, self._t),
                )
            with suppress(TimeoutError):
                await asyncio.wait_for(self._wake.wait(), 1)
            self._wake.clear()
        self._app.state.followers.close()
        await self._drain()
        self._finish()
        return UPGRADED if self._replaced() else 0

    async def _drain(self) -> None:
        """Serves whoever has connected. Closing the listener would reset those in its backlog."""
        if not self._changed(self._home.root):
            self._home.socket.unlink(missing_ok=True)
        deadline, quiet_looks = time.monotonic() + DRAIN_SECONDS, 0
        while quiet_looks < 2 and time.monotonic() < deadline:  # accepting takes a few loop turns
            await asyncio.sleep(0.01)
            quiet_looks = 0 if self._listeners.busy else quiet_looks + 1

    def _finish(self) -> None:
        self._t.lock.acquire()
        self._t.close()
        if not self._changed(self._home.root):
            log.info("daemon_stopped")
            for path in (self._home.gate, self._home.status, self._home.pid):
                path.unlink(missing_ok=True)


def run(home: Home, listener: socket.socket) -> int:
    logs.configure(home.log)
    with suppress(OSError):
        shim_files.install(
            home
        )  # also after the home was deleted, since the hooks still point here
    daemon = Daemon(home)
    log.info("daemon_started", pid=os.getpid(), version=jp_config.__version__)
    return asyncio.new_event_loop().run_until_complete(daemon.serve(listener))
