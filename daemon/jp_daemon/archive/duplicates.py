"""Own words that are really built-in ones, and merging them with their history."""

from dataclasses import replace
from hashlib import sha256
from typing import Any

from jp_daemon.domain.records import Attempt, Event, Mark
from jp_daemon.japanese.kana import has_kanji
from jp_daemon.lexicon import lookup, resolve
from jp_daemon.state.recording import merge
from jp_daemon.state.trainer import Trainer

_CARRIED = (Mark.KNOWN, Mark.SUSPEND, Mark.NOTE, Mark.WANTED, Mark.SENTENCE)


def event(at: float, kind: str, subject: str, /, **body: Any) -> Event:
    """Its id comes from its content, so that two machines make the same one."""
    return Event(
        sha256(repr((kind, subject, body)).encode()).hexdigest()[:20], at, kind, subject, body
    )


def found(t: Trainer) -> dict[str, str]:
    """Each duplicate's id, and that of the word which it is."""
    words = (
        (own, resolve.word_for(own.written, own.reading * has_kanji(own.written), own.meaning.en))
        for own in lookup.own_words(t)
        if own.type == "vocab" and own.written[0] != "〜"
    )
    return {own.id: word.id for own, word in words if word}


def _moved(attempt: Attempt, concept_id: str) -> Attempt:
    """An Anki review gets the id that importing it again would give it."""
    stem = attempt.id.rpartition("-")[0] if attempt.source == "anki" else attempt.id
    return replace(attempt, id=f"{stem}-{concept_id[-6:]}", concept_id=concept_id)


def merge_all(t: Trainer) -> int:
    attempts, events, pairs = list[Attempt](), list[Event](), found(t)
    for old, new in pairs.items():
        past = t.history.of(old)
        attempts += [_moved(attempt, new) for attempt in past]
        events += [event(t.now(), Mark.UNDO, attempt.id, undone=True) for attempt in past]
        events += [
            event(t.now(), kind, new, **t.learner.marks(kind)[old])
            for kind in _CARRIED
            if old in t.learner.marks(kind) and new not in t.learner.marks(kind)
        ]
        events.append(event(t.now(), Mark.MERGED, old, into=new))
    merge(t, attempts, events)
    return len(pairs)
