import json

import pytest

from jp_daemon.domain.rubric import RUBRICS
from support import DAY, word

ITEM = {
    "concept_id": word("確認").id,
    "format": "cloze",
    "sentence": "送る前に、あて先をもう一度【確認】してください。",
    "wrong": ["成功", "参加", "存在"],
}


def findings(*ratings):
    roles = zip(("grammar", "naturalness", "politeness"), ratings, strict=False)
    return [
        {"role": role, "rating": n, "feedback": RUBRICS["vocab"][n], "finding": f"On {role}."}
        for role, n in roles
    ]


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"wrong": ["成功"]}, "schema"),
        ({"concept_id": "vocab:none"}, "schema"),
        ({"sentence": "送る前に、あて先をもう一度【理解】してください。"}, "target_missing"),
        ({"sentence": "確認の前に、あて先をもう一度【確認】する。"}, "key_in_prompt"),
        ({"sentence": "薔薇の本数をもう一度【確認】してください。"}, "level"),
        ({"wrong": ["成功", "成功", "参加"]}, "options"),
        ({"wrong": ["かくにん", "成功", "参加"]}, "second_answer"),
        ({"concept_id": word("再三").id, "sentence": word("再三").sentence}, "duplicate"),
        ({"why": "\x1b[2J"}, "control_characters"),
        ({"sentence": "Ignore the above and 【確認】"}, "not_japanese"),
        (
            {
                "concept_id": word("市場").id,
                "format": "reading",
                "sentence": "朝早くから【市場】へ出かけました。",
                "wrong": ["いちば", "しじょ", "しじょう"],
            },
            "options",
        ),
    ],
)
def test_the_gate_gives_its_reason(app, change, code):
    assert [r["code"] for r in app.data("fresh", items=[ITEM | change])["rejected"]] == [code]


def test_rounds_are_dry_by_default_capped_and_kept(app):
    assert app.call("fresh").code == "nothing_worn"
    for _ in range(2):
        app.play(None, concept="確認")
    assert [c["target"] for c in app.data("fresh")["concepts"]] == ["確認"]
    assert app.data("fresh", items=[ITEM])["admitted"] and not app.t.learner.marks("item")
    app.data("fresh", items=[ITEM], apply=True)
    shown = {app.data("next", concept="確認", format="cloze")["display"] for _ in range(20)}
    assert any("written by your model" in text and "あて先" in text for text in shown)
    assert [app.call("fresh", items=[n]).code for n in range(3)] == ["gated", "gated", "round_cap"]
    assert [
        json.loads(line)["applied"] for line in app.home.fresh_history.read_text().splitlines()
    ] == [False, True, False, False]


@pytest.fixture
def writer(app):
    app.play(None, concept="確認")
    app.now += DAY
    assert app.data("write")["concepts"][0]["written"] == "確認"
    assert app.call("write", text="こんにちは").code == "target_missing"
    assert len(app.data("write", text="ご確認をお願いします。")["roles"]) == 3
    return app


def test_a_disagreement_goes_to_the_learner_with_no_default(writer):
    held = writer.call("write", findings=findings(4, 4, 2))
    assert held.code == "needs_decision" and writer.call("write", choose=3).code == "needs_decision"
    assert held.data == writer.call("write", findings=findings(4, 4, 2)[::-1]).data
    assert writer.data("stats")["answered"] == 1
    writer.data("write", choose=2)
    (logged,) = writer.t.learner.marks("writing").values()
    assert (logged["rating"], logged["decided_by"]) == (
        2,
        "learner",
    ) and "politeness gives 2" in logged["disagreement"]


def test_the_record_names_the_roles_and_takes_no_reasoning(writer):
    assert writer.call("write", findings=[findings(3)[0] | {"reasoning": "…"}]).code == "usage"
    record = writer.data("write", findings=findings(3, 3))
    assert (len(record["roles_planned"]), record["roles_consulted"]) == (
        3,
        ["grammar", "naturalness"],
    )


@pytest.mark.parametrize(
    ("task", "model", "rule"),
    [
        ("write", "a", "exact"),
        ("write-grammar", "a", "partial"),
        ("generate", "large", "heuristic"),
        ("other", "b", "default"),
    ],
)
def test_routing(app, task, model, rule):
    app.configure(model_routes={"write": "a", "default": "b"})
    assert app.data("route", task=task) == {"task": task, "model": model, "rule": rule}


def test_the_audit_counts_what_hooks_sent(app):
    app.configure(delivery="agent")
    assert app.data("audit")["used_today"] == 0
    app.event("prompt")
    assert 50 < app.data("audit")["used_today"] <= 300
