"""`jp watch` on a terminal, following the installed shims."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from random import Random
from typing import Any

import apsw

from benchmarks.idle import cpu_seconds
from benchmarks.timing import Row, p99, timed
from jp_daemon.delivery.today import LESSON_SECONDS
from jp_daemon.domain.formats import seconds_for
from sandbox import Sandbox
from terminal import Terminal

TURNS, DAYS, SPEED = 50, 10, 30
DRAWN = "q quit"  # the last thing that a pane draws
_FAST_DAEMON = f"""
import runpy, time
now, start = time.time, time.time()
time.time = lambda: start + (now() - start) * {SPEED}
runpy.run_module("jp_daemon", run_name="__main__")"""


def _opened(box: Sandbox) -> Terminal:
    pane = Terminal(box, "watch", columns=80)
    pane.expect(DRAWN)
    while box.home.gate.read_text().split()[4] != "2":
        time.sleep(0.01)
    return pane


def latencies(box: Sandbox) -> Iterator[Row]:
    box.data("install", "--host", "claude")
    box.configure(daily_new_count=10**6)
    with _opened(box) as pane:

        def settle() -> None:
            time.sleep(0.05)
            pane.drain()

        def press() -> None:
            pane.type("0")
            pane.expect(DRAWN)

        def stop() -> None:
            box.hook("claude", "stop")
            pane.expect("has finished")

        def prompt() -> None:
            box.hook("claude", "prompt")
            settle()

        prompt()
        keys = [timed(press, before=settle)() for _ in range(500)]
        assert box.data("stats")["answered"] > 300  # the other keys went on from a lesson
        yield Row(
            "A key to the pane's next question, 99th percentile", "the limit", p99(keys), 0.05, 1
        )
        stops = [timed(stop, before=prompt)() for _ in range(100)]
        yield Row(
            "A Stop hook to the pane's notice, slowest of 100", "the limit", max(stops), 0.2, 1
        )
        before = cpu_seconds(pane.process.pid)
        time.sleep(60)
        used = cpu_seconds(pane.process.pid) - before
        yield Row("Idle pane, share of a core", "the limit", 100 * used / 60, 0.1, 1, "%")


def _questions(box: Sandbox) -> tuple[int, Any]:
    """How many have been asked, and the open one."""
    with closing(apsw.Connection(str(box.home.database), flags=apsw.SQLITE_OPEN_READONLY)) as db:
        db.set_busy_timeout(5000)
        sql = "SELECT rowid, iif(result IS NULL, body, 'null') FROM questions ORDER BY rowid DESC"
        count, body = db.execute(f"{sql} LIMIT 1").get or (0, "null")
    return count, json.loads(body)


def _key(question: Any, rng: Random) -> str:
    texts = [option["text"] for option in question["options"]]
    return str(texts.index(question["expected"]) + 1) if texts and rng.random() < 0.7 else "0"


def _by_default(box: Sandbox) -> float:
    """Answers a day at the default rate. The caps are lifted, which favours it."""
    box.configure(
        respect_work_hours=False,
        inject_min_gap_seconds=0,
        inject_max_per_hour=10**6,
        inject_max_per_session=10**6,
        daily_new_count=10**6,
    )
    for _ in range(DAYS * TURNS):
        for kind in ("prompt", "stop"):
            if box.hook("claude", kind):
                box.hook("claude", "prompt", prompt="jp 0")
    return float(box.data("stats")["answered"] / DAYS)


def _with_a_pane(box: Sandbox) -> int:
    """Each answer takes its format's time. One that the wait has no room for keeps until the next."""
    rng = Random(0)
    with _opened(box) as pane:
        screen, spent = "", 0.0
        for _ in range(TURNS):
            box.hook("claude", "prompt")
            end = time.monotonic() + 60 * rng.lognormvariate(0, 0.9) / SPEED
            while (start := time.monotonic()) < end:
                time.sleep(0.02)
                screen = pane.drain().rpartition("\033[2J")[2] or screen
                question, spent = _questions(box)[1], spent + SPEED * (time.monotonic() - start)
                if "Any key" in screen:
                    key, seconds = " ", LESSON_SECONDS
                elif question:
                    key, seconds = _key(question, rng), seconds_for(question["format"])
                else:
                    continue
                if spent >= seconds:
                    pane.type(key)
                    screen, spent = pane.expect(DRAWN), 0
            box.hook("claude", "stop")
            asked = _questions(box)[0]
            pane.expect("has finished")
            time.sleep(0.2)
            assert _questions(box)[0] == asked, "a new question came after a Stop"
    return int(box.data("stats")["answered"])


def working_day(box: Sandbox, other: Sandbox) -> Iterator[Row]:
    with subprocess.Popen([sys.executable, "-c", _FAST_DAEMON], env=box.env, cwd=box.root):
        try:
            while not box.home.gate.exists():
                time.sleep(0.05)
            for each in (box, other):
                each.data("install", "--host", "claude")
            box.data("plan", "--apply")
            answers = _by_default(other), _with_a_pane(box)
        finally:
            box.home.stop_daemon()
    yield Row("Answers by default, in a replayed day", "with the pane", *answers, 0.1, "")
