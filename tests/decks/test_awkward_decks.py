"""Decks as learners really have them."""

import json

import pytest
from openpyxl import Workbook

import packages
from jp_daemon.domain.concepts import word_id
from jp_daemon.domain.records import Mark
from packages import GOOD, NEW
from support import word

FAST = ("爆速", "ばくそく", "very fast")
FAN = ("推し活", "おしかつ", "fan activity")


def imported(app, tmp_path, name, text):
    (tmp_path / name).write_text(text)
    return app.data("seed-import", file=tmp_path / name)


def own(app):
    return [
        (c["written"], c["reading"], c["meaning"])
        for c in app.data("concepts", level="custom")["concepts"]
    ]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "okurigana.csv",
            "word,reading,meaning\n申込み,もうしこみ,application\n終る,おわる,to end\n落し物,おとしもの,lost item\n時時,ときどき,sometimes",
        ),
        (
            "suffix.csv",
            "word,reading,meaning\n確認［する］,かくにん［する］,确认\n便利［な］,べんり［な］,方便\n入学,にゅうがくする,to enrol",
        ),
        (
            "furigana.tsv",
            "お茶[おちゃ]\ttea\n食べ物[たべもの]\tfood\n勉強[べんきょう;h]\tstudy\n締[し]め 切[き]り\tdeadline",
        ),
        ("cloze.tsv", "彼は{{c1::再三::again}}注意した。\tHe warned again and again."),
        ("selector.csv", "word,reading,meaning\n諦\U000e0100める,あきらめる,to give up"),
        (
            "kanji.csv",
            "1;飲;drink;いん;の.む\n1;泳;swim;えい;およ.ぐ\n2;働;work;どう;はたら.く\n2;駅;station;えき;",
        ),
        (
            "chinese.csv",
            "会議,かいぎ,会议\n締め切り,しめきり,截止日期\n延期,えんき,延期（常与「まで」连用）\n見積もり,みつもり,报价",
        ),
        ("list.json", json.dumps([{"name": "再三", "description": "repeatedly"}])),
        ("bare.txt", "再三\n友だち\n子ども\nアイディア\n"),
    ],
)
def test_rows_mean_the_words_that_we_have(app, tmp_path, name, text):
    result = imported(app, tmp_path, name, text)
    assert (own(app), result["skipped"]) == ([], []) and result["matched"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("quizlet.txt", "爆速\tばくそく - very fast\n推し活\tおしかつ - fan activity"),
        (
            "kaishi.txt",
            "#separator:tab\nRead me first\t\t\t\n爆速\tばくそく\tvery fast\t爆速[ばくそく]\n推し活\tおしかつ\tfan activity\t推[お]し 活[かつ]",
        ),
        ("furigana.tsv", "爆速[ばくそく]\tvery fast\n推し活[おしかつ]\tfan activity"),
        ("rows.json", json.dumps({"words": [FAST, FAN]})),
    ],
)
def test_layouts_give_the_word_its_reading_and_its_meaning(app, tmp_path, name, text):
    imported(app, tmp_path, name, text)
    assert sorted(own(app)) == sorted([FAST, FAN])


def test_a_spreadsheet(app, tmp_path):
    book = Workbook()
    for row in (("単語", "読み", "意味"), FAST, (None,), FAN):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    app.data("seed-import", file=tmp_path / "a.xlsx")
    assert sorted(own(app)) == sorted([FAST, FAN])


def test_a_suffix_is_not_the_word_that_sounds_the_same(app, tmp_path):
    assert (
        imported(app, tmp_path, "a.csv", "word,reading,meaning\n～もち,～もち,one who owns ~")[
            "imported"
        ]
        == 1
    )


def test_a_sentences_translation_is_not_the_meaning(app, tmp_path):
    imported(
        app,
        tmp_path,
        "a.csv",
        "～に即して,请根据实际情况来制定计划。,ある事実に合わせて\n～ごとき,像你这样的人是不会明白的。,それに似ているという意味",
    )
    assert "ある事実に合わせて" in [meaning for _, _, meaning in own(app)]


def test_a_bare_list_takes_its_meanings_from_the_dictionary(app, tmp_path, with_extras):
    imported(app, tmp_path, "a.txt", "罵る\n𩸽\n")
    assert sorted(reading for _, reading, meaning in own(app) if meaning) == ["ののしる", "ほっけ"]


def test_every_reading_is_kept_and_another_words_asks_again(app, tmp_path):
    imported(
        app,
        tmp_path,
        "a.csv",
        'word,reading,meaning\n頬杖,"ほおづえ, ほほづえ",chin in hand\n黒子,ほくろ,mole\n黒子,くろこ,stagehand',
    )
    app.data("next", concept="頬杖", format="typed-reading")
    assert app.data("answer", value="ほほづえ")["correct"]
    app.data("next", concept="ほくろ", format="typed-reading")
    assert app.call("answer", value="くろこ").code == "invalid_answer"


def test_an_own_words_options_are_in_its_own_language(app, tmp_path):
    meanings = ["muy rápido", "profundización", "escándalo en línea", "ídolo favorito"]
    imported(
        app,
        tmp_path,
        "a.csv",
        "word,reading,meaning\n"
        + "\n".join(
            f"{w},ご,{m}" for w, m in zip(["爆語", "深語", "炎話", "推句"], meanings, strict=True)
        ).replace("深語", "深言"),
    )
    assert set(app.data("next", concept="爆語", format="meaning")["choices"]) == set(meanings)
    imported(
        app,
        tmp_path,
        "b.csv",
        'word,reading,meaning\n爆速,ばくそく,"very fast (forms: 爆速, バクソク)"',
    )
    assert "爆" not in str(app.data("next", concept="爆速", format="meaning")["choices"])


def test_note_types_whose_expression_is_the_sentence_or_the_word(app, tmp_path):
    core = ("Vocabulary-Kanji", "Vocabulary-Kana", "Vocabulary-English", "Expression", "Reading")
    packages.write(
        tmp_path / "a.apkg",
        [
            (
                (
                    "就任",
                    "しゅうにん",
                    "taking office",
                    "来月<b>就任</b>します。",
                    "来月[らいげつ]",
                ),
                GOOD,
            )
        ],
        app.now,
        core,
    )
    lapis = ("Expression", "ExpressionFurigana", "ExpressionReading", "MainDefinition", "Sentence")
    packages.write(
        tmp_path / "b.apkg",
        [(("爆速", "爆速[ばくそく]", "ばくそく", "<ul><li>very fast</li></ul>", "爆速だ。"), NEW)],
        app.now,
        lapis,
    )
    for name in "ab":
        app.data("seed-import", file=tmp_path / f"{name}.apkg")
    assert own(app) == [FAST] and list(app.cards()) == [word("就任").id]


def test_resets_previews_and_suspensions(app, tmp_path):
    notes = [
        (("再三", "さいさん", "again"), (0, [*GOOD[1], (2, 0, 4, 0)])),
        (("就任", "しゅうにん", "taking office"), (2, [*GOOD[1], (6, 1, 3, 0), (5, 1, 3, 0)])),
        (("重力", "じゅうりょく", "gravity"), (-1, [(90, 1, 1, 1300)])),
    ]
    app.data("seed-import", file=packages.write(tmp_path / "a.apkg", notes, app.now))
    assert word("再三").id not in app.cards() and app.cards()[word("就任").id].misses == 0
    assert app.data("show", word="重力")["marks"] == ["suspend"]
    app.data("unsuspend", word="重力")
    app.data("seed-import", file=tmp_path / "a.apkg")
    assert app.data("show", word="重力")["marks"] == []


def test_an_earlier_imports_duplicates_are_merged_with_their_history(app):
    old = word_id("申込み", "もうしこみ")
    app.t.mark(
        Mark.CONCEPT,
        old,
        type="vocab",
        written="申込み",
        reading="もうしこみ",
        meaning="application",
        example="",
        key="",
    )
    app.play(False, concept=old)
    app.data("note", word=old, text="a form")
    assert app.data("checkup")["duplicates"] == 1
    assert [app.data("seed-import")["merged"] for _ in range(2)] == [1, 0]
    assert (
        list(app.cards()) == [word("申し込み").id]
        and app.cards() == app.replayed()
        and not own(app)
    )
    assert (
        app.data("stats")["answered"] == 1 and app.data("show", word="申込み")["note"] == "a form"
    )


def test_a_definition_loses_its_dictionarys_label(app, tmp_path):
    imported(app, tmp_path, "a.tsv", "爆速\tばくそく\t<i>(n, JMdict)</i><br>very high speed")
    assert own(app) == [("爆速", "ばくそく", "very high speed")]
