"""The model-written files: grammar points, exam-style items and the mock pool."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from jp_daemon.domain.concepts import BLANK, Choice, Example, Grammar, Item, stable_id
from jp_daemon.domain.formats import FORMATS, SLOTS
from jp_display.messages import Text, phrase

DATA = Path(__file__).parent / "data"


def _text(table: dict[str, str]) -> Text:
    return Text(table["en"], table["zh"])


def _item(table: dict[str, Any]) -> Item:
    name, prompt, why = table["format"], table["prompt"], _text(table["why"])
    if parts := table.get("parts"):
        whole = re.sub(f" ?{SLOTS} ?", "".join(parts), prompt)
        wrong = tuple(
            Choice(
                part,
                phrase("It goes in place {n}; ★ is place 3.", n=n),
                slip="word-order",
            )
            for n, part in enumerate(parts, 1)
            if n != 3
        )
        return Item(
            table["id"],
            name,
            stable_id(table["concept"]),
            prompt,
            parts[2],
            wrong,
            why,
            whole,
            whole,
        )
    wrong = tuple(
        Choice(
            w["text"],
            _text(w),
            stable_id(f"grammar:{w['point']}") if "point" in w else "",
            FORMATS[name].slip,
        )
        for w in table["wrong"]
    )
    key = table["key"]
    filled = prompt.replace(BLANK, f"【{key}】")
    sentence = {"usage": key, "passage": "", "text-grammar": ""}.get(name, filled)
    return Item(
        table["id"], name, stable_id(table["concept"]), prompt, key, wrong, why, sentence, filled
    )


@cache
def grammar_list() -> dict[str, list[str]]:
    """Each point's file name, level and pattern, in teaching order."""
    lines = (DATA / "grammar.tsv").read_text("utf-8").splitlines()[1:]
    return {stable_id(f"grammar:{row[0]}"): row for row in (line.split("\t") for line in lines)}


def grammar_point(concept_id: str) -> Grammar:
    slug, level, pattern = grammar_list()[concept_id]
    table = tomllib.loads((DATA / "grammar" / f"{slug}.toml").read_text("utf-8"))
    shared = {"format": "grammar-form", "concept": f"grammar:{slug}", "why": {"en": "", "zh": ""}}
    return Grammar(
        concept_id, "grammar", level, pattern, table["reading"], _text(table["meaning"]),
        formation=table["formation"],
        register=table["register"],
        nuance=_text(table["nuance"]),
        misuse=Example(table["misuse"]["ja"], _text(table["misuse"])),
        confused=tuple((stable_id(f"grammar:{c['with']}"), _text(c)) for c in table["confused"]),
        examples=tuple(Example(e["ja"], _text(e)) for e in table["examples"]),
        items=tuple(_item(shared | {"id": f"{slug}-{n}"} | i) for n, i in enumerate(table["item"], 1)),
    )  # fmt: skip


@cache
def _unparsed() -> dict[str, list[str]]:
    """Parsing every item would slow the first question, so each waits for its concept."""
    found: dict[str, list[str]] = {}
    for path in sorted((DATA / "items").glob("*.toml")):
        for chunk in path.read_text("utf-8").split("[[item]]\n")[1:]:
            name = chunk.partition('\nconcept = "')[2].partition('"')[0]
            found.setdefault(stable_id(name), []).append(chunk)
    return found


@cache
def _parsed(concept_id: str) -> tuple[Item, ...]:
    return tuple(_item(tomllib.loads(chunk)) for chunk in _unparsed()[concept_id])


def items_about(concept_id: str) -> tuple[Item, ...]:
    return _parsed(concept_id) if concept_id in _unparsed() else ()


def concepts_with(format_: str) -> list[str]:
    line = f'\nformat = "{format_}"'
    return [
        concept for concept, chunks in _unparsed().items() if any(line in chunk for chunk in chunks)
    ]


@cache
def mock_pool() -> tuple[Item, ...]:
    return tuple(map(_item, tomllib.loads((DATA / "mock.toml").read_text("utf-8"))["item"]))


def every_item() -> Iterator[Item]:
    for concept_id in grammar_list():
        yield from grammar_point(concept_id).items
    for concept_id in _unparsed():
        yield from items_about(concept_id)
    yield from mock_pool()
