"""kill -9 the daemon during answers, again and again, and check that no acknowledged answer is lost."""

import argparse
import os
import signal
import tempfile
import threading
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from typing import Any

import apsw
import httpx

from sandbox import Sandbox

_HALF_WRITTEN = """
SELECT (SELECT count(*) FROM attempts) - (SELECT total(misses) FROM cards),
       (SELECT count(*) FROM questions WHERE (result IS NULL) = (id IN (SELECT id FROM attempts)))"""


def _answer_until_killed(box: Sandbox, acknowledged: set[str], delay: float) -> None:
    box.data("next")
    killer = threading.Timer(delay, os.kill, (box.pid(), signal.SIGKILL))
    transport = httpx.HTTPTransport(uds=str(box.home.socket), verify=False)
    with (
        httpx.Client(transport=transport, trust_env=False) as client,
        suppress(httpx.TransportError),
    ):

        def post(name: str, **arguments: str) -> Any:
            return client.post(f"http://localhost/v1/{name}", json=arguments).json()["data"]

        acknowledged.add(post("answer", value="0")["question_id"])
        killer.start()
        while True:
            acknowledged.add(
                post("answer", value="0", id=post("next")["question_id"])["question_id"]
            )
    killer.join()


def crash(box: Sandbox, kills: int) -> int:
    """How many answers were acknowledged. Every one is a miss, so the cards must count them all."""
    acknowledged, rng = set[str](), Random(0)
    box.configure(daily_new_count=10**6)
    for _ in range(kills):
        _answer_until_killed(box, acknowledged, rng.uniform(0, 0.04))
    box.data("daemon", "start")
    with closing(apsw.Connection(str(box.home.database), flags=apsw.SQLITE_OPEN_READONLY)) as db:
        assert db.execute("PRAGMA integrity_check").get == "ok"
        assert acknowledged <= {row[0] for row in db.execute("SELECT id FROM attempts")}
        assert db.execute(_HALF_WRITTEN).get == (0, 0)
    return len(acknowledged)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    kills = parser.parse_args().kills
    with tempfile.TemporaryDirectory() as folder, closing(Sandbox(Path(folder))) as box:
        print(f"{kills} kills, {crash(box, kills)} acknowledged answers, none lost or half-written")


if __name__ == "__main__":
    main()
