"""Sample questions for a reader who has no key, then compare the reader's answers with it.

An answer file has one line for each question: its number, the answer, and any objection, tab-separated.
The objection `easy` says that two options can be ruled out without knowing the target.
"""

import argparse
from collections import defaultdict
from pathlib import Path
from random import Random

from check_content import generated
from jp_daemon.content import authored, formats, pieces
from jp_daemon.domain.concepts import Item
from jp_daemon.domain.questions import shuffled
from jp_daemon.japanese import romaji

# About the mix that practice asks.
QUOTA = {
    "meaning": 15,
    "reading": 45,
    "spelling": 40,
    "cloze": 65,
    "typed-reading": 10,
    "grammar-form": 55,
    "word-formation": 10,
    "paraphrase": 20,
    "usage": 20,
    "sentence-order": 15,
    "text-grammar": 5,
}


def sample(seed: int) -> list[tuple[Item, list[str]]]:
    rng, pools = Random(seed), defaultdict(list)
    blanks = (item for text in pieces.practice() for item in text.items)
    for item in (
        *authored.every_item(),
        *blanks,
        *generated("en", rng),
        *generated("zh", rng, turn=1),
    ):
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
            print(
                f"#{number} [{formats.NAMES[item.format].en}] {item.passage}{item.prompt}",
                *lines,
                sep="\n",
            )
        return
    rows = [
        line.split("\t")
        for path in arguments.answers
        for line in path.read_text("utf-8").splitlines()
    ]
    faulty = easy = 0
    for number_, answer, *objection in rows:
        item, options = questions[int(number_) - 1]
        agreed = (
            answer == str(options.index(item.key) + 1)
            if options
            else any(romaji.spells(answer, r) for r in item.accepted)
        )
        if not agreed or any(objection):
            easy += objection == ["easy"]
            faulty += not agreed or objection != ["easy"]
            print(
                f"#{number_} {item.id} {item.prompt} {options} key={item.key} read={answer}",
                *objection,
            )
    print(f"{faulty} of {len(rows)} answered otherwise or objected to; {easy} too easy")


if __name__ == "__main__":
    main()
