"""A typed route for each command, the hooks' route, health and the schema."""

import asyncio
import os
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from jp_config import __version__
from jp_config.envelope import Result, error, ok
from jp_daemon.api import hook_route
from jp_daemon.api.followers import Followers
from jp_daemon.app import service
from jp_daemon.state.trainer import Trainer
from jp_display import layout
from jp_display.messages import tr

T = TypeVar("T")
OUTDATED = error(
    "daemon_outdated", "The daemon is older than this client. Reinstall jp-trainer."
).result
_STATUSES = {"usage": 400, OUTDATED.code: 409}


def _number(text: str) -> int:
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 10 else 0


def _release(version: str) -> list[int]:
    return [_number(part) for part in version.split(".")]


def respond(request: Request, result: Result) -> Response:
    """`jp next` asks for plain text, broken to its terminal's width, which spares it all imports."""
    headers = {"x-jp-exit": str(result.exit_code)}
    status = _STATUSES.get(result.code, 422) if result.status == "error" else 200
    if request.headers.get("accept") == "text/plain":
        text = layout.fitted(result.text, layout.COLUMNS.get())
        return Response(text.encode(errors="replace"), status, headers, "text/plain")
    return Response(result.json(), status, headers, "application/json")


async def _body(request: Request) -> bytes:
    """Past the limit, only enough to show that it is past."""
    body = bytearray()
    async for chunk in request.stream():
        if len(body) <= hook_route.MAX_PAYLOAD:
            body += chunk
    return bytes(body)


async def _as_json(route: APIRoute, body: bytes, scope: Scope, _: Receive, send: Send) -> None:
    """`curl -d` calls its body a form, and an empty one means no arguments."""

    async def receive() -> dict[str, Any]:
        return {"type": "http.request", "body": body or b"{}"}

    scope["headers"] = [(b"content-type", b"application/json"), *scope["headers"]]
    await route.handle(scope, receive, send)


class Commands:
    """Each typed route is made when first used, since making it imports its command."""

    def __init__(self, t: Trainer, publish: Callable[[], None]) -> None:
        self._t, self._publish = t, publish
        self._routes: dict[str, APIRoute] = {}

    async def run(self, request: Request, work: Callable[[], T], slow: bool) -> T:
        """Quick work stays on the event loop, unless it would have to wait there."""
        t = self._t

        def then_publish() -> T:
            t.request.gone = request.scope.get("state", {}).get("gone")
            try:
                return work()
            finally:
                t.request.gone = None
                self._publish()

        if slow or not t.lock.acquire(blocking=False):
            return await asyncio.to_thread(then_publish)
        try:
            return then_publish()
        finally:
            t.lock.release()

    async def call(
        self, request: Request, name: str, arguments: dict[str, Any] | service.Arguments
    ) -> Result:
        slow = service.COMMANDS[name].is_slow(
            arguments if isinstance(arguments, dict) else vars(arguments)
        )
        return await self.run(request, partial(service.call, self._t, name, arguments), slow)

    def route(self, name: str) -> APIRoute:
        async def endpoint(request: Request, arguments: service.Arguments) -> Response:
            result = await self.call(request, name, arguments)
            if service.names_a_sound(result) and "x-jp-streams" not in request.headers:
                made = await self.call(request, "sound", {})
                result = made if made.status == "error" else result
            return respond(request, result)

        endpoint.__annotations__["arguments"] = service.arguments_of(name)
        failure: dict[str, Any] = {"model": Result}
        return APIRoute(
            f"/v1/{name}",
            endpoint,
            methods=["POST"],
            name=name,
            operation_id=name,
            response_model=Result,
            description=service.function_of(name).__doc__,
            responses=dict.fromkeys((400, 409, 422), failure),
        )

    async def handle(self, request: Request, name: str) -> ASGIApp:
        """The command's own route, or a refusal."""
        layout.COLUMNS.set(_number(request.headers.get("x-jp-columns", "")))
        body = await _body(request)
        self._t.settings.refresh()  # for the language of any complaint
        if name not in service.COMMANDS:
            return respond(request, service.call(self._t, name, {}))
        if len(body) > hook_route.MAX_PAYLOAD:
            return _not_arguments(request)
        if name not in self._routes:
            self._routes[name] = self.route(name)
        return partial(_as_json, self._routes[name], body)


def _not_arguments(request: Request) -> Response:
    text = tr("The body must be a JSON object of arguments, under 4 MB.")
    return respond(request, error("usage", text).result)


async def _refuse(request: Request, problem: Exception) -> Response:
    first = problem.errors()[0] if isinstance(problem, RequestValidationError) else None
    if not first or first["type"] == "json_invalid" or not first["loc"][1:]:
        return _not_arguments(request)
    return respond(request, service.misuse(request.url.path.rpartition("/")[2], first))


def create_app(t: Trainer, publish: Callable[[], None], replaced: Callable[[], bool]) -> FastAPI:
    app = FastAPI(
        openapi_url=None, exception_handlers={RequestValidationError: _refuse, 400: _refuse}
    )
    commands = Commands(t, publish)
    app.state.commands, app.state.followers = commands, Followers(t, publish)

    def outdated(request: Request) -> bool:
        """Told only to a client that names its version, since that one starts our successor."""
        version = request.headers.get("x-jp-version", "")
        return bool(version) and (_release(version) > _release(__version__) or replaced())

    async def health(request: Request) -> Response:
        running = ok("running", t.progress, running=True, pid=os.getpid(), version=__version__)
        return respond(request, OUTDATED if outdated(request) else running)

    async def schema(request: Request) -> Response:
        from fastapi.openapi.utils import get_openapi

        def describe() -> dict[str, Any]:
            routes = [commands.route(name) for name in service.COMMANDS]
            return get_openapi(title="jp-trainer", version=__version__, routes=routes)

        return JSONResponse(await asyncio.to_thread(describe))

    async def hook(request: Request) -> Response:
        path, query = request.path_params, request.query_params
        entrypoint, body = request.headers.get("x-jp-entrypoint", ""), await _body(request)
        won, probe = query.get("won") != "0", bool(query.get("probe"))
        work = partial(
            hook_route.respond,
            t,
            path["host"],
            path["kind"],
            body,
            entrypoint,
            won,
            probe,
            _number(query.get("pid", "")),
        )
        return Response(
            await commands.run(request, work, slow=False), media_type="application/json"
        )

    async def command(request: Request) -> Any:
        if outdated(request):
            await _body(request)
            return respond(request, OUTDATED)
        return await commands.handle(request, request.path_params["name"])

    app.add_route("/v1/health", health, ["GET", "POST"])
    app.add_route("/v1/follow", app.state.followers, ["GET"])
    app.add_route("/openapi.json", schema, ["GET"])
    app.add_route("/v1/hook/{host}/{kind}", hook, ["POST"])
    app.add_route("/v1/{name}", command, ["POST"])
    return app
