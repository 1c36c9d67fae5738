"""Turning a concept into a question for this learner: format, item, old confusion and notes."""

from collections import Counter
from dataclasses import replace

from jp_daemon.content import catalog, formats
from jp_daemon.domain.concepts import LEVELS, Choice, Concept, Item, marked
from jp_daemon.domain.confusions import DRILLED_AFTER, Confusion, confusions
from jp_daemon.domain.format_choice import formats_in_order
from jp_daemon.domain.ids import ItemId
from jp_daemon.domain.questions import Question, shuffled
from jp_daemon.domain.records import Attempt, Mark
from jp_daemon.domain.schedule import LEECH_LAPSES
from jp_daemon.japanese.kana import has_kanji, is_kana
from jp_daemon.state.trainer import Trainer, new_id
from jp_display.messages import Text, phrase, tr

MOST_READINGS = 4


def _fresh_items(t: Trainer, concept_id: str, name: str) -> list[Item]:
    return [
        Item(
            item_id,
            name,
            concept_id,
            body["prompt"],
            body["key"],
            tuple(
                Choice(text, phrase("It does not fit here."), slip=body["slip"])
                for text in body["wrong"]
            ),
            Text(body["why"]),
            body["sentence"],
            fresh=True,
        )
        for item_id, body in t.learner.marks(Mark.ITEM).items()
        if body["concept_id"] == concept_id and body["format"] == name
    ]


def available(t: Trainer, concept: Concept, name: str) -> list[Item]:
    found = formats.items(concept, name, t.profile.language, t.rng) + _fresh_items(
        t, concept.id, name
    )
    return [item for item in found if item.id not in t.learner.marks(Mark.FLAG)]


def _is_rival(choice: Choice, confusion: Confusion) -> bool:
    return confusion.rival in (choice.concept_id, choice.text)


def _with_rival(t: Trainer, concept: Concept, confusion: Confusion, long: bool) -> Item | None:
    """An item that offers the old wrong option again, where that is certainly still wrong."""
    name = confusion.format if confusion.format != "typed-reading" else "reading"
    word = ItemId.of(confusion.item_id).word
    if name == "contrast":
        name = ItemId.of(confusion.item_id).name if word else ""
    names = [name] if name else [n for n in formats.NAMES if n not in formats.LONG]
    items = [i for n in names if long or n not in formats.LONG for i in available(t, concept, n)]
    if offered := [i for i in items if any(_is_rival(choice, confusion) for choice in i.wrong)]:
        return t.rng.choice(offered)
    item = next((i for i in items if word and i.id.endswith(word)), None)
    if item and name == "meaning" and confusion.rival in catalog.buckets():
        rival = formats.other_meaning(confusion.rival, "zh" if has_kanji(item.key) else "en")
    elif item and name == "reading" and is_kana(confusion.given):
        rival = formats.misreading(confusion.given, confusion.slip)
    else:
        return None
    others = [choice for choice in item.wrong if choice.text != rival.text][:2]
    return replace(item, wrong=(rival, *others)) if rival.text != item.key else None


def _swaps(t: Trainer, confusion: Confusion) -> int:
    back = confusions(t.history.of(confusion.rival)) if ":" in confusion.rival else []
    return confusion.times + sum(c.times for c in back if c.rival == confusion.concept_id)


def _repair(
    t: Trainer, concept: Concept, past: list[Attempt], wanted: str | None, long: bool
) -> tuple[Item, str] | None:
    for confusion in sorted(confusions(past), key=lambda c: -c.times):
        item = (
            _with_rival(t, concept, confusion, long)
            if confusion.rival and not confusion.cleared
            else None
        )
        if not item:
            continue
        # The drill is a two-way choice, so it alternates with the full question.
        drill = (
            not wanted and past[-1].format != "contrast" and _swaps(t, confusion) >= DRILLED_AFTER
        )
        if drill or wanted == "contrast":
            item = replace(
                item,
                format="contrast",
                wrong=tuple(c for c in item.wrong if _is_rival(c, confusion))[:1],
            )
        if wanted in (None, item.format):
            return item, confusion.rival
    return None


def _readings(t: Trainer, item: Item) -> list[tuple[str, str]]:
    """Of words above the learner's level, unless that would give the answer away."""
    level, options = (
        LEVELS.index(t.profile.level),
        [item.key, *(choice.text for choice in item.wrong)],
    )
    hidden = {c for c in marked(item.prompt)[1] + item.key * (len(item.key) < 12) if has_kanji(c)}
    return [
        (word, reading)
        for word, reading, word_level in catalog.furigana(item.source)
        if LEVELS.index(word_level) > level
        and word[0] in item.prompt
        and not hidden & set(word)
        and not any(option in reading or option in word for option in options)
    ][: MOST_READINGS * (1 + len(item.prompt) // 80)]


def kanji_of(concept: Concept) -> str:
    parts = [
        f"{c} {catalog.kanji_meaning(c)}".strip()
        for c in dict.fromkeys(concept.written)
        if has_kanji(c)
    ]
    return " + ".join(parts) if concept.type == "vocab" else ""


def question_from(t: Trainer, item: Item, source: str, rival: str = "", hint: str = "") -> Question:
    language = t.profile.language
    readings = _readings(t, item) if item.source and source != "mock" else []
    own = t.learner.marks(Mark.ACCEPT).get(item.id, {}).get("readings", ())
    notes = [f"{word}（{reading}）" for word, reading in readings]
    return Question(
        id=new_id(),
        asked_at=t.now(),
        source=source,
        concept_id=item.concept_id,
        format=item.format,
        item_id=item.id,
        prompt=item.prompt,
        options=shuffled(item, language, t.rng),
        expected=item.key,
        why=item.why.of(language),
        sentence=item.sentence,
        accepted=(*item.accepted, *own),
        homographs=item.homographs,
        notes="  ".join([*notes, hint]).strip(),
        rival=rival,
        fresh=item.fresh,
        furigana=tuple(readings),
    )


def _hint(t: Trainer, item: Item) -> str:
    note = t.learner.marks(Mark.NOTE).get(item.concept_id, {}).get("text", "")
    return tr("Your hint: {hint}", hint=note) if note and item.key not in note else ""


def compose(
    t: Trainer, concept: Concept, wanted: str | None, source: str, long: bool
) -> Question | None:
    card = t.history.card(concept.id)
    past = t.history.of(concept.id) if card and (card.misses or concept.type != "vocab") else []
    failing = bool(card and card.lapses >= LEECH_LAPSES and past and not past[-1].correct)
    if (
        card
        and card.misses
        and (wanted or not failing)
        and (repair := _repair(t, concept, past, wanted, long or bool(wanted)))
    ):
        return question_from(t, repair[0], source, repair[1])
    names = [wanted] if wanted else formats_in_order(concept, card, t.profile.language, t.rng)
    if failing:
        names.sort(key=lambda name: name in (past[-1].format, ItemId.of(past[-1].item_id).name))
    uses = Counter(attempt.item_id for attempt in past)
    for name in names:
        if (wanted or long or name not in formats.LONG) and (items := available(t, concept, name)):
            item = min(items, key=lambda i: (uses[i.id], t.rng.random()))
            return question_from(t, item, source, hint=_hint(t, item) if failing else "")
    return None
