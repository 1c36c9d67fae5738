"""One request on a bare socket. Importing httpx, socket or json would cost more than the request."""

import _socket
import os
from _json import encode_basestring_ascii as quote

from jp_config import __version__
from jp_config.address import SocketPath, home_dir

PATIENCE = 30
OUTDATED = 409


def sender() -> str:
    """This terminal, so that its answer meets the question that it was shown."""
    return next((os.ttyname(descriptor) for descriptor in (0, 2) if os.isatty(descriptor)), "")


def connect() -> _socket.socket | None:
    connection = _socket.socket(_socket.AF_UNIX)
    connection.settimeout(PATIENCE)
    try:
        with SocketPath(home_dir()) as path:
            connection.connect(path)
    except OSError:
        connection.close()
        return None
    return connection


def _send(request: bytes) -> tuple[bytes, bytes]:
    connection = connect()
    if not connection:
        from jp_client import launching

        connection = launching.start()
    reply = b""
    try:
        connection.sendall(request)
        while chunk := connection.recv(65536):
            reply += chunk
    except OSError:
        reply = b""
    finally:
        connection.close()
    head, _, body = reply.partition(b"\r\n\r\n")
    if b"content-length: %d\r\n" % len(body) not in head + b"\r\n":
        from jp_client import launching

        raise launching.no_reply()
    return head, body


def exchange(command: str, arguments: dict[str, str], as_json: bool) -> tuple[int, str]:
    """The exit status, and the envelope or its text."""
    body = "{" + ",".join(f'"{key}":{quote(value)}' for key, value in arguments.items()) + "}"
    request = (
        f"POST /v1/{command} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nX-JP-Version: {__version__}\r\n"
        f"Accept: {'application/json' if as_json else 'text/plain'}\r\nContent-Length: {len(body)}\r\n\r\n{body}"
    ).encode()
    head, reply = _send(request)
    if int(head.split()[1]) == OUTDATED:
        from jp_config.paths import Home

        Home().stop_daemon()
        head, reply = _send(request)
    return int(head.partition(b"x-jp-exit: ")[2][:1] or 1), reply.decode()
