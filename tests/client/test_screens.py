"""What a person sees, in both languages and in narrow terminals."""

import re

import pytest

from jp_display import layout
from released import scenario


@pytest.mark.parametrize("columns", [40, 80])
@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_screen_fits(make_app, language, columns):
    token = layout.COLUMNS.set(columns)
    try:
        story = scenario.story(make_app(language=language, daily_new_count=99))
    finally:
        layout.COLUMNS.reset(token)
    for step, result in story.items():
        for line in layout.fitted(result["text"], columns).splitlines():
            assert layout.width(line) <= columns and not re.match(r"\s*[、。，]", line), (
                step,
                line,
            )


def test_words_stay_whole():
    assert layout.wrapped("1 引き受けたからには、最後まで", 24) == [
        "1 引き受けたからには、",
        "  最後まで",
    ]
    assert layout.wrapped("電話でお申し込みください", 20) == ["電話で", "お申し込みください"]
    assert layout.wrapped("won the lottery", 11) == ["won the", "lottery"]
    assert layout.wrapped("0 unsure · l listen · q quit", 18) == ["0 unsure ·", "l listen · q quit"]


def test_chinese_leaves_no_english_sentence(make_app):
    for step, result in scenario.story(make_app(language="zh", daily_new_count=99)).items():
        prose = re.sub(r"`[^`]*`|jp [-a-z ]+", "", result["text"])
        assert not re.search(r"[a-z]+ [a-z]+ [a-z]+", prose), (step, prose)


def test_the_client_speaks_chinese_too(box):
    box.configure(language="zh")
    for words in (["--help"], ["next", "--help"], ["nxet"], ["doctor"], ["study", "--count", "x"]):
        done = box.run("jp", *words)
        prose = re.sub(r"`[^`]*`|jp [-a-z ]+", "", done.stdout + done.stderr)
        assert prose and not re.search(r"[a-z]+ [a-z]+ [a-z]+", prose), prose


def test_a_verdicts_table_is_folded_once(app):
    token = layout.COLUMNS.set(40)
    try:
        app.call("next", format="passage-search")
        text = [app.call("answer", value="0"), app.call("next"), app.call("answer", value="0")][
            -1
        ].text
    finally:
        layout.COLUMNS.reset(token)
    words = text.partition("New to you, probably:\n")[2]
    assert words and layout.fitted(words, 40) == words
