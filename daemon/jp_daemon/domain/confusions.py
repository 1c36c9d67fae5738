"""The mistake book's rules: which confusions stand, and when one is cleared."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date

from jp_daemon.domain.records import GOOD, Attempt
from jp_daemon.domain.text import Text

CLEARED_AFTER = 2  # days with a right answer while the old confusion was on offer
DRILLED_AFTER = 2  # times that a pair was swapped

SLIPS = {
    "vowel-length": Text("vowel length", "长短音"),
    "voicing": Text("voicing", "清浊音"),
    "small-tsu": Text("small っ", "促音"),
    "other-reading": Text("another reading", "其他读音"),
    "other-word": Text("another word", "别的词"),
    "look-alike": Text("look-alike kanji", "形近字"),
    "sound-alike": Text("sound-alike kanji", "同音字"),
    "near-synonym": Text("near-synonym", "近义词"),
    "neighbouring-grammar": Text("neighbouring grammar", "易混语法"),
    "word-order": Text("word order", "语序"),
    "comprehension": Text("comprehension", "理解"),
    "not-known": Text("not known", "不会"),
}


@dataclass(frozen=True)
class Confusion:
    concept_id: str
    rival: str  # a concept's id, or the wrong text; empty for "don't know"
    given: str
    format: str
    item_id: str
    slip: str
    times: int
    last_day: date
    repairs: frozenset[date] = frozenset()

    @property
    def cleared(self) -> bool:
        return len(self.repairs) >= CLEARED_AFTER


def confusions(attempts: Iterable[Attempt]) -> list[Confusion]:
    """From attempts in order. A new miss reopens a cleared confusion."""
    book: dict[str, dict[str, Confusion]] = {}
    for a in attempts:
        page = book.setdefault(a.concept_id, {})
        if not a.correct and a.source != "anki":
            rival = a.confused_with or a.given
            times = page[rival].times + 1 if rival in page else 1
            page[rival] = Confusion(
                a.concept_id,
                rival,
                a.given,
                a.format,
                a.item_id,
                a.slip or "not-known",
                times,
                a.day,
            )
        elif a.rating >= GOOD:
            for rival, entry in page.items():
                # Where the old option cannot be offered again, any right answer repairs.
                if a.day > entry.last_day and (a.rival in (rival, "") or not rival):
                    page[rival] = replace(entry, repairs=entry.repairs | {a.day})
    return [entry for page in book.values() for entry in page.values()]
