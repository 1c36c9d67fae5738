"""`jp mcp`: the daemon's commands as tools, on stdio."""

import asyncio
import os
from typing import Any, NoReturn

import jsonschema
from mcp import MCPError, types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from jp_client.link.remote import call
from jp_config import __version__
from jp_config.envelope import Stop, result_of
from jp_config.mcp_tools import TOOLS

_SCHEMAS = {tool["name"]: tool["inputSchema"] for tool in TOOLS}


async def _list_tools(context: Any, params: Any) -> types.ListToolsResult:
    return types.ListToolsResult(tools=[types.Tool.model_validate(tool) for tool in TOOLS])


async def _call_tool(context: Any, params: types.CallToolRequestParams) -> types.CallToolResult:
    arguments = params.arguments or {}
    if params.name not in _SCHEMAS:
        raise MCPError(
            types.INVALID_PARAMS, f"Unknown tool {params.name!r}", {"code": "unknown_tool"}
        )
    try:
        jsonschema.validate(arguments, _SCHEMAS[params.name])
    except jsonschema.ValidationError as problem:
        raise MCPError(
            types.INVALID_PARAMS, problem.message[:300], {"code": "malformed_input"}
        ) from None
    command, sender = params.name.removeprefix("jp_"), f"mcp:{os.getpid()}"
    own = {"next": {"sender": sender, "source": "mcp"}, "answer": {"sender": sender}}.get(
        command, {}
    )
    try:
        result = call(command, **arguments, **own)
    except (Stop, OSError) as stop:
        result = result_of(stop)
    text = types.TextContent(type="text", text=result.json().decode())
    return types.CallToolResult(
        content=[text], structured_content=vars(result), is_error=result.status == "error"
    )


async def _serve() -> None:
    server = Server(
        "jp-trainer", version=__version__, on_list_tools=_list_tools, on_call_tool=_call_tool
    )
    async with stdio_server() as (reader, writer):
        await server.run(reader, writer, server.create_initialization_options())


def serve() -> NoReturn:
    asyncio.run(_serve())
    raise SystemExit(0)
