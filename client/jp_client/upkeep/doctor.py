"""`jp doctor`: every part checked, and each failure with its cure."""

import json
import os
import re
import shutil
import subprocess
import tomllib
from collections.abc import Iterator
from typing import Any, NamedTuple

from jp_client.installing import band, changes, entries, install, json_text
from jp_client.link.remote import require
from jp_config import hosts
from jp_config.envelope import Result, Stop, result_of
from jp_config.hosts import HOSTS
from jp_config.paths import Home
from jp_display.messages import later, tr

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
            later("daemon"),
            result_of(problem).text,
            tr(
                "Run `jp daemon stop`, check that {root} is writable, and see `jp logs`.",
                root=home.root,
            ),
        )
        return
    yield Check(
        later("daemon"),
        tr("version {version}, pid {pid}", version=health["version"], pid=health["pid"]),
    )
    yield Check(
        later("database"),
        state["database"] or tr("sound"),
        tr("Do as it says; `jp backup --list` shows the backups.") if state["database"] else "",
    )
    yield Check(
        later("profile"),
        state["profile"] or "; ".join(state["warnings"]) or tr("valid"),
        tr("Edit {path}.", path=home.profile) if state["profile"] else "",
    )
    if home.gate.exists() and home.gate.read_text().split()[:1] == [str(health["pid"])]:
        yield Check(later("gate"), require("why").text.partition("\n")[0])
    else:
        yield Check(
            later("gate"),
            tr("it is not being kept"),
            tr(
                "Check the free space and permissions of {run}, then run `jp daemon stop`.",
                run=home.run,
            ),
        )
    for drift in state["drift"]:
        yield Check(
            later("payloads"), drift, tr("The host has changed its payloads. Upgrade jp-trainer.")
        )
    if state["duplicates"]:
        detail = tr(
            "{count} of your own words are built-in ones, spelled otherwise",
            count=state["duplicates"],
        )
        yield Check(
            later("words"), detail, tr("Run `jp import` to merge them, with their history.")
        )
    if state["sync"]:
        yield Check(later("sync"), state["sync"], tr("Mend sync_dir, then run `jp sync`."))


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
        curl or tr("not on PATH"),
        tr("Install curl; the hooks call the daemon with it.") if not curl else "",
    )
    if not jp:
        yield Check("PATH", tr("jp is not on PATH"), tr("Add ~/.local/bin to PATH."))
        return
    with open(jp, "rb") as file:
        ours = b"jp_client" in file.read(4096)
    yield Check(
        "PATH",
        jp if ours else tr("another jp comes first: {jp}", jp=jp),
        tr("Put ~/.local/bin before it on PATH, or type jp-trainer.") if not ours else "",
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
        Check(tr("codex trust"), tr("recorded"))
        if ours <= trusted
        else Check(tr("codex trust"), tr("not recorded for every hook"), tr(install.TRUST))
    )


def _samples(host: str, commands: dict[str, str]) -> Check:
    silent = [
        hosts.EVENTS[host][kind]
        for kind, command in commands.items()
        if kind not in ("start", "notify")
        and "sample event received"
        not in _output("/bin/sh", "-c", command, stdin=json.dumps(_SAMPLE), JP_PROBE="1")
    ]
    cure = tr(
        "Run `jp install --host {host}`; `jp logs --event hook_silent_fail` has the reason.",
        host=host,
    )
    return (
        Check(
            tr("{host} shims", host=host),
            tr("no reply to a sample {names}", names=", ".join(silent)),
            cure,
        )
        if silent
        else Check(tr("{host} shims", host=host), tr("sample events came back"))
    )


def _host(home: Home, host: str) -> Iterator[Check]:
    version = (
        _output(host, "--version", JP_HOOKS="off").partition("\n")[0] if shutil.which(host) else ""
    )
    yield Check(host, version or tr("its command is not on PATH, or gave no version"))
    if HOSTS[host].band and (band.folder() / "hooks").exists():
        needed = tr(
            "it needs Claude Code {version} or later", version=".".join(map(str, band.EARLIEST))
        )
        yield Check(
            later("band"), needed, tr("Upgrade Claude Code.") if band.is_too_old(version) else ""
        )
    settings: dict[str, Any] = json_text.parse(
        changes.read(hosts.settings(host)) or "", HOSTS[host].comments
    )
    found, name, again = (
        entries.events(settings),
        tr("{host} settings", host=host),
        tr("Run `jp install --host {host}`.", host=host),
    )
    ours = {
        kind: h
        for kind, event in hosts.EVENTS[host].items()
        for h in entries.handlers(found.get(event, []))
        if entries.our_words(h)
    }
    if flat := entries.flat_events(settings):
        yield Check(name, tr("flat hook entries"), install.flat_warning(host, flat))
    if not ours:
        yield Check(name, tr("no hooks of ours; `jp install --host {host}` adds them", host=host))
        return
    if ours.keys() != hosts.EVENTS[host].keys() or not all(
        entries.is_current(h, home, host, kind) for kind, h in ours.items()
    ):
        yield Check(
            name, tr("some hooks are missing or out of date, or belong to another JP_HOME"), again
        )
    elif settings.get("disableAllHooks"):
        yield Check(
            name,
            tr("disableAllHooks is set"),
            tr("Remove it from {settings}.", settings=hosts.settings(host)),
        )
    else:
        yield Check(name, str(hosts.settings(host)))
    if HOSTS[host].trusts_by_hash:
        yield _trust(found)
    yield (
        Check(tr("{host} shims", host=host), tr("not tried, since questions are off (jp on)"))
        if home.off.exists()
        else _samples(host, {kind: h["command"] for kind, h in ours.items()})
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
                    tr("{host} settings", host=host),
                    tr("cannot be read: {problem}", problem=problem),
                    tr("Mend the files in {folder}.", folder=hosts.folder(host)),
                )
            )
    lines = [
        f"{'✗' if c.cure else '✓'} {tr(c.name)}: {c.detail}\n    {c.cure}".rstrip() for c in checks
    ]
    failed = any(check.cure for check in checks)
    data = {"checks": [check._asdict() | {"ok": not check.cure} for check in checks]}
    return Result(
        "error" if failed else "ok", "unhealthy" if failed else "healthy", data, "\n".join(lines)
    )
