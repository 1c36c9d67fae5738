"""Which format to try first: the exam's, and above all those that this concept has not had lately."""

from collections import Counter
from random import Random

from jp_daemon.domain.concepts import Concept, Word
from jp_daemon.domain.schedule import Card
from jp_daemon.japanese.kana import has_kanji

# Weights for a new or weak concept, a settling one, and a strong one.
_WEIGHTS: dict[str, dict[str, tuple[float, float, float]]] = {
    "vocab": {
        "meaning": (0, 0, 0), "reading": (5, 4, 2), "spelling": (3, 4, 3), "cloze": (9, 9, 9),
        "typed-reading": (0.3, 1.5, 4), "paraphrase": (50, 50, 50), "word-formation": (40, 40, 40),
        "usage": (50, 50, 50), "recall": (0, 0, 1),
    },
    "kanji": {
        "reading": (5, 2, 1), "spelling": (3, 3, 2), "typed-reading": (0.3, 1, 4), "meaning": (0, 0, 0),
        "recall": (0, 0, 1),
    },
    "grammar": {
        "grammar-form": (6, 5, 5), "sentence-order": (2, 6, 6), "text-grammar": (0.5, 2, 3),
        "recall": (0, 0, 0.5), "meaning": (0, 0, 0),
    },
}  # fmt: skip
# At a first meeting. A typed reading cannot be guessed, so it shows how lucky the picks are.
_FIRST = {"meaning": 3, "typed-reading": 14}


def stage(card: Card | None) -> int:
    return 0 if not card or card.stability < 2 else 1 if card.stability < 12 else 2


def formats_in_order(
    concept: Concept,
    card: Card | None,
    language: str,
    rng: Random,
    uses: Counter[str] | None = None,
) -> list[str]:
    """A weighted shuffle. A format of weight 0 is a last resort."""
    column = stage(card)
    weights = {name: row[column] for name, row in _WEIGHTS[concept.type].items()}
    if not card and concept.type != "grammar":
        weights |= {
            name: w for name, w in _FIRST.items() if name != "meaning" or concept.type == "vocab"
        }
    if language == "zh" and isinstance(concept, Word) and has_kanji(concept.written):
        # A Chinese reader can guess the meaning from the characters, unless they mislead.
        weights["meaning"] *= 4 if concept.false_friend else 0.1
    for name, count in (uses or {}).items():
        if name in weights and concept.type == "vocab":
            weights[name] /= (1 + count) ** 2
    keys = {name: rng.random() ** (1 / w) if w else -1 for name, w in weights.items()}
    return sorted(keys, key=keys.__getitem__, reverse=True)
