"""From the command line to a handler, and the help."""

import argparse
import difflib
import inspect
import re
from importlib import import_module
from typing import Any, NoReturn

from jp_client.commands import ALIASES, COMMANDS, GROUPS, Command
from jp_client.link import wire
from jp_client.link.remote import call
from jp_config import __version__
from jp_config.envelope import Result, error, ok
from jp_config.language import follow_the_profile
from jp_display.layout import COLUMNS, table
from jp_display.messages import later, tr

_SHOW_A_QUESTION = {"status", "next", "answer", "undo"}


# argparse's own complaints, by how they begin.
_COMPLAINTS = {
    r"unrecognized arguments: (?P<words>.*)": later("unrecognized arguments: {words}"),
    r"the following arguments are required: (?P<words>.*)": later(
        "the following arguments are required: {words}"
    ),
    r"argument (?P<name>\S+): invalid choice: (?P<value>.*) \(choose from (?P<words>.*)\)": later(
        "argument {name}: invalid choice: {value} (choose from {words})"
    ),
    r"argument (?P<name>\S+): invalid \w+ value: (?P<value>.*)": later(
        "argument {name}: invalid value: {value}"
    ),
    r"argument (?P<name>\S+): expected one argument": later(
        "argument {name}: expected one argument"
    ),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        for pattern, ours in _COMPLAINTS.items():
            if match := re.fullmatch(pattern, message):
                message = tr(ours, **match.groupdict())
        raise error("usage", tr("{message}. See `{prog} --help`.", message=message, prog=self.prog))


def _help_for(command: Command) -> Result:
    usage = " ".join(parser_for(command).format_usage().split()[1:])
    rows = [[name, tr(options["help"])] for name, options in command.arguments]
    rows.append(["--json", tr("print one envelope")])
    return ok(
        "help", "\n\n".join([tr("usage: {usage}", usage=usage), tr(command.summary), table(rows)])
    )


def parser_for(command: Command) -> argparse.ArgumentParser:
    parser = _Parser(
        prog=f"jp {command.name}", description=command.summary, add_help=False, allow_abbrev=False
    )
    for name, options in command.arguments:
        parser.add_argument(name, **options)
    parser.add_argument("--json", action="store_true", help=tr("print one envelope"))
    return parser


def _help(everything: bool) -> Result:
    lines = [
        tr("jp: JLPT N2 questions in the waits of working with a coding agent"),
        tr("A bare `jp` shows where you stand."),
    ]
    for title, group in list(GROUPS.items())[: None if everything else 1]:
        lines += [
            "",
            tr(title),
            table(
                [[command.name.ljust(15 * everything), tr(command.summary)] for command in group]
            ),
        ]
    lines += (
        [""]
        if everything
        else ["", tr("`jp help --all` lists all {count} commands.", count=len(COMMANDS))]
    )
    return ok(
        "help",
        "\n".join([*lines, tr("`jp COMMAND --help` has its options. Any command takes --json.")]),
        commands=list(COMMANDS),
    )


def _forward(name: str, arguments: dict[str, Any]) -> Result:

    return call(name, **arguments, sender=wire.sender() if name in _SHOW_A_QUESTION else None)


def run(words: list[str]) -> Result:
    follow_the_profile()
    COLUMNS.set(0 if "--json" in words else wire.columns())
    name, *rest = words if words not in ([], ["--json"]) else ["status"]
    if name == "status" and rest in ([], ["--json"]):
        return _forward(name, {})
    if name == "help" and rest and rest[0] in COMMANDS:
        name, rest = rest[0], ["--help"]
    if name in ("help", "--help", "-h"):
        return _help(everything=bool({"--all", "all"} & set(rest)))
    if name in ("--version", "-V"):
        return ok("version", f"jp-trainer {__version__}", version=__version__)
    command = COMMANDS.get(ALIASES.get(name, name))
    if not command:
        near = "".join(
            (" " + tr("Did you mean `jp {n}`?", n=n))
            for n in difflib.get_close_matches(name, COMMANDS, n=1)
        )
        raise error(
            "usage",
            tr("Unknown command {name!r}.{near} `jp help --all` lists them.", name=name, near=near),
        )
    if "--help" in rest or "-h" in rest:
        return _help_for(command)
    arguments = vars(parser_for(command).parse_args(rest))
    as_json = arguments.pop("json")
    if not command.handler:
        return _forward(command.name, arguments)
    module, _, function = command.handler.partition(":")
    handler = getattr(import_module(f"jp_client.{module}"), function)
    if "as_json" in inspect.signature(handler).parameters:
        arguments["as_json"] = as_json
    result: Result = handler(**arguments)
    return result
