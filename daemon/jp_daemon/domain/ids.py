"""What an id says about the thing that it names."""

from typing import NamedTuple, Self


def concept_type(concept_id: str) -> str:
    """vocab, kanji or grammar; or reading or listening, for a text."""
    return concept_id.partition(":")[0]


def text_of(item_id: str) -> str:
    """The text or clip that a question is on."""
    return item_id.partition(".")[0]


class ItemId(NamedTuple):
    """A generated item is a format of a word. A written one has only a name."""

    name: str
    word: str = ""

    @classmethod
    def of(cls, item_id: str) -> Self:
        name, _, word = item_id.partition("|")
        return cls(name, word)

    def __str__(self) -> str:
        return f"{self.name}|{self.word}" if self.word else self.name
