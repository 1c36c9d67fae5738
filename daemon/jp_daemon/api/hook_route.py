"""A hook's bytes in, the host's JSON or nothing out. A failure is silent, and logged."""

import json
from dataclasses import replace

from jp_config.envelope import Result, ok
from jp_daemon.app import service
from jp_daemon.delivery import hooks
from jp_daemon.domain.policy import HookReply
from jp_daemon.hosts import ADAPTERS
from jp_daemon.hosts.payload import drift
from jp_daemon.state.trainer import Trainer, log
from jp_display.messages import tr

MAX_PAYLOAD = 4 * 1024 * 1024
LOCK_WAIT = 0.3


def _note_drift(t: Trainer, name: str, missing: list[str]) -> None:
    seen = t.desk.get("drift") or {}
    if missing or name in seen:
        seen.pop(name, None)
        t.desk.put(
            "drift",
            seen
            | (
                {name: tr("{name} payloads lack {names}", name=name, names=", ".join(missing))}
                if missing
                else {}
            ),
        )


def respond(
    t: Trainer,
    host: str,
    kind: str,
    body: bytes,
    entrypoint: str,
    won: bool,
    probe: bool,
    pid: int = 0,
) -> bytes:
    def failed(reason: str) -> bytes:
        log.warning("hook_silent_fail", host=host[:20], hook=kind[:20], reason=reason)
        return b""

    try:
        payload = json.loads(body) if len(body) <= MAX_PAYLOAD else None
    except (ValueError, RecursionError):
        return failed("payload_not_json" if body.strip() else "payload_empty")
    if (
        not isinstance(payload, dict)
        or host not in ADAPTERS
        or kind not in ("prompt", "stop", "tool", "notify")
    ):
        return failed("payload_too_large" if len(body) > MAX_PAYLOAD else "payload_unknown")
    adapter = ADAPTERS[host]
    event = replace(adapter.event(kind, payload, entrypoint), pid=pid)

    def work() -> Result:
        if t.trouble and t.trouble[0] == "storage":
            t.require_database()
        if not t.trouble:
            _note_drift(t, f"{host} {kind}", drift(kind, payload))
        return ok("reply", "", reply=hooks.handle(t, event, won))

    if probe:
        reply = HookReply("jp-trainer: sample event received")
    elif t.lock.acquire(timeout=LOCK_WAIT):
        try:
            result = service.guarded(t, "hook", work)
        finally:
            t.lock.release()
        if result.status != "ok":
            failed(result.code)
        reply = result.data.get("reply") or hooks.apology(event, result.text)
    else:
        failed("busy")
        reply = hooks.apology(
            event, tr("jp-trainer is busy, and recorded nothing. Send that again in a moment.")
        )
    found = adapter.reply(kind, reply)
    return json.dumps(found, ensure_ascii=False).encode() if found else b""
