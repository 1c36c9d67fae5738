"""The `jp` command: terminal screens, the MCP server and the installers."""

import jp_config.moved  # noqa: F401
