"""One record for each host: where it keeps its files, what it calls its events, and its quirks."""

import os
from dataclasses import dataclass
from pathlib import Path

_SHARED = {"start": "SessionStart", "prompt": "UserPromptSubmit", "stop": "Stop"}
_NUMBERED = "Offer choices as a numbered list, and wait for the user's reply."


@dataclass(frozen=True)
class Host:
    title: str
    events: dict[str, str]
    variable: str  # moves its folder
    variable_is_home: bool = False  # it names the folder's parent
    settings: str = "settings.json"
    servers: str = "settings.json"  # where MCP servers are registered
    shared_skills: bool = False  # it reads ~/.agents/skills
    timeout: int = 5
    names_hooks: bool = False
    comments: bool = False  # its settings may hold them
    trusts_by_hash: bool = False  # a changed hook is skipped until the user trusts it again
    status_line: bool = False
    band: bool = False
    asking: str = _NUMBERED
    parallel: str = "Give each to a subagent of that size, all at once if you can, or else do them one after another."
    skill_header: str = ""


HOSTS = {
    "claude": Host(
        "Claude Code",
        _SHARED | {"tool": "PostToolUse", "notify": "Notification"},
        "CLAUDE_CONFIG_DIR",
        servers=".claude.json",
        status_line=True,
        band=True,
        asking="Offer choices with the AskUserQuestion tool, in their given order and with none recommended; where they do not fit it, use a numbered list.",
        parallel="Give each to a subagent, all at once (small is haiku, medium sonnet, large opus), or do them in turn if you cannot.",
        skill_header="allowed-tools: {allowed}\n",
    ),
    # Neither of the others says how long a tool call took, so neither can ask after one.
    "codex": Host(
        "Codex",
        _SHARED,
        "CODEX_HOME",
        settings="hooks.json",
        servers="config.toml",
        shared_skills=True,
        trusts_by_hash=True,
    ),
    "gemini": Host(
        "Gemini CLI",
        {
            "start": "SessionStart",
            "prompt": "BeforeAgent",
            "stop": "AfterAgent",
            "notify": "Notification",
        },
        "GEMINI_CLI_HOME",
        variable_is_home=True,
        shared_skills=True,
        timeout=5000,
        names_hooks=True,
        comments=True,
    ),
}
NAMES = {name: host.title for name, host in HOSTS.items()}
EVENTS = {name: host.events for name, host in HOSTS.items()}


def is_session(sender: str) -> bool:
    """Whether a sender is a host's session, and not a terminal or a page."""
    return sender.partition(":")[0] in HOSTS


def _moved(host: str) -> Path | None:
    value = os.environ.get(HOSTS[host].variable)
    return Path(value).expanduser().absolute() if value else None


def _home(host: str) -> Path:
    return (HOSTS[host].variable_is_home and _moved(host)) or Path.home()


def folder(host: str) -> Path:
    return (not HOSTS[host].variable_is_home and _moved(host)) or _home(host) / f".{host}"


def settings(host: str) -> Path:
    return folder(host) / HOSTS[host].settings


def mcp_settings(host: str) -> Path:
    name = HOSTS[host].servers
    return (Path.home() if name.startswith(".") and not _moved(host) else folder(host)) / name


def skill(host: str, name: str) -> Path:
    base = _home(host) / ".agents" if HOSTS[host].shared_skills else folder(host)
    return base / "skills" / name / "SKILL.md"


def command_file(host: str, name: str) -> Path:
    """Where the first release put a skill for Gemini CLI. Beside a skill, it makes /jp clash."""
    return folder(host) / "commands" / f"{name}.toml"
