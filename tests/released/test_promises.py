"""What a release gave to programs, and what it stored, still works."""

import inspect
import json
import re
import shutil
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

from released import scenario
from support import DAY, MONDAY, App

FIXTURES = Path(__file__).parent / "fixtures"
ANSWERED = 31


@pytest.mark.parametrize(
    "line", (FIXTURES / "names-1.txt").read_text().splitlines(), ids=lambda line: line.split()[0]
)
def test_every_name_keeps_its_arguments(line):
    module, *names = line.split()
    for name in names:
        path, *before = filter(None, re.split("[(,)]", name))
        found = reduce(getattr, path.split("."), import_module(module))
        if "(" in name:
            now = [p for p in inspect.signature(found).parameters.values() if "*" not in str(p)[0]]
            assert [p.name for p in now[: len(before)]] == before, name
            added = [p for p in now[len(before) :] if p.kind == p.POSITIONAL_OR_KEYWORD]
            assert all(p.default is not p.empty for p in added), name


def test_every_json_key_stays(app):
    now = scenario.story(app)
    for step, before in json.loads((FIXTURES / "keys-1.json").read_text()).items():
        found = scenario.keys(now[step]["data"])
        lost = {key for key in set(before) - found if "[]" not in key}
        assert not lost, step


def test_a_home_opens_whole(tmp_path):
    app = App(shutil.copytree(FIXTURES / "home-1", tmp_path / "home"))
    app.now = MONDAY + 30 * DAY + 200
    assert app.data("stats")["answered"] == ANSWERED and app.cards() == app.replayed()
    assert app.t.profile.work_hours == "10:00-18:00"
    assert app.data("show", word="再三")["note"] == "thrice"
    assert app.data("answer", value="さいさん")["correct"]
    assert app.data("mock-n2")["number"] == 3
    assert app.data("mock-n2", finish=True)["answered"] == 2
    app.t.close()


def test_an_export_opens_whole(app):
    app.data("seed-import", file=FIXTURES / "export-1.jsonl")
    assert app.data("stats")["answered"] == ANSWERED
    assert app.data("show", word="ぴよぴよ")["meaning"] == "chirp"


def test_a_sync_folder_opens_whole(app, tmp_path):
    synced = app.data("sync", dir=shutil.copytree(FIXTURES / "sync-1", tmp_path / "sync"))
    assert (synced["unreadable"], synced["sent"]) == (0, 0)
    assert app.data("stats")["answered"] == ANSWERED
