"""`jp open`."""

import socket
from typing import Annotated

from pydantic import Field

from jp_config.envelope import Result, error, ok
from jp_daemon.state.door import Door
from jp_daemon.state.trainer import Trainer
from jp_display.messages import tr


def open_room(t: Trainer, port: Annotated[int, Field(ge=1024, le=65535)] | None = None) -> Result:
    if not t.door or port not in (None, t.door.port):
        try:
            listener = socket.create_server(("127.0.0.1", port or 0))
        except OSError as problem:
            raise error(
                "port_in_use",
                tr(
                    "Port {port} cannot be used ({problem}). Choose another with --port.",
                    port=port,
                    problem=problem.strerror,
                ),
            ) from None
        t.door = Door(listener, listener.getsockname()[1], t.now())
    url = t.door.link(t.now())
    return ok(
        "opened",
        f"{url}\n{tr('The link works once. `jp open` makes another.')}",
        url=url,
        port=t.door.port,
    )
