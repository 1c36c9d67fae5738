"""`jp mine`: the words and grammar of a text that the learner met. Only the sentences of added words are stored."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from jp_config.envelope import Result, error, hold, ok
from jp_daemon.content import authored, catalog
from jp_daemon.domain import pacing
from jp_daemon.domain.concepts import CUSTOM, Word, plain
from jp_daemon.domain.plain_text import one_line
from jp_daemon.domain.records import Mark
from jp_daemon.extras import dictionary
from jp_daemon.extras.dictionary import COMMON, Dictionary, Token
from jp_daemon.japanese import prose
from jp_daemon.japanese.kana import has_kanji, hiragana, is_kana, okurigana
from jp_daemon.lexicon import lookup, resolve, searching
from jp_daemon.state.trainer import Trainer
from jp_daemon.study import texts
from jp_daemon.words.marking import want
from jp_display.layout import clipped, table
from jp_display.messages import tr
from jp_display.verdict import WORD_KEYS

MAX_BYTES = 1 << 20
BEST_FEW, LISTED, LONGEST_KEPT = 5, 20, 120
_CONTENT = ("名詞", "動詞", "形容詞", "形状詞", "副詞", "接続詞", "連体詞")
_NOT_WORDS = ("固有名詞", "数詞", "助動詞語幹")


@dataclass
class _Found:
    word: Word
    known: bool
    worth: float
    sentence: str
    count: int = 0


class _Reader:
    def __init__(self, t: Trainer) -> None:
        self._t, self._dictionary = t, Dictionary()
        self._words: dict[tuple[str, str], Word | None] = {}
        self.found: dict[str, _Found] = {}
        self.grammar: dict[str, str] = {}

    def _look_up(self, token: Token, stem: str) -> Word | None:
        for form in dict.fromkeys((token.lemma, token.normal)):
            # An inflected word's reading is that of its stem, and then its own ending.
            reading = stem + hiragana(okurigana(form)) if has_kanji(form) and stem else ""
            own = [w for w in lookup.own_words_named(self._t, form) if w.written == form]
            if word := resolve.word_for(form, reading) or next(iter(own), None):
                return word
        for form in dict.fromkeys((token.lemma, token.normal)):
            reading = stem + hiragana(okurigana(form)) if has_kanji(form) and stem else ""
            if (
                word := searching.word_for(self._dictionary, form, reading)
                or resolve.word_for(form)
                or searching.word_for(self._dictionary, form)
            ):
                return word
        return None

    def _word(self, token: Token, surface: str) -> Word | None:
        stem = (
            hiragana(token.reading).removesuffix(hiragana(okurigana(surface)))
            if has_kanji(surface)
            else ""
        )
        if (token.lemma, stem) not in self._words:
            self._words[token.lemma, stem] = self._look_up(token, stem)
        return self._words[token.lemma, stem]

    def _first_sight(self, word: Word) -> _Found:
        bucket, entry = catalog.buckets().get(word.id), searching.entry_of(self._dictionary, word)
        common = 0.08 if entry and entry.rank <= COMMON else 0.02
        worth = max(pacing.exam_weight(bucket) if bucket else 0, common) * (
            1 if has_kanji(word.written) else 0.4
        )
        return _Found(word, texts.is_known(self._t, word.id), worth, "")

    def read(self, sentence: str, tokens: list[Token]) -> list[dict[str, Any]]:
        """The sentence in pieces. A word has its spelling, and its reading if that is certain and needed."""
        points, pieces, done = list(authored.grammar_in(sentence)), list[dict[str, Any]](), 0
        for _, _, concept_id in points:
            self.grammar.setdefault(concept_id, sentence)
        for before, token in pairwise([None, *tokens]):
            assert token
            surface = sentence[token.start : token.end]
            helper = token.detail == "非自立可能" and not has_kanji(surface)
            counted = before and before.detail == "数詞"
            if (
                token.pos not in _CONTENT
                or token.detail in _NOT_WORDS
                or surface.isascii()
                or helper
                or counted
                or any(start <= token.start < end for start, end, _ in points)
            ):
                continue
            if not (word := self._word(token, surface)) or (
                len(surface) < 3 and is_kana(surface) and word.level == CUSTOM
            ):
                continue
            found = self.found.get(word.id) or self.found.setdefault(
                word.id, self._first_sight(word)
            )
            found.count += 1
            if len(sentence) <= LONGEST_KEPT and abs(len(sentence) - 30) < abs(
                (len(found.sentence) or 999) - 30
            ):
                found.sentence = f"{sentence[: token.start]}【{surface}】{sentence[token.end :]}"
            agrees = hiragana(token.reading).startswith(
                hiragana(word.reading).removesuffix(hiragana(okurigana(word.written)))
            )
            reading = (
                hiragana(token.reading) if has_kanji(surface) and agrees and not found.known else ""
            )
            pieces += [
                {"text": sentence[done : token.start]},
                {"text": surface, "word": word.written, "reading": reading},
            ]
            done = token.end
        return [*pieces, {"text": sentence[done:]}]


def _row(t: Trainer, found: _Found) -> dict[str, Any]:
    word = found.word
    listed = word.id if lookup.concept(t, word.id) else None
    return lookup.summary(t, word) | {
        "concept_id": listed,
        "headword": word.headword,
        "sentence": plain(found.sentence),
        "marked": found.sentence,
        "known": found.known,
        "count": found.count,
    }


def _with_reading(text: str, reading: str = "", word: str = "") -> str:
    """It goes before the okurigana: 振り返（ふりかえ）って."""
    if not reading:
        return text
    ending = okurigana(text)
    return f"{text.removesuffix(ending)}（{reading.removesuffix(hiragana(ending))}）{ending}"


def _text(data: dict[str, Any]) -> str:
    lines = ["".join(_with_reading(**piece) for piece in line) for line in data["lines"]]
    lines += ["", tr("You probably know {share:.0%} of its words.", share=data["share_known"])]
    if data["grammar"]:
        lines += [
            tr("Grammar"),
            table([[g["written"], clipped(g["meaning"], 48)] for g in data["grammar"]]),
        ]
    if unknown := [w for w in data["words"] if not w["known"]][:LISTED]:
        lines += [
            tr("New to you, probably:"),
            table(
                [
                    [key, w["headword"], clipped(w["meaning"], 48)]
                    for key, w in zip(WORD_KEYS, unknown, strict=False)
                ]
            ),
        ]
    if data["added"]:
        lines.append(tr("Added: {names}", names="、".join(data["added"])))
    return "\n".join(lines)


def mine(t: Trainer, text: str, add: bool = False) -> Result:
    if len(text.encode()) > MAX_BYTES:
        raise error("too_large", tr("The text is over the limit of 1 MB. Give a part of it."))
    lines = [[one_line(sentence) for sentence in line] for line in prose.lines(text)]
    if not lines:
        raise hold(
            "no_japanese", tr("There is no Japanese in that, outside code and links."), words=[]
        )
    reader, tokenised = _Reader(t), iter(dictionary.tokens([s for line in lines for s in line]))
    shown = [
        [piece for sentence in line for piece in reader.read(sentence, next(tokenised))]
        for line in lines
    ]
    found = sorted(reader.found.values(), key=lambda f: (f.known, -f.worth * f.count**0.7))
    wanted = t.learner.first_answers.keys() | t.learner.marks(Mark.WANTED).keys()
    added = [f for f in found if add and not f.known and f.word.id not in wanted][:BEST_FEW]
    for each in added:
        want(t, lookup.concept(t, each.word.id) or each.word, each.sentence)
    points = [
        (c, sentence)
        for i, sentence in reader.grammar.items()
        if (c := catalog.get(i)) and c.level.startswith("N2")
    ]
    data = {
        "words": [_row(t, each) for each in found],
        "share_known": round(
            sum(f.count for f in found if f.known) / max(1, sum(f.count for f in found)), 2
        ),
        "grammar": [lookup.summary(t, c) | {"sentence": sentence} for c, sentence in points],
        "lines": shown,
        "added": [each.word.written for each in added],
    }
    return ok("mined", _text(data), **data)
