"""The mock exam's layout and what its score can honestly say."""

import math
from collections import Counter
from collections.abc import Sequence
from random import Random
from statistics import NormalDist

from jp_daemon.domain.concepts import Item
from jp_daemon.domain.formats import FORMATS, SKILLS
from jp_display.messages import phrase

# The written paper's proportions, scaled to 30 questions.
LAYOUT = {
    "reading": 2, "spelling": 2, "word-formation": 1, "cloze": 4, "paraphrase": 2, "usage": 2,
    "grammar-form": 5, "sentence-order": 2, "text-grammar": 2, "passage": 8,
}  # fmt: skip
SECONDS = 44 * 60  # the real paper allows 105 minutes for about 71 questions
SECTION_MAX, SECTION_MIN, PASS_MARK = 60, 19, 90
SECTIONS = {"language": phrase("Language knowledge"), **SKILLS}
WRITTEN_SECONDS = 105 * 60
CONFIDENCE = 0.8
_Z = 1.2816


def section(format_: str) -> str:
    return FORMATS[format_].section


def draw(pool: Sequence[Item], uses: Counter[str], rng: Random) -> list[Item]:
    """The least used items of each format, so that none repeats until the pool is used up."""
    order = sorted(pool, key=lambda item: (uses[item.id], rng.random()))
    return [
        item
        for name, count in LAYOUT.items()
        for item in [i for i in order if i.format == name][:count]
    ]


def score_range(right: float, total: float) -> tuple[int, int]:
    """Wilson's interval for the share right, on a section's scale."""
    centre = (right + _Z**2 / 2) / (total + _Z**2)
    half = _Z * math.sqrt(right * (total - right) / total + _Z**2 / 4) / (total + _Z**2)
    return round(SECTION_MAX * (centre - half)), round(SECTION_MAX * (centre + half))


def listening_needed(language: tuple[int, int], reading: tuple[int, int]) -> tuple[int, int]:
    """At best and at worst. Above SECTION_MAX means that listening cannot make it up."""
    best, worst = (PASS_MARK - language[end] - reading[end] for end in (1, 0))
    return max(SECTION_MIN, best), max(SECTION_MIN, worst)


def _score(right: int, total: int) -> NormalDist:
    share = (right + 1) / (total + 2)
    return NormalDist(
        SECTION_MAX * share, SECTION_MAX * math.sqrt(share * (1 - share) / (total + 3))
    )


def around(mean: float, variance: float, most: float) -> tuple[float, float]:
    """The range that holds the truth with our confidence."""
    half = _Z * math.sqrt(variance)
    return max(0, mean - half), min(most, mean + half)


def total_range(sections: Sequence[tuple[int, int]]) -> tuple[int, int]:
    scores = [_score(*section) for section in sections]
    low, high = around(
        sum(s.mean for s in scores), sum(s.variance for s in scores), SECTION_MAX * len(scores)
    )
    return round(low), round(high)


def risk(sections: Sequence[tuple[int, int]]) -> float:
    """The chance that at least one is under its minimum."""
    return round(
        1 - math.prod(1 - _score(*section).cdf(SECTION_MIN - 0.5) for section in sections), 2
    )
