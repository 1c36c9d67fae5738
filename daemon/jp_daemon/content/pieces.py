"""Texts to read, clips to hear, and the three whole papers."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

from jp_daemon.content.authored import DATA, bilingual, item_from, wrong_options
from jp_daemon.domain.concepts import Item, Line, Piece, plain, stable_id
from jp_daemon.domain.formats import FORMATS, LISTENING, READING, formats_of, skill_of
from jp_display.messages import Text

PAPERS = ("paper1", "paper2", "paper3")
IN_A_TEXT = "text-grammar"
_FORCED = re.compile(r"\{([^|{}]*)\|([^|{}]*)\}")
_SPEAKERS = {"M": "男", "F": "女", "M2": "男２", "F2": "女２"}


def shown(text: str) -> str:
    return _FORCED.sub(r"\1", text)


def forced(text: str) -> str:
    """For the speech engine, with its forced readings in kana."""
    return _FORCED.sub(r"\2", text)


def labelled(line: Line) -> str:
    return (
        f"{_SPEAKERS[line.speaker]}：{shown(line.ja)}"
        if line.speaker in _SPEAKERS
        else shown(line.ja)
    )


def _question(text: dict[str, Any], number: int, table: dict[str, Any]) -> Item:
    name, body, blank = text["format"], text.get("body", ""), f"（{'１２３４５'[number - 1]}）"
    skill, sentence = skill_of(name), ""
    if not skill:
        sentence = next(s for s in re.findall("[^。\n]+。?", body) if blank in s)
    return Item(
        f"{text['id']}.{number}",
        name,
        f"{skill}:{text['id']}" if skill else stable_id(table["concept"]),
        table.get("prompt", "") if skill else sentence,
        table["key"],
        wrong_options(table, name),
        bilingual(table["why"]),
        sentence=sentence.replace(blank, f"【{table['key']}】"),
        translation=bilingual(table.get("translation")),
        text_id=text["id"],
        passage=body,
        evidence=plain(shown(table.get("evidence", ""))).strip("| "),
    )


def _piece(table: dict[str, Any]) -> Piece:
    lines = [Line(who, ja, Text(en, zh)) for who, ja, en, zh in table.get("lines", ())]
    if intro := table.get("intro"):
        lines.insert(0, Line("N", intro["ja"], bilingual(intro)))
    spoken = Text(
        *("\n".join(line.translation.of(name) for line in lines) for name in ("en", "zh"))
    )
    return Piece(
        table["id"],
        table["format"],
        table["topic"],
        body="\n".join(map(labelled, lines)) if lines else table["body"],
        translation=spoken if lines else bilingual(table),
        lines=tuple(lines),
        items=tuple(_question(table, n, q) for n, q in enumerate(table["question"], 1)),
    )


def _chunks(name: str) -> dict[str, str]:
    """Unparsed, since parsing a whole file takes a tenth of a second."""
    chunks = (DATA / "texts" / f"{name}.toml").read_text("utf-8").split("[[text]]\n")[1:]
    return {chunk.split('"', 2)[1]: "[[text]]\n" + chunk for chunk in chunks}


@cache
def ids(name: str) -> tuple[str, ...]:
    """Of one format's practice texts."""
    return tuple(_chunks(name))


@cache
def fewest_questions(name: str) -> int:
    """On one of that format's texts."""
    return min(chunk.count("[[text.question]]") for chunk in _chunks(name).values())


@lru_cache(maxsize=1)
def _paper(name: str) -> tuple[list[Item], dict[str, Piece]]:
    tables = tomllib.loads(
        (DATA / "papers" / f"{name.removeprefix('paper')}.toml").read_text("utf-8")
    )
    texts = {table["id"]: _piece(table) for table in tables["text"]}
    items = [
        *map(item_from, tables["item"]),
        *(item for text in texts.values() for item in text.items),
    ]
    order = ["reading", "spelling", "word-formation", "cloze", *FORMATS]
    return sorted(items, key=lambda item: order.index(item.format)), texts


def paper(name: str) -> list[Item]:
    """In the exam's order."""
    return _paper(name)[0]


def is_held_out(text_id: str) -> bool:
    return text_id.partition("-")[0] in PAPERS


@lru_cache(maxsize=16)
def get(text_id: str) -> Piece | None:
    if is_held_out(text_id):
        return _paper(text_id.partition("-")[0])[1].get(text_id)
    name = text_id.rpartition("-")[0]
    chunk = _chunks(name).get(text_id) if skill_of(name) or name == IN_A_TEXT else None
    return _piece(tomllib.loads(chunk)["text"][0]) if chunk else None


def practice() -> Iterator[Piece]:
    for name in (IN_A_TEXT, *formats_of(READING), *formats_of(LISTENING)):
        yield from (_piece(tomllib.loads(chunk)["text"][0]) for chunk in _chunks(name).values())


def held_out() -> Iterator[Piece]:
    for name in PAPERS:
        yield from _paper(name)[1].values()


@cache
def blanks() -> dict[str, list[str]]:
    """For each grammar point, the texts that have a blank on it."""
    found = defaultdict(list)
    for text_id, chunk in _chunks(IN_A_TEXT).items():
        for name in set(re.findall('\nconcept = "(.*)"', chunk)):
            found[stable_id(name)].append(text_id)
    return dict(found)


def blanks_on(concept_id: str) -> list[Item]:
    texts = filter(None, map(get, blanks().get(concept_id, ())))
    return [item for text in texts for item in text.items if item.concept_id == concept_id]


class Span(NamedTuple):
    """A word or grammar point in a text."""

    start: int
    end: int
    concept_id: str
    reading: str  # of just these characters; empty unless it is certain


@cache
def _spans() -> dict[str, bytes]:
    with (DATA / "spans.tsv").open("rb") as file:
        return {line[: line.index(b"\t")].decode(): line for line in file}


def spans(text_id: str) -> list[Span]:
    cell = _spans().get(text_id, b"").decode().rpartition("\t")[2]
    rows = (span.split(",") for span in cell.split())
    return [
        Span(int(start), int(end), concept_id, reading) for start, end, concept_id, reading in rows
    ]


def spans_were_built_for(text_id: str) -> str:
    """The checksum of the text as it then was."""
    return _spans().get(text_id, b"\t").decode().split("\t")[1]
