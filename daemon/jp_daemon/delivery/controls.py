"""The learner's controls: `jp config`, `jp dnd`, `jp why` and `jp inject-decide`."""

import json
import re
from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import Field

from jp_config import profile_file
from jp_config.envelope import Result, error, hold, ok
from jp_config.profile import INTENSITIES
from jp_daemon.delivery import hooks, offering
from jp_daemon.domain.policy import REASONS, HookEvent
from jp_daemon.domain.study_day import next_rollover
from jp_daemon.japanese.kana import fold
from jp_daemon.state.trainer import Trainer
from jp_display.layout import table
from jp_display.messages import tr

LONGEST_QUIET = 3650 * 86400
_UNITS = {"m": 60, "h": 3600, "d": 86400}
_PART = r"(\d{1,4}(?:\.\d+)?) ?(m(?:in(?:ute)?s?)?|h(?:ours?|rs?)?|d(?:ays?)?) ?"


def change(t: Trainer, changes: dict[str, Any]) -> None:
    with t.lock:
        profile_file.update(t.home.profile, changes)
        t.settings.refresh()


def config(t: Trainer, settings: tuple[str, ...] = (), dry_run: bool = False) -> Result:
    if t.settings.problem:
        raise error("profile_invalid", t.settings.problem)
    asked = [key for key in settings if key in type(t.profile).model_fields]
    changes = profile_file.parse_settings([s for s in settings if s not in asked])
    checked = profile_file.checked(changes)
    changes = INTENSITIES.get(checked["intensity"], {}) | changes
    if changes and not dry_run:
        change(t, changes)
    values = t.profile.model_dump(mode="json")
    rows = [
        [key, json.dumps(values[key], ensure_ascii=False)] for key in [*asked, *changes] or values
    ]
    return ok(
        "profile",
        "\n".join(
            [table(rows, ""), *(tr("Warning: {problem}", problem=w) for w in t.settings.warnings)]
        ),
        **values,
    )


def _clock(t: Trainer, at: float) -> str:
    return t.local(at).strftime("%H:%M" if abs(at - t.now()) < 12 * 3600 else tr("%a %d %b %H:%M"))


def dnd(t: Trainer, period: Annotated[str, Field(max_length=100)] | None = None) -> Result:
    until: datetime | None
    typed = fold(period or "").lower()
    if typed == "today":
        until = next_rollover(t.local()).replace(tzinfo=t.zone).astimezone(t.zone)
    elif re.fullmatch(f"(?:{_PART})+", typed):
        seconds = sum(float(count) * _UNITS[unit[0]] for count, unit in re.findall(_PART, typed))
        if seconds > LONGEST_QUIET:
            raise error(
                "usage", tr("That is over ten years. `jp off` stops questions until `jp on`.")
            )
        until = t.local(round(t.now() + seconds)).astimezone(t.zone)
    elif typed in ("", "off"):
        until = None if typed else t.profile.do_not_disturb_until
    else:
        raise error(
            "usage",
            tr("{period!r} is not a period. Write 30m, 2h, 3d, today or off.", period=period),
        )
    if typed:
        change(t, {"do_not_disturb_until": until})
    if not until or until.timestamp() <= t.now():
        return ok("dnd", tr("Do not disturb is off."), until=None)
    when = _clock(t, until.timestamp())
    return ok(
        "dnd",
        tr("No questions until {when}.", when=when),
        until=until.isoformat(),
    )


def inject_decide(
    t: Trainer,
    event: Literal["prompt", "stop", "tool"],
    session: str = "",
    host: str = "cli",
    hooks_off: bool = False,
) -> Result:
    won = t.rng.random() < offering.rate(t)
    sample = HookEvent(host, event, session, scripted=hooks_off, seconds=float("inf"))
    if reason := hooks.refusal(t, sample, won):
        raise hold(
            "no_inject",
            tr("no: {reason}", reason=tr(REASONS[reason])),
            inject=False,
            decision="no",
            reason=reason,
        )
    return ok(
        "inject",
        tr("yes: {reason}", reason=tr(REASONS["ok"])),
        inject=True,
        decision="yes",
        reason="ok",
    )


def why(t: Trainer) -> Result:
    blocks, rate = offering.blocks(t), offering.rate(t)
    lines = [
        tr(
            "The gate is shut: {reason}, until {time}",
            reason=tr(REASONS[b.reason]),
            time=_clock(t, b.until),
        )
        if b.until
        else tr("The gate is shut: {reason}", reason=tr(REASONS[b.reason]))
        for b in blocks
    ]
    lines = lines or [tr("The gate is open: each event has a {rate:.0%} chance.", rate=rate)]
    if not offering.unavailable(t) and (ignored := offering.ignored(t)):
        lines.append(
            tr(
                "{ignored} ignored in a row cut the rate from {inject_rate:.0%} to {rate:.0%}. An answer restores it.",
                ignored=ignored,
                inject_rate=t.profile.inject_rate,
                rate=rate,
            )
        )
    recent = [] if t.trouble else t.desk.decisions(15)
    names = {key: tr(text) for key, text in REASONS.items()} | {
        "ok": tr("asked a question"),
        "answer": tr("took your answer"),
        "more": tr("gave one more"),
        "command": tr("ran your command"),
    }
    lines.append(
        tr("Recent decisions (an event that loses the dice never reaches the daemon):")
        if recent
        else tr("No hook has called the daemon yet.")
    )
    lines.append(
        table([[_clock(t, d.at), d.host, d.event, names.get(d.reason, d.reason)] for d in recent])
    )
    return ok(
        "why", "\n".join(lines).strip(), open=not blocks, rate=rate,
        blocks=[{"reason": b.reason, "until": b.until and t.local(b.until).astimezone(t.zone).isoformat()} for b in blocks],
        decisions=[{"at": d.at, "host": d.host, "event": d.event, "reason": d.reason} for d in recent],
    )  # fmt: skip
