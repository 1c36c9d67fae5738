import pytest


def test_config_keeps_comments_and_unknown_keys_and_backs_up(app):
    app.home.profile.write_text("# mine\ninject_rate: 0.2  # gentle\ncolour: blue\nversion: 9\n")
    for n in range(8):
        result = app.call("config", settings=[f"inject_rate=0.{n + 1}"])
    assert (
        app.home.profile.read_text()
        == "# mine\ninject_rate: 0.8  # gentle\ncolour: blue\nversion: 9\n"
    )
    assert "colour" in result.text and "newer" in result.text
    assert len(list(app.home.root.glob("profile.yaml.bak.*"))) == 5


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        ("inject_rat=1", "inject_rate"),
        ("inject_rate=2", "inject_rate"),
        ("inject_rate=nan", "inject_rate"),
        ("work_hours=soon", "09:00"),
        ("language=fr", "zh"),
        ("exam_date=04/07/2027", "year first"),
    ],
)
def test_a_bad_setting_changes_nothing(app, setting, said):
    before, result = (
        app.home.profile.read_text(),
        app.call("config", settings=["level=N2", setting]),
    )
    assert (result.code, app.home.profile.read_text()) == ("usage", before) and said in result.text


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("level: N2\ninject_rate: lots\n", "line 2: inject_rate"),
        ("a: 1\n b: [\n", "line 2"),
        ("- a\n", "key: value"),
        ("a: " + "[" * 5000, "nesting"),
        ("a: 1\na: 2\n", "line 2"),
    ],
    ids=range(5),
)
def test_a_broken_edit_is_named_and_the_last_good_values_hold(app, text, said):
    app.home.profile.write_text(text)
    app.restart()
    assert said in app.call("config", settings=["level=N2"]).text and said in app.call("next").text
    assert app.home.profile.read_text() == text and app.t.profile.daily_new_count == 1000


def test_a_file_as_editors_save_it_takes_effect_at_once(app):
    app.home.profile.write_bytes(
        "\ufefflanguage: ZH\r\nwork_hours: 9:00 – 18:00\r\nwork_days: Mon-Wed\r\nimmersion: yes\r\nexam_date: 2027/7/4\r\n".encode()
    )
    profile = app.data("config")
    assert profile["exam_date"] == "2027-07-04"
    assert [profile[k] for k in ("language", "work_hours", "work_days", "immersion")] == [
        "zh",
        "09:00-18:00",
        ["mon", "tue", "wed"],
        True,
    ]
