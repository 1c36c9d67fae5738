import pytest

from jp_daemon.domain import policy
from jp_daemon.domain.policy import Block, HookEvent


def test_the_budget():
    assert policy.budget_blocks([100, 200], 3699, 2, 0) == [Block("hourly_cap", 3700)]
    assert policy.budget_blocks([100, 200], 3700, 2, 0) == []
    assert policy.budget_blocks([200], 379, 2, 180) == [Block("min_gap", 380)]
    assert policy.budget_blocks([200], 380, 2, 180) == []
    assert policy.budget_blocks([], 0, 0, 0) == [Block("hourly_cap")]
    assert policy.budget_blocks([9000], 100, 1, 180) == []


@pytest.mark.parametrize(
    ("kind", "fields", "reason"),
    [
        ("stop", {"failed": True}, None),
        ("stop", {"scripted": True}, "scripted"),
        ("stop", {"subagent": True}, "subagent"),
        ("stop", {"continuing": True}, "stop_hook_active"),
        ("stop", {"planning": True}, "plan_mode"),
        ("tool", {"seconds": 31}, None),
        ("tool", {"seconds": 30}, "tool_short"),
        ("tool", {"seconds": 31, "failed": True}, "tool_failed"),
    ],
)
def test_what_an_event_rules_out(kind, fields, reason):
    assert policy.event_block(HookEvent("claude", kind, **fields), 30, False) == (
        reason and Block(reason)
    )


def test_backing_off():
    assert [policy.backed_off(0.9, n) for n in (0, 1, 9)] == pytest.approx([0.9, 0.6, 0.18])
