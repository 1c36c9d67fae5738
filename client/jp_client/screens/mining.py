"""`jp mine`, and the other commands that may need the dictionary."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from jp_client import output
from jp_client.installing import extras
from jp_client.link.remote import call
from jp_client.screens.afterwards import add_word
from jp_client.screens.keyboard import Keyboard
from jp_config.envelope import Result, error, ok
from jp_display.messages import tr
from jp_display.verdict import WORD_KEYS

MAX_BYTES = 1 << 20
_CLIPBOARDS = (
    ["pbpaste"],
    ["wl-paste", "--no-newline"],
    ["xclip", "-selection", "clipboard", "-out"],
    ["xsel", "--clipboard", "--output"],
)


def _clipboard() -> bytes:
    for command in (command for command in _CLIPBOARDS if shutil.which(command[0])):
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
        if not done.returncode:
            return done.stdout
    raise error(
        "no_clipboard",
        tr(
            "The clipboard could not be read. It takes one of: {names}.",
            names=", ".join(c[0] for c in _CLIPBOARDS),
        ),
    )


def _text(file: Path | None, clipboard: bool, encoding: str) -> str:
    if clipboard:
        data = _clipboard()
    else:
        from_stdin = not file or str(file) == "-"
        if from_stdin and sys.stdin.isatty():
            output.write(tr("Paste the text, then press Ctrl-D."))
        with open(0 if from_stdin else file or "", "rb", closefd=not from_stdin) as source:
            data = source.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise error("too_large", tr("The text is over the limit of 1 MB. Give a part of it."))
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except (UnicodeError, LookupError):
        raise error(
            "bad_encoding",
            tr(
                "not {encoding} text; name its encoding, such as --encoding shift_jis, gbk or utf-16",
                encoding=encoding,
            ),
        ) from None


def _take_the_terminal() -> bool:
    """The text may have come through a pipe, and keys still come from the terminal."""
    with suppress(OSError):
        if not os.isatty(0):
            os.dup2(os.open("/dev/tty", os.O_RDONLY), 0)
    return os.isatty(0)


def mine(file: Path | None, clipboard: bool, add: bool, encoding: str, as_json: bool) -> Result:
    if file and clipboard:
        raise error("usage", tr("Give a file or --clipboard, not both."))
    text = _text(file, clipboard, encoding)
    terminal = not as_json and sys.stdout.isatty() and _take_the_terminal()
    result = extras.offered(lambda: call("mine", text=text, add=add), as_json)
    words = dict(
        zip(WORD_KEYS, (w for w in result.data.get("words", ()) if not w["known"]), strict=False)
    )
    if not terminal or add or not words:
        return result
    output.write(f"{result.text}\n{tr('A key adds its word, with its sentence · q stop')}")
    keyboard = Keyboard()
    with keyboard.single_keys(), suppress(KeyboardInterrupt, EOFError):
        while words and (key := keyboard.key()) not in ("q", " "):
            if key in words:
                add_word(words.pop(key))
    return ok("mined", "")


def show(word: list[str], as_json: bool) -> Result:
    return extras.offered(lambda: call("show", word=" ".join(word)), as_json)


def add(as_json: bool, **arguments: str | None) -> Result:
    return extras.offered(lambda: call("add", **arguments), as_json)
