"""Printing. Colour is added here, and only for a terminal that wants it."""

import os
import sys

_COLOURS = {"✓": "\033[32m✓\033[0m", "✗": "\033[31m✗\033[0m", "【": "\033[1m【", "】": "】\033[0m"}


def _coloured(text: str) -> str:
    for plain, coloured in _COLOURS.items():
        text = text.replace(plain, coloured)
    return text + "\033[0m"


def _wrapped(line: str, columns: int) -> str:
    """Indented prose breaks at its spaces. Tables, which have runs of spaces, stay whole."""
    if not line.startswith("  ") or "  " in line[2:] or not columns:
        return line
    lines = [" "]
    for word in line.split():
        longer = f"{lines[-1]} {word}"
        if len(longer) + sum(c >= "\u2e80" for c in longer) > columns and lines[-1] != " ":
            lines.append(f"  {word}")
        else:
            lines[-1] = longer
    return "\n".join(lines)


def write(text: str, as_json: bool = False, failed: bool = False) -> None:
    stream = sys.stderr if failed and not as_json else sys.stdout
    if not text:
        return
    if not as_json and stream.isatty():
        columns = os.get_terminal_size(stream.fileno()).columns
        text = "\n".join(_wrapped(line, columns) for line in text.split("\n"))
        if not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb":
            text = _coloured(text)
    stream.buffer.write(text.encode(errors="replace") + b"\n")
    stream.flush()
