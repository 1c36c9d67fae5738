import os

import pytest

from support import rows
from terminal import Terminal

DECK = "word,reading,meaning\n爆速,ばくそく,very fast\n"


@pytest.mark.parametrize(
    "line", ["jp export /dev/stdout >f", "jp export - >f", "jp export >(cat >f); wait $!"]
)
def test_an_export_reaches_a_pipe(box, needs, line):
    box.data("next")
    box.data("0")
    assert box.run(needs("bash"), "-c", line).returncode == 0
    assert box.data("import", "f")["matched"] == 1


@pytest.mark.parametrize("line", ["cat | jp import /dev/stdin", "jp import -", "jp import <(cat)"])
def test_a_deck_comes_through_a_pipe(box, needs, line):
    assert "Imported 1" in box.run(needs("bash"), "-c", line, stdin=DECK).stdout


def test_a_fifo_or_a_device_never_reaches_the_daemon(app, tmp_path):
    os.mkfifo(fifo := tmp_path / "deck.csv")
    for name, arguments in (
        ("seed-import", {"file": fifo}),
        ("seed-import", {"file": "/dev/zero"}),
        ("report", {"out": fifo}),
        ("restore", {"file": fifo}),
    ):
        assert app.call(name, **arguments).code == "usage"


def test_a_report_replaces_only_a_report(app, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("mine")
    assert app.call("report", out=notes).code == "exists" and notes.read_text() == "mine"
    assert app.call("report", out=app.home.database, force=True).code == "exists"
    app.data("report", out=notes, force=True)
    app.data("report", out=notes)


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("wide.csv", "再三,x\n" * 20 + "a," * 500_000, "columns"),
        ("long.jsonl", "x" * 3_000_000, "1 MB"),
    ],
    ids=["wide", "long"],
)
def test_input_past_a_limit_is_refused(app, tmp_path, name, text, said):
    (tmp_path / name).write_text(text)
    assert said in app.call("seed-import", file=tmp_path / name).text


def test_odd_values_are_named(app, tmp_path):
    (loop := tmp_path / "loop").symlink_to("loop")
    app.configure(sync_dir="~nouser/x")
    for name, arguments in (
        ("export", {"file": loop}),
        ("seed-import", {"file": "/a\0b"}),
        ("sync", {}),
        ("dnd", {"period": "9999d" * 9}),
    ):
        result = app.call(name, **arguments)
        assert result.status == "error" and result.code != "internal", name


def test_undo_and_flag_in_study_keep_to_that_screen(box):
    box.configure(daily_new_count=99)
    with Terminal(box, "study", "--format", "meaning") as terminal:
        terminal.expect("[1/20]")
        terminal.type("0")
        terminal.expect("[2/20]")
        box.data("next", "--concept", "再三")
        theirs = box.data("0")["question_id"]
        terminal.type("f")
        assert "再三" not in terminal.expect("[2/20]")
        terminal.type("u")
        terminal.expect("Took back")
    assert rows(box, "SELECT id FROM history") == [(theirs,)]
