"""The fields that the three hosts share."""

from typing import Any

from jp_daemon.domain.plain_text import one_line
from jp_daemon.domain.policy import HookEvent, HookReply

Payload = dict[str, Any]
_EXPECTED: dict[str, dict[str, type]] = {
    "prompt": {"session_id": str, "prompt": str},
    "stop": {"session_id": str, "stop_hook_active": bool},
    "tool": {"session_id": str, "tool_name": str},
    "notify": {"session_id": str},
}


_NEEDS_USER = (None, "permission_prompt", "elicitation_dialog", "ToolPermission")


def drift(kind: str, payload: Payload) -> list[str]:
    """The documented fields that are missing or of another type."""
    return [
        name
        for name, expected in _EXPECTED[kind].items()
        if not isinstance(payload.get(name), expected)
    ]


def event(host: str, kind: str, payload: Payload) -> HookEvent:
    response = payload.get("tool_response")
    response = response if isinstance(response, dict) else {}
    durations = payload.get("duration_ms"), response.get("duration_ms"), response.get("durationMs")
    prompt, folder, transcript = (
        payload.get(name) for name in ("prompt", "cwd", "transcript_path")
    )
    return HookEvent(
        host,
        kind,
        session=ascii(payload.get("session_id", "")).strip("'")[:100],
        prompt=prompt if isinstance(prompt, str) else "",
        subagent=bool(payload.get("agent_id")),
        project=one_line(folder.rstrip("/").rpartition("/")[2])[:40]
        if isinstance(folder, str)
        else "",
        transcript=transcript if isinstance(transcript, str) else "",
        needs_user=kind == "notify" and payload.get("notification_type") in _NEEDS_USER,
        continuing=bool(payload.get("stop_hook_active")),
        planning=payload.get("permission_mode") == "plan",
        failed=payload.get("hook_event_name") == "PostToolUseFailure"
        or response.get("success") is False
        or any(response.get(name) for name in ("error", "is_error", "interrupted", "exit_code")),
        seconds=next(
            (max(0, min(1e12, ms)) / 1000 for ms in durations if isinstance(ms, int | float)), 0
        ),
    )


def reply(event_name: str, answer: HookReply, refusal: str, context_as_refusal: bool) -> Payload:
    if answer.swallow:
        return {"decision": refusal, "reason": answer.message}
    found: Payload = {"systemMessage": answer.message} if answer.message else {}
    if answer.context and context_as_refusal:
        return found | {"decision": refusal, "reason": answer.context}
    if answer.context:
        found["hookSpecificOutput"] = {
            "hookEventName": event_name,
            "additionalContext": answer.context,
        }
    return found
