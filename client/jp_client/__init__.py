"""The `jp` command: terminal screens, the MCP server and the installers."""
