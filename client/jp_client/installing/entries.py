"""Our hooks and status line inside a host's settings."""

import shlex
from typing import Any

from jp_config.hosts import EVENTS, HOSTS
from jp_config.paths import Home
from jp_config.shim_files import HOOK, STATUS_LINE
from jp_display.messages import tr

Settings = dict[str, Any]
TIMEOUT_SECONDS = 5
_GUARD_WORDS = 8


def our_words(entry: Any, shim: str = HOOK) -> list[str]:
    """The words of its command, if that runs one of our shims."""
    command = entry.get("command") if isinstance(entry, dict) else None
    try:
        words = shlex.split(command) if isinstance(command, str) else []
    except ValueError:
        return []
    if words[:2] == ["[", "-x"]:
        words = words[_GUARD_WORDS:]
    return words if words and words[0].endswith(f"/shims/{shim}") else []


def command(home: Home, host: str, kind: str) -> str:
    """It ends quietly if the home folder has been deleted."""
    shim = shlex.quote(str(home.shims / HOOK))
    return f"[ -x {shim} ] || exit 0; exec {shim} {host} {kind}"


def is_current(handler: Settings, home: Home, host: str, kind: str) -> bool:
    """A host that trusts by hash keeps the first release's plain command, and so its trust."""
    if HOSTS[host].trusts_by_hash:
        return our_words(handler) == [str(home.shims / HOOK), host, kind]
    named = "name" in handler or not HOSTS[host].names_hooks
    return named and handler["command"] == command(home, host, kind)


def events(settings: Settings) -> dict[str, list[Settings]]:
    """Raises ValueError. Gemini CLI keeps switches and lists of names beside its events."""
    hooks = settings.get("hooks", {})
    if not isinstance(hooks, dict):
        raise ValueError(tr('"hooks" is not an object'))
    found = {name: entries for name, entries in hooks.items() if name[:1].isupper()}
    for name, entries in found.items():
        if not isinstance(entries, list) or not all(
            isinstance(e, dict) and isinstance(e.get("hooks", []), list) for e in entries
        ):
            raise ValueError(tr("{name} is not a list of hook entries", name=name))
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
                tr(
                    "{name} mixes flat and nested hook entries; `jp install --force-nested` converts the flat ones",
                    name=name,
                )
            )
    for kind, name in EVENTS[host].items():
        entries, wanted = found.get(name, []), command(home, host, kind)
        theirs = _theirs(entries)
        flat = any("hooks" not in entry for entry in theirs)
        present = [
            (is_current(h, home, host, kind), "hooks" not in e)
            for e in entries
            for h in handlers([e])
            if our_words(h)
        ]
        if present != [(True, flat)]:
            ours = {
                "type": "command",
                "command": wanted,
                "timeout": HOSTS[host].timeout,
            }
            if HOSTS[host].names_hooks:
                ours["name"] = "jp-trainer"
            found[name] = [*theirs, {"matcher": ""} | ours if flat else {"hooks": [ours]}]
    hooks = settings.get("hooks", {}) | found
    for name in found.keys() - EVENTS[host].values():  # events that we no longer use
        hooks[name] = _theirs(found[name])
        if found[name] and not hooks[name]:
            del hooks[name]
    return settings | {"hooks": hooks}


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
        raise ValueError(tr('"statusLine" is not an object with a command'))
    words = [str(home.shims / STATUS_LINE), *filter(None, [own.get("command")])]
    return settings | {"statusLine": own | {"command": shlex.join(words)}}
