"""Claude Code. Its entry point is the only sign of a script, or of a surface that hides messages."""

from dataclasses import replace

from jp_config.hosts import EVENTS
from jp_daemon.domain.policy import HookEvent, HookReply
from jp_daemon.hosts import payload as shared


def event(kind: str, payload: shared.Payload, entrypoint: str) -> HookEvent:
    found = shared.event("claude", kind, payload)
    return replace(
        found, scripted=entrypoint.startswith("sdk-"), shows_messages=entrypoint in ("", "cli")
    )


def reply(kind: str, answer: HookReply) -> shared.Payload:
    return shared.reply(EVENTS["claude"][kind], answer, "block", context_as_refusal=False)
