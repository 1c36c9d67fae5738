"""The shims and the two quick commands, as whole processes."""

import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.timing import Row, medians, process, timed
from jp_config.shim_files import HOOK
from sandbox import ALWAYS, BIN, Sandbox, payload

_BASH_GATE = """#!/bin/bash
rate=$(grep '^inject_rate' "$HOME/.config/jp-trainer/profile.yaml" | awk '{print $2}')
[ "$(awk -v r="$rate" 'BEGIN { srand(); print (rand() < r) }')" = 1 ] || exit 0
"""


def _file(box: Sandbox, name: str, text: str) -> Path:
    (box.root / name).write_text(text)
    (box.root / name).chmod(0o700)
    return box.root / name


def _decisions(box: Sandbox) -> int:
    return box.home.log.read_text().count('"inject_decision"')


def shims(box: Sandbox) -> Iterator[Row]:
    shim, env = box.home.shims / HOOK, box.env
    empty, gate = (
        timed(process([_file(box, name, text)], env))
        for name, text in (("empty", "#!/bin/sh\n"), ("gate", _BASH_GATE))
    )
    box.configure(**ALWAYS | {"inject_rate": 0.00001})  # the gate is open, so the dice are rolled
    for kind in ("prompt", "stop", "tool"):
        skip = timed(
            process([shim, "claude", kind], env, _file(box, kind, payload("claude", kind)))
        )
        yield Row(
            f"Shim that loses the dice, {kind}",
            "an empty sh script",
            *medians(skip, empty, 1000),
            1.1,
        )
    yield Row("The same", "a bash, grep and awk gate", *medians(skip, gate, 300), 1 / 8)
    yield Row("An empty sh script, the floor", "the same gate", *medians(empty, gate, 300), 1 / 8)
    box.data("next")
    yield Row("Shim at a shut gate", "an empty sh script", *medians(skip, empty, 1000), 1.1)
    big, calls = (
        _file(box, "big", payload("claude", "prompt", prompt="lorem ipsum " * 8400)),
        _decisions(box),
    )
    ours, cat = (
        timed(process(c, env, big))
        for c in ([shim, "claude", "prompt"], [_file(box, "cat", "#!/bin/sh\ncat\n")])
    )
    yield Row("100 KB prompt, question open", "`cat` from sh", *medians(ours, cat, 300), 2)
    assert _decisions(box) == calls
    box.configure(inject_rate=1)
    answer = process([BIN / "jp", "0"], env)
    inject = timed(process([shim, "claude", "stop"], env, box.root / "stop"), before=answer)
    yield Row(
        "Shim that injects",
        "`curl --version`",
        *medians(inject, timed(process(["curl", "--version"], env), before=answer), 200),
        1.2,
    )
    assert _decisions(box) == calls + 200


def hooks_meanwhile(box: Sandbox, name: str, work: Callable[[], object]) -> Row:
    box.data("install", "--host", "claude")
    box.configure(**ALWAYS)
    event = _file(box, "stop", payload("claude", "stop"))
    hook = timed(
        process([box.home.shims / HOOK, "claude", "stop"], box.env, event),
        before=process([BIN / "jp", "0"], box.env),
    )
    box.data("next")
    with ThreadPoolExecutor(1) as pool:
        job, times = pool.submit(work), []
        while not job.done():
            times.append(hook())
    job.result()
    return Row(f"Slowest injecting shim during {name}", "a hook's one second", max(times), 1, 1)


def quick_commands(box: Sandbox) -> Iterator[Row]:
    ask, answer = (process([BIN / "jp", *words], box.env) for words in (["next"], ["answer", "0"]))
    python = timed(process([sys.executable, "-c", "pass"], box.env))
    yield Row(
        "`jp next`", "`python -c pass`", *medians(timed(ask, before=answer), python, 150), 2.5
    )
    yield Row(
        "`jp answer`", "`python -c pass`", *medians(timed(answer, before=ask), python, 150), 2.5
    )

    def stop() -> None:
        answer()
        box.close()
        time.sleep(0.1)

    imports = timed(process([sys.executable, "-c", "import fastapi, uvicorn"], box.env))
    yield Row(
        "Cold start to a question",
        "importing FastAPI and uvicorn",
        *medians(timed(ask, before=stop), imports, 11),
        2,
    )
