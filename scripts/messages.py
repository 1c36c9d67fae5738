"""Bring the catalogues up to date with the source. With --check, fail on what is out of date."""

import argparse
import ast
import sys
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

import polib

ROOT = Path(__file__).parents[1]
LOCALES = ROOT / "config" / "jp_display" / "locales"
SOURCES = ("client", "config", "daemon")
# Each function that takes a message, and which of its arguments that is.
TAKERS = {"tr": 0, "trn": 0, "later": 0, "phrase": 0}
TAKERS |= dict.fromkeys(("_command", "_value", "_switch", "_optional"), 1)


def _in_python(source: str) -> Iterator[tuple[str, str]]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and (name := getattr(node.func, "id", "")) in TAKERS:
            texts = [str(a.value) if isinstance(a, ast.Constant) else "" for a in node.args]
            if message := texts[TAKERS[name]]:
                yield message, texts[1] if name == "trn" else ""


def _in_template(source: str) -> Iterator[tuple[str, str]]:
    from jinja2 import Environment, nodes

    for call in Environment().parse(source).find_all(nodes.Call):
        if getattr(call.node, "name", "") == "tr" and isinstance(call.args[0], nodes.Const):
            yield call.args[0].value, ""


def messages() -> dict[str, str]:
    """Each with its plural, if it has one."""
    found: dict[str, str] = {}
    for pattern, read in (("*.py", _in_python), ("*.html", _in_template)):
        for path in sorted(p for folder in SOURCES for p in (ROOT / folder).rglob(pattern)):
            found.update(read(path.read_text("utf-8")))
    return found


def _values(message: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(message) if name}


def faults(catalogue: polib.POFile) -> Iterator[str]:
    for entry in catalogue:
        translation = entry.msgstr or entry.msgstr_plural.get(0, "")
        if not translation:
            yield f"no translation: {entry.msgid}"
        elif _values(translation) != _values(entry.msgid_plural or entry.msgid):
            yield f"other values in braces: {entry.msgid}"


def updated(path: Path) -> polib.POFile:
    old, new = polib.pofile(path), polib.POFile(wrapwidth=0)
    new.metadata = old.metadata
    known = {entry.msgid: entry.msgstr or entry.msgstr_plural.get(0, "") for entry in old}
    for message, plural in sorted(messages().items()):
        text = known.get(message, "")
        if plural:
            new.append(polib.POEntry(msgid=message, msgid_plural=plural, msgstr_plural={0: text}))
        else:
            new.append(polib.POEntry(msgid=message, msgstr=text))
    return new


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    check, problems = parser.parse_args().check, list[str]()
    for path in sorted(LOCALES.glob("*.po")):
        catalogue, compiled = updated(path), path.with_suffix(".mo")
        problems += faults(catalogue)
        if not check:
            catalogue.save(str(path))
            catalogue.save_as_mofile(str(compiled))
        elif compiled.read_bytes() != catalogue.to_binary():
            problems.append(f"{compiled.name} is out of date: run scripts/messages.py")
    print(*problems, f"{len(problems)} faults in the catalogues", sep="\n")
    sys.exit(bool(problems))


if __name__ == "__main__":
    main()
