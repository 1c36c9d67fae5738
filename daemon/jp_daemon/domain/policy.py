"""When a question may be offered unasked. One policy for every host."""

from collections.abc import Sequence
from dataclasses import dataclass

from jp_display.messages import later

QUESTION_PATIENCE = 20 * 60
LISTEN_AFTER = 30 * 60
HOUR = 3600

REASONS = {
    "ok": later("a question may be offered"),
    "off": later("questions are switched off (`jp on`)"),
    "database": later("the database cannot be used (`jp doctor`)"),
    "profile_invalid": later(
        "profile.yaml is broken and no earlier values are known (`jp doctor`)"
    ),
    "do_not_disturb": later("do not disturb (`jp dnd off`)"),
    "outside_work_hours": later("outside work hours (work_hours, work_days, respect_work_hours)"),
    "sitting": later("a mock exam or placement test is under way"),
    "pane": later("a pane is open, and questions come there (`jp watch`)"),
    "question_open": later("a question is open"),
    "hourly_cap": later("the hourly cap is spent (inject_max_per_hour)"),
    "session_cap": later("this session's cap is spent (inject_max_per_session)"),
    "min_gap": later("too soon after the last question (inject_min_gap_seconds)"),
    "nothing_due": later("nothing is due and today's new concepts are done"),
    "rate_zero": later("inject_rate is 0"),
    "event_off": later("this kind of event is switched off (inject_on_prompt, _stop, _tool)"),
    "dice": later("the dice said no (inject_rate)"),
    "scripted": later("a scripted run, or JP_HOOKS=off"),
    "subagent": later("inside a subagent"),
    "stop_hook_active": later("another Stop hook is keeping the turn going"),
    "plan_mode": later("plan mode (inject_in_plan_mode)"),
    "tool_failed": later("the tool call failed"),
    "tool_short": later("the tool call was short (long_tool_seconds)"),
    "agent_needs_prompt": later("agent delivery rides on a prompt (agent_on_stop)"),
    "token_budget": later("the budget for the model's context is spent (context_tokens_per_day)"),
    "too_long": later(
        "the question is over the budget for one injection (context_tokens_per_injection)"
    ),
}


@dataclass(frozen=True)
class Block:
    reason: str
    until: float | None = None


@dataclass(frozen=True)
class HookEvent:
    """A host's payload in neutral terms. The prompt's text is never stored or logged."""

    host: str
    kind: str  # prompt, stop, tool or notify
    session: str = ""
    prompt: str = ""
    scripted: bool = False
    subagent: bool = False
    continuing: bool = False
    planning: bool = False
    failed: bool = False
    seconds: float = 0.0
    shows_messages: bool = True
    project: str = ""
    transcript: str = ""  # its path
    pid: int = 0  # the host's
    needs_user: bool = False


@dataclass(frozen=True)
class HookReply:
    message: str = ""  # for the user
    context: str = ""  # for the model
    swallow: bool = False  # the prompt was ours, and must not reach the model


def budget_blocks(offers: Sequence[float], now: float, per_hour: int, gap: int) -> list[Block]:
    """Offers dated in the future come from a clock since set back, and do not count."""
    past = sorted(at for at in offers if at <= now + 60)
    recent = [at for at in past if now - at < HOUR]
    blocks = []
    if len(recent) >= per_hour:
        blocks.append(Block("hourly_cap", recent[-per_hour] + HOUR if per_hour else None))
    if past and gap and now - past[-1] < gap:
        blocks.append(Block("min_gap", past[-1] + gap))
    return blocks


def event_block(event: HookEvent, long_tool_seconds: float, in_plan_mode: bool) -> Block | None:
    tool = event.kind == "tool"
    reasons = {
        "scripted": event.scripted,
        "subagent": event.subagent,
        "stop_hook_active": event.continuing,
        "plan_mode": event.planning and not in_plan_mode,
        "tool_failed": tool and event.failed,
        "tool_short": tool and event.seconds <= long_tool_seconds,
    }
    return next((Block(reason) for reason, holds in reasons.items() if holds), None)


def backed_off(rate: float, ignored: int) -> float:
    """Each ignored question in a row cuts the rate by a third, down to a fifth of the profile's."""
    return rate * max(0.2, (2 / 3) ** ignored)
