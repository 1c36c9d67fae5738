"""The table of commands. Parsing, help, completion and the check of the reference all read it."""

import os
from pathlib import Path
from typing import Any, NamedTuple

from jp_config.hosts import NAMES as HOSTS
from jp_display.messages import later

Argument = tuple[str, dict[str, Any]]


class Command(NamedTuple):
    name: str
    summary: str
    arguments: tuple[Argument, ...]
    handler: str  # MODULE:FUNCTION in jp_client; with none, the daemon's command of the same name


def _path(text: str) -> Path:
    return Path(text) if text == "-" else Path(os.path.expanduser(text)).absolute()


def _command(name: str, summary: str, *arguments: Argument, handler: str = "") -> Command:
    return Command(name, summary, arguments, handler)


def _value(name: str, about: str, **more: Any) -> Argument:
    return name, {"help": about, **more}


def _switch(name: str, about: str) -> Argument:
    return _value(name, about, action="store_true")


def _optional(name: str, about: str, **more: Any) -> Argument:
    return _value(name, about, nargs="?", **more)


_TYPE = _value("--type", "only this type", choices=("vocab", "kanji", "grammar"))
_WORD = _value("word", "a spelling, reading, pattern or concept id")
_HOST = _value("--host", "only this host; may be repeated", choices=tuple(HOSTS), action="append")
_DRY_RUN = _switch("--dry-run", "show what would change")
_PASSAGES = ("passage", "passage-medium", "passage-compare", "passage-long", "passage-search")
_CLIPS = ("listen-task", "listen-point", "listen-gist", "listen-reply", "listen-compare")
_PAUSE = _switch("--pause", "stop for now")
_RUN = _switch("--run", "use the profile's model_command")

GROUPS: dict[str, tuple[Command, ...]] = {
    later("Start here"): (
        _command(
            "next",
            "ask a question (also: jp +)",
            _TYPE,
            _value("--format", "such as meaning, reading, cloze or recall"),
            _value("--concept", "a word or concept id"),
        ),
        _command(
            "answer",
            "answer it (also: jp 1 … jp 4, and jp 0 if unsure)",
            _optional("value", "an option's number, or a reading"),
            _value("--id", "the question's id"),
            _switch("--guessed", "it was a guess"),
            _value("--rating", "a rubric rating, 1 to 4", type=int),
            _value("--feedback", "text that quotes that rating's line"),
        ),
        _command(
            "study",
            "sit down to today's share, one key a question",
            _value("--count", "how many (20, until a plan is applied)", type=int),
            _value("--minutes", "for so many minutes", type=int),
            _TYPE,
            _value("--format", "only this format"),
            _switch("--mistakes", "drill the mistake book"),
            handler="screens.study:study",
        ),
        _command(
            "read",
            "read texts as the exam sets them",
            _value("--format", "only this type", choices=_PASSAGES),
            _value("--count", "how many", type=int),
            handler="screens.study:read",
        ),
        _command(
            "listen",
            "hear clips as the exam plays them",
            _value("--format", "only this type", choices=_CLIPS),
            _value("--count", "how many", type=int),
            _value("--speed", "0.5 to 1.5", type=float, default=1.0),
            handler="screens.study:listen",
        ),
        _command(
            "learn",
            "take a grammar lesson",
            _optional("point", "a pattern or a family; the next if none"),
            _switch("--list", "only list the families"),
            handler="screens.study:learn",
        ),
        _command(
            "watch",
            "study in a side pane while your agent works",
            _switch("--pane", "open it beside this one, in tmux"),
            handler="screens.watch:watch",
        ),
        _command(
            "open",
            "open the study room in your browser",
            _switch("--no-browser", "only print the link"),
            _value("--port", "a fixed port, to forward over SSH", type=int),
            handler="screens.room:open_room",
        ),
        _command(
            "show",
            "look up a word, kanji or grammar point",
            _value("word", "Japanese in any form, romaji, a meaning or a concept id", nargs="+"),
            handler="screens.mining:show",
        ),
        _command(
            "mine",
            "find the words to learn in a text",
            _optional("file", "a message, page, diff or subtitles; stdin if none", type=_path),
            _switch("--clipboard", "read the clipboard"),
            _switch("--add", "add the best few"),
            _value("--encoding", "such as shift_jis or gbk", default="utf-8"),
            handler="screens.mining:mine",
        ),
        _command(
            "setup",
            "choose your tool, level, language, exam date and pace",
            _value("--tool", "your main tool", choices=(*HOSTS, "other")),
            _value("--level", "the level reached so far, N5 to N2"),
            _value("--language", "en or zh"),
            _value("--exam-date", "YYYY-MM-DD, or none"),
            _value("--work-hours", "such as 09:00-19:00"),
            _value("--intensity", "how many questions", choices=("light", "normal", "intensive")),
            _value(
                "--engineering-words",
                "also learn words of engineering work",
                choices=("true", "false"),
            ),
            handler="screens.setup:setup",
        ),
        _command(
            "plan",
            "see whether you are on course",
            _switch("--apply", "make it your daily share"),
            _value("--result", "record real scores: language,reading,listening"),
        ),
    ),
    later("Practice"): (
        _command(
            "placement",
            "find out what you already know",
            _PAUSE,
            handler="screens.sitting:placement",
        ),
        _command(
            "sift",
            "mark the words that you do not know, a screen at a time",
            _value("--unknown", "their numbers, such as 2,7, or none"),
            handler="screens.sitting:sift",
        ),
        _command(
            "explain",
            "explain the last question in full (also: jp ?)",
            _value("--id", "an earlier question's id"),
        ),
        _command(
            "mock-n2",
            "sit a mock exam: 30 questions, or a whole paper",
            _PAUSE,
            _switch("--finish", "end it now"),
            _switch("--full", "a whole paper of 101 questions"),
            _switch("--written", "its written part alone"),
            _switch("--skip", "leave this question for later"),
            _switch("--mark", "mark this question, or unmark it"),
            _value("--goto", "go to that question", type=int),
            _switch("--hand-in", "end the written part"),
            _optional(
                "--review", "step through the last one's misses, from that one", type=int, const=1
            ),
            handler="screens.sitting:mock_exam",
        ),
        _command(
            "write",
            "compose a message for a panel to judge",
            _value("--text", "your Japanese"),
            _RUN,
            _value("--findings", "the roles' findings, as a JSON file or -"),
            _value("--choose", "settle a disagreement", type=int),
            handler="tutor:write",
        ),
        _command(
            "fresh",
            "have a model write new questions",
            _value("--items", "its items, as a JSON file or -"),
            _RUN,
            _switch("--apply", "keep what is admitted"),
            handler="tutor:fresh",
        ),
        _command(
            "say",
            "hear the last word",
            _optional("word", "another word"),
            _switch("--sentence", "its sentence instead"),
            handler="speech:say",
        ),
        _command("undo", "take back the last answer", _value("--id", "an earlier question's id")),
        _command(
            "flag",
            "withdraw a faulty question",
            _optional("reason", "what is wrong"),
            _value("--id", "an earlier question's id"),
        ),
        _command("accept", "count the last typed answer as right"),
    ),
    later("Words"): (
        _command(
            "concepts", "list the curriculum", _TYPE, _value("--level", "N5 to N2, N2+ or custom")
        ),
        _command(
            "add",
            "add a word that you met",
            _value("word", "the word"),
            _value("--reading", "in kana"),
            _value("--meaning", "its meaning"),
            _value("--sentence", "where you met it, with the word inside 【】"),
            handler="screens.mining:add",
        ),
        _command("known", "mark a concept as known", _WORD),
        _command("unknown", "take that mark off", _WORD),
        _command("suspend", "stop asking a concept", _WORD),
        _command("unsuspend", "ask it again", _WORD),
        _command(
            "note",
            "give a concept your own hint",
            _WORD,
            _optional("text", "the hint; '' removes it"),
        ),
        _command("rubric", "print the lines for rating free answers", _TYPE),
    ),
    later("Progress"): (
        _command("stats", "calendar, forecast and coverage"),
        _command(
            "report",
            "the same as an HTML page",
            _value("--out", "where to write it", type=_path),
            _switch("--force", "overwrite the file"),
        ),
        _command("daily-push", "today's due count"),
        _command(
            "digest",
            "the week against the last",
            _switch("--install", "schedule it for Fridays"),
            _switch("--uninstall", "remove that"),
            _value("--via", "the scheduler to use", choices=("cron", "systemd", "launchd")),
            _switch("--deliver", "notify and save, once a week"),
            handler="system.digest_schedule:digest",
        ),
        _command(
            "mistakes",
            "the mistake book",
            _optional("search", "text to look for"),
            _switch("--all", "cleared ones too"),
            _switch("--last", "only the last miss"),
        ),
        _command(
            "notebook",
            "write your own study book",
            _value("--out", "its folder", type=_path),
            _switch("--refresh", "only the sections that changed"),
        ),
        _command("profile", "what we believe about you"),
        _command("improve", "apply and propose changes"),
        _command("optimize", "fit the scheduler to your history"),
    ),
    later("When to ask"): (
        _command("dnd", "do not disturb", _optional("period", "30m, 2h, 3d, today or off")),
        _command("off", "switch every hook off", handler="upkeep.switch:off"),
        _command("on", "switch them on again", handler="upkeep.switch:on"),
        _command("why", "why a question did or did not come"),
        _command(
            "config", "show or change the profile", _value("settings", "KEY=VALUE", nargs="*")
        ),
        _command(
            "inject-decide",
            "ask the policy, spending nothing",
            _value(
                "--event", "the kind of event", choices=("stop", "prompt", "tool"), required=True
            ),
            _value("--session", "a session id"),
            _value("--host", "that session's host", choices=tuple(HOSTS)),
            handler="upkeep.switch:inject_decide",
        ),
    ),
    later("Your data"): (
        _command(
            "seed-import",
            "bring in a deck or an export (also: jp import)",
            _optional(
                "file",
                "a list, CSV, .xlsx, JSON, YAML, .apkg, .colpkg or .jsonl; - for stdin",
                type=_path,
            ),
            _DRY_RUN,
            _value("--encoding", "such as shift_jis or gbk"),
            _value("--columns", "such as word=1,reading=2,meaning=3"),
            handler="archive:seed_import",
        ),
        _command(
            "export",
            "take everything out",
            _optional("file", ".jsonl, .csv or .txt; stdout if none", type=_path),
            _value("--format", "whatever the file's name", choices=("jsonl", "csv", "anki")),
            _switch("--force", "overwrite the file"),
            handler="archive:export",
        ),
        _command(
            "sync", "merge with other machines", _optional("dir", "a synced folder", type=_path)
        ),
        _command("backup", "make a verified copy", _switch("--list", "list the copies")),
        _command(
            "restore",
            "go back to a backup",
            _optional("file", "the latest if none", type=_path),
            handler="archive:restore",
        ),
        _command("reset", "start again, keeping the old history aside", handler="archive:reset"),
    ),
    later("Hosts and upkeep"): (
        _command(
            "install",
            "add the hooks and skills to your tools",
            _HOST,
            _DRY_RUN,
            _switch("--force-nested", "convert flat hook entries"),
            _switch("--status-line", "show questions in Claude Code's status line"),
            _switch("--mcp", "register the MCP server"),
            _switch("--band", "ask above Claude Code's prompt while it works"),
            _switch("--digits", "let digits answer in the band"),
            handler="installing.install:install",
        ),
        _command(
            "uninstall-hooks",
            "remove all that from them",
            _HOST,
            _DRY_RUN,
            handler="installing.install:uninstall",
        ),
        _command(
            "extras",
            "list or install the dictionary and speech",
            _optional("action", "what to do", choices=("install", "remove")),
            _optional("name", "which", choices=("dictionary", "speech")),
            _value("--from", "a newer JMdict file", type=_path, dest="source", metavar="FILE"),
            handler="installing.extras:manage",
        ),
        _command("doctor", "check everything, with cures", handler="upkeep.doctor:doctor"),
        _command(
            "logs",
            "read the log",
            _value("--tail", "how many lines (default 20)", type=int, default=20),
            _value("--event", "only this event"),
            _value("--hook", "only this hook: start, prompt, stop or tool"),
            handler="upkeep.logs:logs",
        ),
        _command(
            "daemon",
            "start, stop or inspect the daemon",
            _value(
                "action", "run stays in the foreground", choices=("start", "stop", "status", "run")
            ),
            handler="upkeep.daemon:daemon",
        ),
        _command(
            "service",
            "keep it running with systemd or launchd",
            _value("action", "what to do", choices=("install", "uninstall", "status")),
            handler="system.service:service",
        ),
        _command("mcp", "serve MCP on stdio", handler="mcp_server:serve"),
        _command("route", "which model a task gets", _value("task", "such as quiz or write")),
        _command("audit", "what jp-trainer costs in a model's context"),
        _command(
            "completion",
            "print a completion script",
            _value("shell", "your shell", choices=("bash", "zsh", "fish")),
            handler="completion:completion",
        ),
    ),
}
COMMANDS = {command.name: command for group in GROUPS.values() for command in group}
ALIASES = {"import": "seed-import"}
