"""`jp install` and `jp uninstall-hooks`."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from jp_client.installing import band as band_files
from jp_client.installing import entries, json_text, mcp_entry, skill_files
from jp_client.installing.changes import Change, read, refusal
from jp_client.installing.entries import Settings
from jp_config import hosts, shim_files
from jp_config.envelope import Result, Stop, error, hold, result_of
from jp_config.hosts import HOSTS
from jp_config.paths import Home
from jp_config.skills import SKILLS
from jp_display.messages import later, tr

TRUST = later(
    "Codex skips a new hook until you trust it: run /hooks in Codex's terminal interface."
)


def flat_warning(host: str, names: list[str]) -> str:
    return tr(
        "{path} has flat hook entries ({names}), which {host} treats as invalid. Some versions then skip the whole file, your permissions included. `jp install --force-nested` repairs it.",
        path=hosts.settings(host),
        names=", ".join(names),
        host=hosts.NAMES[host],
    )


@dataclass
class Plan:
    texts: dict[Path, Change] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    refused: dict[str, Result] = field(default_factory=dict)
    owners: dict[Path, str] = field(default_factory=dict)

    def edit(self, path: Path, edit: Callable[[str], str | None]) -> None:
        before = self.texts[path].before if path in self.texts else read(path)
        now = self.texts[path].after if path in self.texts else before
        try:
            after = edit(now or "")
        except ValueError as problem:
            raise refusal(path, str(problem)) from None
        self.texts[path] = Change(path, before, now if after == (now or "") else after)

    def edit_json(
        self, path: Path, edit: Callable[[Settings], Settings], comments: bool = False
    ) -> None:
        self.edit(
            path,
            lambda text: json_text.rewrite(text, edit(json_text.parse(text, comments)), comments),
        )

    def skills(self, host: str, wanted: bool) -> None:
        for skill in SKILLS:
            old = hosts.command_file(host, skill.name)
            if old.exists() and skill_files.is_untouched(old.read_bytes()):
                self.texts[old] = Change(old, read(old), None, ours=True)
            path = hosts.skill(host, skill.name)
            if path.exists() and not skill_files.is_untouched(path.read_bytes()):
                self.notes.append(
                    tr("{path} is yours or was edited, so it was left alone.", path=path)
                )
            else:
                self.texts[path] = Change(
                    path, read(path), skill_files.render(skill, host) if wanted else None, ours=True
                )

    def mcp(self, host: str, home: Home | None) -> None:
        if hosts.mcp_settings(host).suffix == ".toml":
            self.edit(hosts.mcp_settings(host), partial(mcp_entry.in_toml, home=home))
        else:
            self.edit_json(
                hosts.mcp_settings(host),
                partial(mcp_entry.in_json, home=home),
                HOSTS[host].comments,
            )

    @contextmanager
    def for_host(self, host: str) -> Iterator[None]:
        """A file that cannot be changed stops all of its own host's changes, and no other's."""
        before = dict(self.texts)
        try:
            yield
        except (Stop, OSError) as problem:
            self.texts, self.refused[host] = before, result_of(problem)
        self.owners = dict.fromkeys(self.texts, host) | self.owners

    def _apply(self, dry_run: bool) -> dict[Path, str]:
        done = {}
        for path, change in self.texts.items():
            host = self.owners.get(path, "")
            if change.before != change.after and host not in self.refused:
                try:
                    done[path] = change.diff() if dry_run else change.apply()
                except (Stop, OSError) as problem:
                    self.refused[host] = result_of(problem)
        return done

    def carry_out(self, code: str, dry_run: bool, names: list[str]) -> Result:
        done = self._apply(dry_run)
        lines = [*done.values(), *self.notes]
        lines += [
            tr(
                "Not done for {host}: {reason}",
                host=hosts.NAMES.get(host, host),
                reason=result.text,
            )
            for host, result in self.refused.items()
        ]
        if not done and not self.refused:
            lines.insert(0, tr("Nothing to change."))
        data = {
            "hosts": names,
            "changed": list(map(str, done)),
            "warnings": self.notes,
            "dry_run": dry_run,
            "failed": list(self.refused),
        }
        failure = next(iter(self.refused.values()), None)
        return Result(
            "error" if failure else "ok", failure.code if failure else code, data, "\n".join(lines)
        )


def found_hosts() -> list[str]:
    return [host for host in hosts.NAMES if hosts.folder(host).is_dir() or shutil.which(host)]


def _add_hooks(plan: Plan, home: Home, name: str, force_nested: bool) -> None:
    path, host = hosts.settings(name), HOSTS[name]
    plan.edit_json(
        path,
        partial(entries.with_hooks, home=home, host=name, force_nested=force_nested),
        host.comments,
    )
    change = plan.texts[path]
    if flat := entries.flat_events(json_text.parse(change.after or "", host.comments)):
        plan.notes.append(tr("Warning: {problem}", problem=flat_warning(name, flat)))
    if host.trusts_by_hash and change.after != change.before:
        plan.notes.append(tr(TRUST))


def _add_band(plan: Plan, home: Home, digits: bool) -> None:
    if len(bytes(home.socket)) >= band_files.LONGEST_SOCKET:
        plan.notes.append(
            tr(
                "The band was left out: it cannot reach a socket as deep as {path}.",
                path=home.socket,
            )
        )
        return
    plan.texts |= {
        path: Change(path, read(path), text, ours=True)
        for path, text in band_files.contents(home, digits).items()
    }
    plan.notes += [tr(band_files.DIGITS)] if digits else []


def install(
    host: list[str] | None,
    dry_run: bool,
    force_nested: bool,
    status_line: bool,
    mcp: bool,
    band: bool = False,
    digits: bool = False,
) -> Result:
    if digits and not band:
        raise error("usage", tr("--digits goes with --band."))
    home, plan, names = Home(), Plan(), list(dict.fromkeys(host or found_hosts()))
    if not names:
        raise hold(
            "no_host",
            tr(
                "No Claude Code, Codex or Gemini CLI was found. Name one with --host, or use `jp study`."
            ),
        )
    for name in names:
        with plan.for_host(name):
            _add_hooks(plan, home, name, force_nested)
            if status_line and HOSTS[name].status_line:
                plan.edit_json(hosts.settings(name), partial(entries.with_status_line, home=home))
            if mcp:
                plan.mcp(name, home)
            plan.skills(name, wanted=True)
            if band and HOSTS[name].band:
                _add_band(plan, home, digits)
    if band and not any(HOSTS[name].band for name in names):
        plan.notes.append(tr("Only Claude Code can draw the band."))
    if status_line and not any(HOSTS[name].status_line for name in names):
        plan.notes.append(tr("Only Claude Code takes a status line command."))
    if not shutil.which("curl"):
        plan.notes.append(tr("Warning: the hooks need curl, which is not on PATH."))
    if not dry_run:
        home.create()
        shim_files.install(home)
    return plan.carry_out("installed", dry_run, names)


def _bare(settings: Settings) -> Settings:
    hooks = {name: value for name, value in settings.get("hooks", {}).items() if value != []}
    return settings | {"hooks": hooks}


def _without_ours(settings: Settings) -> Settings:
    return mcp_entry.in_json(entries.without_status_line(entries.without_hooks(settings)), None)


def _as_it_was(path: Path, comments: bool, text: str) -> str | None:
    """A backup from before we came, if it says the same, brings back even its empty lists."""
    present = json_text.parse(text, comments)
    settings = _without_ours(present)
    if settings == present:
        return text
    annotated = comments and json_text.has_comments(text)
    for backup in [] if annotated else sorted(path.parent.glob(f"{path.name}.bak.*"), reverse=True):
        with suppress(ValueError, AttributeError, Stop):
            old = read(backup) or ""
            if _bare(json_text.parse(old)) == _bare(settings):
                return old
    return (
        json_text.rewrite(text, settings, comments)
        if settings or annotated or path.is_symlink()
        else None
    )


def _still_reads_skills(host: str, leaving: list[str]) -> bool:
    """Whether another host that shares this one's skills keeps our hooks."""
    others = (
        n for n in HOSTS if n not in leaving and hosts.skill(n, "jp") == hosts.skill(host, "jp")
    )
    return any(
        path.is_file() and shim_files.HOOK.encode() in path.read_bytes()
        for path in map(hosts.settings, others)
    )


def uninstall(host: list[str] | None, dry_run: bool) -> Result:
    plan, names = Plan(), list(dict.fromkeys(host or hosts.NAMES))
    for name in names:
        path, servers = hosts.settings(name), hosts.mcp_settings(name)
        with plan.for_host(name):
            plan.edit(path, partial(_as_it_was, path, HOSTS[name].comments))
            if servers != path and servers.exists() and b"jp_client" in servers.read_bytes():
                plan.mcp(name, None)
            if HOSTS[name].band:
                plan.texts |= {
                    each: Change(each, read(each), None, ours=True)
                    for each in band_files.contents(Home(), False)
                }
            if not _still_reads_skills(name, names):
                plan.skills(name, wanted=False)
    return plan.carry_out("uninstalled", dry_run, names)
