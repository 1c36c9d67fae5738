"""Registering `jp mcp` with a host."""

from typing import Any

import tomlkit

from jp_client.installing.entries import Settings, replaced
from jp_client.link.launching import CLIENT
from jp_config.paths import Home
from jp_display.messages import tr

NAME = "jp-trainer"
_ARGUMENTS = [*CLIENT[1:], "mcp"]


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
    """Raises ValueError."""
    body = text.lstrip("\ufeff")
    document = tomlkit.parse(body)
    servers = document.get("mcp_servers", tomlkit.table(is_super_table=True))
    if not isinstance(servers, dict):
        raise ValueError(tr("mcp_servers is not a table"))
    present = servers.get(NAME)
    if present and (not _is_ours(present) or (home and present.get("command") == CLIENT[0])):
        return text
    if home:
        environment = tomlkit.inline_table()
        environment["JP_HOME"] = str(home.root)
        servers[NAME] = {"command": CLIENT[0], "args": _ARGUMENTS, "env": environment}
        document.setdefault("mcp_servers", servers)
    elif present:
        del servers[NAME]
    edited = tomlkit.dumps(document)
    if present and not home and edited.endswith("\n\n"):
        edited = edited[:-1]  # the blank line that stood before our table
    return text.removesuffix(body) + edited
