"""Where each host keeps its files, and what it calls its events."""

import os
from pathlib import Path

NAMES = {"claude": "Claude Code", "codex": "Codex", "gemini": "Gemini CLI"}
_SHARED = {
    "start": "SessionStart",
    "prompt": "UserPromptSubmit",
    "stop": "Stop",
    "tool": "PostToolUse",
}
EVENTS = {
    "claude": _SHARED,
    "codex": _SHARED,
    # AfterTool has no duration, so a long call cannot be told from a short one.
    "gemini": {"start": "SessionStart", "prompt": "BeforeAgent", "stop": "AfterAgent"},
}
_VARIABLES = {"claude": "CLAUDE_CONFIG_DIR", "codex": "CODEX_HOME"}


def folder(host: str) -> Path:
    return Path(os.environ.get(_VARIABLES.get(host, "")) or f"~/.{host}").expanduser().absolute()


def settings(host: str) -> Path:
    return folder(host) / ("hooks.json" if host == "codex" else "settings.json")


def mcp_settings(host: str) -> Path:
    if host == "claude":
        return (folder(host) if os.environ.get(_VARIABLES[host]) else Path.home()) / ".claude.json"
    return folder(host) / "config.toml" if host == "codex" else settings(host)


def skill(host: str, name: str) -> Path:
    if host == "gemini":
        return folder(host) / "commands" / f"{name}.toml"
    return (
        (Path.home() / ".agents" if host == "codex" else folder(host))
        / "skills"
        / name
        / "SKILL.md"
    )
