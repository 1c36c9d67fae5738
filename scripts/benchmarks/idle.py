"""What the daemon holds and burns. It reads /proc, so it needs Linux."""

import http.client
import json
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import chain, cycle, islice
from pathlib import Path

from benchmarks.timing import Row
from jp_daemon.content import catalog
from sandbox import Sandbox, payload

IDLE_SECONDS = 65  # long enough to take in the daemon's chores
_BARE = (
    "import fastapi, uvicorn; uvicorn.run(fastapi.FastAPI(), uds='bare.sock', log_level='error')"
)


def megabytes(pid: int) -> float:
    return (
        int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20
    )


def cpu_seconds(pid: int) -> float:
    return sum(map(int, Path(f"/proc/{pid}/stat").read_text().split()[13:15])) / os.sysconf(
        "SC_CLK_TCK"
    )


def _requests(box: Sandbox, count: int) -> None:
    """Questions, answers and hook events, as in use."""
    connection = http.client.HTTPConnection("localhost")
    connection.sock = socket.socket(socket.AF_UNIX)
    connection.sock.connect(str(box.home.socket))
    turns = (
        [
            ("next", json.dumps({"concept": i})),
            ("hook/claude/stop", payload("claude", "stop")),
            ("peek", "{}"),
            ("answer", '{"value": "0"}'),
        ]
        for i in cycle(catalog.buckets())
    )
    for path, body in islice(chain.from_iterable(turns), count):
        connection.request("POST", f"/v1/{path}", body)
        response = connection.getresponse()
        assert response.read() is not None and response.status == 200
    connection.close()


def idle(box: Sandbox) -> Iterator[Row]:
    box.data("next")
    pid = box.pid()
    with subprocess.Popen([sys.executable, "-c", _BARE], cwd=box.root, env=box.env) as bare:
        time.sleep(3)
        before = cpu_seconds(pid)
        time.sleep(IDLE_SECONDS)
        used, memory = cpu_seconds(pid) - before, (megabytes(pid), megabytes(bare.pid))
        bare.terminate()
    yield Row("Idle daemon", "a bare FastAPI app on uvicorn", *memory, 1.6, "MB")
    yield Row("Idle daemon, share of a core", "the limit", 100 * used / IDLE_SECONDS, 0.5, 1, "%")
    _requests(box, 4 * len(catalog.buckets()))
    box.data("backup")
    box.jp("optimize")  # the daemon's own chores would otherwise come at some point below
    warm = megabytes(pid)
    _requests(box, 100_000)
    yield Row(
        "After 100,000 more requests",
        "with every concept asked once",
        megabytes(pid),
        warm,
        1.05,
        "MB",
    )
