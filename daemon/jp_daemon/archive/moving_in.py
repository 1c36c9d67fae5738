"""Importing a `jp export`: its history, and the settings that are safe to take from a file."""

from pathlib import Path

from jp_config import profile_file
from jp_config.envelope import Result, Stop, ok
from jp_config.files import write_atomic
from jp_daemon.decks import journal
from jp_daemon.delivery.controls import change
from jp_daemon.state.recording import merge
from jp_daemon.state.trainer import Trainer
from jp_display.messages import tr

# They run a command, or send the history somewhere, so only the learner may set them here.
_BY_HAND = ("model_command", "digest_command", "sync_dir", "tcp_port")


def _take_settings(t: Trainer, text: str) -> list[str]:
    """Those not already set here. The whole file is kept beside ours."""
    copy = t.home.root / "profile.imported.yaml"
    write_atomic(copy, text)
    try:
        theirs, _ = profile_file.load(copy)
        given = theirs.model_dump(mode="json", include=theirs.model_fields_set - {"version"})
        taken = {
            k: v for k, v in given.items() if k not in (*_BY_HAND, *t.profile.model_fields_set)
        }
        if taken:
            change(t, taken)
    except Stop as stop:
        return [stop.result.text]
    lines = [tr("Took these settings: {keys}.", keys=", ".join(taken))] if taken else []
    here = t.profile.model_dump(mode="json")
    if left := [key for key, value in given.items() if here[key] != value]:
        lines.append(
            tr(
                "Left as they are here: {keys}. The exported values are in {path}.",
                keys=", ".join(left),
                path=copy,
            )
        )
    return lines


def import_export(t: Trainer, file: Path, dry_run: bool) -> Result:
    attempts, events, profile = journal.read_whole_export(file)
    new = sum(not t.history.attempt(a.id) for a in attempts) + sum(
        not t.history.has_event(e.id) for e in events
    )
    matched = len(attempts) + len(events) - new
    if dry_run:
        lines = [
            tr("Would import {new} records; {matched} were already here.", new=new, matched=matched)
        ]
    else:
        merge(t, attempts, events)
        settings = _take_settings(t, profile) if profile else []
        lines = [
            tr("Imported {new} records; {matched} were already here.", new=new, matched=matched),
            *settings,
        ]
    return ok(
        "imported", "\n".join(lines), imported=new, matched=matched, skipped=[], dry_run=dry_run
    )
