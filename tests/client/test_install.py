import json
import os
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jp_client.installing import json_text

NESTED = {"matcher": "Bash", "hooks": [{"type": "command", "command": "theirs"}]}
FLAT = {"matcher": "Edit", "command": "flat", "timeout": 9}
KEPT = [
    '{"env": {"A": "\\u00e9 日本"}, "n": 1.50, "hooks": {}}',
    "\ufeff"
    + json.dumps({"hooks": {"Stop": [NESTED], "PostToolUse": []}}, indent="\t").replace(
        "\n", "\r\n"
    ),
    '{\n    "permissions": {"allow": ["a",   "b"]}\n}\n',
    "",
]


def given_settings(box, text):
    path = box.settings("claude")
    path.parent.mkdir()
    path.write_bytes(
        text.encode() if isinstance(text, str) else json.dumps({"hooks": text}).encode()
    )
    return path


def files(box):
    return {
        p: p.read_bytes()
        for p in box.root.rglob("*")
        if p.is_file() and box.home.root not in p.parents
    }


@pytest.mark.parametrize("text", KEPT, ids=range(len(KEPT)))
def test_everything_that_is_not_ours_survives(box, text):
    path, real = given_settings(box, text), box.root / "dotfile.json"
    path.rename(real)
    path.symlink_to(real)
    real.chmod(0o440)
    before = files(box)
    assert "+" in box.jp("install", "--dry-run")["text"] and files(box) == before
    box.data("install", "--mcp")
    installed = files(box)
    assert box.data("install", "--mcp")["changed"] == [] and files(box) == installed
    assert [p.read_bytes() for p in path.parent.glob("*.bak.*")] == [text.encode()]
    box.data("uninstall-hooks")
    assert (real.read_bytes(), real.stat().st_mode & 0o777, path.is_symlink()) == (
        text.encode(),
        0o440,
        True,
    )
    assert not any(b"jp-trainer" in data for p, data in files(box).items() if ".bak." not in p.name)


def test_later_edits_survive_an_uninstall(box):
    box.data("install", "--host", "claude")
    settings = json.loads(box.settings("claude").read_text())
    settings["hooks"]["Stop"][0]["hooks"] += NESTED["hooks"]
    box.settings("claude").write_text(json.dumps(settings))
    box.data("uninstall-hooks")
    assert json.loads(box.settings("claude").read_text()) == {
        "hooks": {"Stop": [{"hooks": NESTED["hooks"]}]}
    }


def test_flat_entries_are_matched_with_a_warning_then_repaired(box):
    path = given_settings(box, {"Stop": [FLAT]})
    assert "--force-nested" in box.jp("install", "--host", "claude")["text"]
    hooks = json.loads(path.read_text())["hooks"]
    assert ["hooks" in e for e in hooks["Stop"] + hooks["UserPromptSubmit"]] == [False, False, True]
    assert not box.data("install", "--host", "claude", "--force-nested")["warnings"]
    theirs, ours = json.loads(path.read_text())["hooks"]["Stop"]
    assert (
        theirs
        == {"matcher": "Edit", "hooks": [{"type": "command", "command": "flat", "timeout": 9}]}
        and "hooks" in ours
    )


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ({"Stop": [FLAT, NESTED]}, "Stop mixes"),
        ('{"a": 1,}', "line 1"),
        ('{"a": 1, "a": 2}', "twice"),
        ("[]", "object"),
        ({"Stop": "x"}, "Stop"),
    ],
)
def test_a_refusal_stops_only_its_own_host(box, text, said):
    given_settings(box, text)
    before, done = files(box), box.run("jp", "install")
    assert done.returncode == 1 and said in done.stderr and before.items() <= files(box).items()
    assert "Not done for Claude Code" in done.stderr and box.settings("codex").exists()
    assert not (box.root / ".claude/skills").exists()


def test_each_host_gets_its_own_format(box):
    (box.root / ".codex").mkdir()
    (config := box.root / ".codex/config.toml").write_text('# mine\nmodel = "x"\n')
    assert "/hooks" in box.jp("install", "--mcp", CLAUDE_CONFIG_DIR=str(box.root / "other"))["text"]
    gemini = json.loads(box.settings("gemini").read_text())["hooks"]["AfterAgent"][0]["hooks"][0]
    assert (gemini["timeout"], gemini["name"]) == (5000, "jp-trainer")
    assert not (box.root / ".gemini/commands").exists()
    assert "PostToolUse" not in json.loads(box.settings("codex").read_text())["hooks"]
    skill = (box.root / "other/skills/jp/SKILL.md").read_text()
    assert "AskUserQuestion" in skill and "\nallowed-tools: " in skill
    assert "numbered" in (box.root / ".agents/skills/jp/SKILL.md").read_text()
    assert tomllib.loads(config.read_text())["mcp_servers"]["jp-trainer"]["args"][-1] == "mcp"
    box.data("uninstall-hooks")
    assert config.read_text() == '# mine\nmodel = "x"\n'


def test_geminis_comments_are_kept_and_its_home_can_move(box):
    settings = box.root / "moved/.gemini/settings.json"
    settings.parent.mkdir(parents=True)
    settings.write_text('{\n  // mine\n  "theme": "x" /* dark */\n}\n')
    moved = {"GEMINI_CLI_HOME": str(box.root / "moved")}
    assert box.jp("install", "--host", "gemini", **moved)["status"] == "ok"
    assert all(text in settings.read_text() for text in ("// mine", "/* dark */", "AfterAgent"))
    assert box.jp("uninstall-hooks", **moved)["status"] == "ok"
    assert "// mine" in settings.read_text() and "AfterAgent" not in settings.read_text()


def test_an_edited_skill_is_left_alone(box):
    box.data("install")
    skill = box.root / ".claude/skills/jp/SKILL.md"
    skill.write_text(edited := skill.read_text().replace("Three", "Five"))
    for command in ("install", "uninstall-hooks"):
        assert "left alone" in box.jp(command)["text"] and skill.read_text() == edited
    assert os.listdir(skill.parents[1]) == ["jp"]


values = st.recursive(
    st.none() | st.text(max_size=3) | st.integers(2, 9),
    lambda v: st.lists(v, max_size=3) | st.dictionaries(st.sampled_from('ab"'), v),
    max_leaves=8,
)
documents = st.dictionaries(st.sampled_from("abc"), values)


@given(documents, documents, st.sampled_from([None, 0, 2, "\t"]))
def test_an_edit_of_json_text_means_what_was_asked(old, new, indent):
    assert json.loads(json_text.rewrite(json.dumps(old, indent=indent), new)) == new
