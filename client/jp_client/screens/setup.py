"""`jp setup`: a few numbered choices, or the same as flags."""

import os
from datetime import date

from jp_client import output
from jp_client.link.remote import call, require
from jp_client.screens.keyboard import Keyboard
from jp_client.screens.watch import open_pane
from jp_config.envelope import Result, error, hold, ok
from jp_config.exam_days import exam_days
from jp_config.hosts import HOSTS, NAMES
from jp_display.messages import speak, tr
from jp_display.plan import verdict

_KEYS = (
    "language",
    "main_tool",
    "level",
    "exam_date",
    "work_hours",
    "intensity",
    "engineering_words",
)
_TYPED = ""

Menu = tuple[str, dict[str, str]]


def _menus() -> dict[str, Menu]:
    hours = {h: h for h in ("09:00-19:00", "10:00-20:00", "08:00-17:00")}
    dates = {str(day): str(day) for day in exam_days(date.today())[:2]}
    intensities = {
        "light": tr("Light: up to 2 an hour, 5 new a day"),
        "normal": tr("Normal: up to 4 an hour, 10 new a day"),
        "intensive": tr("Intensive: up to 8 an hour, 20 new a day"),
    }
    return {
        "language": ("Language / 语言", {"en": "English", "zh": "简体中文"}),
        "main_tool": (tr("Your main tool"), NAMES | {"other": tr("Another")}),
        "level": (
            tr("The level you have reached so far"),
            {n: n for n in ("N5", "N4", "N3", "N2")},
        ),
        "exam_date": (
            tr("Your exam date"),
            dates | {"none": tr("Not decided"), _TYPED: tr("Another date (YYYY-MM-DD)")},
        ),
        "work_hours": (
            tr("When questions may come"),
            hours | {_TYPED: tr("Other hours (HH:MM-HH:MM)")},
        ),
        "intensity": (tr("How many questions"), intensities),
        "engineering_words": (
            tr("Also learn 300 words of engineering work (実装, 進捗, 議事録)?"),
            {"true": tr("Yes"), "false": tr("No")},
        ),
    }


def _ask(keyboard: Keyboard, key: str, now: object) -> str | None:
    """None keeps the present value."""
    title, options = _menus()[key]
    if now is None:
        heading = tr("{title} (Enter leaves it unset)", title=title)
    else:
        heading = tr(
            "{title} (Enter keeps {now})",
            title=title,
            now=options[str(now).lower()] if isinstance(now, bool) else now,
        )
    output.write(
        "\n".join(["", heading, *(f"  {n} {label}" for n, label in enumerate(options.values(), 1))])
    )
    numbered = {str(n): value for n, value in enumerate(options, 1)}
    while typed := keyboard.line("> "):
        if typed in numbered:
            value = numbered[typed] or keyboard.line(f"{options[_TYPED]} > ")
        elif typed in options or (_TYPED in options and not typed.isdecimal()):
            value = typed
        else:
            output.write(tr("Type a number from 1 to {count}.", count=len(options)))
            continue
        checked = call("config", settings=[f"{key}={value}"], dry_run=True)
        if checked.status == "ok":
            return value
        output.write(checked.text)
    return None


def _interview(keyboard: Keyboard) -> dict[str, str | None]:
    profile, chosen = require("config").data, dict[str, str | None]()
    try:
        for key in _KEYS:
            chosen[key] = _ask(keyboard, key, profile[key])
            speak(chosen["language"] or profile["language"])
    except EOFError:
        if key != _KEYS[-1]:  # scripts that answer the first release's questions end here
            raise error(
                "usage",
                "\n"
                + tr(
                    "The input ended, so nothing was changed. Scripts use the flags in `jp setup --help`."
                ),
            ) from None
    return chosen


def _next_steps(tool: str) -> list[str]:
    if tool not in HOSTS:
        return [
            tr(
                "That tool cannot show questions by itself. Use `jp study`, or `jp watch` in a side pane. In Claude Code, Codex and Gemini CLI, /jp has the agent quiz you."
            )
        ]
    lines = [tr("If its hooks are not in yet: jp install --host {tool}", tool=tool)]
    if HOSTS[tool].trusts_by_hash:
        lines.append(
            tr(
                "Codex must first trust the hooks in /hooks. Its desktop app cannot show questions by itself: there, $jp (its /jp) has the agent quiz you."
            )
        )
    return lines


def _offers(keyboard: Keyboard) -> None:
    if os.environ.get("TMUX") and keyboard.agrees(tr("Open that pane now?")):
        output.write(open_pane().text)
    plan = require("plan").data
    output.write("\n".join(["", *verdict(plan)]))
    if keyboard.agrees(
        tr("Make {minutes} minutes your daily share?", minutes=plan["minutes_per_day"])
    ):
        require("plan", apply=True)


def setup(tool: str | None, as_json: bool, **flags: str | None) -> Result:
    chosen = {"main_tool": tool, **flags}
    if asked := not any(chosen.values()):
        if as_json:
            raise hold(
                "needs_choices", tr("Give the choices as flags; `jp setup --help` lists them.")
            )
        chosen = _interview(Keyboard())
    profile = require(
        "config", settings=[f"{key}={value}" for key, value in chosen.items() if value]
    ).data
    speak(profile["language"])
    lines = [
        tr("Saved."),
        *_next_steps(profile["main_tool"]),
        tr("To study through all of each wait: jp watch --pane"),
    ]
    if not asked:
        return ok(
            "set_up", "\n".join([*lines, tr("Next: jp placement, then jp plan --apply")]), **profile
        )
    output.write("\n".join(lines))
    _offers(Keyboard())
    return ok("set_up", tr("Next: jp placement, then jp plan --apply"), **profile)
