"""Editing JSON so that every byte outside the edit stays as its owner wrote it."""

import json
import re
from collections import Counter
from typing import Any, NamedTuple

_GAP = re.compile(r"[\s,:\ufeff]*")
_decode = json.JSONDecoder().raw_decode


class _Member(NamedTuple):
    key: str | None
    value: Any
    label: str  # the key as written, with its colon
    text: str
    gap: str  # what stands before it


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        raise ValueError(
            f"the key {Counter(key for key, _ in pairs).most_common(1)[0][0]!r} stands twice"
        )
    return found


def parse(text: str) -> dict[str, Any]:
    """Raises ValueError."""
    try:
        document = json.loads(text.lstrip("\ufeff").rstrip() or "{}", object_pairs_hook=_unique)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    if not isinstance(document, dict):
        raise ValueError("it is not a JSON object")
    return document


def _skip(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    assert gap
    return gap.end()


def _members(text: str) -> tuple[list[_Member], str]:
    """Those of one object or array, and the text after the last."""
    members, end = [], 1
    while (start := _skip(text, end)) < len(text) - 1:
        key, after_key = _decode(text, start) if text[0] == "{" else (None, start)
        begin = _skip(text, after_key)
        value, stop = _decode(text, begin)
        members.append(_Member(key, value, text[start:begin], text[begin:stop], text[end:start]))
        end = stop
    return members, text[end:]


def _fresh(value: Any, margin: str, step: str) -> str:
    """The margin is the line break and indent of the line on which it starts, if it has one."""
    return json.dumps(value, indent=step if margin else None, ensure_ascii=False).replace(
        "\n", margin
    )


def _edited(text: str, old: Any, new: Any, margin: str, step: str) -> str:
    if old == new:
        return text
    if type(old) is not type(new) or not isinstance(old, dict | list) or not old or not new:
        return _fresh(new, margin, step)
    members, ending = _members(text)
    inner = members[0].gap if "\n" in members[0].gap else ""
    separator = members[1].gap if len(members) > 1 else "," + (inner or " ")
    parts: list[str] = []
    for key, value in new.items() if isinstance(new, dict) else ((None, value) for value in new):
        member = next(
            (m for m in members if m.key == key and (key is not None or m.value == value)), None
        )
        gap = (
            members[0].gap
            if not parts
            else member.gap
            if member and "," in member.gap
            else separator
        )
        if member:
            parts.append(
                gap + member.label + _edited(member.text, member.value, value, inner, step)
            )
        else:
            parts.append(
                gap
                + (f"{json.dumps(key)}: " if key is not None else "")
                + _fresh(value, inner, step)
            )
    return text[0] + "".join(parts) + ending


def rewrite(text: str, new: dict[str, Any]) -> str:
    old = parse(text)
    if old == new:
        return text
    text = text if "{" in text else "{}\n"
    start, end = text.index("{"), text.rindex("}") + 1
    indent = re.search(r"\n([ \t]+)\S", text)
    body = _edited(
        text[start:end], old, new, "\r\n" if "\r\n" in text else "\n", indent[1] if indent else "  "
    )
    return text[:start] + body + text[end:]
