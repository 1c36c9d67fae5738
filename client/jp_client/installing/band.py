"""The files of the band, a mod that Claude Code loads from its skills folder."""

import json
import re
from importlib.resources import files
from pathlib import Path

from jp_config import __version__, hosts
from jp_config.paths import Home
from jp_display.messages import later

NAME = "jp-trainer-band"
EARLIEST = (2, 1, 287)
LONGEST_SOCKET = 100
DIGITS = later(
    "Warning: a permission dialog can open at any moment, and a digit meant for the band would then answer it."
)


def folder() -> Path:
    return hosts.folder("claude") / "skills" / NAME


def contents(home: Home, digits: bool) -> dict[Path, str]:
    about = {
        "name": NAME,
        "version": __version__,
        "description": "JLPT N2 questions above the prompt while Claude works",
    }
    texts = {
        ".claude-plugin/plugin.json": json.dumps(about, indent=2) + "\n",
        "hooks/hooks.json": json.dumps({"modules": ["./register.js"], "hooks": {}}, indent=2)
        + "\n",
        "hooks/register.js": (files("jp_shims") / "band" / "register.js").read_text("utf-8"),
        "hooks/settings.js": f"export const socketPath = {json.dumps(str(home.socket))};\nexport const digits = {json.dumps(digits)};\n",
    }
    return {folder() / name: text for name, text in texts.items()}


def is_too_old(version: str) -> bool:
    found = re.search(r"(\d+)\.(\d+)\.(\d+)", version)
    return bool(found and tuple(map(int, found.groups())) < EARLIEST)
