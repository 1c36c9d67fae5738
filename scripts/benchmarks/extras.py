"""Looking up, mining and speaking, with the extras that the tests have built."""

import sys
import time
from collections.abc import Iterator
from itertools import cycle

from benchmarks.idle import megabytes
from benchmarks.timing import Row, medians, process, timed
from jp_daemon.content import pieces
from sandbox import BIN, Sandbox
from terminal import Terminal

QUERIES = ("食べさせられなかった", "友だち", "enki", "postpone", "推迟", "ざるをえない", "進捗")


def _prose(box: Sandbox, characters: int) -> str:
    texts = "\n".join(text.body for text in pieces.practice())
    path = box.root / f"{characters}.txt"
    path.write_text((texts * (1 + characters // len(texts)))[:characters])
    return str(path)


def _sound_starts(box: Sandbox) -> float:
    """From typing the command, with no voice running and no sound cached."""
    box.close()
    for path in (*box.home.sounds.glob("*"), box.root / "played"):
        path.unlink(missing_ok=True)
    box.data("next", "--format", "cloze")
    start = time.perf_counter()
    with Terminal(box, "listen", "--format", "listen-task"):
        while not (box.root / "played").exists():
            time.sleep(0.005)
        return time.perf_counter() - start


def extras(box: Sandbox, plain: Sandbox) -> Iterator[Row]:
    (box.root / ".local/share/jp-trainer").mkdir(parents=True)
    (box.root / ".local/share/jp-trainer/extras").symlink_to(BIN.parent / "share" / "extras")
    assert len(box.data("extras")["installed"]) == 2, "run scripts/test.sh first"
    box.stand_in("afplay", 'touch "$HOME/played"')
    for each in (box, plain):
        each.data("next", "--concept", "範囲", "--format", "cloze")
    time.sleep(3)
    memory = megabytes(box.pid()), megabytes(plain.pid())
    yield Row("Idle daemon with both extras", "with none", *memory, 1.02, "MB")
    shows = cycle([process([BIN / "jp", "show", query], box.env) for query in QUERIES])
    python = timed(process([sys.executable, "-c", "pass"], box.env))
    yield Row(
        "`jp show`", "`python -c pass`", *medians(timed(lambda: next(shows)()), python, 210), 3
    )
    page, tenth, whole = (
        timed(process([BIN / "jp", "mine", _prose(box, size)], box.env))
        for size in (10_000, 34_000, 340_000)
    )
    yield Row("Mining 10,000 characters", "the limit", *medians(page, lambda: 1, 5), 1, "s")
    yield Row("Mining 1 MB", "a tenth of that", *medians(whole, tenth, 3), 10, "s")
    starts = medians(lambda: _sound_starts(box), lambda: 2, 5)
    yield Row("`jp listen` to its first sound", "the limit", *starts, 1, "s")
