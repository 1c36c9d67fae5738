"""The mock exam's layout and what its score can honestly say."""

import math
from collections import Counter
from collections.abc import Sequence
from random import Random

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


def score_range(right: int, total: int) -> tuple[int, int]:
    """Wilson's interval for the share right, on a section's scale."""
    centre = (right + _Z**2 / 2) / (total + _Z**2)
    half = _Z * math.sqrt(right * (total - right) / total + _Z**2 / 4) / (total + _Z**2)
    return round(SECTION_MAX * (centre - half)), round(SECTION_MAX * (centre + half))


def listening_needed(language: tuple[int, int], reading: tuple[int, int]) -> tuple[int, int]:
    """At best and at worst. Above SECTION_MAX means that listening cannot make it up."""
    best, worst = (PASS_MARK - language[end] - reading[end] for end in (1, 0))
    return max(SECTION_MIN, best), max(SECTION_MIN, worst)
