"""The entry point. `jp next`, `jp answer` and `jp show` end here, before anything heavy is imported."""

import os
import sys

from jp_client import output
from jp_client.link import exchanges, wire

_QUICK_OPTIONS = {"next": ("--type", "--format", "--concept"), "answer": ("--id",)}
_UNKNOWN_WORD = 1


def _spelled_out(words: list[str]) -> list[str]:
    if words and words[0].isdecimal():
        return ["answer", *words]
    if words and words[0] in ("?", "？"):
        return ["explain", *words[1:]]
    return ["next", *words[1:]] if words and words[0] in ("+", "＋") else words


def _quick_arguments(command: str, words: list[str]) -> dict[str, str] | None:
    """None for anything but the plain forms, which the full parser then takes."""
    arguments, rest = {"sender": wire.sender()}, iter(words)
    for word in rest:
        if word in _QUICK_OPTIONS[command] and not (value := next(rest, "-")).startswith("-"):
            arguments[word[2:]] = value
        elif word == "--guessed" and command == "answer":
            arguments["guessed"] = "true"
        elif command == "answer" and not word.startswith("-") and "value" not in arguments:
            arguments["value"] = word
        elif word != "--json":
            return None
    return arguments


def _run(words: list[str]) -> int:
    arguments = (
        _quick_arguments(words[0], words[1:]) if words and words[0] in _QUICK_OPTIONS else None
    )
    as_json = "--json" in words
    try:
        if arguments:
            status, text = exchanges.exchange(words[0], arguments, as_json)
            output.put(text, as_json, failed=bool(status))
            return status
        if (
            words[:1] == ["show"]
            and len(plain := [w for w in words[1:] if w != "--json"]) == 1
            and not plain[0].startswith("-")
        ):
            status, text = exchanges.exchange("show", {"word": plain[0]}, as_json)
            if (
                status != _UNKNOWN_WORD or as_json or not os.isatty(1)
            ):  # a terminal may be offered the dictionary
                output.put(text, as_json, failed=bool(status))
                return status
        from jp_client import parsing

        result = parsing.run(words)
    except (BrokenPipeError, KeyboardInterrupt):
        raise
    except Exception as problem:
        from jp_config.envelope import result_of

        result = result_of(problem)
    output.write(
        result.json().decode() if as_json else result.text,
        as_json,
        result.status == "error" and result.code != "unhealthy",
    )
    return result.exit_code


def main() -> int:
    try:
        return _run(_spelled_out(sys.argv[1:]))
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        return 0
