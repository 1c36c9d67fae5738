"""`jp export`: the whole history, a spreadsheet, or a file for Anki."""

import csv
import html
import io
from pathlib import Path
from typing import Literal

from jp_config.envelope import Result, error, ok
from jp_config.files import write_atomic
from jp_daemon.decks import journal
from jp_daemon.domain.concepts import Concept, own_sentence
from jp_daemon.domain.records import Mark
from jp_daemon.lexicon import lookup
from jp_daemon.state.trainer import Trainer
from jp_display.messages import later, tr

_ANKI_HEADER = "#separator:tab\n#html:true\n#notetype:Basic\n#deck:jp-trainer\n#guid column:1\n#tags column:4\n"
_BY_SUFFIX = {".csv": "csv", ".txt": "anki", ".tsv": "anki"}


def _studied(t: Trainer) -> list[Concept]:
    ids = dict.fromkeys([*t.learner.first_answers, *t.learner.marks(Mark.CONCEPT)])
    return [
        concept
        for i in ids
        if i not in t.learner.marks(Mark.MERGED) and (concept := lookup.concept(t, i))
    ]


def _jsonl(t: Trainer) -> tuple[str, int]:
    with t.db.connection:
        lines = [
            *map(journal.line, t.history.every_attempt()),
            *map(journal.line, t.history.every_event()),
        ]
    count = len(lines)
    if t.home.profile.is_file() and not t.settings.problem:
        lines.append(journal.profile_line(t.home.profile.read_text("utf-8-sig")))
    return journal.header(len(lines)) + "".join(lines), count


def _inert(cell: str) -> str:
    return "'" + cell if cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else cell


def _csv(t: Trainer) -> tuple[str, int]:
    output, concepts = io.StringIO(), _studied(t)
    writer = csv.writer(output)
    writer.writerow(
        [
            "word",
            "reading",
            "meaning",
            "concept_id",
            "type",
            "level",
            "due",
            "reviews",
            "misses",
            "hint",
        ]
    )
    for c in concepts:
        card, note = t.history.card(c.id), t.learner.marks(Mark.NOTE).get(c.id, {}).get("text", "")
        texts = [c.written, c.reading, c.meaning.of(t.profile.language), c.id, c.type, c.level]
        writer.writerow(
            [
                *map(_inert, texts),
                *((card.due, card.reps, card.misses) if card else ("", 0, 0)),
                _inert(note),
            ]
        )
    return "\ufeff" + output.getvalue(), len(concepts)  # Excel needs the mark to read UTF-8


def _anki(t: Trainer) -> tuple[str, int]:
    output, concepts = io.StringIO(), _studied(t)
    output.write(_ANKI_HEADER)
    writer = csv.writer(output, delimiter="\t", lineterminator="\n")
    for c in concepts:
        back = "<br>".join(
            html.escape(part)
            for part in (c.reading, c.meaning.of(t.profile.language), own_sentence(c))
            if part
        )
        writer.writerow([c.id, html.escape(c.written), back, f"jp-trainer {c.type} {c.level}"])
    return output.getvalue(), len(concepts)


def export(
    t: Trainer,
    file: Path | None = None,
    format: Literal["jsonl", "csv", "anki"] | None = None,
    force: bool = False,
) -> Result:
    if file and file.suffix.lower() in (".apkg", ".colpkg", ".db"):
        raise error(
            "usage",
            tr("Name a .jsonl, .csv or .txt file. Anki imports the .txt with File > Import."),
        )
    if file:
        t.refuse_to_overwrite(file)
    if file and file.is_file() and file.stat().st_size and not force:
        raise error("exists", tr("{file} exists. Choose another name, or add --force.", file=file))
    name = format or _BY_SUFFIX.get(file.suffix.lower() if file else "", "jsonl")
    text, count = {"jsonl": _jsonl, "csv": _csv, "anki": _anki}[name](t)
    if not file:
        return ok("exported", "", content=text, format=name, count=count)
    write_atomic(file, text)
    said = (
        later("Wrote {count} records to {file}")
        if name == "jsonl"
        else later("Wrote {count} concepts to {file}")
    )
    return ok(
        "exported", tr(said, count=count, file=file), path=str(file), format=name, count=count
    )
