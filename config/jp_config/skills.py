"""The skills, in words that suit any host. The installer puts each in a host's own format."""

from importlib.resources import files
from typing import NamedTuple


class Skill(NamedTuple):
    name: str
    description: str

    @property
    def body(self) -> str:
        return (files("jp_config") / "templates" / f"{self.name}.md").read_text("utf-8")


SKILLS = (
    Skill(
        "jp",
        "JLPT N2 practice with jp-trainer: a quiz, reading, mining a text, the last miss explained, a mock exam, writing, fresh questions "
        "or the notebook. Also for a stray message such as 'jp 2', which is an answer to pass on.",
    ),
    Skill(
        "jp-setup",
        "Set up jp-trainer: main tool, level, language, exam date, work hours and intensity.",
    ),
)
