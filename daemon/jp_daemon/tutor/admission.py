"""The deterministic gate for items that a model wrote."""

import re
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from jp_daemon.content import catalog
from jp_daemon.domain.concepts import BLANK, LEVELS, Concept, Grammar, Word, marked, stable_id
from jp_daemon.domain.plain_text import has_control
from jp_daemon.domain.records import Mark
from jp_daemon.japanese.kana import fold, has_kanji, hiragana, is_kana
from jp_daemon.state.trainer import Trainer
from jp_display.messages import tr

Short = Annotated[str, Field(min_length=1, max_length=20)]
_JAPANESE = re.compile(r"[ぁ-ゖァ-ヶー一-鿿々、。「」？！・0-9０-９A-Z【】]+")


class Draft(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)
    concept_id: Annotated[str, Field(max_length=40)]
    format: Literal["cloze", "reading", "grammar-form"]
    sentence: Annotated[str, Field(min_length=8, max_length=60)]
    wrong: Annotated[list[Short], Field(min_length=3, max_length=3)]
    why: Annotated[str, Field(max_length=160)] = ""


class Rejected(Exception):
    """Its arguments are a code and a reason."""


def formats_for(concept: Concept) -> list[str]:
    if isinstance(concept, Grammar):
        return ["grammar-form"]
    return (
        ["cloze", "reading"][: 1 + has_kanji(concept.written)] if isinstance(concept, Word) else []
    )


def targets(concept: Grammar) -> list[str]:
    """The forms in which our own examples show the point."""
    return list(dict.fromkeys(marked(example.ja)[1] for example in concept.examples))


def _is_target(concept: Concept, text: str, exactly: bool) -> bool:
    if isinstance(concept, Grammar):
        return text in targets(concept)
    if exactly or getattr(concept, "pos", "") not in ("verb", "i-adj"):
        return text == concept.written
    ending = text.removeprefix(concept.written[:-1])
    return text.startswith(concept.written[:-1]) and is_kana(ending) and len(ending) <= 6


def _glosses(concept: Concept) -> set[str]:
    return {
        gloss.strip()
        for gloss in re.split("[,;，；]", f"{concept.meaning.en},{concept.meaning.zh}")
    } - {""}


def _second_answer(concept: Concept, draft: Draft, option: str) -> bool:
    if draft.format == "reading":
        assert isinstance(concept, Word)
        return hiragana(option) in (*concept.readings, *concept.homographs)
    if isinstance(concept, Grammar) and option in targets(concept):
        return True
    return any(
        other.id == concept.id or _glosses(other) & _glosses(concept)
        for other in catalog.find(option)
        if other.type == concept.type
    )


def _own_sentences(concept: Concept) -> list[str]:
    if isinstance(concept, Grammar):
        return [e.ja for e in concept.examples] + [item.sentence for item in concept.items]
    return [getattr(concept, "sentence", "")]


def _bare(sentence: str) -> str:
    return re.sub(r"\W", "", fold(sentence))


def admit(t: Trainer, raw: Any, admitted: list[dict[str, Any]]) -> dict[str, Any]:
    """The item as it would be stored. Raises Rejected."""
    try:
        draft = Draft.model_validate(raw)
    except ValidationError as problem:
        first = problem.errors()[0]
        raise Rejected(
            "schema", f"{'.'.join(map(str, first['loc']))[:40] or 'item'}: {first['msg']}"
        ) from None
    concept = catalog.get(draft.concept_id)
    if not concept or draft.format not in formats_for(concept):
        raise Rejected("schema", tr("concept_id and format must be as the brief gives them"))
    if any(map(has_control, [draft.sentence, draft.why, *draft.wrong])):
        raise Rejected("control_characters", tr("the text holds a control or invisible character"))
    if not all(map(_JAPANESE.fullmatch, [draft.sentence, *draft.wrong])):
        raise Rejected("not_japanese", tr("the sentence and options must be Japanese text only"))
    before, target, after = marked(draft.sentence)
    reading = draft.format == "reading"
    if (
        draft.sentence.count("【") != 1
        or draft.sentence.count("】") != 1
        or not _is_target(concept, target, reading)
    ):
        raise Rejected("target_missing", tr("the target must stand once inside 【】"))
    key = hiragana(concept.reading) if reading else target
    if key in before + after:
        raise Rejected("key_in_prompt", tr("the answer shows in the sentence"))
    if hard := [c for c in before + after if has_kanji(c) and not catalog.is_familiar(c)]:
        raise Rejected(
            "level", tr("{names} is beyond {levels}", names="".join(hard), levels=LEVELS[-1])
        )
    if len({hiragana(fold(option)) for option in (key, *draft.wrong)}) < 4 or (
        reading and not all(map(is_kana, draft.wrong))
    ):
        raise Rejected(
            "options",
            tr(
                "the three wrong options must differ from the key and each other, and a reading's be kana"
            ),
        )
    if valid := [option for option in draft.wrong if _second_answer(concept, draft, option)]:
        raise Rejected("second_answer", tr("{valid} may be right too", valid=valid[0]))
    stored = [item["sentence"] for item in [*t.learner.marks(Mark.ITEM).values(), *admitted]]
    if _bare(draft.sentence) in map(_bare, stored + _own_sentences(concept)):
        raise Rejected("duplicate", tr("that sentence is already in use"))
    return {
        "id": stable_id(f"fresh:{_bare(draft.sentence)}").replace(":", "-"),
        "concept_id": concept.id,
        "format": draft.format,
        "prompt": draft.sentence if reading else before + BLANK + after,
        "key": key,
        "wrong": draft.wrong,
        "why": draft.why,
        "sentence": draft.sentence,
        "slip": {"reading": "other-reading", "cloze": "near-synonym"}.get(
            draft.format, "neighbouring-grammar"
        ),
        "label": "model-written",
    }
