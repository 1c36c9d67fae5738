"""`jp seed-import`: match a deck's rows to concepts, and add what is new in one transaction."""

import threading
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path
from typing import Any

from jp_config import extras
from jp_config.envelope import Result, error, ok
from jp_daemon import decks
from jp_daemon.archive import duplicates
from jp_daemon.archive.moving_in import import_export
from jp_daemon.content import catalog
from jp_daemon.decks import journal
from jp_daemon.decks.deck import IS_A_WORD, Deck, DeckError, Note
from jp_daemon.domain.concepts import Concept, stable_id, word_id
from jp_daemon.domain.records import AGAIN, Attempt, Event, Mark
from jp_daemon.domain.study_day import study_day
from jp_daemon.extras.dictionary import Dictionary
from jp_daemon.japanese.kana import has_kanji, hiragana
from jp_daemon.lexicon import resolve, searching
from jp_daemon.state.recording import merge
from jp_daemon.state.trainer import Trainer
from jp_display.messages import tr, trn

SKIPS_SHOWN = 20
_ONE_IMPORT = threading.Lock()


def _built_in(note: Note) -> Concept | None:
    if exact := catalog.get(note.key) or (
        note.type == "vocab" and catalog.get(word_id(note.written, note.reading))
    ):
        return exact
    pattern = note.type == "grammar" or note.written.startswith("〜")
    if (
        note.type == "vocab"
        and not pattern
        and (word := resolve.word_for(note.written, note.reading, note.meaning))
    ):
        return word
    if note.type == "kanji":
        return catalog.get(stable_id(f"kanji:{resolve.key(note.written)}"))
    points = (
        (
            m.concept
            for m in resolve.forms(note.written)
            if m.cost <= resolve.AS_A_PATTERN + 3 * (m.concept.type == "vocab")
            and m.concept.type == "grammar"
        )
        if pattern
        else iter(())
    )
    return next(points, None)


def _completed(dictionary: Dictionary, note: Note) -> Note:
    """A bare word takes its reading and meaning from the dictionary."""
    lacking = not note.meaning or (has_kanji(note.written) and not note.reading)
    word = (
        searching.word_for(dictionary, note.written, note.reading)
        if lacking and note.type == "vocab"
        else None
    )
    if not word:
        return note
    return replace(
        note,
        reading=word.reading * has_kanji(note.written),
        meaning=note.meaning or word.meaning.en,
    )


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
    marks: list[Event] = field(default_factory=list)
    dictionary: Dictionary = field(default_factory=Dictionary)

    def _own(self, t: Trainer, note: Note) -> str:
        named = (
            word_id(note.written, note.reading)
            if note.type == "vocab"
            else stable_id(f"{note.type}:own:{note.written}")
        )
        concept_id = self.by_key.get(note.key, named) if note.key else named
        if concept_id not in self.own:
            note = _completed(self.dictionary, note)
            concept_id = word_id(note.written, note.reading) if note.type == "vocab" else concept_id
        if concept_id in self.events:
            self.matched += 1
            return concept_id
        if not note.meaning and concept_id not in self.own:
            if extras.is_installed(extras.DICTIONARY):
                raise DeckError(tr("no meaning, and not a word that we know"))
            raise DeckError(
                tr("no meaning, and not a word that we know (jp extras install dictionary)")
            )
        body = {
            "type": note.type, "written": note.written, "reading": note.reading or note.written * (not has_kanji(note.written)),
            "meaning": note.meaning, "example": note.example, "key": note.key,
        }  # fmt: skip
        more: dict[str, Any] = (
            {"readings": list(map(hiragana, note.readings))} if note.readings else {}
        )
        body |= more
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
        if note.suspended:
            self.marks.append(
                duplicates.event(
                    min(note.changed, t.now()), Mark.SUSPEND, concept_id, at=note.changed
                )
            )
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
    merged = 0 if dry_run else duplicates.merge_all(t)
    own = {
        i: body
        for i, body in t.history.marks(Mark.CONCEPT).items()
        if i not in t.learner.marks(Mark.MERGED)
    }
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
        merge(t, batch.attempts, [*batch.events.values(), *batch.marks])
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
    if merged:
        counts.append(trn("merged {count} duplicate", "merged {count} duplicates", merged))
    if reviews:
        counts.append(trn("with {count} past review", "with {count} past reviews", reviews))
    lines.append(", ".join(counts) + ".")
    lines += [
        "  " + tr("line {line}: {reason}", line=line, reason=reason)
        for line, reason in sorted(skipped)[:SKIPS_SHOWN]
    ]
    lines += [("  " + tr("… --json lists them all"))] * (len(skipped) > SKIPS_SHOWN)
    return ok(
        "imported", "\n".join(lines), imported=batch.imported, matched=batch.matched, updated=batch.updated, reviews=reviews, merged=merged,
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
        merged, text = (
            0 if dry_run else duplicates.merge_all(t),
            tr("The built-in curriculum of {count} concepts is loaded.", count=count),
        )
        if merged:
            text += " " + trn(
                "Merged {count} duplicate, with its history.",
                "Merged {count} duplicates, with their history.",
                merged,
            )
        return ok("imported", text, imported=0, matched=count, skipped=[], merged=merged)
    dictionary = Dictionary()
    IS_A_WORD.set(lambda text: bool(resolve.word_for(text) or dictionary.spelled(text)))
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
                **vars(problem),
            ) from None
        finally:
            t.progress = ""
