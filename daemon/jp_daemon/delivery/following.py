"""Which agents are working, and which need the user, while a pane is open."""

import os
from contextlib import suppress
from statistics import median

from jp_daemon.domain.policy import HookEvent
from jp_daemon.domain.schedule import TAUGHT_FIRST
from jp_daemon.insight import share
from jp_daemon.state.trainer import Trainer
from jp_daemon.state.waits import Notice, Turn

ASLEEP = 60  # seconds between two looks that mean that the machine slept
SILENT = 20 * 60  # a turn with no sign of life for so long was interrupted
USUAL = 60.0
BAND_LEASE = 10 * 60
# What the hosts append to a transcript on an interrupt, for which they send no Stop.
_INTERRUPTED = (b'"text":"[Request interrupted by user', b'"type":"turn_aborted"')


def is_watched(t: Trainer) -> bool:
    return t.waits.panes > 0 or t.now() < t.waits.band_until


def working(t: Trainer) -> list[Turn]:
    return [turn for turn in t.waits.turns.values() if not turn.blocked_at]


def _size(path: str) -> int:
    try:
        return os.stat(path).st_size
    except (OSError, ValueError):
        return 0


def _save(t: Trainer) -> None:
    """Enough to go on after a restart."""
    t.desk.put(
        "turns", {name: [turn.host, turn.started, turn.pid] for name, turn in t.waits.turns.items()}
    )


def _end(t: Trainer, session: str, timed: bool) -> None:
    turn = t.waits.turns.pop(session, None)
    if not turn:
        return
    since, seconds = max(turn.started, t.waits.counted_until), t.now() - turn.started
    studied = sum(
        share.seconds_spent(a)
        for a in t.history.since(t.today)
        if a.at > since and a.source in ("watch", TAUGHT_FIRST)
    )
    t.waits.counted_until = t.now()
    if timed and seconds > 0:
        t.desk.add_turn(t.today, seconds, min(studied, seconds))
    _save(t)


def note(t: Trainer, event: HookEvent, session: str) -> None:
    waits, turn = t.waits, t.waits.turns.get(session)
    if event.scripted or (event.subagent and event.kind in ("prompt", "stop")):
        return
    if event.kind == "prompt":
        _end(t, session, timed=False)
        waits.turns[session] = Turn(
            event.host,
            t.now(),
            t.now(),
            event.project,
            event.pid,
            event.transcript,
            _size(event.transcript),
        )
        waits.notices = {
            name: n
            for name, n in waits.notices.items()
            if n.kind == "permission" and name != session
        }
        _save(t)
    elif event.kind == "stop":
        _end(t, session, timed=True)
        waits.notices[session] = Notice(event.host, event.project, "finished")
    elif event.needs_user:
        waits.notices[session] = Notice(event.host, event.project, "permission")
        if turn:
            turn.blocked_at = t.now()
    elif event.kind == "notify":  # it is idle
        _end(t, session, timed=False)
    elif turn:
        _resume(t, session, turn)


def _resume(t: Trainer, session: str, turn: Turn) -> None:
    turn.heard, turn.blocked_at = t.now(), 0.0
    t.waits.notices.pop(session, None)


def _is_dead(turn: Turn) -> bool:
    try:
        os.kill(turn.pid, 0)
    except ProcessLookupError:
        turn.pid *= turn.outlived_the_hook
        return turn.outlived_the_hook
    except PermissionError:
        pass
    return False


def _was_interrupted(t: Trainer, session: str, turn: Turn) -> bool:
    """Looks only for the host's marker, and keeps nothing of what it reads."""
    before, turn.size = turn.size, _size(turn.transcript)
    if turn.size <= before:
        return False
    if t.now() - turn.blocked_at > 3:
        _resume(t, session, turn)
    with suppress(OSError), open(turn.transcript, "rb") as file:
        file.seek(max(before, turn.size - 4096))
        tail = file.read(4096)
        return any(marker in tail for marker in _INTERRUPTED)
    return False


def look(t: Trainer) -> None:
    """Each second: ends the turns that no hook will end."""
    waits, now = t.waits, t.now()
    if t.trouble:
        return
    if not waits.looked_at:
        stored = t.desk.get("turns") or {}
        waits.turns = {
            name: Turn(host, at, at, pid=pid, outlived_the_hook=True)
            for name, (host, at, pid) in stored.items()
        } | waits.turns
    slept, waits.looked_at = bool(waits.looked_at) and abs(now - waits.looked_at) > ASLEEP, now
    for session, turn in list(waits.turns.items()):
        gone = bool(turn.pid) and _is_dead(turn)
        turn.outlived_the_hook |= now - turn.started > 0.8
        if (
            slept
            or gone
            or _was_interrupted(t, session, turn)
            or (now - turn.heard > SILENT and not turn.blocked_at)
        ):
            waits.notices.pop(session, None)
            with t.writing():
                _end(t, session, timed=False)


def forget(t: Trainer) -> None:
    """When the last pane closes, since no hook reports to us after that."""
    t.waits.turns, t.waits.notices = {}, {}


def seconds_ahead(t: Trainer) -> float:
    """How much longer the first agent to finish is likely to work, by this user's own turns."""
    lengths = t.desk.turn_lengths()

    def left(turn: Turn) -> float:
        elapsed = t.now() - turn.started
        return float(
            median(
                [n - elapsed for n in lengths if n > elapsed]
                + [max(USUAL - elapsed, elapsed / 2)] * 2
            )
        )

    return min(map(left, working(t)), default=USUAL)
