"""POST /v1/COMMAND with the arguments as JSON, the hooks' route, and health."""

import asyncio
import json
import os
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from fastapi import FastAPI, Request, Response

from jp_config import __version__
from jp_config.envelope import Result, error, ok
from jp_daemon.api import hook_route
from jp_daemon.app import service
from jp_daemon.app.trainer import Trainer

T = TypeVar("T")
OUTDATED = error(
    "daemon_outdated", "The daemon is older than this client. Reinstall jp-trainer."
).result
_STATUSES = {"usage": 400, OUTDATED.code: 409}


def _release(version: str) -> list[int]:
    return [int(part) for part in version.split(".") if part.isdecimal()]


def _respond(request: Request, result: Result) -> Response:
    """`jp next` asks for plain text, which spares it a JSON parser."""
    headers = {"x-jp-exit": str(result.exit_code)}
    status = _STATUSES.get(result.code, 422) if result.status == "error" else 200
    if request.headers.get("accept") == "text/plain":
        return Response(result.text.encode(errors="replace"), status, headers, "text/plain")
    return Response(result.json(), status, headers, "application/json")


async def _body(request: Request) -> bytes:
    """Past the limit, only enough to show that it is past."""
    body = bytearray()
    async for chunk in request.stream():
        if len(body) <= hook_route.MAX_PAYLOAD:
            body += chunk
    return bytes(body)


def create_app(t: Trainer, publish: Callable[[], None], replaced: Callable[[], bool]) -> FastAPI:
    app = FastAPI(openapi_url=None)

    def outdated(request: Request) -> bool:
        """Told only to a client that names its version, since that one starts our successor."""
        version = request.headers.get("x-jp-version", "")
        return bool(version) and (_release(version) > _release(__version__) or replaced())

    async def run(work: Callable[[], T], slow: bool) -> T:
        """Quick work stays on the event loop, unless it would have to wait there."""

        def then_publish() -> T:
            try:
                return work()
            finally:
                publish()

        if slow or not t.lock.acquire(blocking=False):
            return await asyncio.to_thread(then_publish)
        try:
            return then_publish()
        finally:
            t.lock.release()

    async def health(request: Request) -> Response:
        return _respond(
            request,
            OUTDATED
            if outdated(request)
            else ok("running", t.progress, running=True, pid=os.getpid(), version=__version__),
        )

    async def hook(request: Request) -> Response:
        path, query = request.path_params, request.query_params
        entrypoint, body = request.headers.get("x-jp-entrypoint", ""), await _body(request)
        work = partial(
            hook_route.respond,
            t,
            path["host"],
            path["kind"],
            body,
            entrypoint,
            query.get("won") != "0",
            bool(query.get("probe")),
        )
        return Response(await run(work, slow=False), media_type="application/json")

    async def command(request: Request) -> Response:
        name, body = request.path_params["name"], await _body(request)
        if outdated(request):
            return _respond(request, OUTDATED)
        try:
            arguments = json.loads(body or b"{}")
        except (ValueError, RecursionError):
            arguments = None
        if not isinstance(arguments, dict):
            return _respond(
                request,
                error("usage", "The body must be a JSON object of arguments, under 4 MB.").result,
            )
        slow = name in service.COMMANDS and service.COMMANDS[name].slow
        return _respond(request, await run(partial(service.call, t, name, arguments), slow))

    app.add_route("/v1/health", health, ["GET", "POST"])
    app.add_route("/v1/hook/{host}/{kind}", hook, ["POST"])
    app.add_route("/v1/{name}", command, ["POST"])
    return app
