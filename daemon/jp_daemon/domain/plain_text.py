"""Text made safe to show, and its cost in a model."""

import re

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_INVISIBLE = re.compile("[\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]")


def one_line(text: str) -> str:
    return " ".join(_CONTROL.sub(" ", _INVISIBLE.sub("", text)).split())


def has_control(text: str) -> bool:
    return bool(_CONTROL.search(text) or _INVISIBLE.search(text))


def tokens(text: str) -> int:
    """An estimate of a model's count: four ASCII characters, or one of any other kind, a token."""
    plain = sum(c.isascii() for c in text)
    return -(-plain // 4) + len(text) - plain
