"""The table of commands, and the one way to call them. Every failure leaves here as a result."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

import apsw
from pydantic import ConfigDict, ValidationError, validate_call

from jp_config.envelope import Result, Stop, error, os_error
from jp_daemon.app.trainer import Trainer, log
from jp_daemon.store.database import DAMAGE


class Command(NamedTuple):
    function: str  # imported when first used
    slow: bool = False  # runs beside other commands, on a connection of its own
    always: bool = False  # works without the database or a profile


COMMANDS = {
    "next": Command("asking.next_question"),
    "peek": Command("asking.peek"),
    "answer": Command("answering.answer"),
    "undo": Command("corrections.undo"),
    "flag": Command("corrections.flag"),
    "accept": Command("corrections.accept"),
    "known": Command("marking.known"),
    "unknown": Command("marking.unknown"),
    "suspend": Command("marking.suspend"),
    "unsuspend": Command("marking.unsuspend"),
    "note": Command("marking.note"),
    "add": Command("marking.add", slow=True),
    "concepts": Command("browsing.concepts", slow=True),
    "show": Command("browsing.show", slow=True),
    "rubric": Command("browsing.rubric", always=True),
    "spoken": Command("browsing.spoken"),
    "placement": Command("placement.placement"),
    "mock-n2": Command("mock.mock_exam"),
    "config": Command("controls.config", always=True),
    "dnd": Command("controls.dnd", always=True),
    "why": Command("controls.why", always=True),
    "inject-decide": Command("controls.inject_decide", always=True),
    "status": Command("progress.status", slow=True),
    "stats": Command("progress.stats", slow=True),
    "daily-push": Command("progress.daily_push", slow=True),
    "plan": Command("plan.plan", slow=True),
    "digest": Command("digest.digest", slow=True),
    "report": Command("report.report", slow=True),
    "optimize": Command("optimize.optimize", slow=True),
    "mistakes": Command("mistakes.mistakes", slow=True),
    "profile": Command("beliefs.profile", slow=True),
    "improve": Command("improve.improve", slow=True),
    "notebook": Command("notebook.notebook", slow=True),
    "fresh": Command("fresh.fresh", slow=True),
    "write": Command("writing.write"),
    "route": Command("cost.route", always=True),
    "audit": Command("cost.audit"),
    "seed-import": Command("importing.seed_import", slow=True),
    "export": Command("exporting.export", slow=True),
    "sync": Command("sync.sync", slow=True),
    "backup": Command("recovery.backup", slow=True, always=True),
    "restore": Command("recovery.restore", always=True),
    "reset": Command("recovery.reset", always=True),
    "checkup": Command("recovery.checkup", slow=True, always=True),
}


@cache
def _function(name: str) -> Callable[..., Result]:
    module, _, function = COMMANDS[name].function.partition(".")
    checked = validate_call(
        config=ConfigDict(arbitrary_types_allowed=True, coerce_numbers_to_str=True)
    )
    found: Callable[..., Result] = checked(
        getattr(import_module(f"jp_daemon.app.{module}"), function)
    )
    return found


def guarded(t: Trainer, name: str, work: Callable[[], Result]) -> Result:
    try:
        return work()
    except Stop as stop:
        return stop.result
    except ValidationError as problem:
        first = problem.errors()[0]
        return error("usage", f"{first['loc'][0]}: {first['msg']}. See `jp {name} --help`.").result
    except UnicodeEncodeError:
        return error(
            "usage", "An argument is not valid UTF-8. Check the terminal's encoding."
        ).result
    except DAMAGE as problem:
        t.set_aside(problem)
        assert t.trouble
        return error(*t.trouble).result
    except (
        apsw.FullError,
        apsw.IOError,
        apsw.ReadOnlyError,
        apsw.CantOpenError,
        apsw.BusyError,
    ) as problem:
        log.error("storage_failed", command=name, problem=str(problem))
        cure = f"Nothing was recorded. Check the free space and permissions of {t.home.root}, then try again."
        return error("storage", f"The database could not be written ({problem}). {cure}").result
    except OSError as problem:
        return os_error(problem)
    except Exception as problem:
        log.exception("command_failed", command=name)
        return error(
            "internal",
            f"A fault in jp-trainer ({type(problem).__name__}). `jp logs` has the details.",
        ).result


def call(t: Trainer, name: str, arguments: dict[str, Any]) -> Result:
    def work() -> Result:
        if name not in COMMANDS:
            raise error("usage", f"Unknown command {name!r}. `jp --help` lists them.")
        command = COMMANDS[name]
        t.settings.refresh()
        if not command.always:
            t.require_database()
            if not t.settings.usable:
                raise error("profile_invalid", t.settings.problem)
        scope: AbstractContextManager[Any] = (
            t.lock if not command.slow else nullcontext() if t.trouble else t.reading()
        )
        with scope:
            return _function(name)(t, **arguments)

    result = guarded(t, name, work)
    if t.settings.problem and result.status != "error":
        result.text += f"\nWarning: {t.settings.problem} The last good values are in use."
    return result
