"""The model-written grammar points, their families, exam-style items and the mock pool."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from jp_daemon.domain.concepts import BLANK, Choice, Example, Family, Grammar, Item, stable_id
from jp_daemon.domain.formats import FORMATS, skill_of
from jp_display.messages import Text, phrase

DATA = Path(__file__).parent / "data"
_SLOT = re.compile("＿＿|★")


def bilingual(table: dict[str, str] | None) -> Text:
    return Text(table["en"], table["zh"]) if table else Text("")


def _ordering(table: dict[str, Any]) -> tuple[str, tuple[Choice, ...], str]:
    """The part that goes at ★, the others, and the whole sentence."""
    parts, star = table["parts"], _SLOT.findall(table["prompt"]).index("★") + 1
    wrong = tuple(
        Choice(
            part,
            phrase("It goes in place {n}; ★ is place {star}.", n=n, star=star),
            slip="word-order",
        )
        for n, part in enumerate(parts, 1)
        if n != star
    )
    return (
        parts[star - 1],
        wrong,
        re.sub(f"(?: ?(?:{_SLOT.pattern})){{4}} ?", "".join(parts), table["prompt"]),
    )


def wrong_options(table: dict[str, Any], name: str) -> tuple[Choice, ...]:
    return tuple(
        Choice(
            w["text"],
            bilingual(w),
            stable_id(f"grammar:{w['point']}") if "point" in w else "",
            FORMATS[name].slip,
        )
        for w in table["wrong"]
    )


def item_from(table: dict[str, Any]) -> Item:
    name, prompt, passage = table["format"], table["prompt"], ""
    if "parts" in table:
        key, wrong, filled = _ordering(table)
    else:
        key, wrong = table["key"], wrong_options(table, name)
        filled = prompt.replace(BLANK, f"【{key}】")
    if skill_of(name):
        passage, _, prompt = prompt.rpartition("\n\n")
    return Item(
        table["id"],
        name,
        stable_id(table["concept"]),
        prompt,
        key,
        wrong,
        bilingual(table.get("why")),
        sentence={"usage": key, "passage": "", "text-grammar": ""}.get(name, filled),
        source=filled,
        translation=bilingual(table.get("translation")),
        passage=passage,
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
        concept_id, "grammar", level, pattern, table["reading"], bilingual(table["meaning"]),
        formation=table["formation"],
        register=table["register"],
        nuance=bilingual(table["nuance"]),
        misuse=Example(table["misuse"]["ja"], bilingual(table["misuse"])),
        confused=tuple((stable_id(f"grammar:{c['with']}"), bilingual(c)) for c in table["confused"]),
        examples=tuple(Example(e["ja"], bilingual(e)) for e in table["examples"]),
        items=tuple(item_from(shared | {"id": f"{slug}-{n}"} | i) for n, i in enumerate(table["item"], 1)),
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
    return tuple(item_from(tomllib.loads(chunk)) for chunk in _unparsed()[concept_id])


def items_about(concept_id: str) -> tuple[Item, ...]:
    return _parsed(concept_id) if concept_id in _unparsed() else ()


def concepts_with(format_: str) -> list[str]:
    line = f'\nformat = "{format_}"'
    return [
        concept for concept, chunks in _unparsed().items() if any(line in chunk for chunk in chunks)
    ]


@cache
def mock_pool() -> tuple[Item, ...]:
    return tuple(map(item_from, tomllib.loads((DATA / "mock.toml").read_text("utf-8"))["item"]))


def every_item() -> Iterator[Item]:
    for concept_id in grammar_list():
        yield from grammar_point(concept_id).items
    for concept_id in _unparsed():
        yield from items_about(concept_id)
    yield from mock_pool()


class GrammarForms(NamedTuple):
    weight: int
    spellings: list[str]
    cues: list[str]  # each almost always means that a text uses the point


@cache
def grammar_forms() -> dict[str, GrammarForms]:
    lines = (DATA / "grammar-forms.tsv").read_text("utf-8").splitlines()[1:]
    return {
        stable_id(f"grammar:{slug}"): GrammarForms(int(weight), spellings.split(), cues.split())
        for slug, weight, spellings, cues in (line.split("\t") for line in lines)
    }


@cache
def families() -> tuple[Family, ...]:
    """In teaching order."""
    return tuple(
        Family(
            f["id"],
            bilingual(f["title"]),
            tuple(stable_id(f"grammar:{p}") for p in f["points"]),
            bilingual(f["contrast"]),
        )
        for f in tomllib.loads((DATA / "families.toml").read_text("utf-8"))["family"]
    )


@cache
def _cues() -> tuple[re.Pattern[str], dict[str, str]]:
    points = {
        cue: concept_id for concept_id, forms in grammar_forms().items() for cue in forms.cues
    }
    cues = "|".join(map(re.escape, sorted(points, key=len, reverse=True)))
    # に従っている is the verb itself, and not the pattern.
    return re.compile(f"(?:{cues})(?!(?<=って)(?:い[るたなま]|おり|くださ))"), points


def grammar_in(text: str) -> Iterator[tuple[int, int, str]]:
    """Where each point that has a cue stands, and its id."""
    pattern, points = _cues()
    return ((match.start(), match.end(), points[match[0]]) for match in pattern.finditer(text))
