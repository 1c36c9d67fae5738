"""`jp doctor`: every part checked, and each failure with its cure."""

import json
import os
import re
import shutil
import subprocess
import tomllib
from collections.abc import Iterator
from typing import Any, NamedTuple

from jp_client.installing import changes, entries, install, json_text
from jp_client.remote import require
from jp_config import hosts
from jp_config.envelope import Result, Stop, result_of
from jp_config.paths import Home

_SAMPLE = {"session_id": "jp-doctor", "prompt": "", "stop_hook_active": False, "tool_name": "Bash"}


class Check(NamedTuple):
    name: str
    detail: str
    cure: str = ""  # only a failure has one


def _daemon(home: Home) -> Iterator[Check]:
    try:
        health, state = require("health").data, require("checkup").data
    except (Stop, OSError) as problem:
        yield Check(
            "daemon",
            result_of(problem).text,
            f"Run `jp daemon stop`, check that {home.root} is writable, and see `jp logs`.",
        )
        return
    yield Check("daemon", f"version {health['version']}, pid {health['pid']}")
    yield Check(
        "database",
        state["database"] or "sound",
        "Do as it says; `jp backup --list` shows the backups." * bool(state["database"]),
    )
    yield Check(
        "profile",
        state["profile"] or "; ".join(state["warnings"]) or "valid",
        f"Edit {home.profile}." * bool(state["profile"]),
    )
    if home.gate.exists() and home.gate.read_text().split()[:1] == [str(health["pid"])]:
        yield Check("gate", require("why").text.partition("\n")[0])
    else:
        yield Check(
            "gate",
            "it is not being kept",
            f"Check the free space and permissions of {home.run}, then run `jp daemon stop`.",
        )
    for drift in state["drift"]:
        yield Check("payloads", drift, "The host has changed its payloads. Upgrade jp-trainer.")
    if state["sync"]:
        yield Check("sync", state["sync"], "Mend sync_dir, then run `jp sync`.")


def _output(*command: str, stdin: str = "", **variables: str) -> str:
    environment = {
        k: v for k, v in os.environ.items() if k not in ("JP_HOOKS", "CLAUDE_CODE_ENTRYPOINT")
    } | variables
    try:
        return subprocess.run(
            command,
            input=stdin,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=10,
            env=environment,
        ).stdout.strip()
    except (OSError, subprocess.TimeoutExpired):
        return ""


def _programs() -> Iterator[Check]:
    curl, jp = shutil.which("curl"), shutil.which("jp")
    yield Check(
        "curl",
        curl or "not on PATH",
        "Install curl; the hooks call the daemon with it." * (not curl),
    )
    if not jp:
        yield Check("PATH", "jp is not on PATH", "Add ~/.local/bin to PATH.")
        return
    with open(jp, "rb") as file:
        ours = b"jp_client" in file.read(4096)
    yield Check(
        "PATH",
        jp if ours else f"another jp comes first: {jp}",
        "Put ~/.local/bin before it on PATH, or type jp-trainer." * (not ours),
    )


def _trust(found: dict[str, list[entries.Settings]]) -> Check:
    """Codex files trust under FILE:EVENT:ENTRY:HANDLER. Whether its hash is current, only Codex knows."""
    state = (
        tomllib.loads(changes.read(hosts.mcp_settings("codex")) or "")
        .get("hooks", {})
        .get("state", {})
    )
    trusted = {
        key.partition("hooks.json:")[2] for key, value in state.items() if "trusted_hash" in value
    }
    ours = {
        f"{re.sub('(?<=.)(?=[A-Z])', '_', name).lower()}:{i}:{j}"
        for name, listed in found.items()
        for i, entry in enumerate(listed)
        for j, handler in enumerate(entries.handlers([entry]))
        if entries.our_words(handler)
    }
    return (
        Check("codex trust", "recorded")
        if ours <= trusted
        else Check("codex trust", "not recorded for every hook", install.TRUST)
    )


def _samples(host: str, commands: dict[str, str]) -> Check:
    silent = [
        hosts.EVENTS[host][kind]
        for kind, command in commands.items()
        if kind != "start"
        and "sample event received"
        not in _output("/bin/sh", "-c", command, stdin=json.dumps(_SAMPLE), JP_PROBE="1")
    ]
    cure = f"Run `jp install --host {host}`; `jp logs --event hook_silent_fail` has the reason."
    return (
        Check(f"{host} shims", f"no reply to a sample {', '.join(silent)}", cure)
        if silent
        else Check(f"{host} shims", "sample events came back")
    )


def _host(home: Home, host: str) -> Iterator[Check]:
    version = (
        _output(host, "--version", JP_HOOKS="off").partition("\n")[0] if shutil.which(host) else ""
    )
    yield Check(host, version or "its command is not on PATH, or gave no version")
    settings: dict[str, Any] = json_text.parse(changes.read(hosts.settings(host)) or "")
    found, name, again = (
        entries.events(settings),
        f"{host} settings",
        f"Run `jp install --host {host}`.",
    )
    ours = {
        kind: h["command"]
        for kind, event in hosts.EVENTS[host].items()
        for h in entries.handlers(found.get(event, []))
        if entries.our_words(h)
    }
    if flat := entries.flat_events(settings):
        yield Check(name, "flat hook entries", install.flat_warning(host, flat))
    if not ours:
        yield Check(name, f"no hooks of ours; `jp install --host {host}` adds them")
        return
    if ours != {kind: entries.command(home, host, kind) for kind in hosts.EVENTS[host]}:
        yield Check(name, "some hooks are missing, or belong to another JP_HOME", again)
    elif settings.get("disableAllHooks"):
        yield Check(name, "disableAllHooks is set", f"Remove it from {hosts.settings(host)}.")
    else:
        yield Check(name, str(hosts.settings(host)))
    if host == "codex":
        yield _trust(found)
    yield (
        Check(f"{host} shims", "not tried, since questions are off (jp on)")
        if home.off.exists()
        else _samples(host, ours)
    )


def doctor() -> Result:
    home = Home()
    checks = [*_daemon(home), *_programs()]
    for host in install.found_hosts():
        try:
            checks += _host(home, host)
        except (ValueError, Stop, OSError) as problem:
            checks.append(
                Check(
                    f"{host} settings",
                    f"cannot be read: {problem}",
                    f"Mend the files in {hosts.folder(host)}.",
                )
            )
    lines = [
        f"{'✗' if c.cure else '✓'} {c.name}: {c.detail}" + f"\n    {c.cure}" * bool(c.cure)
        for c in checks
    ]
    failed = any(check.cure for check in checks)
    data = {"checks": [check._asdict() | {"ok": not check.cure} for check in checks]}
    return Result(
        "error" if failed else "ok", "unhealthy" if failed else "healthy", data, "\n".join(lines)
    )
