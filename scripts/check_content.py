"""Build every format for every concept, and fail on a fault that a program can see."""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from random import Random

from jp_daemon.content import authored, catalog, formats
from jp_daemon.domain.concepts import BLANK, Grammar, Item, Word, marked
from jp_daemon.domain.ids import ItemId
from jp_daemon.domain.questions import shuffled
from jp_daemon.japanese.kana import fold, has_kanji, hiragana

TOO_ALIKE = 0.72
SHUFFLES = 4


def generated(language: str, rng: Random) -> Iterator[Item]:
    for concept_id in catalog.buckets():
        concept = catalog.get(concept_id)
        assert concept
        for name in (*formats.GENERATED, "recall"):
            yield from formats.items(concept, name, language, rng)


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


def _key_shows(item: Item) -> bool:
    if item.format in ("passage", "text-grammar", "usage", "sentence-order"):
        return item.format != "text-grammar" and len(item.key) > 4 and item.key in item.prompt
    # An option that shows beside the key points at neither.
    alone = not any(choice.text in item.prompt for choice in item.wrong)
    return alone and item.key in item.prompt and (len(item.key) > 1 or has_kanji(item.key))


def item_faults(item: Item) -> Iterator[str]:
    options = [fold(text) for text in (item.key, *(choice.text for choice in item.wrong))]
    gap = {"sentence-order": "＿＿ ＿＿ ★ ＿＿"}.get(item.format, BLANK)
    has_gap = item.format in (
        "cloze",
        "grammar-form",
        "text-grammar",
        "word-formation",
        "sentence-order",
    )
    faults = {
        "a duplicate option": len(set(options)) < len(options),
        "not four options": len(options) != 4 and item.format not in ("typed-reading", "recall"),
        "a second valid answer": _second_answer(item),
        "the key shows in the prompt": _key_shows(item),
        "no gap to fill": has_gap and gap not in item.prompt,
        "an unknown concept": item.concept_id not in catalog.buckets(),
        "an option of an unknown concept": any(
            c.concept_id and c.concept_id not in catalog.buckets() for c in item.wrong
        ),
        "a wrong option with no reason": not all(c.why.en and c.why.zh for c in item.wrong),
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


def predictable(items: Iterable[Item], rng: Random) -> Iterator[str]:
    """Formats in which always taking one place, the longest or the shortest beats chance."""
    wins: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    counts = Counter[str]()
    for item in (item for item in items if item.wrong):
        counts[item.format] += 1
        for _ in range(SHUFFLES):
            texts = [option.text for option in shuffled(item, "en", rng)]
            wins[item.format][f"place {texts.index(item.key) + 1}"] += 1 / SHUFFLES
        for name, pick in (("the longest", max), ("the shortest", min)):
            tied = [text for text in texts if len(text) == pick(map(len, texts))]
            wins[item.format][name] += (item.key in tied) / len(tied)
    for name, count in counts.items():
        limit = 0.25 + max(0.08, 2.6 * (0.25 * 0.75 / count) ** 0.5)
        for tactic, won in wins[name].items():
            if won / count > limit:
                yield f"{name}: {tactic} is the key in {won / count:.0%} of {count} items"


def _bare(item: Item) -> str:
    return re.sub(r"\W", "", item.sentence or item.prompt)


def leaks(mock: Iterable[Item], practice: Iterable[Item]) -> Iterator[str]:
    """Mock items that practice would already have shown in all but a few words."""
    known = [(item.id, text, set(text)) for item in practice if len(text := _bare(item)) > 8]
    for item in mock:
        text = _bare(item)
        for other, theirs, letters in known:
            near = len(letters & set(text)) > 0.6 * len(letters)
            if near and SequenceMatcher(None, text, theirs, autojunk=False).ratio() > TOO_ALIKE:
                yield f"{item.id}: nearly the same as {other}"


def main() -> None:
    rng, mock, written = Random(0), authored.mock_pool(), list(authored.every_item())
    english, chinese = ([*generated(language, rng)] for language in ("en", "zh"))
    every = [*written, *english, *chinese]
    practice = [*written[: -len(mock)], *(item for item in english if item.format == "cloze")]
    faults = [fault for item in every for fault in item_faults(item)]
    faults += [*concept_faults(), *leaks(mock, practice)]
    faults += [fault for group in (written, english, chinese) for fault in predictable(group, rng)]
    askable = {item.concept_id for item in [*written, *english] if item.format not in formats.LONG}
    faults += [f"{i}: has no short question" for i in catalog.buckets().keys() - askable]
    print(*dict.fromkeys(faults), f"{len(every)} items, {len(faults)} faults", sep="\n")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
