"""Which format to try first: recognition while a concept is weak, recall as it strengthens."""

from random import Random

from jp_daemon.domain.concepts import Concept, Word
from jp_daemon.domain.schedule import Card
from jp_daemon.japanese.kana import has_kanji

# Weights for a new or weak concept, a settling one, and a strong one.
_WEIGHTS: dict[str, dict[str, tuple[float, float, float]]] = {
    "vocab": {
        "meaning": (5, 1.5, 0.5), "reading": (4, 2, 0.5), "spelling": (0.3, 2, 1.5), "cloze": (0.7, 3, 3),
        "typed-reading": (0, 1, 4), "paraphrase": (2, 4, 4), "word-formation": (2, 4, 4),
        "usage": (1, 4, 6), "recall": (0, 0, 2),
    },
    "kanji": {
        "reading": (5, 2, 1), "spelling": (2, 3, 2), "typed-reading": (0, 1, 4), "meaning": (0, 0, 0),
        "recall": (0, 0, 1),
    },
    "grammar": {
        "grammar-form": (6, 4, 3), "sentence-order": (1, 4, 4), "text-grammar": (1, 4, 4),
        "passage": (1, 4, 4), "recall": (0, 0, 1.5), "meaning": (0, 0, 0),
    },
}  # fmt: skip


def stage(card: Card | None) -> int:
    return 0 if not card or card.stability < 2 else 1 if card.stability < 12 else 2


def formats_in_order(concept: Concept, card: Card | None, language: str, rng: Random) -> list[str]:
    """A weighted shuffle. A format of weight 0 is a last resort."""
    column = stage(card)
    weights = {name: row[column] for name, row in _WEIGHTS[concept.type].items()}
    if language == "zh" and isinstance(concept, Word) and has_kanji(concept.written):
        # A Chinese reader can guess the meaning from the characters, unless they mislead.
        weights["meaning"] *= 4 if concept.false_friend else 0.1
    keys = {
        name: rng.random() ** (1 / weight) if weight else -1 for name, weight in weights.items()
    }
    return sorted(keys, key=keys.__getitem__, reverse=True)
