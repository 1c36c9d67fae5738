"""Finding a concept, built in or the learner's own."""

from typing import Any

from jp_config.envelope import Stop, error, hold
from jp_daemon.content import catalog
from jp_daemon.domain.concepts import CUSTOM, Concept, Word
from jp_daemon.domain.plain_text import one_line
from jp_daemon.domain.records import Mark
from jp_daemon.japanese.kana import fold
from jp_daemon.lexicon import resolve
from jp_daemon.state.trainer import Trainer
from jp_display.messages import Text, tr


def own_word(concept_id: str, body: dict[str, Any]) -> Word:
    return Word(
        concept_id,
        body["type"],
        CUSTOM,
        body["written"],
        body["reading"],
        Text(body["meaning"]),
        sentence=body["example"],
        readings=tuple(body.get("readings", ())),
        inflects=body.get("inflects", ""),
    )


def concept(t: Trainer, concept_id: str) -> Concept | None:
    if found := catalog.get(concept_id):
        return found
    event = t.history.latest(Mark.CONCEPT, concept_id)
    return own_word(concept_id, event.body) if event and event.body else None


def _is_own(t: Trainer, concept_id: str) -> bool:
    return concept_id not in catalog.buckets() and concept_id not in t.learner.marks(Mark.MERGED)


def own_words(t: Trainer) -> list[Word]:
    return [own_word(i, body) for i, body in t.history.marks(Mark.CONCEPT).items() if _is_own(t, i)]


def neighbours(t: Trainer, concept_id: str) -> list[Word]:
    found = [
        w
        for i in t.history.own_words_near(concept_id)
        if _is_own(t, i) and isinstance(w := concept(t, i), Word)
    ]
    t.rng.shuffle(found)
    return found


def own_words_named(t: Trainer, text: str) -> list[Word]:
    found = (concept(t, i) for i in t.history.own_words_named(text) if _is_own(t, i))
    return [w for w in found if isinstance(w, Word) and text in (w.written, w.reading)]


def name_of(t: Trainer, concept_id: str) -> str:
    found = concept(t, concept_id)
    return found.headword if found else concept_id


def unknown(text: str, **data: Any) -> Stop:
    near = [c.headword for c in resolve.near(text[: resolve.LONGEST])]
    said = tr(
        "Nothing is known as {text!r}. `jp concepts` lists what is; `jp add` adds a word.",
        text=text[:60],
    )
    if near:
        said += " " + tr("Did you mean {names}?", names="、".join(near))
    return error("unknown_concept", said, near=near, **data)


def search(t: Trainer, text: str) -> list[Concept]:
    """The concepts that are equally likely to be meant."""
    text = one_line(text)
    exact = concept(t, text)
    found = [exact] if exact else catalog.find(text) or own_words_named(t, fold(text))
    if found:
        return list(found)
    if matches := resolve.forms(text):
        return [match.concept for match in matches if match.cost == matches[0].cost]
    raise unknown(text)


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
