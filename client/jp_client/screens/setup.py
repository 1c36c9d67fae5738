"""`jp setup`: six numbered choices, or the same as flags."""

from datetime import date, timedelta

from jp_client import output
from jp_client.remote import call, require
from jp_client.screens.keyboard import Keyboard
from jp_config.envelope import Result, error, hold, ok
from jp_config.hosts import NAMES

_KEYS = ("main_tool", "level", "language", "exam_date", "work_hours", "intensity")
_TYPED = ""
Menu = tuple[str, dict[str, str]]


def _exam_days() -> list[str]:
    """The next two first Sundays of July and December, the exam's usual days."""
    today = date.today()
    firsts = (date(today.year + ahead, month, 1) for ahead in (0, 1) for month in (7, 12))
    sundays = (first + timedelta(days=6 - first.weekday()) for first in firsts)
    return [day.isoformat() for day in sundays if day > today][:2]


def _menus(chinese: bool) -> dict[str, Menu]:
    def say(english: str, zh: str) -> str:
        return zh if chinese else english

    hours = ("09:00-19:00", "10:00-20:00", "08:00-17:00")
    return {
        "main_tool": (say("Your main tool", "你主要使用的工具"), NAMES | {"other": say("Another", "其他")}),
        "level": (say("The level you have reached so far", "你目前的水平"), {n: n for n in ("N5", "N4", "N3", "N2")}),
        "language": ("Language / 语言", {"en": "English", "zh": "简体中文"}),
        "exam_date": (say("Your exam date", "考试日期"), {d: d for d in _exam_days()} | {"none": say("Not decided", "还没决定"), _TYPED: say("Another date (YYYY-MM-DD)", "其他日期（YYYY-MM-DD）")}),
        "work_hours": (say("When questions may come", "可以出题的时段"), {h: h for h in hours} | {_TYPED: say("Other hours (HH:MM-HH:MM)", "其他时段（HH:MM-HH:MM）")}),
        "intensity": (say("How many questions", "出题强度"), {
            "light": say("Light: up to 2 an hour, 5 new a day", "轻松：每小时最多 2 题，每天 5 个新内容"),
            "normal": say("Normal: up to 4 an hour, 10 new a day", "正常：每小时最多 4 题，每天 10 个新内容"),
            "intensive": say("Intensive: up to 8 an hour, 20 new a day", "强化：每小时最多 8 题，每天 20 个新内容"),
        }),
    }  # fmt: skip


def _ask(keyboard: Keyboard, key: str, now: str | None, chinese: bool) -> str | None:
    """None keeps the present value."""
    title, options = _menus(chinese)[key]
    keep = f"（回车保留 {now or '未设置'}）" if chinese else f" (Enter keeps {now or 'it unset'})"
    output.write(
        f"\n{title}{keep}"
        + "".join(f"\n  {n} {label}" for n, label in enumerate(options.values(), 1))
    )
    numbered = {str(n): value for n, value in enumerate(options, 1)}
    while typed := keyboard.line("> "):
        if typed not in numbered:
            output.write(
                f"请输入 1 到 {len(options)} 的数字。"
                if chinese
                else f"Type a number from 1 to {len(options)}."
            )
            continue
        value = numbered[typed] or keyboard.line(f"{options[_TYPED]} > ")
        checked = call("config", settings=[f"{key}={value}"], dry_run=True)
        if checked.status == "ok":
            return value
        output.write(checked.text)
    return None


def _interview() -> dict[str, str | None]:
    keyboard, profile, chosen = Keyboard(), require("config").data, dict[str, str | None]()
    try:
        for key in _KEYS:
            chosen[key] = _ask(
                keyboard, key, profile[key], (chosen.get("language") or profile["language"]) == "zh"
            )
    except EOFError:
        raise error(
            "usage",
            "\nThe input ended, so nothing was changed. Scripts use the flags in `jp setup --help`.",
        ) from None
    return chosen


def _next_steps(tool: str, chinese: bool) -> str:
    if tool == "other":
        return (
            "该工具无法自行显示题目。请在旁边的窗格运行 `jp watch`，或使用 `jp study`。在 Claude Code、Codex 和 Gemini CLI 中，/jp 可让智能体给你出题。"
            if chinese
            else "That tool cannot show questions by itself. Use `jp study`, or `jp watch` in a side pane. In Claude Code, Codex and Gemini CLI, /jp has the agent quiz you."
        )
    codex = (
        "Codex 须先在 /hooks 中信任钩子；其桌面应用无法自行显示题目，请在那里用 $jp（即 /jp）让智能体出题。"
        if chinese
        else "Codex must first trust the hooks in /hooks. Its desktop app cannot show questions by itself: there, $jp (its /jp) has the agent quiz you."
    )
    first = (
        f"如尚未安装钩子：jp install --host {tool}"
        if chinese
        else f"If its hooks are not in yet: jp install --host {tool}"
    )
    return f"{first}\n{codex}" if tool == "codex" else first


def setup(tool: str | None, as_json: bool, **flags: str | None) -> Result:
    chosen = {"main_tool": tool, **flags}
    if not any(chosen.values()):
        if as_json:
            raise hold("needs_choices", "Give the choices as flags; `jp setup --help` lists them.")
        chosen = _interview()
    profile = require(
        "config", settings=[f"{key}={value}" for key, value in chosen.items() if value]
    ).data
    chinese = profile["language"] == "zh"
    lines = ["已保存。" if chinese else "Saved.", _next_steps(profile["main_tool"], chinese)]
    return ok(
        "set_up",
        "\n".join([*lines, "下一步：jp placement" if chinese else "Next: jp placement"]),
        **profile,
    )
