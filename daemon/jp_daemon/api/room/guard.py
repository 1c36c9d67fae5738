"""Who may come in: this machine's browser, on our own origin, with the key that a link gave it."""

from fastapi import Request
from starlette.datastructures import MutableHeaders
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from jp_daemon.state.door import Door
from jp_daemon.state.trainer import Trainer
from jp_display.messages import tr

HEADERS = {
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; media-src 'self' blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, t: Trainer, door: Door) -> None:
        self._app, self._t, self._door = app, t, door
        self._cookie = f"jp-room-{door.port}"

    def _is_foreign(self, request: Request) -> bool:
        """Another port of this machine is the same site, so the whole origin must match."""
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        if host not in (f"{name}:{self._door.port}" for name in ("127.0.0.1", "localhost")):
            return True
        if (
            request.headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
            and request.url.path != "/"
        ):
            return True
        return origin != f"http://{host}" and (origin is not None or request.method != "GET")

    def _answer(self, request: Request) -> ASGIApp:
        door, now = self._door, self._t.now()
        if self._is_foreign(request):
            return PlainTextResponse(tr("Web pages and other host names are refused."), 403)
        inside = request.cookies.get(self._cookie) in door.keys and self._t.door is door
        if request.url.path == "/" and (secret := request.query_params.get("secret")):
            onward = RedirectResponse("/", 303)
            if key := door.admit(secret, now):
                onward.set_cookie(self._cookie, key, httponly=True, samesite="lax")
            if key or inside:
                return onward
        elif inside:
            door.used_at = now
            return self._app
        return PlainTextResponse(
            tr("This link has been used, or has expired. Run `jp open` for another."), 403
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def sealed(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        await self._answer(Request(scope))(scope, receive, sealed)
