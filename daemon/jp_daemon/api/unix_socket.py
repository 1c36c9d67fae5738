"""The Unix socket. It is bound before the heavy imports, so that a first client can simply wait on it."""

import os
import socket

from jp_config.address import SocketPath
from jp_config.paths import Home


def listen(home: Home) -> socket.socket:
    home.create()
    home.socket.unlink(missing_ok=True)
    listener = socket.socket(socket.AF_UNIX)
    with SocketPath(str(home.root)) as path:
        listener.bind(path)
    home.socket.chmod(0o600)
    home.pid.write_text(str(os.getpid()))
    listener.listen(256)
    return listener
