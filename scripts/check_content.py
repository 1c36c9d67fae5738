"""Build every format for every concept, and fail on a fault that a program can see."""

import argparse
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from random import Random

import tactics
from jp_daemon.content import authored, catalog, formats, pieces
from jp_daemon.domain.concepts import Grammar, Item, Piece, Word, marked, plain
from jp_daemon.domain.formats import FORMATS
from jp_daemon.domain.ids import ItemId
from jp_daemon.domain.questions import shuffled
from jp_daemon.japanese.kana import fold, has_kanji, hiragana
from tactics import Sample

TOO_ALIKE = 0.72
SHUFFLES = 4


def generated(language: str, rng: Random, turn: int = 0) -> Iterator[Item]:
    for concept_id in catalog.buckets():
        concept = catalog.get(concept_id)
        assert concept
        for name in (*formats.GENERATED, "recall"):
            yield from formats.items(concept, name, language, rng, turn)


def _second_answer(item: Item) -> bool:
    """By the dictionary's readings and spellings, and by our own glosses."""
    word = catalog.get(ItemId.of(item.id).word or item.concept_id)
    if not isinstance(word, Word):
        return False
    options = [choice.text for choice in item.wrong]
    if item.format == "reading" and "|" in item.id:
        return bool({*word.readings, *word.homographs} & set(map(hiragana, options)))
    if item.format == "spelling":
        others = [c for option in options for c in catalog.find(option) if isinstance(c, Word)]
        return "|" in item.id and any(word.reading in other.readings for other in others)
    if item.format == "meaning":
        senses = [c.meaning for c in catalog.find(word.written) if c.written == word.written]
        return any(option in (sense.en, sense.zh) for sense in senses for option in options)
    return item.format == "cloze" and any(choice.concept_id == word.id for choice in item.wrong)


def _text_of(item: Item) -> str:
    """Its passage, or its clip's script."""
    clip = pieces.get(item.text_id) if item.text_id and not item.passage else None
    return clip.body if clip else item.passage


def _key_shows(item: Item) -> bool:
    if item.text_id or item.format in ("passage", "text-grammar", "usage", "sentence-order"):
        return item.format != "text-grammar" and len(item.key) > 4 and item.key in item.prompt
    # An option that shows beside the key points at neither.
    alone = not any(choice.text in item.prompt for choice in item.wrong)
    return alone and item.key in item.prompt and (len(item.key) > 1 or has_kanji(item.key))


def item_faults(item: Item) -> Iterator[str]:
    options, kind = (
        [fold(text) for text in (item.key, *(choice.text for choice in item.wrong))],
        FORMATS[item.format],
    )
    gap = "★" if item.format == "sentence-order" else kind.gap
    on_a_text = bool(item.text_id and kind.skill)
    faults = {
        "a duplicate option": len(set(options)) < len(options),
        "a wrong number of options": len(options) != max(kind.options, 1),
        "a second valid answer": _second_answer(item),
        "the key shows in the prompt": _key_shows(item),
        "no gap to fill": gap not in item.prompt,
        "an unknown concept": item.concept_id not in catalog.buckets() and not on_a_text,
        "an option of an unknown concept": any(
            c.concept_id and c.concept_id not in catalog.buckets() for c in item.wrong
        ),
        "a wrong option with no reason": not all(
            c.why.en and c.why.zh and "“”" not in c.why.en for c in item.wrong
        ),
        "evidence that is not in the text": on_a_text
        and not (item.evidence and plain(item.evidence) in plain(_text_of(item))),
        "no translation": not (item.translation.en and item.translation.zh)
        and item.format not in ("recall", "text-grammar"),
    }
    return (f"{item.id}: {name}" for name, found in faults.items() if found)


def _holds_its_target(word: Word, sentence: str) -> bool:
    target = marked(sentence)[1]
    if word.written.endswith(("する", "くる", "いい")) and target != word.written:
        return bool(target) and target.startswith(word.written[:-2])
    return bool(target) and target.startswith(word.written[:-1] or word.written)


def concept_faults() -> Iterator[str]:
    for concept in map(catalog.get, catalog.buckets()):
        if isinstance(concept, Word):
            if not all(
                _holds_its_target(concept, s)
                for s in (concept.sentence, catalog.example(concept).ja)
            ):
                yield f"{concept.written}: a sentence lacks its target"
            if not concept.meaning.en or (concept.level in ("N3", "N2") and not concept.meaning.zh):
                yield f"{concept.written}: no meaning"
        elif isinstance(concept, Grammar):
            texts = [concept.meaning, concept.nuance, *(e.translation for e in concept.examples)]
            if (
                len(concept.examples) < 4
                or len(concept.items) < 3
                or not all(t.en and t.zh for t in texts)
            ):
                yield f"{concept.written}: incomplete"
            if not all(marked(example.ja)[1] for example in concept.examples):
                yield f"{concept.written}: a sentence lacks its target"
            if not concept.confused or not all(i in catalog.buckets() for i, _ in concept.confused):
                yield f"{concept.written}: confused with an unknown point"


def samples(items: Iterable[Item]) -> dict[str, list[Sample]]:
    found = defaultdict(list)
    for item in (item for item in items if item.wrong):
        key, *wrong = (
            pieces.shown(text) for text in (item.key, *(choice.text for choice in item.wrong))
        )
        found[item.format].append(Sample(_text_of(item) + item.prompt, key, tuple(wrong)))
    return found


def predictable(items: Iterable[Item], rng: Random) -> Iterator[str]:
    """Formats in which a tactic that needs no Japanese, or always taking one place, beats the bar."""
    listed, places = list(items), Counter[tuple[str, int]]()
    for item in (item for item in listed if item.wrong):
        for _ in range(SHUFFLES):
            places[
                item.format, [option.text for option in shuffled(item, "en", rng)].index(item.key)
            ] += 1
    for name, group in samples(listed).items():
        by_place = {f"place {n + 1}": places[name, n] / SHUFFLES / len(group) for n in range(4)}
        for tactic, rate in (tactics.rates(group) | by_place).items():
            if rate > tactics.limit(group):
                yield f"{name}: the {tactic} is the key in {rate:.0%} of {len(group)} items"


def text_faults(texts: Iterable[Piece]) -> Iterator[str]:
    for text in texts:
        if not (text.translation.en and text.translation.zh):
            yield f"{text.id}: no translation"
        if pieces.spans_were_built_for(text.id) != catalog.sentence_key(text.body):
            yield f"{text.id}: changed since the tables were built"


def _bare(item: Item) -> str:
    return re.sub(r"\W", "", item.sentence or _text_of(item)[:200] or item.prompt)


def leaks(mock: Iterable[Item], practice: Iterable[Item]) -> Iterator[str]:
    """Mock items that practice would already have shown in all but a few words."""
    known = [(item.id, text, set(text)) for item in practice if len(text := _bare(item)) > 8]
    for item in mock:
        text = _bare(item)
        own = set(text)
        for other, theirs, letters in known:
            near = len(letters & own) > 0.6 * len(letters)
            if near and SequenceMatcher(None, text, theirs, autojunk=False).ratio() > TOO_ALIKE:
                yield f"{item.id}: nearly the same as {other}, {theirs[:60]}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--tactics", action="store_true", help="also print the best tactic in each format"
    )
    rng, mock, texts = Random(0), authored.mock_pool(), list(pieces.practice())
    written = [
        *(i for i in authored.every_item() if i not in mock),
        *(i for text in texts for i in text.items),
    ]
    papers = [item for name in pieces.PAPERS for item in pieces.paper(name)]
    english, chinese = [*generated("en", rng)], [*generated("zh", rng, turn=1)]
    groups = {
        "practice": [*written, *english],
        "practice, zh": chinese,
        "mock pool": list(mock),
        "papers": papers,
    }
    every = [item for group in groups.values() for item in group]
    practice = [*written, *(item for item in english if item.format == "cloze")]
    faults = [fault for item in every for fault in item_faults(item)]
    faults += [
        *concept_faults(),
        *text_faults([*texts, *pieces.held_out()]),
        *leaks(mock, practice),
        *leaks(papers, [*practice, *mock]),
    ]
    faults += [
        f"{name}, {fault}" for name, group in groups.items() for fault in predictable(group, rng)
    ]
    askable = {item.concept_id for item in [*written, *english] if item.format not in formats.LONG}
    faults += [f"{i}: has no short question" for i in catalog.buckets().keys() - askable]
    for name, group in groups.items() if parser.parse_args().tactics else ():
        for format_, some in samples(group).items():
            tactic, rate = max(tactics.rates(some).items(), key=lambda pair: pair[1])
            print(f"{name}: {format_}, {len(some)} items: {tactic} {rate:.1%}")
    print(*dict.fromkeys(faults), f"{len(every)} items, {len(faults)} faults", sep="\n")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
