"""The mistake book's rules: which confusions stand, and when one is cleared."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date

from jp_daemon.domain.formats import skill_of
from jp_daemon.domain.records import GOOD, Attempt
from jp_display.messages import phrase

CLEARED_AFTER = 2  # days with a right answer while the old confusion was on offer
DRILLED_AFTER = 2  # times that a pair was swapped

SLIPS = {
    "vowel-length": phrase("vowel length"),
    "voicing": phrase("voicing"),
    "small-tsu": phrase("small っ"),
    "other-reading": phrase("another reading"),
    "other-word": phrase("another word"),
    "look-alike": phrase("look-alike kanji"),
    "sound-alike": phrase("sound-alike kanji"),
    "near-synonym": phrase("near-synonym"),
    "neighbouring-grammar": phrase("neighbouring grammar"),
    "word-order": phrase("word order"),
    "comprehension": phrase("comprehension"),
    "not-known": phrase("not known"),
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
        if skill_of(a.format):
            continue
        page = book.setdefault(a.concept_id, {})
        if not a.correct and a.source != "anki":
            # An option that was drawn by lot says only that the word was not known.
            drawn = a.slip == "other-word"
            rival = "" if drawn else a.confused_with or a.given
            times = page[rival].times + 1 if rival in page else 1
            page[rival] = Confusion(
                a.concept_id,
                rival,
                "" if drawn else a.given,
                a.format,
                a.item_id,
                a.slip if a.slip and not drawn else "not-known",
                times,
                a.day,
            )
        elif a.rating >= GOOD:
            for rival, entry in page.items():
                # Where the old option cannot be offered again, any right answer repairs.
                if a.day > entry.last_day and (a.rival in (rival, "") or not rival):
                    page[rival] = replace(entry, repairs=entry.repairs | {a.day})
    return [entry for page in book.values() for entry in page.values()]
