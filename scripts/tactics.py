"""Ways to pick an option with no Japanese, and how often each one finds the key."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import sqrt

BAR = 0.32
"""The most that a tactic may win among four options, where chance is 0.25."""
ONE_SIDED_95 = 1.645
SWEEPING = (
    "すべて",
    "全て",
    "必ず",
    "だけ",
    "のみ",
    "まったく",
    "全く",
    "一切",
    "常に",
    "絶対",
    "決して",
)


@dataclass(frozen=True)
class Sample:
    stem: str
    """All that is shown or heard besides the options."""
    key: str
    wrong: tuple[str, ...]

    @property
    def options(self) -> tuple[str, ...]:
        return (self.key, *self.wrong)


def _likeness(sample: Sample, option: str) -> float:
    own = set(option)
    others = (set(other) for other in sample.options if other != option)
    return sum(len(own & other) / len(own | other) for other in others)


def _echo(sample: Sample, option: str) -> float:
    """The share of an option's kanji and katakana that the stem holds too."""
    marked = [letter for letter in option if "一" <= letter <= "鿿" or "ァ" <= letter <= "ヺ"]
    return sum(letter in sample.stem for letter in marked) / len(marked) if marked else 0.0


Tactic = Callable[[Sample, str], float]
TACTICS: dict[str, Tactic] = {
    "most-like": _likeness,
    "odd-one-out": lambda sample, option: -_likeness(sample, option),
    "longest": lambda _, option: len(option),
    "shortest": lambda _, option: -len(option),
    "echoes-most": _echo,
    "echoes-least": lambda sample, option: -_echo(sample, option),
    "not-sweeping": lambda _, option: not any(word in option for word in SWEEPING),
}


def win(tactic: Tactic, sample: Sample) -> float:
    """The chance that the tactic picks the key, drawing lots among its ties."""
    scores = [round(tactic(sample, option), 9) for option in sample.options]
    return 1 / scores.count(scores[0]) if scores[0] == max(scores) else 0.0


def rates(samples: Sequence[Sample]) -> dict[str, float]:
    return {
        name: sum(win(tactic, sample) for sample in samples) / len(samples)
        for name, tactic in TACTICS.items()
    }


def limit(samples: Sequence[Sample]) -> float:
    """The bar, scaled to the number of options, plus what a sample of this size may add by luck."""
    bar = BAR * 4 * _mean(1 / len(sample.options) for sample in samples)
    return bar + ONE_SIDED_95 * sqrt(bar * (1 - bar) / len(samples))


def _mean(values: Iterable[float]) -> float:
    listed = list(values)
    return sum(listed) / len(listed)
