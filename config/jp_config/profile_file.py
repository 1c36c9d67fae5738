"""Reading and editing profile.yaml without losing anything that the learner wrote."""

import difflib
import io
import re
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from jp_config import yaml_text
from jp_config.envelope import Stop, error
from jp_config.files import back_up, write_atomic
from jp_config.profile import VERSION, Profile
from jp_config.validation import reason_for
from jp_display.messages import tr

MAX_BYTES = 256 * 1024
_NEW_FILE = "# jp-trainer's settings; `jp config` lists them all. Edits apply at once.\n"
_FREE_TEXT = {"model_command", "digest_command", "sync_dir", "work_hours"}


def _broken(path: Path, problem: str) -> Stop:
    return error(
        "profile_invalid",
        tr(
            "{path}: {problem}. Correct it in an editor; it was not changed.",
            path=path,
            problem=problem,
        ),
    )


def _document(path: Path) -> tuple[str, Any]:
    if not path.exists():
        return _NEW_FILE, None
    if not path.is_file():
        raise _broken(path, tr("not an ordinary file"))
    if path.stat().st_size > MAX_BYTES:
        raise _broken(path, tr("larger than {max_bytes} KB", max_bytes=MAX_BYTES // 1024))
    try:
        text = path.read_text("utf-8-sig")
        document = yaml_text.parse(text)
    except UnicodeDecodeError:
        raise _broken(path, tr("not saved as UTF-8")) from None
    except ValueError as problem:
        raise _broken(path, str(problem)) from None
    if document is not None and not isinstance(document, dict):
        raise _broken(path, tr("line 1: expected lines of `key: value`"))
    return text, document


def _validate(values: dict[Any, Any]) -> Profile:
    """Raises ValueError(key, reason)."""
    known = {k: v for k, v in values.items() if k in Profile.model_fields}
    try:
        return Profile(**known)
    except ValidationError as problem:
        first = problem.errors()[0]
        key = str(first["loc"][0])
        reason = reason_for(first)
        raise ValueError(
            key,
            tr(
                "{key}: {reason} (found {value!r})",
                key=key,
                reason=reason,
                value=str(first["input"])[:60],
            ),
        ) from None


def _unknown(key: object) -> str:
    near = difflib.get_close_matches(str(key).lower(), Profile.model_fields, n=1, cutoff=0.5)
    if near:
        return tr("unknown key {key!r}; did you mean {near}?", key=str(key), near=near[0])
    return tr("unknown key {key!r}", key=str(key))


def load(path: Path) -> tuple[Profile, list[str]]:
    """The profile and any warnings. Raises Stop when the file is broken."""
    document = _document(path)[1] or {}
    try:
        profile = _validate(document)
    except ValueError as problem:
        key, reason = problem.args
        line = document.lc.data.get(key, [0])[0] + 1  # type: ignore[union-attr]
        raise _broken(path, tr("line {line}: {reason}", line=line, reason=reason)) from None
    warnings = [f"{path.name}: {_unknown(k)}" for k in document if k not in Profile.model_fields]
    if profile.version > VERSION:
        warnings.append(
            tr(
                "{name} is version {version}, newer than this jp-trainer knows",
                name=path.name,
                version=profile.version,
            )
        )
    return profile, warnings


def parse_settings(settings: list[str]) -> dict[str, Any]:
    """KEY=VALUE words as values."""
    changes: dict[str, Any] = {}
    for setting in settings:
        key, equals, text = (part.strip() for part in setting.partition("="))
        if key not in Profile.model_fields:
            raise error("usage", tr("{unknown} `jp config` lists the keys.", unknown=_unknown(key)))
        if not equals:
            raise error("usage", tr("Write {key}=VALUE.", key=key))
        try:
            if text.lower() in ("", "none", "null"):
                changes[key] = None
            else:
                changes[key] = (
                    yaml_text.parse(text)
                    if key not in _FREE_TEXT and re.match(r"[\[{]", text)
                    else text
                )
        except ValueError as problem:
            raise error("usage", f"{key}: {problem}") from None
    return changes


def checked(changes: dict[str, Any]) -> dict[str, Any]:
    """The defaults with these changes, as they would be written."""
    try:
        return _validate(changes).model_dump(mode="json")
    except ValueError as problem:
        raise error("usage", tr("{args}. Nothing was changed.", args=problem.args[1])) from None


def update(path: Path, changes: dict[str, Any]) -> None:
    load(path)
    text, document = _document(path)
    values = checked(changes)
    if document and all(k in document and document[k] == values[k] for k in changes):
        return
    output = io.StringIO()
    if document is None:
        output.write(text if text.endswith("\n") or not text else text + "\n")  # its comments
        document = {"version": VERSION}
    for key in changes:
        document[key] = values[key]
    yaml_text.yaml().dump(document, output)
    if path.exists():
        back_up(path)
    write_atomic(path, output.getvalue())
