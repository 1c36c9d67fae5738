"""Installs as a user would make them, each run outside the checkout."""

import os
import pwd
import re
import shutil
import subprocess

import pytest

from sandbox import ALWAYS, BIN
from support import REPOSITORY

# How this machine reaches its package index.
NETWORK = {
    k: v for k, v in os.environ.items() if re.match("(?i)uv_|pip_|ssl_|requests_|.*_proxy$", k)
}
CACHE = {"UV_CACHE_DIR": pwd.getpwuid(os.getuid()).pw_dir + "/.cache/uv"}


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
    must(box, source / "install.sh", "--uninstall")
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
    assert box.data("report") and box.data("mock-n2")["total"] == 30
