"""What is wrong with a value, in the learner's language."""

import errno
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from jp_config.envelope import os_error
from jp_display.messages import language, later, tr

LONGEST_PATH = 4000
# By the start of pydantic's name for the fault. In English its own sentence says more.
_REASONS = {
    "missing": later("it is required"),
    "extra": later("there is no such argument"),
    "int": later("give a whole number"),
    "float": later("give a number"),
    "bool": later("give true or false"),
    "date": later("give a date with the year first, such as 2027-07-04"),
    "greater": later("it is below the limit of {limit}"),
    "less": later("it is above the limit of {limit}"),
    "string_too_long": later("it is longer than the limit of {limit}"),
    "literal": later("choose from {limit}"),
    "": later("it is not of the right kind"),
}


def reason_for(problem: Mapping[str, Any]) -> str:
    """For one of pydantic's errors."""
    if problem["type"] == "value_error" or language() == "en":
        return str(problem["msg"]).removeprefix("Value error, ")
    message = next(text for start, text in _REASONS.items() if problem["type"].startswith(start))
    limit = str(next(iter(problem.get("ctx", {}).values()), ""))
    return tr(message, limit=limit.replace(" or ", ", "))


def usable_path(path: Path) -> Path:
    """With ~ expanded. Raises ValueError."""
    if "\0" in str(path) or len(os.fsencode(path)) > LONGEST_PATH:
        raise ValueError(tr("the path holds a NUL, or is too long"))
    expanded = Path(os.path.expanduser(path))
    try:
        os.stat(expanded)
    except OSError as problem:
        if problem.errno in (errno.ELOOP, errno.ENAMETOOLONG):
            raise ValueError(os_error(problem).text.removesuffix(".")) from None
    if str(expanded).startswith("~"):
        raise ValueError(tr("{path} names a user that this machine does not have", path=path))
    if expanded.exists() and not (expanded.is_file() or expanded.is_dir()):
        raise ValueError(tr("{path} is a pipe or a device; name an ordinary file", path=path))
    return expanded
