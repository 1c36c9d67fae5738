"""Looking up, adding and mining."""

import pytest

from sandbox import ALWAYS
from support import word

PAGE = """# リリース手順
```python
print("暗号")
```
詳細は https://example.invalid/資料 と `秘密` を参照。
不具合のため、公開を延期せざるを得ない。負荷が高まると応答が滞った。
"""


@pytest.mark.parametrize(
    ("query", "written"),
    [
        ("食べた", "食べる"),
        ("友だち", "友達"),
        ("申込", "申し込み"),
        ("時時", "時々"),
        ("國際", "国際"),
        ("enki", "延期"),
        ("ｴﾝｷ", "延期"),
        ("お待ちください", "待つ"),
        ("ざるをえない", "〜ざるを得ない"),
        ("〜ざるを得ませんでした", "〜ざるを得ない"),
        ("行かざるを得ない", "行く"),
        ("把", "把"),
        ("dictionary", "辞書"),
        ("图书馆", "図書館"),
    ],
)
def test_any_form_finds_its_entry_with_no_extra(app, query, written):
    assert app.data("show", word=query)["matches"][0]["written"] == written


def test_it_says_how_a_form_was_built_and_suggests_near_words(app):
    assert (
        "causative, passive, negative, past" in app.call("show", word="食べさせられなかった").text
    )
    assert "延期" in [m["written"] for m in app.data("show", word="postpone")["matches"]]
    missed = app.call("show", word="図書官")
    assert missed.code == "unknown_concept" and "図書館" in missed.text


def test_the_dictionary_gives_every_sense_and_words_outside_the_curriculum(app, with_extras):
    assert len(app.data("show", word="かける")["senses"]) > 20
    assert [app.data("show", word="罵られた")[key] for key in ("concept_id", "written")] == [
        None,
        "罵る",
    ]
    added = app.data("add", word="罵られた")
    assert (
        added["reading"] == "ののしる"
        and app.data("show", word="罵る")["concept_id"]
        == added["concept_id"]
        == app.data("next")["concept_id"]
    )


def test_without_it_commands_say_how_to_get_it(app):
    for result in (app.call("add", word="𩸽"), app.call("mine", text="進捗です。")):
        assert (
            result.data["extra"] == "dictionary" and "jp extras install dictionary" in result.text
        )
    assert "jp mine" in app.call("add", word="今日は晴れです。明日は雨でしょう。").text


def test_mining_skips_code_and_stores_only_what_is_added(make_app, with_extras):
    app = make_app(level="N4")
    mined = app.call("mine", text=PAGE)
    found = {w["written"]: w for w in mined.data["words"]}
    assert (
        not {"暗号", "秘密"} & found.keys()
        and found["滞る"]["sentence"] == "負荷が高まると応答が滞った。"
        and "滞（とどこお）った" in mined.text
    )
    assert [g["written"] for g in mined.data["grammar"]] == ["〜ざるを得ない"] and not list(
        app.t.history.every_event()
    )
    assert (
        len(app.data("mine", text=PAGE, add=True)["added"]) == 5
        and "print" not in app.data("export")["content"]
    )


@pytest.mark.parametrize(("delivery", "shown"), [("direct", True), ("agent", False)])
def test_a_mined_sentence_is_asked_but_never_sent_to_an_agent(make_app, delivery, shown):
    app = make_app(**ALWAYS, delivery=delivery)
    app.data("add", word="延期", sentence="極秘の案件を【延期】した。")
    reply = app.event("prompt")
    assert (
        app.question.concept_id == word("延期").id
        and ("極秘" in reply.message + reply.context) is shown
    )


def test_mining_refuses_past_its_limit(app):
    assert (
        app.call("mine", text="あ" * 400_000).code == "too_large"
        and app.call("mine", text="hello").code == "no_japanese"
    )


def test_the_prompt_takes_a_few_more_commands(make_app):
    app = make_app(**ALWAYS | {"inject_on_prompt": False})

    def said(prompt):
        reply = app.event("prompt", prompt=prompt)
        return reply.message if reply.swallow else None

    app.data("next", format="cloze")
    number = [o.text for o in app.question.options].index(app.question.expected) + 1
    assert (
        "a guess" in said(f"jp {number} --guessed")
        and "✓" in said("jp ？")
        and "Took back" in said("JP undo")
    )
    assert "to eat" in said("jp show 食べた") and "next new word" in said("jp add 進捗")
    for real in (
        "jp show me the code",
        "jp add tests",
        "jp undo that",
        "jp add 日本語で説明してください",
        "jp show 食べる and more",
        "jp show 説明してください",
    ):
        assert said(real) is None, real
