import json
import re
import signal
import sys

import pytest

from jp_client.commands import COMMANDS, GROUPS
from jp_config.profile import Profile
from jp_daemon.api import logs
from support import REPOSITORY, rows
from terminal import Terminal


def test_the_contract(box):
    assert box.data("daemon", "status") == {"running": False, "pid": None}
    asked = box.data("next", "--type", "vocab", "--format", "reading")
    assert {"question_id", "concept_id", "format", "prompt", "choices"} <= set(asked)
    assert asked["prompt"] in box.run("jp").stdout and box.data("daemon", "status")["running"]
    assert {"correct", "rating", "expected", "concept_id", "due", "replayed"} <= set(box.data("２"))
    held = box.run("jp", "2", "--json")
    assert (held.returncode, json.loads(held.stdout)["status"]) == (0, "hold")
    assert {
        c["level"] for c in box.data("concepts", "--type", "kanji", "--level", "n2")["concepts"]
    } == {"N2"}
    assert box.data("stats")["answered"] == 1 and box.data("config")["inject_rate"] == 0.1
    assert (
        box.data("seed-import")["imported"] == 0 and box.home.root.stat().st_mode & 0o777 == 0o700
    )


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("nxet", 2),
        ("next --type noun", 2),
        ("next --format", 2),
        ("answer", 2),
        ("dnd soon", 2),
        ("show 存在しない語", 1),
        ("import missing.csv", 1),
        ("restore missing.db", 1),
    ],
)
def test_an_error_is_an_envelope_or_a_line_on_stderr(box, words, status):
    plain, result = box.run("jp", *words.split()), box.jp(*words.split())
    assert (plain.returncode, plain.stdout, plain.stderr) == (status, "", result["text"] + "\n")
    assert result["status"] == "error" and result["code"] != "internal"


def test_next_and_answer_import_nothing_heavy(box):
    box.data("daemon", "start")
    for words in (["next"], ["1", "--json"]):
        done = box.run(
            sys.executable,
            "-X",
            "importtime",
            "-c",
            "from jp_client.main import main; main()",
            *words,
        )
        loaded = re.findall(r"\| +(\S+)\n", done.stderr.partition("| site\n")[2])
        assert "jp_client.link.wire" in loaded and not {
            "httpx",
            "json",
            "argparse",
            "re",
            "socket",
        } & set(loaded)


def test_study_takes_single_keys_and_an_interrupt_loses_nothing(box):
    with Terminal(box, "study", "--format", "reading") as terminal:
        for keys, shown in (
            ("", "[1/20]"),
            ("0", "[2/20]"),
            ("u", "[1/20]"),
            ("1", "[2/20]"),
            ("2", "[3/20]"),
        ):
            terminal.type(keys)
            terminal.expect(shown)
        terminal.type("?")
        terminal.expect("✓")
        terminal.process.send_signal(signal.SIGINT)
        terminal.expect("2 answered")
    assert box.data("stats")["answered"] == 2


def test_study_lets_a_learner_rate_themself(box):
    assert (
        "1 answered, 1 right"
        in box.run("jp", "study", "--format", "recall", "--count", 1, stdin="\n3\n").stdout
    )
    assert rows(box, "SELECT rating, grader FROM attempts") == [(3, "self")]


def test_a_sitting_pauses_and_resumes_in_a_terminal(box):
    with Terminal(box, "mock-n2") as terminal:
        for keys, shown in (("", "1/30"), ("1", "2/30"), ("q", "Paused")):
            terminal.type(keys)
            terminal.expect(shown)
    assert box.data("mock-n2")["number"] == 2


@pytest.mark.parametrize(("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_is_for_terminals_that_want_it(box, env, coloured):
    assert "\x1b" not in box.run("jp", "next", "--format", "reading").stdout
    with Terminal(box, "next", **env) as terminal:
        assert ("\x1b[" in terminal.expect("unsure")) is coloured


def test_only_a_person_at_a_terminal_can_reset(box):
    box.data("next")
    box.data("0")
    assert (
        "Only a person" in box.run("jp", "reset", stdin="y\n").stdout
        and box.data("stats")["answered"] == 1
    )
    with Terminal(box, "reset") as terminal:
        terminal.expect("[y/N]")
        terminal.type("y\n")
        terminal.expect("is kept as")
    assert box.data("stats")["answered"] == 0


def test_setup_asks_again_after_an_invalid_choice(box):
    assert box.run("jp", "setup", stdin="1\n").returncode == 2 and not box.home.profile.exists()
    said = box.run("jp", "setup", stdin="9\n2\n4\n2\nsoon\n2099-07-05\n\n3\n\n\n").stdout
    assert "from 1 to 2" in said and "/jp" in said and "已保存" in said
    profile = box.data("config")
    assert [
        profile[k] for k in ("main_tool", "level", "language", "exam_date", "daily_new_count")
    ] == ["other", "N4", "zh", "2099-07-05", 20]


def test_say_speaks_the_last_word_or_says_how_to_get_a_voice(box):
    box.data("next", "--concept", "再三")
    box.data("0")
    box.data("say")
    assert (box.root / "calls").read_text().endswith("さいさん\n")
    assert (
        "extras install speech"
        in box.run("/bin/sh", "-c", "jp say", PATH=box.env["PATH"].split(":")[1]).stdout
    )


def test_the_log_rotates_and_is_read_across_files(box, monkeypatch):
    box.home.create()
    monkeypatch.setattr(logs, "MAX_BYTES", 200)
    for n in range(40):
        logs.LogFile(box.home.log).info(
            json.dumps({"event": "e", "hook": ("stop", "tool")[n % 2], "n": n})
        )
    assert len(list(box.home.root.glob("jp.log.*"))) == 3
    assert [e["n"] for e in box.data("logs", "--tail", 4, "--hook", "stop")["entries"]] == [
        32,
        34,
        36,
        38,
    ]


@pytest.mark.parametrize(
    ("shell", "script"),
    [
        (
            "bash",
            'eval "$(jp completion bash)"; COMP_WORDS=(jp next --type ""); COMP_CWORD=3; _jp; echo "${COMPREPLY[*]}"',
        ),
        (
            "zsh",
            'compdef() { :; }; compadd() { echo "$@"; }; eval "$(jp completion zsh)"; words=(jp next --type ""); CURRENT=4; _jp',
        ),
        ("fish", 'jp completion fish | source; complete -C "jp next --type "'),
    ],
)
def test_completion(box, needs, shell, script):
    done = box.run(needs(shell), "-c", script)
    assert {"vocab", "kanji", "grammar"} <= set(done.stdout.split()) and not done.stderr


def test_help_leads_with_daily_life_and_has_the_rest_one_step_away(box):
    def listed(*words):
        return re.findall(r"^  (\S+)", box.run("jp", *words).stdout, re.MULTILINE)

    assert (
        listed("--help") == [command.name for command in next(iter(GROUPS.values()))]
        and len(listed("--help")) <= 12
    )
    assert (
        listed("help", "--all") == list(COMMANDS)
        and "--guessed" in box.run("jp", "answer", "--help").stdout
    )


def test_the_reference_has_every_command_option_and_key():
    lines = (REPOSITORY / "docs/commands.md").read_text().splitlines()
    for name, command in COMMANDS.items():
        text = " ".join(line for line in lines if re.search(rf"`jp {name}[ `]", line))
        assert text and all(
            flag in text for flag, _ in command.arguments if flag.startswith("--")
        ), name
    page = (REPOSITORY / "docs/profile.md").read_text()
    assert [key for key in Profile.model_fields if f"`{key}`" not in page] == []
