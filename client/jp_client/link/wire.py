"""One request on a bare socket. Importing httpx, socket or json would cost more than the request."""

import _socket
import os

from jp_config import __version__
from jp_config.address import SocketPath, home_dir

PATIENCE = 30
OUTDATED = 409
_EPERM = 1


def sender() -> str:
    """This terminal, so that its answer meets the question that it was shown."""
    return next((os.ttyname(descriptor) for descriptor in (0, 2) if os.isatty(descriptor)), "")


def columns() -> int:
    return os.get_terminal_size(1).columns if os.isatty(1) else 0


def connect() -> _socket.socket | None:
    """None if no daemon is listening."""
    connection = None
    try:
        connection = _socket.socket(_socket.AF_UNIX)
        connection.settimeout(PATIENCE)
        with SocketPath(home_dir()) as path:
            connection.connect(path)
    except OSError as problem:
        if connection:
            connection.close()
        if problem.errno == _EPERM:
            raise _sandboxed() from None
        return None
    return connection


def _sandboxed() -> Exception:
    from jp_config.envelope import error
    from jp_config.language import follow_the_profile
    from jp_display.messages import tr

    follow_the_profile()
    return error(
        "sandboxed",
        tr(
            "A sandbox refuses the daemon's socket. Register the MCP tools, which run outside it (jp install --mcp), or let jp run outside the sandbox. In Claude Code you can instead add {path} to sandbox.network.allowUnixSockets.",
            path=f"{home_dir()}/run/daemon.sock",
        ),
    )


def request(command: str, body: str, as_json: bool, width: int, streams: bool = False) -> bytes:
    """The body is ASCII. A client that streams a clip by parts does not wait for the whole."""
    more = "X-JP-Streams: 1\r\n" if streams else ""
    return (
        f"POST /v1/{command} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nX-JP-Version: {__version__}\r\n"
        f"Accept: {'application/json' if as_json else 'text/plain'}\r\nX-JP-Columns: {width}\r\n"
        f"{more}Content-Length: {len(body)}\r\n\r\n{body}"
    ).encode()


def receive(connection: _socket.socket) -> tuple[bytes, bytes] | None:
    """The head and the body, unless the reply was cut short."""
    chunks = []
    while chunk := connection.recv(1 << 20):
        chunks.append(chunk)
    head, _, body = b"".join(chunks).partition(b"\r\n\r\n")
    return (head, body) if b"content-length: %d\r\n" % len(body) in head + b"\r\n" else None
