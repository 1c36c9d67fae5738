"""What an agent or a model does with us. Scripts stand in for both."""

import asyncio
import json
import re
import shlex
import sys
import time

import httpx
import pytest
from mcp import Client, MCPError, StdioServerParameters

from jp_client.commands import COMMANDS
from jp_client.parsing import parser_for
from jp_config.skills import SKILLS
from jp_daemon.domain.rubric import RUBRICS
from sandbox import BIN
from support import App, word

ITEM = {
    "concept_id": word("確認").id,
    "format": "cloze",
    "sentence": "送る前に、あて先をもう一度【確認】してください。",
    "wrong": ["成功", "参加", "存在"],
}
VALUES = {
    "REPLY": "0", "RATING": "3", "CHOICE": "1", "QUESTION_ID": "", "CONCEPT_ID": "", "LINE": "", "TEXT": "",
    "TEXT_FILE": "text.md", "ITEMS_FILE": "items.json", "FINDINGS_FILE": "findings.json", "TOOL": "codex", "LEVEL": "N3", "LANGUAGE": "en",
    "DATE": "2099-07-05", "HOURS": "9-17", "INTENSITY": "normal",
}  # fmt: skip


def commands(text):
    return re.findall(r"`jp ([^`]+)`", text)


def weaken(box):
    for _ in range(2):
        box.data("next", "--concept", "確認")
        box.data("0")


@pytest.mark.parametrize("command", [c for skill in SKILLS for c in commands(skill.body)])
def test_a_skill_names_only_real_commands_and_flags(command):
    name, *words = (VALUES.get(w, w) for w in command.split())
    assert parser_for(COMMANDS[name]).parse_args(words).json


class Agent:
    def __init__(self, box):
        self.box, self.values = box, dict(VALUES)
        (box.root / "items.json").write_text(json.dumps([ITEM]))
        (box.root / "text.md").write_text("進捗を共有します。")

    def run(self, command):
        result = self.box.jp(
            *(self.values.get(w, w) for w in command.removesuffix(" --json").split())
        )
        assert result["status"] == "ok" or result["code"] == "needs_decision", (command, result)
        data = result["data"]
        seen = data.get("next") or (data.get("mistakes") or [data])[0]
        self.values |= {
            key.upper(): seen[key] for key in ("question_id", "concept_id") if key in seen
        }
        if "rubric" in data:
            self.values["LINE"] = data["rubric"]["3"]
        if result["code"] == "writing_plan":
            shown = [self.box.data("show", c["concept_id"]) for c in data["concepts"]]
            self.values["TEXT"], self.kind = (
                "".join(re.findall("【(.*?)】", str(shown))),
                shown[0]["type"],
            )
        if "roles" in data:
            findings = [
                {
                    "role": r["role"],
                    "rating": n,
                    "feedback": RUBRICS[self.kind][n],
                    "finding": "Fine.",
                }
                for r, n in zip(data["roles"], (4, 4, 2), strict=True)
            ]
            (self.box.root / "findings.json").write_text(json.dumps(findings))
        return self.run(command) if "next" in data else result["code"]


@pytest.mark.parametrize(
    "paths",
    [".claude/skills/jp*/SKILL.md", ".agents/skills/jp*/SKILL.md"],
)
def test_an_agent_can_follow_each_generated_skill_to_its_end(full, hooked, paths):
    weaken(hooked)
    hooked.data("next")
    agent, ends = Agent(hooked), {}
    for path in sorted(hooked.root.glob(paths), key=lambda p: len(str(p))):
        for section in path.read_text().split("\n## ")[1:]:
            ends[section.partition("\n")[0]] = [
                agent.run(command) for command in commands(section)
            ][-1]
    assert ends == {
        "Stray answer": "graded", "Quiz": "graded", "Recall": "graded", "Explain": "concept", "mock-n2": "mock_report",
        "Read": "graded", "Mine": "mined", "Write": "written", "Fresh": "gated", "Notebook": "notebook", "Setup": "plan",
    }  # fmt: skip


def model(box, code):
    (box.root / "model.py").write_text(
        f"import json, os, sys, time\nbrief = sys.stdin.read()\nassert os.environ['JP_HOOKS'] == 'off'\n{code}"
    )
    box.configure(model_command=shlex.join([sys.executable, "model.py", "{model}"]))


def test_an_unattended_round_mends_what_was_rejected(box):
    weaken(box)
    model(
        box,
        f"assert sys.argv[1] == 'large'\nprint('Here [as asked]:\\n```json', json.dumps([{ITEM!r} if 'rejected' in brief else {{}}]), '```')",
    )
    result = box.data("fresh", "--run", "--apply")
    assert (result["rounds"], len(result["admitted"]), len(result["rejected"])) == (2, 1, 1)


def test_a_model_has_a_time_limit(box):
    weaken(box)
    model(box, "time.sleep(600)")
    box.configure(model_timeout_seconds=0.3)
    assert box.jp("fresh", "--run")["code"] == "model_timeout"


def test_the_panel_runs_with_no_shell_and_survives_a_failed_role(box):
    box.data("add", "確認")
    box.data("write")
    model(
        box,
        f"role = brief.split('\"')[3]\nassert role != 'politeness'\nprint(json.dumps(dict(role=role, rating=3, feedback={RUBRICS['vocab'][3]!r}, finding='Fine.')))",
    )
    record = box.data("write", "--run", "--text", "確認 $(touch pwned)")
    assert (
        record["roles_consulted"] == ["grammar", "naturalness"]
        and not (box.root / "pwned").exists()
    )


def mcp_client(box):
    return Client(StdioServerParameters(command=str(BIN / "jp"), args=["mcp"], env=box.env))


async def fixture(call):
    async def step(name, **arguments):
        result = await call(name, arguments)
        results.append(json.dumps(result, sort_keys=True))
        return result["data"]

    results = []
    await step("answer", value="1")
    question_id = (await step("next", concept="再三", format="typed-reading"))["question_id"]
    await step("answer", value="?")
    for _ in range(2):
        await step("answer", value="saisan", id=question_id)
    await step("show", word="存在しない語")
    await step("reset")
    assert (await step("stats"))["answered"] == 1
    return [json.loads(text.replace(question_id, "ID")) for text in results]


def test_every_transport_gives_the_same_results(box, tmp_path):
    service = App(tmp_path / "service")
    service.now, service.t.zone = time.time(), None

    async def direct(name, arguments):
        return vars(service.call(name, **arguments))

    async def cli(name, arguments):
        return box.jp(
            name,
            *(
                w
                for k, v in arguments.items()
                for w in ([v] if k in ("value", "word") else [f"--{k}", v])
            ),
        )

    async def http(name, arguments):
        with httpx.Client(transport=httpx.HTTPTransport(uds=str(box.home.socket))) as client:
            return client.post(f"http://localhost/v1/{name}", json=arguments).json()

    async def run():
        async with mcp_client(box) as client:

            async def mcp(name, arguments):
                result = await client.call_tool(f"jp_{name}", arguments)
                assert result.is_error == (result.structured_content["status"] == "error")
                return result.structured_content

            expected = await fixture(direct)
            assert [r["status"] for r in expected] == [
                "hold",
                "ok",
                "hold",
                "ok",
                "ok",
                "error",
                "hold",
                "ok",
            ]
            for transport in (cli, http, mcp):
                box.data("daemon", "start")
                assert await fixture(transport) == expected
                await http("reset", {"confirmed": True})

    asyncio.run(run())


def test_malformed_mcp_calls_are_typed_transport_errors(box):
    async def run():
        async with mcp_client(box) as client:
            assert {"jp_next", "jp_answer", "jp_stats"} <= {
                tool.name for tool in (await client.list_tools()).tools
            }
            for name, arguments, code in (
                ("jp_nope", {}, "unknown_tool"),
                ("jp_answer", {"rating": 9}, "malformed_input"),
                ("jp_reset", {"confirmed": True}, "malformed_input"),
            ):
                with pytest.raises(MCPError) as caught:
                    await client.call_tool(name, arguments)
                assert caught.value.error.data == {"code": code}

    asyncio.run(run())
