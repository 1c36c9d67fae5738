from collections import Counter
from dataclasses import replace
from random import Random

import pytest

import check_content
from jp_daemon.content import authored, catalog, formats
from jp_daemon.domain.concepts import Choice
from support import word


def test_the_curriculum_is_whole():
    kinds = Counter(bucket[0] for bucket in catalog.buckets().values())
    grammar = Counter(level for kind, level, _ in catalog.buckets().values() if kind == "grammar")
    assert (
        kinds["vocab"] >= 6500
        and kinds["kanji"] >= 975
        and grammar["N2"] >= 200
        and grammar["N3"] >= 60
    )
    items = Counter(i.format for i in authored.every_item() if not i.id.startswith("mock-"))
    assert min(items[f] for f in ("word-formation", "paraphrase", "usage", "sentence-order")) >= 60
    assert min(items["passage"], items["text-grammar"]) >= 20 and len(authored.mock_pool()) >= 200


def test_ids_are_stable():
    assert (word("再三").id, word("自分").id) == ("vocab:7bb607caebf6", "vocab:176da7b18468")


@pytest.mark.parametrize(
    ("text", "meaning"),
    [("せめて", "at least"), ("母", "mother"), ("メール", "mail"), ("たとえ", "even if")],
)
def test_words_have_the_sense_that_a_learner_means(text, meaning):
    assert meaning in word(text).meaning.en


def test_false_friends_are_marked():
    assert all(word(text).false_friend for text in ("勉強", "怪我", "汽車"))


def test_a_wrong_reading_never_splices_in_a_verbs_stem():
    options = {
        c.text
        for n in range(30)
        for i in formats.items(word("全国"), "reading", "en", Random(n))
        for c in i.wrong
    }
    assert "ぜんごく" in options and "まったこく" not in options


def test_the_check_sees_each_kind_of_fault():
    (item,) = formats.items(word("再三"), "reading", "en", Random(0))
    broken = {
        "duplicate": replace(item, wrong=item.wrong[:1] * 3),
        "second valid": replace(item, wrong=(Choice("サイサン"), *item.wrong[1:])),
        "key shows": replace(item, prompt=item.prompt + item.key),
        "no gap": replace(item, format="cloze"),
    }
    assert not list(check_content.item_faults(item))
    for fault, each in broken.items():
        assert fault in " ".join(check_content.item_faults(each))
    assert "the longest" in " ".join(
        check_content.predictable([replace(item, key="ながいながいこたえ")] * 50, Random(0))
    )
    assert list(check_content.leaks([item], [item]))


@pytest.mark.parametrize(("phrase", "part"), [("十分間", "分間"), ("日照不足", "不足")])
def test_a_word_that_sounds_otherwise_in_its_phrase_gets_no_reading(phrase, part):
    sentences = [
        w.sentence
        for w in map(catalog.get, catalog.buckets())
        if phrase in getattr(w, "sentence", "")
    ]
    assert sentences and part not in [note[0] for s in sentences for note in catalog.furigana(s)]
