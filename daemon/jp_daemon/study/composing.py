"""Turning a concept into a question for this learner: format, item, old confusion and notes."""

from collections import Counter
from dataclasses import replace
from random import Random

from jp_daemon.content import catalog, formats, pieces
from jp_daemon.domain.concepts import CUSTOM, LEVELS, Choice, Concept, Item, Word, marked
from jp_daemon.domain.confusions import DRILLED_AFTER, Confusion, confusions
from jp_daemon.domain.format_choice import formats_in_order
from jp_daemon.domain.formats import FORMATS
from jp_daemon.domain.ids import ItemId
from jp_daemon.domain.questions import Question, shuffled
from jp_daemon.domain.records import Attempt, Mark
from jp_daemon.domain.schedule import LEECH_LAPSES, Card
from jp_daemon.japanese.kana import has_kanji, hiragana, is_kana
from jp_daemon.lexicon import lookup
from jp_daemon.state.trainer import Trainer, new_id
from jp_display.messages import Text, phrase, tr

MOST_READINGS = 4
FIRST_TYPED_AFTER = 12  # concepts, so that a newcomer's first questions each take one key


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


def _as_met(t: Trainer, word: Word, turn: int, private: bool) -> Word:
    """Every other time, in the sentence that the learner mined it from."""
    mined = t.learner.marks(Mark.SENTENCE).get(word.id)
    if not mined or private or (turn % 2 and word.sentence):
        return word
    return replace(word, sentence=mined["text"], second_sentence="", cloze=(), mined=True)


def _own_items(t: Trainer, word: Word, name: str) -> list[Item]:
    """A word of the learner's own is set against its deck, and its other readings are no mistakes."""
    if name == "meaning":
        item = formats.meaning_item(word, t.profile.language, t.rng, lookup.neighbours(t, word.id))
        return [item] if item else []
    if name not in ("reading", "typed-reading"):
        return formats.items(word, name, t.profile.language, t.rng)
    others = [
        w.reading
        for w in (*lookup.own_words_named(t, word.written), *catalog.find(word.written))
        if w.id != word.id and w.written == word.written and w.type == "vocab"
    ]
    return formats.items(
        replace(word, homographs=tuple(map(hiragana, others))), name, t.profile.language, t.rng
    )


def available(t: Trainer, concept: Concept, name: str, turn: int = 0) -> list[Item]:
    if isinstance(concept, Word) and concept.level == CUSTOM:
        found = _own_items(t, concept, name)
    else:
        found = formats.items(concept, name, t.profile.language, t.rng, turn)
    flagged = t.learner.marks(Mark.FLAG)
    return [item for item in found + _fresh_items(t, concept.id, name) if item.id not in flagged]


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
    if all(attempt.correct or not attempt.given for attempt in past):
        return None  # no wrong option was ever chosen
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


def question_from(
    t: Trainer, item: Item, source: str, rival: str = "", hint: str = "", rng: Random | None = None
) -> Question:
    language = t.profile.language
    readings = _readings(t, item) if item.source and source not in ("mock", "paper") else []
    own = t.learner.marks(Mark.ACCEPT).get(item.id, {}).get("readings", ())
    notes = [f"{word}（{reading}）" for word, reading in readings]
    return Question(
        id=new_id(),
        asked_at=t.now(),
        source=source,
        concept_id=item.concept_id,
        format=item.format,
        item_id=item.id,
        prompt=pieces.shown(item.prompt),
        options=tuple(
            replace(o, text=pieces.shown(o.text)) if "{" in o.text else o
            for o in shuffled(item, language, rng or t.rng)
        ),
        expected=pieces.shown(item.key),
        why=item.why.of(language),
        sentence=item.sentence,
        accepted=(*item.accepted, *own),
        homographs=item.homographs,
        notes="  ".join([*notes, hint]).strip(),
        rival=rival,
        fresh=item.fresh,
        furigana=tuple(readings),
        text_id=item.text_id,
        passage=item.passage,
        translation=item.translation.of(language),
        evidence=item.evidence,
    )


def _hint(t: Trainer, item: Item) -> str:
    note = t.learner.marks(Mark.NOTE).get(item.concept_id, {}).get("text", "")
    return tr("Your hint: {hint}", hint=note) if note and item.key not in note else ""


def _in_order(
    t: Trainer, concept: Concept, card: Card | None, asked: list[tuple[str, str]], source: str
) -> list[str]:
    names = formats_in_order(
        concept, card, t.profile.language, t.rng, Counter(name for name, _ in asked)
    )
    if isinstance(concept, Word) and concept.mined:
        names.sort(key=lambda name: name not in formats.GENERATED)
    if source == "watch":  # one key each, and no text for a mere blank
        return [name for name in names if FORMATS[name].options and name != pieces.IN_A_TEXT]
    if source != "placement" and not card and len(t.learner.first_answers) < FIRST_TYPED_AFTER:
        names.sort(key=lambda name: name == "typed-reading")
    if source == "sift":
        names.sort(key=lambda name: name != "typed-reading")
    return names


def compose(
    t: Trainer, concept: Concept, wanted: str | None, source: str, long: bool, private: bool = False
) -> Question | None:
    """A private question holds nothing that the learner mined."""
    card = t.history.card(concept.id)
    past = t.history.of(concept.id) if card and card.misses else []
    failing = bool(card and card.lapses >= LEECH_LAPSES and past and not past[-1].correct)
    if (
        past
        and (wanted or not failing)
        and (repair := _repair(t, concept, past, wanted, long or bool(wanted)))
    ):
        return question_from(t, repair[0], source, repair[1])
    asked = [(a.format, a.item_id) for a in past] or (
        t.history.asked_as(concept.id) if card else []
    )
    if isinstance(concept, Word) and wanted != "cloze":
        concept = _as_met(t, concept, len(asked), private)
    names = [wanted] if wanted else _in_order(t, concept, card, asked, source)
    if failing:
        names.sort(key=lambda name: name in (past[-1].format, ItemId.of(past[-1].item_id).name))
    uses = Counter(item_id for _, item_id in asked)
    for name in (name for name in names if wanted or long or name not in formats.LONG):
        items = available(t, concept, name, len(asked))
        if concept.type == "kanji" and not wanted:
            items = [i for i in items if ItemId.of(i.id).word not in t.learner.words_today]
        if items:
            item = min(items, key=lambda i: (uses[i.id], t.rng.random()))
            return question_from(t, item, source, hint=_hint(t, item) if failing else "")
    return None
