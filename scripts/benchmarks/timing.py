"""Timing two things in turn, so that the machine's moods touch both alike."""

import os
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

Job = Callable[[], float]  # does the work once, and gives the seconds that count


class Row(NamedTuple):
    what: str
    baseline: str
    ours: float
    theirs: float
    target: float
    unit: str = "ms"

    def __str__(self) -> str:
        scale, ratio = {"ms": 1000}.get(self.unit, 1), self.ours / self.theirs
        figures = " | ".join(
            f"{float(f'{value * scale:.3g}'):,g} {self.unit}".strip()
            for value in (self.ours, self.theirs)
        )
        return f"| {self.what} | {self.baseline} | {figures} | {ratio:.2f} | {self.target:g}{', missed' * (ratio > self.target)} |"


def timed(work: Callable[[], object], before: Callable[[], object] = lambda: None) -> Job:
    def job() -> float:
        before()
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return job


def process(
    command: Sequence[object], env: dict[str, str], stdin: Path | str = os.devnull
) -> Callable[[], None]:
    words = list(map(str, command))
    files = [
        (os.POSIX_SPAWN_OPEN, 0, str(stdin), os.O_RDONLY, 0),
        (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
    ]

    def run() -> None:
        _, status = os.waitpid(os.posix_spawnp(words[0], words, env, file_actions=files), 0)
        assert status == 0, words

    return run


def samples(jobs: Sequence[Job], times: int) -> list[Sequence[float]]:
    return list(zip(*([job() for job in jobs] for _ in range(times)), strict=True))


def medians(ours: Job, theirs: Job, times: int) -> tuple[float, float]:
    first, second = samples([ours, theirs], times)
    return median(first), median(second)


def p99(values: Sequence[float]) -> float:
    return quantiles(values, n=100)[98]
