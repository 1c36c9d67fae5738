"""python -m jp_daemon [--detach | --takeover]"""

import gc
import os
import sys
import time

from jp_config.envelope import os_error
from jp_config.paths import Home
from jp_daemon.api.unix_socket import listen
from jp_display.messages import tr


def _lock(home: Home, takeover: bool) -> bool:
    """A client that is only looking holds the lock for an instant, so try a few times."""
    for _ in range(50 if takeover else 4):
        if home.lock() is not None:
            return True
        if takeover:
            home.stop_daemon()
        time.sleep(0.02)
    return False


def main() -> int:
    home = Home()
    if "--detach" in sys.argv:
        if os.fork():
            return 0
        os.setsid()
    os.umask(0o077)
    os.chdir("/")
    try:
        home.create()
        if not _lock(home, "--takeover" in sys.argv):
            if "--detach" not in sys.argv:
                print(tr("A daemon is already running for this home."), file=sys.stderr)
            return 1
        listener = listen(home)
        if "--detach" in sys.argv:
            os.dup2(os.open(home.stderr, os.O_WRONLY | os.O_CREAT | os.O_TRUNC), 2)
    except OSError as problem:
        print(os_error(problem).text, file=sys.stderr)
        return 1
    gc.disable()  # the imports make no garbage, only work for the collector
    from jp_daemon.api.server import run

    # FastAPI would import it with the first route, only to see that our models are not of it.
    sys.modules.setdefault("pydantic.v1", None)  # type: ignore[arg-type]

    gc.freeze()
    gc.enable()
    sys.setswitchinterval(0.0005)  # a hook waits this long at each query while a slow command runs
    return run(home, listener)


if __name__ == "__main__":
    os._exit(
        main()
    )  # a slow command's thread must not keep the lock held; its transaction is atomic
