import os
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

from sandbox import ALWAYS, BIN, Sandbox
from support import CACHE, NETWORK, App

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


@pytest.fixture(scope="session")
def built_extras():
    """Really installed, once, and kept beside the test environment for later runs."""
    user = Sandbox(Path(tempfile.mkdtemp()))
    (user.bin / "uv").symlink_to(BIN / "uv")
    (kept := BIN.parent / "share" / "extras").mkdir(parents=True, exist_ok=True)
    link_extras(user.root, kept)
    for name in ("dictionary", "speech"):
        installed = user.jp("extras", "install", name, **NETWORK, **CACHE)
        assert installed["status"] == "ok", installed["text"]
    shutil.rmtree(user.root)
    return kept


def link_extras(home, kept):
    (home / ".local/share/jp-trainer").mkdir(parents=True)
    (home / ".local/share/jp-trainer/extras").symlink_to(kept)


@pytest.fixture
def with_extras(built_extras, tmp_path):
    """For `app`."""
    link_extras(tmp_path, built_extras)


@pytest.fixture
def full(box, built_extras):
    """A user with both extras, and a player that notes what it is given."""
    link_extras(box.root, built_extras)
    box.stand_in("afplay", 'echo "$1" >>"$HOME/played"')
    return box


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
