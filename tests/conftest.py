import os
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

from sandbox import ALWAYS, Sandbox
from support import App

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_real_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("JP_HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "XDG_CONFIG_HOME", "JP_HOOKS"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def box(monkeypatch):
    """A user whose home has a space, a quote and a percent sign in its path."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        sandbox = Sandbox(Path(folder) / "o'my 100%")
        yield sandbox
        sandbox.close()


@pytest.fixture
def hooked(box):
    """Every host installed, and every event wins the dice."""
    box.data("install")
    box.configure(**ALWAYS)
    return box


@pytest.fixture
def make_app(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(Sandbox(tmp_path / "user").bin))
    apps = []

    def make(**settings):
        apps.append(App(tmp_path / f"home{len(apps)}", **settings))
        return apps[-1]

    yield make
    for each in apps:
        each.t.close()


@pytest.fixture
def app(make_app):
    return make_app(daily_new_count=1000)


@pytest.fixture
def needs():
    def need(program):
        found = shutil.which(program, path="/usr/bin:/bin:/usr/local/bin:/opt/homebrew/bin")
        if not found:
            (pytest.fail if os.environ.get("JP_TEST_ALL") else pytest.skip)(f"needs {program}")
        return found

    return need
