"""Claude Code. Its entry point is the only sign of a script, or of a surface that hides messages."""

from dataclasses import replace

from jp_config.hosts import EVENTS
from jp_daemon.domain.policy import HookEvent, HookReply
from jp_daemon.hosts import payload as shared


def event(kind: str, payload: shared.Payload, entrypoint: str) -> HookEvent:
    # Cursor runs these hooks too, and shows none of their messages.
    scripted = entrypoint.startswith("sdk-") or "cursor_version" in payload
    return replace(
        shared.event("claude", kind, payload),
        scripted=scripted,
        shows_messages=entrypoint in ("", "cli"),
    )


def reply(kind: str, answer: HookReply) -> shared.Payload:
    name = EVENTS["claude"][kind]
    found = shared.reply(name, answer, "block", context_as_refusal=False)
    if answer.swallow:
        found["hookSpecificOutput"] = {"hookEventName": name, "suppressOriginalPrompt": True}
    return found
