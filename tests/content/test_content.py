from collections import Counter
from dataclasses import replace
from itertools import groupby
from random import Random

import pytest

import check_content
from jp_daemon.content import authored, catalog, formats, pieces
from jp_daemon.domain.concepts import Choice
from jp_daemon.domain.formats import FORMATS
from support import word


def test_the_curriculum_is_whole():
    kinds = Counter(bucket[0] for bucket in catalog.buckets().values())
    assert (
        kinds["vocab"] - len(catalog.engineering()) >= 7041 + 1800
        and len(catalog.engineering()) >= 295
    )
    assert kinds["kanji"] >= 975 and kinds["grammar"] >= 350 and len(authored.mock_pool()) >= 200
    found = Counter(i.format for i in authored.every_item() if not i.id.startswith("mock-"))
    found.update(text.format for text in pieces.practice())
    least = {
        "paraphrase": 300,
        "usage": 300,
        "word-formation": 150,
        "sentence-order": 200,
        "grammar-form": 1210,
        "text-grammar": 30,
        "passage": 60,
        "passage-medium": 48,
        "passage-compare": 12,
        "passage-long": 12,
        "passage-search": 16,
        "listen-task": 40,
        "listen-point": 40,
        "listen-gist": 30,
        "listen-reply": 150,
        "listen-compare": 16,
    }
    assert not Counter(least) - found


def test_the_weightiest_words_have_a_written_cloze():
    rows = sorted(catalog.word_rows(), key=lambda row: (row["band"], not row["cloze"]))
    assert all(row["cloze"] for row in rows[:3000])


@pytest.mark.parametrize("name", pieces.PAPERS)
def test_a_paper_has_the_exams_questions_in_its_order(name):
    asked = [
        (format_, len(list(items)))
        for format_, items in groupby(i.format for i in pieces.paper(name))
    ]
    assert dict(asked) == {
        format_: each.on_paper for format_, each in FORMATS.items() if each.on_paper
    }
    assert [format_ for format_, _ in asked[:4]] == [
        "reading",
        "spelling",
        "word-formation",
        "cloze",
    ] and len(asked) == 19


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("日本", "にほん"),
        ("凝る", "こる"),
        ("和やか", "なごやか"),
        ("溝", "みぞ"),
        ("弱音", "よわね"),
    ],
)
def test_words_have_their_everyday_reading(text, reading):
    assert word(text).reading == reading


def test_common_words_are_not_past_n2():
    assert {word(text).level for text in ("規模", "治療", "さん", "迷う")} <= {
        "N5",
        "N4",
        "N3",
        "N2",
    }


def test_a_word_with_two_readings_gets_neither_beside_a_sentence():
    sentences = [w.sentence for w in map(catalog.get, catalog.buckets()) if hasattr(w, "sentence")]
    assert not {"弾ける", "便", "十分"} & {
        note[0] for s in sentences for note in catalog.furigana(s)
    }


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


def test_no_wrong_option_is_a_variant_spelling_or_a_near_meaning():
    assert "途惑い" not in dict(catalog.find("戸惑い")[0].misspellings)
    for text, near in (("宿泊", "滞在"), ("興奮", "熱狂")):
        assert catalog.find(near)[0].id not in catalog.find(text)[0].unlike
