"""The one shape of every result, over the command line, HTTP and MCP."""

import errno
import json
import re
from dataclasses import dataclass, field
from typing import Any, Literal

from jp_display.messages import later, tr

_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


@dataclass
class Result:
    status: Literal["ok", "hold", "error"]
    code: str
    data: dict[str, Any] = field(default_factory=dict)
    text: str = ""

    def __post_init__(self) -> None:
        # Whatever a deck or a model wrote, it cannot drive the terminal.
        self.text = _UNPRINTABLE.sub(" ", self.text)

    @property
    def exit_code(self) -> int:
        if self.status == "error":
            return 2 if self.code == "usage" else 1
        return 1 if self.code == "no_inject" else 0

    def json(self) -> bytes:
        return json.dumps(vars(self), ensure_ascii=False).encode(errors="replace")


class Stop(Exception):
    """Ends a command early with this result."""

    def __init__(self, result: Result) -> None:
        super().__init__(result.text)
        self.result = result


def ok(code: str, text: str, /, **data: Any) -> Result:
    return Result("ok", code, data, text)


def hold(code: str, text: str, /, **data: Any) -> Stop:
    """The domain says not now."""
    return Stop(Result("hold", code, data, text))


def error(code: str, text: str, /, **data: Any) -> Stop:
    return Stop(Result("error", code, data, text))


_CAUSES = {
    errno.ENOENT: later("No such file or directory"),
    errno.EACCES: later("Permission denied"),
    errno.EISDIR: later("Is a directory"),
    errno.ENOTDIR: later("Not a directory"),
    errno.ENOSPC: later("No space left on device"),
    errno.EROFS: later("Read-only file system"),
    errno.ELOOP: later("Too many levels of symbolic links"),
}


def os_error(problem: OSError) -> Result:
    cause = tr(_CAUSES[problem.errno]) if problem.errno in _CAUSES else problem.strerror or problem
    where = f" ({problem.filename})" if problem.filename else ""
    cure = tr("Check the path, its permissions and the free space, then try again.")
    return Result("error", "file_error", {}, f"{cause}{where}. {cure}")


def result_of(problem: Exception) -> Result:
    if isinstance(problem, Stop):
        return problem.result
    if isinstance(problem, OSError):
        return os_error(problem)
    return error(
        "internal", tr("A fault in jp-trainer ({problem!r}). Please report it.", problem=problem)
    ).result
