"""Registering `jp mcp` with a host."""

import json
import re
import tomllib
from typing import Any

from jp_client.installing.entries import Settings, replaced
from jp_client.launching import CLIENT
from jp_config.paths import Home

NAME = "jp-trainer"
_ARGUMENTS = [*CLIENT[1:], "mcp"]
_TABLE = re.compile(
    rf"\n?^\[mcp_servers\.{NAME}(?:\.[^\n]*)?\]\r?\n(?:\w[^\n]*(?:\n|\Z))*", re.MULTILINE
)


def _is_ours(server: Any) -> bool:
    return isinstance(server, dict) and server.get("args") == _ARGUMENTS


def in_json(settings: Settings, home: Home | None) -> Settings:
    """With no home, it is removed. An entry of that name which the user wrote stays."""
    servers = settings.get("mcpServers", {})
    if not isinstance(servers, dict) or (NAME in servers and not _is_ours(servers[NAME])):
        return settings
    if not home:
        return replaced(
            settings, "mcpServers", {name: s for name, s in servers.items() if name != NAME}
        )
    ours = {"command": CLIENT[0], "args": _ARGUMENTS, "env": {"JP_HOME": str(home.root)}}
    return settings | {"mcpServers": servers | {NAME: servers.get(NAME, {}) | ours}}


def in_toml(text: str, home: Home | None) -> str:
    """Raises ValueError, also if the result would not parse."""
    present = tomllib.loads(text.lstrip("\ufeff")).get("mcp_servers", {}).get(NAME)
    if present and (not _is_ours(present) or (home and present.get("command") == CLIENT[0])):
        return text
    text = _TABLE.sub("", text)
    if home:
        command, arguments, root = (
            json.dumps(v, ensure_ascii=False) for v in (CLIENT[0], _ARGUMENTS, str(home.root))
        )
        text += f"\n[mcp_servers.{NAME}]\ncommand = {command}\nargs = {arguments}\nenv = {{ JP_HOME = {root} }}\n"
    tomllib.loads(text.lstrip("\ufeff"))
    return text
