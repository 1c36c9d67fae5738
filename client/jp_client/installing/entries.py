"""Our hooks and status line inside a host's settings."""

import shlex
from typing import Any

from jp_config.hosts import EVENTS
from jp_config.paths import Home
from jp_config.shim_files import HOOK, STATUS_LINE

Settings = dict[str, Any]
TIMEOUT_SECONDS = 5


def our_words(entry: Any, shim: str = HOOK) -> list[str]:
    """The words of its command, if that runs one of our shims."""
    command = entry.get("command") if isinstance(entry, dict) else None
    try:
        words = shlex.split(command) if isinstance(command, str) else []
    except ValueError:
        return []
    return words if words and words[0].endswith(f"/shims/{shim}") else []


def command(home: Home, host: str, kind: str) -> str:
    return shlex.join([str(home.shims / HOOK), host, kind])


def events(settings: Settings) -> dict[str, list[Settings]]:
    """Raises ValueError. Gemini CLI keeps switches and lists of names beside its events."""
    hooks = settings.get("hooks", {})
    if not isinstance(hooks, dict):
        raise ValueError('"hooks" is not an object')
    found = {name: entries for name, entries in hooks.items() if name[:1].isupper()}
    for name, entries in found.items():
        if not isinstance(entries, list) or not all(
            isinstance(e, dict) and isinstance(e.get("hooks", []), list) for e in entries
        ):
            raise ValueError(f"{name} is not a list of hook entries")
    return found


def handlers(entries: list[Settings]) -> list[Any]:
    return [handler for entry in entries for handler in entry.get("hooks", [entry])]


def flat_events(settings: Settings) -> list[str]:
    return [
        name for name, entries in events(settings).items() if any("hooks" not in e for e in entries)
    ]


def _theirs(entries: list[Settings]) -> list[Settings]:
    kept = []
    for entry in entries:
        others = [handler for handler in handlers([entry]) if not our_words(handler)]
        if others == handlers([entry]):
            kept.append(entry)
        elif others:
            kept.append(entry | {"hooks": others})
    return kept


def _nested(entry: Settings) -> Settings:
    if "hooks" in entry:
        return entry
    outer = {key: entry[key] for key in ("matcher", "sequential") if key in entry}
    handler = {"type": "prompt" if "prompt" in entry else "command"} | entry
    return outer | {"hooks": [{key: value for key, value in handler.items() if key not in outer}]}


def with_hooks(settings: Settings, home: Home, host: str, force_nested: bool) -> Settings:
    """Raises ValueError."""
    found = {
        name: list(map(_nested, entries)) if force_nested else entries
        for name, entries in events(settings).items()
    }
    for name, entries in found.items():
        if any("hooks" not in e for e in _theirs(entries)) and any("hooks" in e for e in entries):
            raise ValueError(
                f"{name} mixes flat and nested hook entries; `jp install --force-nested` converts the flat ones"
            )
    for kind, name in EVENTS[host].items():
        entries, wanted = found.get(name, []), command(home, host, kind)
        theirs = _theirs(entries)
        flat = any("hooks" not in entry for entry in theirs)
        present = [
            (h["command"], "hooks" not in e) for e in entries for h in handlers([e]) if our_words(h)
        ]
        if present != [(wanted, flat)]:
            ours = {
                "type": "command",
                "command": wanted,
                "timeout": TIMEOUT_SECONDS * (1000 if host == "gemini" else 1),
            }
            found[name] = [*theirs, {"matcher": ""} | ours if flat else {"hooks": [ours]}]
    return settings | {"hooks": settings.get("hooks", {}) | found}


def without_hooks(settings: Settings) -> Settings:
    hooks = dict(settings.get("hooks", {}))
    for name, entries in events(settings).items():
        hooks[name] = _theirs(entries)
        if entries and not hooks[name]:
            del hooks[name]
    return replaced(settings, "hooks", hooks)


def replaced(settings: Settings, key: str, value: Any) -> Settings:
    """A key that we have emptied goes."""
    if value or not settings.get(key):
        return settings | {key: value} if value else settings
    return {name: other for name, other in settings.items() if name != key}


def without_status_line(settings: Settings) -> Settings:
    words = our_words(settings.get("statusLine"), STATUS_LINE)
    return (
        replaced(
            settings, "statusLine", words[1:] and settings["statusLine"] | {"command": words[1]}
        )
        if words
        else settings
    )


def with_status_line(settings: Settings, home: Home) -> Settings:
    """The user's own command becomes our shim's argument."""
    own = without_status_line(settings).get("statusLine") or {
        "type": "command",
        "refreshInterval": 5,
    }
    if not isinstance(own, dict) or not isinstance(own.get("command", ""), str):
        raise ValueError('"statusLine" is not an object with a command')
    words = [str(home.shims / STATUS_LINE), *filter(None, [own.get("command")])]
    return settings | {"statusLine": own | {"command": shlex.join(words)}}
