"""Installs as a user would make them, each run outside the checkout."""

import shutil
import subprocess

import httpx
import pytest

from sandbox import ALWAYS, BIN
from support import CACHE, NETWORK, REPOSITORY


@pytest.fixture
def source(box):
    listed = subprocess.check_output(
        ["git", "ls-files", "-zco", "--exclude-standard"], cwd=REPOSITORY, text=True
    )
    for name in filter(lambda name: (REPOSITORY / name).is_file(), listed.split("\0")):
        (box.root / "source" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(REPOSITORY / name, box.root / "source" / name)
    box.env = CACHE | NETWORK | box.env | {"PATH": f"{box.root}/.local/bin:{box.bin}:/usr/bin:/bin"}
    box.stand_in("python3", f'exec "{(BIN / "python").resolve()}" "$@"')
    return box.root / "source"


def must(box, *command):
    done = box.run(*command)
    assert done.returncode == 0, done.stderr
    return done.stdout


def run_the_loop(box):
    box.configure(**ALWAYS)
    assert box.hook("claude", "stop")["systemMessage"].startswith("jp · ")
    assert box.hook("claude", "prompt", prompt="jp 1")["decision"] == "block"


@pytest.mark.parametrize("with_uv", [True, False], ids=["uv", "venv"])
def test_install_sh(box, source, with_uv):
    if with_uv:
        (box.bin / "uv").symlink_to(BIN / "uv")
    assert (
        "jp 0 if unsure" in must(box, source / "install.sh", "--no-hooks")
        and not box.settings("claude").exists()
    )
    box.data("0")
    assert "settings.json" in must(box, source / "install.sh")
    box.data("0")
    run_the_loop(box)
    extra = box.root / ".local/share/jp-trainer/extras/speech"
    extra.mkdir(parents=True)
    must(box, source / "install.sh", "--no-hooks")
    assert extra.exists()
    must(box, source / "install.sh", "--uninstall")
    assert not extra.parent.parent.exists()
    assert not list((box.root / ".local/bin").iterdir()) and not box.settings("claude").exists()
    assert box.home.database.exists() and not box.home.locked()


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_a_built_package_runs_the_loop(box, source, tmp_path, origin):
    source = source.rename(tmp_path / "source")
    if origin == "wheel":
        must(box, BIN / "uv", "build", "--wheel", "-o", tmp_path, source)
        (package,) = tmp_path.glob("*.whl")
    else:
        for words in (
            "init -q",
            "add -A",
            "-c user.name=t -c user.email=t@example.invalid commit -qm t",
        ):
            must(box, "git", "-C", source, *words.split())
        package = f"git+{source.as_uri()}"
    must(box, BIN / "uv", "venv", "-p", BIN / "python", ".local")
    must(
        box, BIN / "uv", "pip", "install", "--compile-bytecode", "-p", ".local/bin/python", package
    )
    shutil.rmtree(source)
    box.data("install", "--host", "claude")
    run_the_loop(box)
    with httpx.Client(trust_env=False, follow_redirects=True) as browser:
        page = browser.get(box.data("open", "--no-browser")["url"])
        assert (
            "room.js" in page.text
            and browser.get(page.url.join("/static/room.js")).status_code == 200
        )
    assert box.data("install", "--host", "claude", "--band")
    assert box.data("report") and box.data("mock-n2")["total"] == 30
