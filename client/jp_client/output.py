"""Printing. Colour is added here, and only for a terminal that wants it."""

import os
import sys

_COLOURS = {"✓": "\033[32m✓\033[0m", "✗": "\033[31m✗\033[0m", "【": "\033[1m【", "】": "】\033[0m"}


def _coloured(text: str) -> str:
    for plain, coloured in _COLOURS.items():
        text = text.replace(plain, coloured)
    return text + "\033[0m"


def put(text: str, as_json: bool = False, failed: bool = False) -> None:
    """For text that the daemon has already broken into lines."""
    stream = sys.stderr if failed and not as_json else sys.stdout
    if not text:
        return
    if (
        not as_json
        and stream.isatty()
        and not os.environ.get("NO_COLOR")
        and os.environ.get("TERM") != "dumb"
    ):
        text = _coloured(text)
    stream.buffer.write(text.encode(errors="replace") + b"\n")
    stream.flush()


def write(text: str, as_json: bool = False, failed: bool = False) -> None:
    if not as_json and sys.stdout.isatty():
        from jp_display.layout import fitted

        text = fitted(text, os.get_terminal_size(1).columns)
    put(text, as_json, failed)
