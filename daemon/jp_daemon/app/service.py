"""The table of commands, and the one way to call them. Every failure leaves here as a result."""

import inspect
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import apsw
from pydantic import (
    BaseModel,
    ConfigDict,
    ValidationError,
    create_model,
    field_validator,
)

from jp_config.envelope import Result, Stop, error, os_error
from jp_config.validation import reason_for, usable_path
from jp_daemon.state.trainer import Trainer, log
from jp_daemon.store.database import DAMAGE
from jp_display.messages import tr


class Command(NamedTuple):
    function: str  # imported when first used
    slow: bool = False  # runs beside other commands, on a connection of its own
    always: bool = False  # works without the database or a profile
    slow_with: tuple[str, ...] = ()  # arguments that make it read the whole history

    def is_slow(self, arguments: dict[str, Any]) -> bool:
        return self.slow or any(arguments.get(name) for name in self.slow_with)


COMMANDS = {
    "next": Command("study.asking.next_question", slow_with=("mistakes", "format")),
    "step": Command("delivery.today.step", slow_with=("mistakes", "format")),
    "watch": Command("delivery.pane.watch"),
    "open": Command("delivery.opening.open_room"),
    "explain": Command("study.explaining.explain"),
    "learn": Command("study.lessons.learn"),
    "sound": Command("study.clips.sound", slow=True),
    "next-sound": Command("study.clips.next_sound", slow=True),
    "mine": Command("words.mining.mine", slow=True),
    "sift": Command("sittings.sift.sift"),
    "mocks": Command("sittings.mock.under_way"),
    "charts": Command("insight.report.charts", slow=True),
    "peek": Command("study.asking.peek"),
    "answer": Command("study.answering.answer"),
    "undo": Command("study.corrections.undo"),
    "flag": Command("study.corrections.flag"),
    "accept": Command("study.corrections.accept"),
    "known": Command("words.marking.known"),
    "unknown": Command("words.marking.unknown"),
    "suspend": Command("words.marking.suspend"),
    "unsuspend": Command("words.marking.unsuspend"),
    "note": Command("words.marking.note"),
    "add": Command("words.marking.add", slow=True),
    "concepts": Command("words.browsing.concepts", slow=True),
    "show": Command("words.browsing.show", slow=True),
    "rubric": Command("words.browsing.rubric", always=True),
    "spoken": Command("words.browsing.spoken", slow=True),
    "placement": Command("sittings.placement.placement"),
    "mock-n2": Command("sittings.mock.mock_exam"),
    "config": Command("delivery.controls.config", always=True),
    "dnd": Command("delivery.controls.dnd", always=True),
    "why": Command("delivery.controls.why", always=True),
    "inject-decide": Command("delivery.controls.inject_decide", always=True),
    "status": Command("insight.progress.status", slow=True),
    "stats": Command("insight.progress.stats", slow=True),
    "daily-push": Command("insight.progress.daily_push", slow=True),
    "plan": Command("insight.plan.plan", slow=True),
    "digest": Command("coaching.digest.digest", slow=True),
    "report": Command("insight.report.report", slow=True),
    "optimize": Command("coaching.optimize.optimize", slow=True),
    "mistakes": Command("insight.mistakes.mistakes", slow=True),
    "profile": Command("coaching.beliefs.profile", slow=True),
    "improve": Command("coaching.improve.improve", slow=True),
    "notebook": Command("coaching.notebook.notebook", slow=True),
    "fresh": Command("tutor.fresh.fresh", slow=True),
    "write": Command("tutor.composition.write"),
    "route": Command("tutor.model_cost.route", always=True),
    "audit": Command("tutor.model_cost.audit"),
    "seed-import": Command("archive.importing.seed_import", slow=True),
    "export": Command("archive.exporting.export", slow=True),
    "sync": Command("archive.sync.sync", slow=True),
    "backup": Command("archive.recovery.backup", slow=True, always=True),
    "restore": Command("archive.recovery.restore", always=True),
    "reset": Command("archive.recovery.reset", always=True),
    "checkup": Command("archive.recovery.checkup", slow=True, always=True),
}


@cache
def function_of(name: str) -> Callable[..., Result]:
    module, _, function = COMMANDS[name].function.rpartition(".")
    found: Callable[..., Result] = getattr(import_module(f"jp_daemon.{module}"), function)
    return found


class Arguments(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False)

    @field_validator("*")
    @classmethod
    def _usable_path(cls, value: object) -> object:
        return usable_path(value) if isinstance(value, Path) else value


@cache
def arguments_of(name: str) -> type[Arguments]:
    """The command's signature, less the trainer."""
    _, *parameters = inspect.signature(function_of(name)).parameters.values()
    fields: dict[str, Any] = {
        p.name: (p.annotation, ... if p.default is p.empty else p.default) for p in parameters
    }
    return create_model(name.title().replace("-", ""), __base__=Arguments, **fields)


def misuse(name: str, problem: Mapping[str, Any]) -> Result:
    """One of pydantic's errors as ours."""
    argument = next((part for part in problem["loc"] if part != "body"), "")
    text = tr(
        "{argument}: {reason}. See `jp {name} --help`.",
        argument=str(argument)[:60],
        reason=reason_for(problem),
        name=name,
    )
    return error("usage", text).result


def _storage_failed(t: Trainer, name: str, problem: Exception) -> Result:
    log.error("storage_failed", command=name, problem=str(problem))
    if isinstance(problem, apsw.ReadOnlyError):
        with t.lock:  # a connection stays read-only for life, so the next command opens another
            t.close()
            t.trouble = "storage", str(problem)
    if t.request.wrote:
        text = tr(
            "The database could not be written ({problem}), so only part of this was done. Check the free space and permissions of {root}, then try again.",
            problem=problem,
            root=t.home.root,
        )
    else:
        text = tr(
            "The database could not be written ({problem}). Nothing was recorded. Check the free space and permissions of {root}, then try again.",
            problem=problem,
            root=t.home.root,
        )
    return error("storage", text).result


def guarded(t: Trainer, name: str, work: Callable[[], Result]) -> Result:
    t.request.wrote = False
    try:
        t.refuse_if_abandoned()
        return work()
    except Stop as stop:
        return stop.result
    except ValidationError as problem:
        return misuse(name, problem.errors()[0])
    except UnicodeEncodeError:
        return error(
            "usage", tr("An argument is not valid UTF-8. Check the terminal's encoding.")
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
        return _storage_failed(t, name, problem)
    except OSError as problem:
        return os_error(problem)
    except Exception as problem:
        log.exception("command_failed", command=name)
        return error(
            "internal",
            tr(
                "A fault in jp-trainer ({kind}). `jp logs` has the details.",
                kind=type(problem).__name__,
            ),
        ).result


def _run(t: Trainer, name: str, arguments: dict[str, Any]) -> Result:
    command, work = COMMANDS[name], partial(function_of(name), t, **arguments)
    if not command.always:
        t.require_database()
        if not t.settings.usable:
            raise error("profile_invalid", t.settings.problem)
    if command.is_slow(arguments):
        with nullcontext() if t.trouble else t.reading():
            return work()
    if command.always:
        with t.lock:
            return work()
    with t.writing():
        try:
            return work()
        except Stop as stop:  # a hold keeps what it wrote, such as who has now seen the question
            return stop.result


def names_a_sound(result: Result) -> bool:
    """Whether it gives a WAV's path, which `sound` must make before a script may be told of it."""
    return bool(result.data.get("audio") or (result.data.get("next") or {}).get("audio"))


def call(t: Trainer, name: str, arguments: dict[str, Any] | Arguments) -> Result:
    def work() -> Result:
        t.settings.refresh()
        if name not in COMMANDS:
            raise error(
                "usage", tr("Unknown command {name!r}. `jp --help` lists them.", name=name[:60])
            )
        return _run(t, name, vars(arguments_of(name).model_validate(arguments)))

    result = guarded(t, name, work)
    if t.settings.problem and result.status != "error":
        result.text += "\n" + tr(
            "Warning: {problem} The last good values are in use.", problem=t.settings.problem
        )
    return result
