"""How often `jp show` puts the right entry first, and how many likely exam words we hold, on the lists in samples/."""

import csv
from pathlib import Path

from jp_daemon.content import authored, catalog
from jp_daemon.domain.concepts import Concept, Grammar
from jp_daemon.extras.dictionary import Dictionary
from jp_daemon.japanese.kana import has_kanji
from jp_daemon.lexicon import resolve, searching

SAMPLES = Path(__file__).parent / "samples"


def _rows(name: str) -> list[dict[str, str]]:
    with (SAMPLES / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def _is_meant(concept: Concept, word: str) -> bool:
    if isinstance(concept, Grammar):
        return resolve.key(word) in map(
            resolve.key, [concept.reading, *authored.grammar_forms()[concept.id].spellings]
        )
    meant = resolve.word_for(word)
    return word in (concept.written, concept.reading) or bool(
        meant and catalog.entry_number(meant.id) == catalog.entry_number(concept.id)
    )


def wrong_lookups() -> list[str]:
    dictionary, found = Dictionary(), []
    for row in _rows("lookups.tsv"):
        first = [match.concept for match in searching.search(dictionary, row["query"])[:1]]
        if not any(_is_meant(concept, word) for concept in first for word in row["word"].split()):
            found.append(
                f"{row['query']} ({row['word']}): {first[0].headword if first else 'nothing'}"
            )
    return found


def main() -> None:
    wrong, total = wrong_lookups(), len(_rows("lookups.tsv"))
    print(*wrong, f"{total - len(wrong)} of {total} look-ups are right first", sep="\n")
    tested = {
        row["word"]: resolve.word_for(row["word"], row["reading"] if has_kanji(row["word"]) else "")
        or next((m.concept for m in resolve.forms(row["word"]) if m.cost <= 1), None)
        for row in _rows("tested-words.tsv")
    }
    missing = [text for text, word in tested.items() if not word]
    print(*missing, f"\n{len(tested) - len(missing)} of {len(tested)} likely exam words are held")


if __name__ == "__main__":
    main()
