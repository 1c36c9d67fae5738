"""Reading, listening and lessons."""

import wave
from array import array
from pathlib import Path

import pytest

from jp_daemon.content import catalog, pieces
from jp_daemon.domain.formats import FORMATS, LISTENING, formats_of
from jp_daemon.extras import voice
from jp_daemon.study import clips
from sandbox import ALWAYS
from support import DAY, word


def test_a_text_stays_for_its_questions_and_is_translated_after_the_last(app):
    first = app.data("next", format="passage-long")
    verdicts = [app.answer(False).data]
    for _ in range(2):
        assert (
            app.data("next")["passage"] == first["passage"] and first["passage"] in first["prompt"]
        )
        verdicts.append(app.answer().data)
    assert [v["more"] for v in verdicts] == [True, True, False] and len(
        verdicts[0]["translation"]
    ) < 400 < len(verdicts[2]["translation"])
    assert all(
        v["evidence"] in first["passage"].replace("【", "").replace("】", "")
        and all(o["why"] for o in v["options"])
        for v in verdicts
    )
    assert (verdicts[0]["seconds"], verdicts[0]["pace"], verdicts[0]["due"]) == (
        1,
        210,
        None,
    ) and not app.cards()
    app.data("add", word=verdicts[2]["words"][0]["concept_id"])
    assert app.data("next")["concept_id"] == verdicts[2]["words"][0]["concept_id"]


def test_answers_on_texts_are_history_like_any_other(app, make_app, tmp_path):
    for right in (True, False, False):
        app.play(right, format="passage")
    app.data("undo")
    app.data("flag")
    assert app.data("stats")["skills"]["reading"]["types"]["passage"] | {"title": ""} == {
        "title": "",
        "right": 1,
        "answered": 2,
    }
    assert (
        len(app.data("mistakes")["texts"]),
        app.data("mistakes")["mistakes"],
        app.data("digest")["skills"]["reading"]["answered"],
    ) == (1, [], 2)
    assert "1/2" in Path(app.data("report")["path"]).read_text()
    assert "1/2" in Path(app.data("notebook")["path"], "07-reading-and-listening.md").read_text()
    other = make_app()
    for each in (app, other):
        each.data("sync", dir=tmp_path / "sync")
    assert other.data("stats")["skills"] == app.data("stats")["skills"] and not other.cards()


def test_a_missed_text_returns_after_some_weeks_and_a_read_one_does_not(app):
    seen = []
    for right, days in ((False, 1), (True, 1), (True, 21), (True, 0), (True, 0)):
        seen.append(app.data("next", format="passage")["text_id"])
        app.answer(right)
        app.now += days * DAY
    assert seen[3] == seen[0] and len(set(seen)) == 4


def test_the_weakest_type_comes_first(app):
    for name, count in (
        ("passage-medium", 16),
        ("passage-long", 9),
        ("passage", 14),
        ("passage-compare", 4),
    ):
        for _ in range(count):
            app.play(True, format=name)
    for _ in range(4):
        app.play(False, format="passage-search")
    for _ in range(12):
        app.play(True, format="passage")
    assert app.data("next", skill="reading")["format"] == "passage-search"


def test_a_text_with_due_words_is_preferred(app):
    wanted = pieces.ids("passage-long")[5]
    for concept_id in {span.concept_id for span in pieces.spans(wanted)} - {""}:
        app.play(False, concept=concept_id)
    app.now += DAY
    assert app.data("next", format="passage-long")["text_id"] == wanted


@pytest.mark.parametrize("name", formats_of(LISTENING))
def test_a_clip_shows_nothing_that_is_only_heard(app, with_extras, name):
    asked = app.data("next", format=name)
    heard, piece = clips.script(app.question), pieces.get(asked["text_id"])
    assert (
        piece.lines[-1].ja[:8] not in str(asked)
        and asked["audio"].endswith(".wav")
        and not app.home.sounds.exists()
    )
    if FORMATS[name].question_first:
        assert asked["asks"] and [part.voice for part in heard].count("N") >= 3
    elif len(piece.items) == 1:
        assert asked["choices"] == list("1234"[: FORMATS[name].options])
        assert heard[-1].text[-2:] == app.question.options[-1].text[-2:]
    assert app.call("sound", line=1).code == "no_sound"
    verdict = app.answer().data
    while verdict["more"]:
        verdict = app.play().data
    assert verdict["script"] == piece.body and any(line["decides"] for line in verdict["lines"])


def samples(path):
    with wave.open(str(path)) as sound:
        return array("h", sound.readframes(sound.getnframes())), sound.getframerate()


def pitch(path):
    """By autocorrelation, where it is loudest."""
    sound, rate = samples(path)
    peak = max(range(len(sound) - 2000), key=sound.__getitem__)
    part = sound[peak : peak + 2000]
    return rate / max(
        range(rate // 500, rate // 80),
        key=lambda lag: sum(a * b for a, b in zip(part[:1000], part[lag:], strict=False)),
    )


def test_real_speech_is_unclipped_and_a_man_is_not_a_woman(app, with_extras):
    man, woman, slow = (
        app.t.voice.make([clips.Utterance(who, "ああ、そうなんだ。")], speed)
        for who, speed in (("M", 1), ("F", 1), ("F", 0.7))
    )
    assert 20_000 < max(map(abs, samples(woman)[0])) < 32_000 and pitch(man) < 0.7 * pitch(woman)
    assert len(samples(slow)[0]) > 1.15 * len(samples(woman)[0])


def test_the_cache_of_sounds_is_capped(app, with_extras, monkeypatch):
    monkeypatch.setattr(voice, "CACHE_BYTES", 150_000)
    paths = [
        app.t.voice.make([clips.Utterance("F", text)])
        for text in ("いち", "にい", "さん", "よん", "ごお")
    ]
    assert paths[-1].exists() and not paths[0].exists()


def test_hooks_never_bring_a_text_or_a_sound(make_app, with_extras):
    app = make_app(**ALWAYS)
    for _ in range(60):
        app.event()
        assert not app.question.text_id
        app.answer()
    assert (
        not app.home.sounds.exists() and app.data("show", word="食べる")["pitch"] == "たべ＼る [2]"
    )


def test_lessons_go_family_by_family(app):
    first = app.data("learn")
    second = app.data("learn")
    assert first["title"] != second["title"] and second["families"][0]["met"] == len(
        first["points"]
    )
    named = app.call("learn", point="ざるをえない")
    assert (
        named.data["points"][0]["pattern"] == "〜ざるを得ない"
        and named.data["contrast"] in named.text
    )
    assert (
        app.play(concept=named.data["points"][0]["concept_id"]).data["days"] <= 2
    )  # it shows no memory yet
    assert app.call("learn", point="xyz").code == "unknown_concept"


@pytest.mark.parametrize("language", ["en", "zh"])
def test_only_an_answered_question_is_explained_in_full(make_app, language):
    app = make_app(language=language)
    asked = app.data("next", concept="範囲", format="cloze")
    assert app.call("explain", id=asked["question_id"]).code == "no_answer"
    verdict, told = app.answer(False).data, app.data("explain")
    assert told["translation"] == verdict["translation"] and told["translation"].isascii() == (
        language == "en"
    )
    assert sum(bool(option["why"]) for option in told["options"]) == 3 and len(told["kanji"]) == 2


def test_a_words_sentences_and_formats_take_turns(app):
    sentences = {app.play(concept="範囲", format="reading").data["example"] for _ in range(2)}
    assert len(sentences) == 2


def test_engineering_words_come_only_by_choice(make_app):
    def asked(**settings):
        app = make_app(daily_new_count=999, **settings)
        return {app.play().data["concept_id"] for _ in range(40)} & set(catalog.engineering())

    assert (
        not asked()
        and len(asked(engineering_words=True)) >= 8
        and word("実装").id in catalog.engineering()
    )


def test_an_option_drawn_by_lot_is_no_confusion(app):
    for _ in range(3):
        app.play(False, concept="牧場", format="meaning")
    assert not app.data("improve")["applied"] and [
        m["slip"] for m in app.data("mistakes")["mistakes"]
    ] == ["not-known"]
