"""What the daemon does by itself: backups, sync, deliveries and the occasional fit."""

from datetime import date, timedelta
from functools import partial

from jp_config.envelope import Result, ok
from jp_daemon.app import service
from jp_daemon.state.trainer import Trainer, log
from jp_daemon.store import backups

FIT_EVERY_DAYS = 30
DECISIONS_KEPT_DAYS = 35


def follow_the_file(t: Trainer) -> None:
    """If reviews.db was deleted or swapped under us, keep what we hold and open what is there."""
    if t.trouble or (t.home.database.exists() and t.home.database.stat().st_ino == t.db.inode):
        return
    kept = backups.make(t.db.connection, t.home.backups, "orphaned")
    log.warning("database_moved", kept=str(kept))
    t.close()
    t.open()


def _daily(t: Trainer) -> Result:
    if t.desk.get("backed_up") != t.today.isoformat() and any(t.history.position()):
        backups.make(t.db.connection, t.home.backups, "daily")
        with t.writing():
            t.desk.put("backed_up", t.today.isoformat())
            t.desk.prune(t.today - timedelta(days=DECISIONS_KEPT_DAYS))
    return ok("done", "")


def _deliveries(t: Trainer) -> Result:
    from jp_daemon.coaching.digest import deliver_what_is_due

    return deliver_what_is_due(t)


def fit_is_due(t: Trainer) -> bool:
    fitted = date.fromisoformat(t.desk.get("optimized") or "2000-01-01")
    return abs((t.today - fitted).days) >= FIT_EVERY_DAYS and t.history.position()[0] >= 400


def chores(t: Trainer) -> None:
    if t.trouble or not t.settings.usable:
        return
    results = {}
    with t.reading():
        results["backup"] = service.guarded(t, "backup", partial(_daily, t))
        if (
            not t.trouble
            and not t.home.off.exists()
            and (t.profile.reminders or t.home.digest_schedule.exists())
        ):
            results["digest"] = service.guarded(t, "digest", partial(_deliveries, t))
        if t.trouble:
            return
        fit = fit_is_due(t)
    if t.profile.sync_dir:
        synced = results["sync"] = service.call(t, "sync", {"if_changed": True})
        if not t.trouble:
            with t.writing():
                t.desk.put(
                    "sync_problem",
                    synced.text if synced.status == "error" or synced.data.get("failed") else None,
                )
    if fit:
        results["optimize"] = service.call(t, "optimize", {})
    for name, result in results.items():
        if result.status == "error":
            log.warning("chore_failed", chore=name, code=result.code)
