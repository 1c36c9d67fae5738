"""Codex. It refuses unknown keys, and its Stop reaches the model only through a block."""

from jp_config.hosts import EVENTS
from jp_daemon.domain.policy import HookEvent, HookReply
from jp_daemon.hosts import payload as shared


def event(kind: str, payload: shared.Payload, entrypoint: str) -> HookEvent:
    return shared.event("codex", kind, payload)


def reply(kind: str, answer: HookReply) -> shared.Payload:
    return shared.reply(
        EVENTS["codex"].get(kind, "PostToolUse"), answer, "block", context_as_refusal=kind == "stop"
    )
