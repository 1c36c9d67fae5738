from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from jp_daemon.content import catalog
from jp_daemon.domain import prompts
from jp_daemon.domain.format_choice import formats_in_order, stage
from jp_daemon.domain.misreadings import is_native, misreadings
from jp_daemon.domain.schedule import Card

(WORD,) = catalog.find("再三")


def card(stability):
    return Card("c", stability, *[None] * 12)


def firsts(concept, card=None, language="en", uses=None):
    rng = Random(0)
    orders = (formats_in_order(concept, card, language, rng, uses) for _ in range(2000))
    generated = ("meaning", "reading", "spelling", "cloze", "typed-reading")
    return Counter(next(name for name in order if name in generated) for order in orders)


def test_stages():
    assert [stage(each) for each in (None, *map(card, (1.9, 2, 11.9, 12)))] == [0, 0, 1, 1, 2]


def test_meaning_is_for_first_meetings_and_for_a_chinese_readers_false_friends():
    assert firsts(WORD)["meaning"] / 2000 == pytest.approx(3 / 34, abs=0.02)
    assert not firsts(WORD, card(1))["meaning"] and not firsts(catalog.find("械")[0])["meaning"]
    assert firsts(WORD, language="zh")["meaning"] < 40
    assert firsts(replace(WORD, false_friend=True), language="zh")["meaning"] > 450


def test_a_format_that_a_word_has_had_comes_less():
    used = firsts(WORD, card(5), uses=Counter(cloze=2))
    assert used["cloze"] / 2000 == pytest.approx(1 / 10.5, abs=0.02)


def wrong_readings(parts, sounds=(), **fields):
    written, reading = map("".join, zip(*parts, strict=True))
    plain = {"readings": (), "homographs": (), "misreadings": ()} | fields
    word = replace(WORD, written=written, reading=reading, parts=parts, **plain)
    return [dict(misreadings(word, lambda _: sounds, Random(seed))) for seed in range(40)]


def test_a_compounds_slips_are_crossed():
    drawn = wrong_readings((("高", "こう"), ("価", "か")))
    assert {"こか": "vowel-length", "こうが": "voicing", "こが": "other-reading"} in drawn
    assert {"ごうか": "voicing", "こうが": "voicing", "ごうが": "voicing"} in drawn
    assert set().union(*drawn) == {"こか", "こうが", "こが", "ごうか", "ごうが"}


def test_no_wrong_reading_is_valid_or_cannot_be_said():
    drawn = wrong_readings((("発", "はっ"), ("見", "けん")), homographs=("はつけん",))
    assert set().union(*drawn) == {"ばっけん", "はっけい", "ばっけい"}


def test_a_native_word_is_set_against_other_words():
    parts, others = (("迷", "まよ"), ("う", "う")), ("したがう", "うたがう", "ねがう")
    assert wrong_readings(parts, misreadings=others)[0] == dict.fromkeys(others, "other-word")
    assert "めいう" not in set().union(*wrong_readings(parts, sounds=("めい",)))


def test_commands_at_the_prompt():
    assert prompts.is_guess("jp 2 --guessed") and not prompts.is_guess("jp 2")
    assert [prompts.command_in(p) for p in ("JP Undo", "jp show 進捗", "jp show me the diff")] == [
        ("undo", ""),
        ("show", "進捗"),
        None,
    ]


def test_a_short_vowel_may_be_lengthened_and_a_final_ku_doubled():
    assert {"こうかい", "こうかん"} <= set().union(*wrong_readings((("誇", "こ"), ("解", "かい"))))
    assert "がっこう" in set().union(*wrong_readings((("額", "がく"), ("項", "こう"))))
    assert [is_native(replace(WORD, written=text)) for text in ("港", "再三")] == [True, False]
