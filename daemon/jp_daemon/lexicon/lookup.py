"""Finding a concept, built in or the learner's own."""

from typing import Any

from jp_config.envelope import error, hold
from jp_daemon.content import catalog
from jp_daemon.domain.concepts import CUSTOM, Concept, Word
from jp_daemon.domain.plain_text import one_line
from jp_daemon.domain.records import Mark
from jp_daemon.japanese.kana import fold
from jp_daemon.state.trainer import Trainer
from jp_display.messages import Text, tr


def own_word(concept_id: str, body: dict[str, Any]) -> Word:
    return Word(
        concept_id, body["type"], CUSTOM, body["written"], body["reading"], Text(body["meaning"]),
        sentence=body["example"],
    )  # fmt: skip


def concept(t: Trainer, concept_id: str) -> Concept | None:
    if found := catalog.get(concept_id):
        return found
    event = t.history.latest(Mark.CONCEPT, concept_id)
    return own_word(concept_id, event.body) if event and event.body else None


def own_words(t: Trainer) -> list[Word]:
    return [
        own_word(i, body)
        for i, body in t.history.marks(Mark.CONCEPT).items()
        if i not in catalog.buckets()
    ]


def own_words_named(t: Trainer, text: str) -> list[Word]:
    found = (concept(t, i) for i in t.history.own_words_named(text) if i not in catalog.buckets())
    return [w for w in found if isinstance(w, Word) and text in (w.written, w.reading)]


def name_of(t: Trainer, concept_id: str) -> str:
    found = concept(t, concept_id)
    return found.headword if found else concept_id


def search(t: Trainer, text: str) -> list[Concept]:
    text = one_line(text)
    exact = concept(t, text)
    found = [exact] if exact else catalog.find(text) or own_words_named(t, fold(text))
    if not found:
        raise error(
            "unknown_concept",
            tr(
                "Nothing is known as {text!r}. `jp concepts` lists what is; `jp add` adds a word.",
                text=text[:60],
            ),
        )
    return list(found)


def one(t: Trainer, text: str) -> Concept:
    """A word wins over the kanji that it is written with."""
    found = search(t, text)
    found = [c for c in found if c.type != "kanji"] or found
    if len(found) > 1:
        lines = "".join(
            f"\n  {c.id}  {c.headword}  {c.meaning.of(t.profile.language)}" for c in found
        )
        raise hold(
            "ambiguous",
            tr("Several match. Give one of these ids:{lines}", lines=lines),
            concept_ids=[c.id for c in found],
        )
    return found[0]


def summary(t: Trainer, found: Concept) -> dict[str, Any]:
    return {
        "concept_id": found.id,
        "type": found.type,
        "level": found.level,
        "written": found.written,
        "reading": found.reading,
        "meaning": found.meaning.of(t.profile.language),
    }
