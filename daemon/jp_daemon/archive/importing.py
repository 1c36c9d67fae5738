"""`jp seed-import`: match a deck's rows to concepts, and add what is new in one transaction."""

import threading
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any

from jp_config.envelope import Result, error, ok
from jp_daemon import decks
from jp_daemon.archive.moving_in import import_export
from jp_daemon.content import catalog
from jp_daemon.decks import journal
from jp_daemon.decks.deck import Deck, DeckError, Note
from jp_daemon.domain.concepts import Concept, stable_id, word_id
from jp_daemon.domain.records import AGAIN, Attempt, Event, Mark
from jp_daemon.domain.study_day import study_day
from jp_daemon.japanese.kana import has_kanji, hiragana
from jp_daemon.state.recording import merge
from jp_daemon.state.trainer import Trainer
from jp_display.messages import tr, trn

SKIPS_SHOWN = 20
_ONE_IMPORT = threading.Lock()


def _words(text: str) -> set[str]:
    return {
        word[:4]
        for word in text.lower().replace(",", " ").replace(";", " ").split()
        if len(word) > 2
    }


def _built_in(note: Note) -> Concept | None:
    """The same spelling and reading. A kana spelling of a kanji word must agree in meaning too."""
    reading, meaning = hiragana(note.reading), _words(note.meaning)
    if exact := catalog.get(note.key) or (
        note.type == "vocab" and catalog.get(word_id(note.written, note.reading))
    ):
        return exact
    found = [
        c
        for form in {note.written, reading} - {""}
        for c in catalog.find(form)
        if c.type == note.type
    ]
    found.sort(key=lambda c: (-len(meaning & _words(c.meaning.en)), c.id))
    for concept in found:
        sounds_right = (
            not reading or concept.type != "vocab" or reading in getattr(concept, "readings", ())
        )
        same = concept.written == note.written or concept.type != "vocab"
        in_kana = not (has_kanji(note.written) and has_kanji(concept.written))
        if sounds_right and (same or (in_kana and meaning & _words(concept.meaning.en))):
            return concept
    return None


@dataclass
class Batch:
    """What one file would add."""

    own: dict[str, dict[str, Any]]
    by_key: dict[str, str]
    imported: int = 0
    matched: int = 0
    updated: int = 0
    events: dict[str, Event] = field(default_factory=dict)
    attempts: list[Attempt] = field(default_factory=list)

    def _own(self, t: Trainer, note: Note) -> str:
        named = (
            word_id(note.written, note.reading)
            if note.type == "vocab"
            else stable_id(f"{note.type}:own:{note.written}")
        )
        concept_id = self.by_key.get(note.key, named) if note.key else named
        if concept_id in self.events:
            self.matched += 1
            return concept_id
        if not note.meaning and concept_id not in self.own:
            raise DeckError(tr("no meaning, and not a word that we know"))
        body = {
            "type": note.type, "written": note.written, "reading": note.reading or note.written * (not has_kanji(note.written)),
            "meaning": note.meaning, "example": note.example, "key": note.key,
        }  # fmt: skip
        # The id comes from the content, so a version seen before never wins again, however new its file.
        event = Event(
            sha256(repr((concept_id, body)).encode()).hexdigest()[:20],
            min(note.changed, t.now()),
            "concept",
            concept_id,
            body,
        )
        if concept_id not in self.own:
            self.imported += 1
            self.events[concept_id] = event
            return concept_id
        self.matched += 1
        latest = t.history.latest(Mark.CONCEPT, concept_id)
        if (
            note.meaning
            and latest
            and event.at > latest.at
            and not t.history.has_event(event.id)
            and body != latest.body
        ):
            self.updated += 1
            self.events[concept_id] = event
        return concept_id

    def take(self, t: Trainer, note: Note) -> None:
        known = None if note.key in self.by_key else _built_in(note)
        self.matched += bool(known)
        concept_id = known.id if known else self._own(t, note)
        self.attempts += [
            Attempt(
                f"anki-{millis}-{concept_id[-6:]}",
                millis / 1000,
                study_day(t.local(millis / 1000)),
                concept_id,
                "anki",
                ease > AGAIN,
                ease,
                grader="self",
                source="anki",
            )
            for millis, ease in note.reviews
        ]


def _deck(t: Trainer, deck: Deck, dry_run: bool) -> Result:
    own = t.history.marks(Mark.CONCEPT)
    batch, skipped = (
        Batch(own, {body["key"]: i for i, body in own.items() if body["key"]}),
        deck.skipped,
    )
    for done, note in enumerate(deck.notes):
        t.progress = tr("Matching {done} of {count}", done=done, count=len(deck.notes))
        try:
            batch.take(t, note)
        except DeckError as problem:
            skipped.append((note.line, str(problem)))
    t.progress = tr("Saving")
    reviews = len({a.id for a in batch.attempts if not t.history.attempt(a.id)})
    if not dry_run:
        merge(t, batch.attempts, list(batch.events.values()))
    lines = [tr("Columns: {guess}", guess=guess) for guess in deck.guesses]
    lines += [f"  {n.written} | {n.reading} | {n.meaning[:50]}" for n in deck.notes[:5] if dry_run]
    counts = [
        tr(
            "{verb} {imported}, matched {matched}, skipped {skipped}",
            verb=tr("Would import") if dry_run else tr("Imported"),
            imported=batch.imported,
            matched=batch.matched,
            skipped=len(skipped),
        )
    ]
    if batch.updated:
        counts.append(tr("updated {count}", count=batch.updated))
    if reviews:
        counts.append(trn("with {count} past review", "with {count} past reviews", reviews))
    lines.append(", ".join(counts) + ".")
    lines += [
        "  " + tr("line {line}: {reason}", line=line, reason=reason)
        for line, reason in sorted(skipped)[:SKIPS_SHOWN]
    ]
    lines += [("  " + tr("… --json lists them all"))] * (len(skipped) > SKIPS_SHOWN)
    return ok(
        "imported", "\n".join(lines), imported=batch.imported, matched=batch.matched, updated=batch.updated, reviews=reviews,
        skipped=[{"line": line, "reason": reason} for line, reason in sorted(skipped)], columns=deck.guesses, dry_run=dry_run,
    )  # fmt: skip


def seed_import(
    t: Trainer,
    file: Path | None = None,
    dry_run: bool = False,
    encoding: str = "utf-8",
    columns: str = "",
) -> Result:
    if not file:
        count = len(catalog.buckets())
        return ok(
            "imported",
            tr("The built-in curriculum of {count} concepts is loaded.", count=count),
            imported=0,
            matched=count,
            skipped=[],
        )
    with _ONE_IMPORT:
        try:
            t.progress = tr("Reading {name}", name=file.name)
            if journal.is_export(file):
                return import_export(t, file, dry_run)
            return _deck(t, decks.read(file, encoding, columns), dry_run)
        except DeckError as problem:
            raise error(
                "import_failed",
                tr("{name}: {problem}. Nothing was imported.", name=file.name, problem=problem),
            ) from None
        finally:
            t.progress = ""
