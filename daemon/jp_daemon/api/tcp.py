"""Opt-in loopback TCP. Any local user or web page can reach a port, so it takes a token."""

import hmac
import secrets

from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from jp_config.envelope import error
from jp_config.files import write_atomic
from jp_config.paths import Home


def guard(app: ASGIApp, home: Home, port: int) -> ASGIApp:
    if not home.token.exists() or not home.token.read_bytes().strip():
        write_atomic(home.token, secrets.token_urlsafe(32))
    home.token.chmod(0o600)
    bearer = b"Bearer " + home.token.read_bytes().strip()
    hosts = {f"{name}:{port}".encode() for name in ("127.0.0.1", "localhost")}

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        headers, target = dict(scope["headers"]), app
        if b"origin" in headers or headers.get(b"host") not in hosts:
            target = Response(
                error("forbidden", "Web pages and other host names are refused.").result.json(), 403
            )
        elif not hmac.compare_digest(headers.get(b"authorization", b""), bearer):
            target = Response(
                error("forbidden", "Send the home folder's token as a Bearer token.").result.json(),
                401,
            )
        await target(scope, receive, send)

    return guarded
