"""What every reader gives, and the limits that they share."""

import codecs
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

from jp_display.messages import tr

MB = 1024 * 1024
MAX_TEXT = 200 * MB
MAX_YAML = 20 * MB
MAX_UNPACKED = 2048 * MB
MAX_ROWS = 1_000_000
MAX_COLUMNS = 1000


class DeckError(Exception):
    pass


class Unclear(DeckError):
    """Several columns could play one role, and only a person can say which."""

    def __init__(self, text: str, role: str, samples: dict[int, list[str]]) -> None:
        super().__init__(text)
        self.role, self.samples = role, samples


# Whether a text is a word that we know. An import sets it, since readers cannot reach the lexicon.
IS_A_WORD: ContextVar[Callable[[str], bool]] = ContextVar("is_a_word", default=lambda _: False)


@dataclass
class Note:
    line: int
    written: str
    reading: str
    meaning: str
    changed: float
    example: str = ""
    key: str = ""  # the file's own id for it, which outlives an edit
    type: str = "vocab"
    reviews: list[tuple[int, int]] = field(default_factory=list)  # milliseconds and ease
    readings: tuple[str, ...] = ()  # all of them, where it gives several
    suspended: bool = False


@dataclass
class Deck:
    notes: list[Note] = field(default_factory=list)
    skipped: list[tuple[int, str]] = field(default_factory=list)
    guesses: list[str] = field(default_factory=list)


def text_of(path: Path, encoding: str, limit: int) -> str:
    if path.stat().st_size > limit:
        raise DeckError(tr("larger than the limit of {limit} MB", limit=limit // MB))
    try:
        name = codecs.lookup(encoding).name
        text = path.read_text("utf-8-sig" if name == "utf-8" else name)
    except LookupError:
        raise DeckError(
            tr(
                "--encoding {encoding} is not an encoding; try shift_jis, gbk or utf-16",
                encoding=encoding,
            )
        ) from None
    except UnicodeError:
        raise DeckError(
            tr(
                "not {encoding} text; name its encoding, such as --encoding shift_jis, gbk or utf-16",
                encoding=encoding,
            )
        ) from None
    if "\0" in text:
        raise DeckError(
            tr("not {encoding} text; if it is UTF-16, add --encoding utf-16-le", encoding=encoding)
        )
    return text
