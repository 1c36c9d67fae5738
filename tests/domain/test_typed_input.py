import pytest
from hypothesis import given
from hypothesis import strategies as st

from jp_daemon.domain.misreadings import kind_of_slip
from jp_daemon.domain.prompts import answer_in
from jp_daemon.japanese import romaji
from jp_display.layout import table, width

RIGHT = {
    "とうきょう": "とうきょう トウキョウ ﾄｳｷｮｳ toukyou TOUKYOU tōkyō tôkyô ｔｏｕｋｙｏｕ",
    "しんぶん": "shinbun shimbun sinbun sinnbunn",
    "きんえん": "kin'en kinnen kin-en kin’en",
    "しゅっちょう": "shutchō shucchou syuttyou shuxtuchou",
    "つづく": "tsuzuku tuduku",
    "おおきい": "ookii ōkii",
    "こんにち": "konnichi konnnichi",
    "ざっし": "zasshi zassi",
}
WRONG = {
    "とうきょう": "tokyo ときょう tookyoo",
    "きんえん": "kinen",
    "きって": "kite きて",
    "おばさん": "obaasan obāsan",
}


@pytest.mark.parametrize(
    ("reading", "typed"), [(r, t) for r, ts in RIGHT.items() for t in ts.split()]
)
def test_every_valid_spelling_is_accepted(reading, typed):
    assert romaji.is_reading(typed) and romaji.spells(typed, reading)


@pytest.mark.parametrize(
    ("reading", "typed"), [(r, t) for r, ts in WRONG.items() for t in ts.split()]
)
def test_length_small_tsu_and_n_are_not_forgiven(reading, typed):
    assert romaji.is_reading(typed) and not romaji.spells(typed, reading)


@pytest.mark.parametrize("typed", ["", "xx", "2", "再三", "help", "?", "-"])
def test_what_spells_no_kana_is_no_reading(typed):
    assert not romaji.is_reading(typed)


@pytest.mark.parametrize(
    ("prompt", "value"),
    [("jp 2", "2"), (" JP  0\n", "0"), ("ｊｐ　３", "3"), ("jp ＋", "+"), ("jp answer さいさん", "さいさん"),
     ("jp 5", None), ("jp 2 is wrong, why?", None), ("jp 2\nand fix it", None), ("run jp 2", None),
     ("jp answer the question", None), ("jp answer --help", None), ("jp stats", None), ("2", None)],
)  # fmt: skip
def test_only_a_whole_answer_is_ours(prompt, value):
    assert answer_in(prompt) == value


@given(st.text(max_size=30))
def test_an_answer_followed_by_a_task_is_never_ours(text):
    assert answer_in(f"jp 2 {text} fix") is None


@pytest.mark.parametrize(
    ("typed", "slip"),
    [("がこう", "small-tsu"), ("がっこ", "vowel-length"), ("かっこう", "voicing")],
)
def test_kinds_of_slip(typed, slip):
    assert kind_of_slip(typed, "がっこう") == slip


def test_wide_columns_line_up():
    assert len({width(line) for line in table([["再三", "x"], ["abc", "x"]]).splitlines()}) == 1
