"""A request and its reply, starting or replacing the daemon as needed."""

from _json import encode_basestring_ascii as quote

from jp_client.link import wire


def _once(request: bytes, patience: float | None) -> tuple[bytes, bytes]:
    connection = wire.connect()
    if not connection:
        from jp_client.link import launching

        connection = launching.start()
    try:
        connection.settimeout(patience)
        connection.sendall(request)
        reply = wire.receive(connection)
    except OSError:
        reply = None
    finally:
        connection.close()
    if not reply:
        from jp_client.link import launching

        raise launching.no_reply()
    return reply


def send(request: bytes, patience: float | None = wire.PATIENCE) -> tuple[int, str]:
    """The exit status and the body."""
    head, body = _once(request, patience)
    if int(head.split()[1]) == wire.OUTDATED:
        from jp_config.paths import Home

        Home().stop_daemon()
        head, body = _once(request, patience)
    return int(head.partition(b"x-jp-exit: ")[2][:1] or 1), body.decode()


def exchange(command: str, arguments: dict[str, str], as_json: bool) -> tuple[int, str]:
    """The exit status, and the envelope or its text."""
    body = "{" + ",".join(f'"{key}":{quote(value)}' for key, value in arguments.items()) + "}"
    return send(wire.request(command, body, as_json, 0 if as_json else wire.columns()))
