"""The extras: where they live, and what they need. They are outside the program's own environment, and so outlive an upgrade."""

import os
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from jp_config.envelope import hold
from jp_display.messages import later, tr

DICTIONARY, SPEECH = "dictionary", "speech"
_SUDACHI = ("sudachipy==0.7.0", "sudachidict-core==20261015")


class Extra(NamedTuple):
    about: str
    megabytes: int
    packages: tuple[str, ...]


EXTRAS = {
    DICTIONARY: Extra(
        later("all of JMdict, and `jp mine`"), 300, (*_SUDACHI, "pypi-simple[tqdm]==1.8.0")
    ),
    SPEECH: Extra(
        later("listening, spoken words and pitch accent"),
        420,
        (*_SUDACHI, "pyopenjtalk-plus==0.4.1.post10"),
    ),
}


def folder(name: str) -> Path:
    return Path.home() / ".local" / "share" / "jp-trainer" / "extras" / name


def python(root: Path) -> Path:
    return root / "venv" / "bin" / "python"


def is_installed(name: str) -> bool:
    return os.path.exists(python(folder(name)))


def command(root: Path, program: str) -> list[str]:
    return [str(python(root)), "-I", str(files("jp_extras") / f"{program}.py")]


def require(name: str, cure: str = "", **data: object) -> None:
    if not is_installed(name):
        text = tr(
            "This needs the {name} extra, about {size} MB: jp extras install {name}",
            name=name,
            size=EXTRAS[name].megabytes,
        )
        raise hold("needs_extra", f"{text}\n{cure}".strip(), extra=name, **data)
