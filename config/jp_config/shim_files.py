"""The copies of the shims in the home folder. Their paths never change, since Codex trusts by hash."""

import shlex
import sys
from importlib.resources import files

from jp_config.files import write_atomic
from jp_config.paths import Home

HOOK = "jp-hook"
STATUS_LINE = "jp-statusline"


def contents(home: Home) -> dict[str, str]:
    python, root = shlex.quote(sys.executable), shlex.quote(str(home.root))
    return {
        HOOK: (files("jp_shims") / "hook.sh").read_text("utf-8"),
        STATUS_LINE: (files("jp_shims") / "statusline.sh").read_text("utf-8"),
        "jp-wake": f"#!/bin/sh\nJP_HOME={root} exec {python} -P -m jp_daemon --detach\n",
    }


def install(home: Home) -> bool:
    """Whether anything had to be written."""
    changed = False
    for name, text in contents(home).items():
        path = home.shims / name
        if (
            not path.exists()
            or path.read_bytes() != text.encode()
            or not path.stat().st_mode & 0o100
        ):
            write_atomic(path, text)
            path.chmod(0o700)
            changed = True
    return changed
