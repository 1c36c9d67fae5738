"""Gemini CLI. It says deny where the others say block, and gives no duration for a tool."""

from jp_config.hosts import EVENTS
from jp_daemon.domain.policy import HookEvent, HookReply
from jp_daemon.hosts import payload as shared


def event(kind: str, payload: shared.Payload, entrypoint: str) -> HookEvent:
    return shared.event("gemini", kind, payload)


def reply(kind: str, answer: HookReply) -> shared.Payload:
    return shared.reply(
        EVENTS["gemini"].get(kind, "AfterTool"), answer, "deny", context_as_refusal=kind == "stop"
    )
