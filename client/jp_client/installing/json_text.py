"""Editing JSON so that every byte outside the edit stays as its owner wrote it."""

import json
import re
from collections import Counter
from typing import Any, NamedTuple

from jp_display.messages import tr

_GAP = re.compile(r"[\s,:\ufeff]*")
_STRING_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*"|//[^\r\n]*|/\*.*?\*/', re.DOTALL)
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
            tr(
                "the key {most_common!r} stands twice",
                most_common=Counter((key for key, _ in pairs)).most_common(1)[0][0],
            )
        )
    return found


def _blanked(text: str) -> str:
    """With spaces for its comments, so that every place stays where it was."""
    return _STRING_OR_COMMENT.sub(
        lambda m: m[0] if m[0][0] == '"' else re.sub(r"\S", " ", m[0]), text
    )


def parse(text: str, comments: bool = False) -> dict[str, Any]:
    """Raises ValueError."""
    text = _blanked(text) if comments else text
    try:
        document = json.loads(text.lstrip("\ufeff").rstrip() or "{}", object_pairs_hook=_unique)
    except RecursionError:
        raise ValueError(tr("it is nested too deeply")) from None
    if not isinstance(document, dict):
        raise ValueError(tr("it is not a JSON object"))
    return document


def _skip(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    assert gap
    return gap.end()


def _members(text: str) -> tuple[list[_Member], str]:
    """Those of one object or array, and the text after the last."""
    members, end, bare = [], 1, _blanked(text)
    while (start := _skip(bare, end)) < len(text) - 1:
        key, after_key = _decode(bare, start) if text[0] == "{" else (None, start)
        begin = _skip(bare, after_key)
        value, stop = _decode(bare, begin)
        members.append(_Member(key, value, text[start:begin], text[begin:stop], text[end:start]))
        end = stop
    return members, text[end:]


def _fresh(value: Any, margin: str, step: str) -> str:
    """The margin is the line break and indent of the line on which it starts, if it has one."""
    return json.dumps(value, indent=step if margin else None, ensure_ascii=False).replace(
        "\n", margin
    )


def _with_comma(gap: str, wanted: bool) -> str:
    at = _blanked(gap).find(",")
    if wanted:
        return gap if at >= 0 else f",{gap}"
    return gap if at < 0 else gap[:at] + gap[at + 1 :]


def _edited(text: str, old: Any, new: Any, margin: str, step: str) -> str:
    if old == new:
        return text
    if type(old) is not type(new) or not isinstance(old, dict | list) or not old or not new:
        fresh = _fresh(new, margin, step)
        said = "".join(
            (margin or "\n") + c for c in _STRING_OR_COMMENT.findall(text) if c[0] == "/"
        )
        return (
            f"{fresh[0]}{said}{margin or chr(10)}{fresh[1:].lstrip()}"
            if said and fresh[0] in "[{"
            else fresh
        )
    members, ending = _members(text)
    indent = re.search(r"\r?\n[ \t]*\Z", members[0].gap)
    inner, unused = indent[0] if indent else "", list(members)
    parts: list[str] = []
    for key, value in new.items() if isinstance(new, dict) else ((None, value) for value in new):
        member = next(
            (m for m in unused if m.key == key and (key is not None or m.value == value)), None
        )
        plain = ("," + (inner or " ")) if parts else inner
        if not member:
            label = f"{json.dumps(key)}: " if key is not None else ""
            parts.append(plain + label + _fresh(value, inner, step))
            continue
        unused.remove(member)
        in_place = bool(parts) == (member is not members[0]) or "/" in member.gap
        gap = _with_comma(member.gap, bool(parts)) if in_place else plain
        parts.append(gap + member.label + _edited(member.text, member.value, value, inner, step))
    # What was said beside or inside a member that has gone is still its owner's.
    orphans = "".join(
        (inner or "\n") + c
        for m in unused
        for c in _STRING_OR_COMMENT.findall(m.gap + m.text)
        if c[0] == "/"
    )
    if orphans and not ending.lstrip(" \t").startswith(("\r", "\n")):
        orphans += margin or "\n"
    return text[0] + "".join(parts) + orphans + ending


def rewrite(text: str, new: dict[str, Any], comments: bool = False) -> str:
    old = parse(text, comments)
    if old == new:
        return text
    if "{" not in _blanked(text):
        text = f"{text.rstrip()}\n{{}}\n".lstrip()
    start, end = _blanked(text).index("{"), _blanked(text).rindex("}") + 1
    indent = re.search(r'\n([ \t]+)"', text)
    body = _edited(
        text[start:end], old, new, "\r\n" if "\r\n" in text else "\n", indent[1] if indent else "  "
    )
    return text[:start] + body + text[end:]


def has_comments(text: str) -> bool:
    return _blanked(text) != text
