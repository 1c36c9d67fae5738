"""Sample questions for a reader who has no key, then compare the reader's answers with it.

An answer file has one line for each question: its number, the answer, and any objection, tab-separated.
"""

import argparse
from collections import defaultdict
from pathlib import Path
from random import Random

from check_content import generated
from jp_daemon.content import authored, formats
from jp_daemon.domain.concepts import Item
from jp_daemon.domain.questions import shuffled
from jp_daemon.japanese import romaji

QUOTA = {
    "meaning": 45, "reading": 35, "spelling": 35, "cloze": 50, "typed-reading": 15, "grammar-form": 45,
    "word-formation": 15, "paraphrase": 15, "usage": 15, "sentence-order": 15, "text-grammar": 7, "passage": 8,
}  # fmt: skip


def sample(seed: int) -> list[tuple[Item, list[str]]]:
    rng, pools = Random(seed), defaultdict(list)
    for item in (*authored.every_item(), *generated("en", rng), *generated("zh", rng)):
        pools[item.format].append(item)
    items = [item for name, count in QUOTA.items() for item in rng.sample(pools[name], count)]
    rng.shuffle(items)
    return [(item, [option.text for option in shuffled(item, "en", rng)]) for item in items]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    parser.add_argument("answers", type=Path, nargs="*")
    arguments = parser.parse_args()
    questions = sample(arguments.seed)
    if not arguments.answers:
        for number, (item, options) in enumerate(questions, 1):
            lines = [f"  {n} {text}" for n, text in enumerate(options, 1)]
            print(f"#{number} [{formats.NAMES[item.format].en}] {item.prompt}", *lines, sep="\n")
        return
    rows = [
        line.split("\t")
        for path in arguments.answers
        for line in path.read_text("utf-8").splitlines()
    ]
    faulty = 0
    for number_, answer, *objection in rows:
        item, options = questions[int(number_) - 1]
        agreed = (
            answer == str(options.index(item.key) + 1)
            if options
            else any(romaji.spells(answer, r) for r in item.accepted)
        )
        if not agreed or any(objection):
            faulty += 1
            print(
                f"#{number_} {item.id} {item.prompt} {options} key={item.key} read={answer}",
                *objection,
            )
    print(f"{faulty} of {len(rows)} answered otherwise or objected to")


if __name__ == "__main__":
    main()
