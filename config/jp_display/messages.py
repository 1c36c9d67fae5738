"""The message catalogue. A message is whole, in English, with named values in braces.

A process speaks one language at a time: the daemon's profile's, or the client's.
"""

import gettext
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

_language = "en"


@dataclass(frozen=True)
class Text:
    en: str
    zh: str = ""

    def of(self, language: str) -> str:
        return self.zh if language == "zh" and self.zh else self.en

    def __str__(self) -> str:
        return self.of(_language)


def speak(name: str) -> None:
    global _language
    _language = name


def language() -> str:
    return _language


@cache
def _catalogue(name: str) -> gettext.NullTranslations:
    if name == "en":
        return gettext.NullTranslations()
    with (files("jp_display") / "locales" / f"{name}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)


def tr(message: str, /, **values: object) -> str:
    found = _catalogue(_language).gettext(message) if message else ""
    return found.format(**values) if values else found


def trn(one: str, many: str, count: int, /, **values: object) -> str:
    return _catalogue(_language).ngettext(one, many, count).format(count=count, **values)


def later(message: str) -> str:
    """Marks a message in a table, which `tr` translates when it is shown."""
    return message


def phrase(message: str, /, **values: object) -> Text:
    """In every language, for a label or a reason that is kept with content."""

    def worded(name: str) -> str:
        own = {k: v.of(name) if isinstance(v, Text) else v for k, v in values.items()}
        return _catalogue(name).gettext(message).format(**own)

    return Text(worded("en"), worded("zh"))
