"""Which concept a Japanese text means: however it is spelled, and whatever its ending."""

import difflib
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from jp_daemon.content import authored, catalog
from jp_daemon.domain.concepts import Concept, Word
from jp_daemon.japanese.inflection import NOUN, Base, bases
from jp_daemon.japanese.kana import KANJI, fold, has_kanji, hiragana, okurigana

LONGEST = 40
# What a match costs. The cheapest is the likeliest.
AS_A_PATTERN, OTHER_SPELLING, INFLECTED, EACH_STEP, ONE_KANJI = 0.5, 1.0, 1.5, 0.15, 0.7
_JAPANESE = re.compile(f"[ぁ-ゖー{KANJI}ヶ]+")
_PLAIN_ENDINGS = (
    ("きまして", "いて"),
    ("りまして", "って"),
    ("いまして", "って"),
    ("まして", "て"),
    ("ありませんでした", "ない"),
    ("ありません", "ない"),
    ("いきません", "いかない"),
    ("なりません", "ならない"),
    ("ませんでした", "ない"),
    ("ません", "ない"),
    ("でした", "だ"),
    ("だった", "だ"),
    ("です", "だ"),
)


class Match(NamedTuple):
    cost: float
    concept: Concept
    steps: tuple[str, ...] = ()
    listed: bool = True  # in the curriculum, or the learner's own


def key(text: str) -> str:
    """One form for old and new kanji, 々 and its kanji, and both kana."""
    text = hiragana(fold(text).translate(catalog.standard_kanji())).strip("〜~…。 ")
    return re.sub("(.)々", r"\1\1", text) if "々" in text else text


class _Index(NamedTuple):
    written: dict[str, str]  # to ids, with spaces between, which take far less memory than lists
    other: dict[str, str]
    by_kanji: dict[str, str]
    patterns: dict[str, str]


@cache
def _index() -> _Index:
    found = _Index({}, {}, {}, {})

    def file(under: dict[str, str], forms: Iterable[str], concept_id: str) -> None:
        for form in dict.fromkeys(forms):
            under[form] = f"{under[form]} {concept_id}" if form in under else concept_id

    for row in catalog.word_rows():
        concept_id = sys.intern(row["id"])
        file(found.written, [key(row["written"])], concept_id)
        file(
            found.other, map(key, [*row["spellings"].split(), *row["readings"].split()]), concept_id
        )
        file(found.by_kanji, filter(has_kanji, row["written"]), concept_id)
    for concept_id, forms in authored.grammar_forms().items():
        file(found.patterns, (_bare_pattern(key(form)) for form in forms.spellings), concept_id)
    return found


def _bare_pattern(text: str) -> str:
    return re.sub("[〜~ ]", "", text).replace("じゃ", "では")


def _filed(under: dict[str, str], form: str) -> list[Concept]:
    return [c for c in map(catalog.get, under.get(form, "").split()) if c]


def _spells(text: str, parts: Sequence[tuple[str, str]], may_clip: bool) -> bool:
    """With any kanji in kana, and okurigana left out or longer: 友だち, 申込, 行なう."""
    if not parts:
        return not text
    (letter, sound), rest = parts[0], parts[1:]
    if has_kanji(letter):
        ways = [
            letter,
            sound,
            *(
                [letter + sound[-1]]
                if len(sound) > 1 and rest and not has_kanji(rest[0][0])
                else []
            ),
        ]
    else:
        ways = [sound, *([""] if rest or may_clip else [])]
    return any(text.startswith(way) and _spells(text[len(way) :], rest, may_clip) for way in ways)


def _respelled(form: str) -> Iterator[Word]:
    first = next(filter(has_kanji, form), "")
    for concept_id in _index().by_kanji.get(first, "").split() if _JAPANESE.fullmatch(form) else ():
        if not set(filter(has_kanji, form)) - set(catalog.gloss(concept_id)[0]):
            word = catalog.word(concept_id)
            compound = word.inflects == NOUN and sum(map(has_kanji, word.written)) > 1
            if word.parts and _spells(form, word.parts, compound):
                yield word


def step_cost(base: Base) -> float:
    return INFLECTED + EACH_STEP * len(base.steps) if base.steps else 0.0


def _words(base: Base, typed: str) -> Iterator[Match]:
    index, cost = _index(), step_cost(base)
    exact = [
        (0.0 if typed.startswith(c.written[:1]) else 0.3, c)
        for c in _filed(index.written, base.text)
    ]
    others = _filed(index.other, base.text)
    guessed = [] if exact or others or len(base.steps) > 5 else _respelled(base.text)
    for more, word in (
        *exact,
        *((OTHER_SPELLING, c) for c in others),
        *((2 * OTHER_SPELLING, c) for c in guessed),
    ):
        assert isinstance(word, Word)
        if base.steps[:1] and base.steps[0].startswith("お〜") and okurigana(word.written):
            more += 0.5  # お帰りになる is of 帰る, and not of 帰り
        if base.kind in ("", word.inflects):
            yield Match(cost + more, word, base.steps)


def _attached(base: Base, cut: int, cost: float) -> Iterator[Match]:
    """A pattern, and first the word that it follows, whose ending it may share."""
    head, tail, patterns = base.text[:cut], base.text[cut:], _index().patterns
    for point in _filed(patterns, tail) or _filed(
        patterns, tail.replace("で", "て", 1).replace("だ", "た", 1)
    ):
        bare = head if has_kanji(head[-1]) else head[:-1]  # less な or の
        heads = (head, head + tail[0], head + tail[:2], head + "ない", head + "る", bare)
        found = [m for text in heads if has_kanji(text) or len(text) > 2 for m in words(text)[:1]]
        if found:
            word = min(found, key=lambda m: (-len(m.concept.written), m.cost))
            yield Match(
                cost - 0.5 + word.cost / 10, word.concept, (*word.steps, point.written, *base.steps)
            )
        if found or len(tail) > 2:
            yield Match(cost, point, base.steps)


def _patterns(form: str) -> Iterator[Match]:
    form, patterns = _bare_pattern(form), _index().patterns
    plain = next(
        (form.removesuffix(end) + to for end, to in _PLAIN_ENDINGS if form.endswith(end)), form
    )
    guesses = [
        b for text in dict.fromkeys((form, plain, plain.removesuffix("だ"))) for b in bases(text)
    ]
    for base in guesses:
        cost = AS_A_PATTERN + (
            0 if base.text == form else 1.2 + EACH_STEP * len(base.steps) + has_kanji(base.text[:1])
        )
        yield from (
            Match(cost, c, base.steps)
            for c in _filed(patterns, base.text)
            if base.text == form or len(base.text) > 2
        )
        for cut in range(1, len(base.text) - 1):  # with the word that it follows
            yield from _attached(base, cut, cost + 4 - (len(base.text) - cut) / 10)


def best_first(matches: Iterable[Match]) -> list[Match]:
    """One for each concept. Of equals, the first stays first."""
    found: dict[str, Match] = {}
    for match in sorted(matches, key=lambda match: match.cost):
        found.setdefault(match.concept.id, match)
    return list(found.values())


def words(text: str) -> list[Match]:
    form = key(text)
    return (
        best_first(m for base in bases(form) for m in _words(base, fold(text)))
        if len(form) <= LONGEST
        else []
    )


def forms(text: str) -> list[Match]:
    """Words, grammar and kanji of the curriculum."""
    form, marked_as_a_pattern = key(text), fold(text).startswith(("〜", "~"))
    if not 0 < len(form) <= LONGEST:
        return []
    found = [m._replace(cost=m.cost + 3 * marked_as_a_pattern) for m in words(text)]
    found += [
        Match(ONE_KANJI if c.type == "kanji" else AS_A_PATTERN, c)
        for c in (*catalog.find(text), *catalog.find(form))
        if c.type != "vocab"
    ]
    return best_first([*found, *_patterns(form)])


def _stems(text: str) -> set[str]:
    return {word[:4] for word in re.findall("[a-z]{3,}", text.lower())} | set(
        filter(has_kanji, text)
    )


def word_for(written: str, reading: str = "", meaning: str = "") -> Word | None:
    """The word that a deck's row or a text's token is. Its reading must agree, and so must a kana spelling's meaning."""
    form, sound = key(written), hiragana(reading)
    guesses = [
        (form, sound),
        *(
            (form.removesuffix(end), sound.removesuffix(end))
            for end in ("する", "な", "に", "と")
            if form.endswith(end) and len(form) > len(end) + 1
        ),
    ]
    for n, (text, heard) in enumerate(guesses):
        matches = list(_words(Base(text, NOUN if n else "", ()), written))
        matches.sort(
            key=lambda m: (
                m.cost,
                -len(_stems(meaning) & _stems(m.concept.meaning.en + m.concept.meaning.zh)),
            )
        )
        for cost, word, *_ in matches:
            assert isinstance(word, Word)
            agrees = bool(_stems(meaning) & _stems(word.meaning.en + word.meaning.zh))
            if (not heard or heard in word.readings) and (
                cost < OTHER_SPELLING
                or has_kanji(text)
                or agrees
                or (not meaning and len(matches) == 1)
            ):
                return word
    return None


def near(text: str) -> list[Concept]:
    form, index = key(text), _index()
    pool = [
        other
        for under in (index.written, index.other, index.patterns)
        for other in under
        if set(other) & set(form)
    ]
    close = difflib.get_close_matches(form, pool, n=4, cutoff=0.5)
    return list(
        dict.fromkeys(
            c
            for other in close
            for under in (index.written, index.patterns, index.other)
            for c in _filed(under, other)[:1]
        )
    )[:4]
