"""From the command line to a handler, and the help."""

import argparse
import difflib
import inspect
from importlib import import_module
from typing import Any, NoReturn

from jp_client import wire
from jp_client.commands import ALIASES, COMMANDS, GROUPS, Command
from jp_config import __version__
from jp_config.envelope import Result, error, ok

_SHOW_A_QUESTION = {"status", "next", "answer", "undo"}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise error("usage", f"{message}. See `{self.prog} --help`.")


def parser_for(command: Command) -> argparse.ArgumentParser:
    parser = _Parser(
        prog=f"jp {command.name}", description=command.summary, add_help=False, allow_abbrev=False
    )
    for name, options in command.arguments:
        parser.add_argument(name, **options)
    parser.add_argument("--json", action="store_true", help="print one envelope")
    return parser


def _help() -> Result:
    lines = [
        "jp: JLPT N2 questions in the waits of working with a coding agent",
        "A bare `jp` shows where you stand.",
    ]
    for title, group in GROUPS.items():
        lines += ["", title, *(f"  {command.name:16} {command.summary}" for command in group)]
    return ok(
        "help",
        "\n".join([*lines, "", "`jp COMMAND --help` has its options. Any command takes --json."]),
        commands=list(COMMANDS),
    )


def _forward(name: str, arguments: dict[str, Any]) -> Result:
    from jp_client.remote import call

    return call(name, **arguments, sender=wire.sender() if name in _SHOW_A_QUESTION else None)


def run(words: list[str]) -> Result:
    name, *rest = words if words not in ([], ["--json"]) else ["status"]
    if name == "status" and rest in ([], ["--json"]):
        return _forward(name, {})
    if name == "help" and rest and rest[0] in COMMANDS:
        name, rest = rest[0], ["--help"]
    if name in ("help", "--help", "-h"):
        return _help()
    if name in ("--version", "-V"):
        return ok("version", f"jp-trainer {__version__}", version=__version__)
    command = COMMANDS.get(ALIASES.get(name, name))
    if not command:
        near = "".join(
            f" Did you mean `jp {n}`?" for n in difflib.get_close_matches(name, COMMANDS, n=1)
        )
        raise error("usage", f"Unknown command {name!r}.{near} `jp --help` lists them.")
    parser = parser_for(command)
    if "--help" in rest or "-h" in rest:
        return ok("help", parser.format_help().strip())
    arguments = vars(parser.parse_args(rest))
    as_json = arguments.pop("json")
    if not command.handler:
        return _forward(command.name, arguments)
    module, _, function = command.handler.partition(":")
    handler = getattr(import_module(f"jp_client.{module}"), function)
    if "as_json" in inspect.signature(handler).parameters:
        arguments["as_json"] = as_json
    result: Result = handler(**arguments)
    return result
