"""Running the user's model_command, and reading the JSON that a model wrote."""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from typing import Any

from jp_config.envelope import error
from jp_display.messages import tr

MAX_BYTES = 1024 * 1024


def _json_in(data: bytes, origin: str) -> Any:
    """The first array or object, whatever prose or code fence stands around it."""
    if len(data) > MAX_BYTES:
        raise error("bad_json", tr("{origin} is over the limit of 1 MB.", origin=origin))
    text = data.decode("utf-8-sig", errors="replace")
    start = re.search(r'\[\s*[{\]]|\{\s*"', text)
    try:
        return json.JSONDecoder().raw_decode(text, start.start() if start else 0)[0]
    except (ValueError, RecursionError) as problem:
        raise error(
            "bad_json",
            tr("{origin} is not valid JSON in UTF-8: {problem}.", origin=origin, problem=problem),
        ) from None


def read_json(name: str) -> Any:
    if name == "-":
        return _json_in(sys.stdin.buffer.read(MAX_BYTES + 1), tr("The input"))
    with open(os.path.expanduser(name), "rb") as file:
        return _json_in(file.read(MAX_BYTES + 1), name)


def ask(profile: dict[str, Any], model: str, brief: str) -> Any:
    """The brief goes to stdin, and no shell is involved."""
    try:
        command = [
            os.path.expanduser(word).replace("{model}", model)
            for word in shlex.split(profile["model_command"] or "")
        ]
    except ValueError as problem:
        raise error("usage", f"model_command: {problem}.") from None
    if not command:
        raise error(
            "usage", tr("Set a command that reads a prompt on stdin: jp config model_command='…'")
        )
    limit = profile["model_timeout_seconds"]
    with (
        tempfile.TemporaryFile() as reply,
        subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=reply,
            env=os.environ | {"JP_HOOKS": "off"},
            start_new_session=True,
        ) as process,
    ):
        try:
            process.communicate(brief.encode(), limit)
        except subprocess.TimeoutExpired:
            raise error(
                "model_timeout",
                tr(
                    "model_command ran past {limit:g} seconds (model_timeout_seconds).", limit=limit
                ),
            ) from None
        finally:
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        if process.returncode:
            raise error(
                "model_failed",
                tr("model_command ended with status {returncode}.", returncode=process.returncode),
            )
        reply.seek(0)
        return _json_in(reply.read(MAX_BYTES + 1), tr("The model's reply"))
