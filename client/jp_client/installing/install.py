"""`jp install` and `jp uninstall-hooks`."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from jp_client.installing import entries, json_text, mcp_entry, skill_files
from jp_client.installing.changes import Change, read, refusal
from jp_client.installing.entries import Settings
from jp_config import hosts, shim_files
from jp_config.envelope import Result, Stop, hold, ok
from jp_config.paths import Home
from jp_config.skills import SKILLS

TRUST = "Codex skips a new hook until you trust it: run /hooks in Codex's terminal interface."


def flat_warning(host: str, names: list[str]) -> str:
    return (
        f"{hosts.settings(host)} has flat hook entries ({', '.join(names)}). Current {hosts.NAMES[host]} skips such a "
        "file, your permissions included. `jp install --force-nested` repairs it."
    )


@dataclass
class Plan:
    texts: dict[Path, Change] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def edit(self, path: Path, edit: Callable[[str], str | None]) -> None:
        before = self.texts[path].before if path in self.texts else read(path)
        now = self.texts[path].after if path in self.texts else before
        try:
            after = edit(now or "")
        except ValueError as problem:
            raise refusal(path, str(problem)) from None
        self.texts[path] = Change(path, before, now if after == (now or "") else after)

    def edit_json(self, path: Path, edit: Callable[[Settings], Settings]) -> None:
        self.edit(path, lambda text: json_text.rewrite(text, edit(json_text.parse(text))))

    def skills(self, host: str, wanted: bool) -> None:
        for skill in SKILLS:
            path = hosts.skill(host, skill.name)
            if path.exists() and not skill_files.is_untouched(path.read_bytes()):
                self.notes.append(f"{path} is yours or was edited, so it was left alone.")
            else:
                self.texts[path] = Change(
                    path, read(path), skill_files.render(skill, host) if wanted else None, ours=True
                )

    def mcp(self, host: str, home: Home | None) -> None:
        if host == "codex":
            self.edit(hosts.mcp_settings(host), partial(mcp_entry.in_toml, home=home))
        else:
            self.edit_json(hosts.mcp_settings(host), partial(mcp_entry.in_json, home=home))

    def carry_out(self, code: str, dry_run: bool, names: list[str]) -> Result:
        changes = [change for change in self.texts.values() if change.before != change.after]
        lines = [change.diff() if dry_run else change.apply() for change in changes] or [
            "Nothing to change."
        ]
        return ok(
            code,
            "\n".join(lines + self.notes),
            hosts=names,
            changed=[str(c.path) for c in changes],
            warnings=self.notes,
            dry_run=dry_run,
        )


def found_hosts() -> list[str]:
    return [host for host in hosts.NAMES if hosts.folder(host).is_dir() or shutil.which(host)]


def install(
    host: list[str] | None, dry_run: bool, force_nested: bool, status_line: bool, mcp: bool
) -> Result:
    home, plan, names = Home(), Plan(), list(dict.fromkeys(host or found_hosts()))
    if not names:
        raise hold(
            "no_host",
            "No Claude Code, Codex or Gemini CLI was found. Name one with --host, or use `jp study`.",
        )
    for name in names:
        path = hosts.settings(name)
        plan.edit_json(
            path, partial(entries.with_hooks, home=home, host=name, force_nested=force_nested)
        )
        if flat := entries.flat_events(json_text.parse(plan.texts[path].after or "")):
            plan.notes.append("Warning: " + flat_warning(name, flat))
        if name == "codex" and plan.texts[path].after != plan.texts[path].before:
            plan.notes.append(TRUST)
        if status_line and name == "claude":
            plan.edit_json(path, partial(entries.with_status_line, home=home))
        if mcp:
            plan.mcp(name, home)
        plan.skills(name, wanted=True)
    if status_line and "claude" not in names:
        plan.notes.append("Only Claude Code takes a status line command.")
    if not shutil.which("curl"):
        plan.notes.append("Warning: the hooks need curl, which is not on PATH.")
    if not dry_run:
        home.create()
        shim_files.install(home)
    return plan.carry_out("installed", dry_run, names)


def _bare(settings: Settings) -> Settings:
    hooks = {name: value for name, value in settings.get("hooks", {}).items() if value != []}
    return settings | {"hooks": hooks}


def _without_ours(settings: Settings) -> Settings:
    return mcp_entry.in_json(entries.without_status_line(entries.without_hooks(settings)), None)


def _as_it_was(path: Path, text: str) -> str | None:
    """A backup from before we came, if it says the same, brings back even its empty lists."""
    present = json_text.parse(text)
    settings = _without_ours(present)
    if settings == present:
        return text
    for backup in sorted(path.parent.glob(f"{path.name}.bak.*"), reverse=True):
        with suppress(ValueError, AttributeError, Stop):
            old = read(backup) or ""
            if _bare(json_text.parse(old)) == _bare(settings):
                return old
    return json_text.rewrite(text, settings) if settings or path.is_symlink() else None


def uninstall(host: list[str] | None, dry_run: bool) -> Result:
    plan, names = Plan(), list(dict.fromkeys(host or hosts.NAMES))
    for name in names:
        path, servers = hosts.settings(name), hosts.mcp_settings(name)
        plan.edit(path, partial(_as_it_was, path))
        if servers != path and servers.exists() and b"jp_client" in servers.read_bytes():
            plan.mcp(name, None)
        plan.skills(name, wanted=False)
    return plan.carry_out("uninstalled", dry_run, names)
