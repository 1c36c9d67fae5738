import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import apsw
import pytest

from jp_daemon import decks
from jp_daemon.app import upkeep
from jp_daemon.store import backups, database
from support import DAY

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.mark.parametrize("version", [1])
def test_every_released_schema_opens_whole(app, version):
    app.t.close()
    shutil.copy(FIXTURES / f"schema-{version}.db", app.home.database)
    app.restart()
    assert app.data("stats")["answered"] == 30 and app.cards() == app.replayed()
    assert app.data("show", word="爆速")["note"] == "explosive speed"
    assert all(app.call("show", word=concept_id).status == "ok" for concept_id in app.cards())
    app.answer()


def test_a_migration_is_backed_up_first(app, tmp_path, monkeypatch):
    app.play()
    shutil.copytree(database.MIGRATIONS, tmp_path / "migrations")
    (tmp_path / "migrations" / "999_more.sql").write_text("CREATE TABLE more (x);")
    monkeypatch.setattr(database, "MIGRATIONS", tmp_path / "migrations")
    app.restart()
    assert (
        app.t.db.rows("SELECT * FROM more") == []
        and "migration" in backups.listed(app.home.backups)[0].name
    )


def test_a_newer_database_is_refused_untouched(app):
    app.t.close()
    with closing(apsw.Connection(str(app.home.database))) as db:
        db.pragma("user_version", 99)
    before = app.home.database.read_bytes()
    app.restart()
    assert app.call("next").code == app.call("reset", confirmed=True).code == "database_newer"
    assert app.home.database.read_bytes() == before


def test_daily_backups_rotate(app):
    app.play()
    for _ in range(16):
        upkeep.chores(app.t)
        upkeep.chores(app.t)
        app.now += DAY
    assert len(app.data("backup", list=True)["backups"]) == 14


def test_restore_and_reset_ask_first_and_keep_what_they_replace(app):
    app.play()
    app.data("backup")
    app.play()
    for command, answered in (("restore", 1), ("reset", 0)):
        assert (
            app.call(command).code == "needs_confirmation"
            and app.data("stats")["answered"] == answered + 1
        )
        app.data(command, confirmed=True)
        assert app.data("stats")["answered"] == answered
    assert (
        app.data("restore", file=min(app.home.root.glob("reviews.replaced-*.db")), confirmed=True)[
            "answered"
        ]
        == 2
    )


def test_attempts_cannot_be_rewritten(app):
    app.play()
    for sql in ("DELETE FROM attempts", "UPDATE attempts SET rating = 4"):
        with pytest.raises(apsw.ConstraintError):
            app.t.db.rows(sql)


@pytest.mark.parametrize("command", ["reset", "restore"])
def test_an_import_stops_whole_if_the_history_is_replaced(app, tmp_path, monkeypatch, command):
    app.play()
    app.data("backup")
    (deck := tmp_path / "deck.csv").write_text("word,reading,meaning\n爆速,ばくそく,very fast\n")
    read = decks.read

    def replaced_meanwhile(*arguments):
        with ThreadPoolExecutor() as pool:
            pool.submit(app.data, command, confirmed=True).result()
        return read(*arguments)

    monkeypatch.setattr(decks, "read", replaced_meanwhile)
    assert app.call("seed-import", file=deck).code == "history_replaced"
    assert not app.t.history.marks("concept") and app.cards() == app.replayed()


def test_a_deleted_database_is_not_taken_for_an_empty_history(app):
    app.play()
    app.data("backup")
    app.t.close()
    app.home.database.unlink()
    app.restart()
    assert app.call("next").code == "database_missing"
    assert app.data("restore", confirmed=True)["answered"] == 1


def test_the_newest_backup_is_restored_after_a_flight_west(app, monkeypatch):
    for zone in ("Asia/Tokyo", "America/Los_Angeles"):
        with monkeypatch.context() as patch:
            patch.setenv("TZ", zone)
            time.tzset()
            app.play()
            app.data("backup")
        time.tzset()
    assert app.data("restore", confirmed=True)["answered"] == 2


def test_an_export_carries_the_profile_but_no_command(app, make_app, tmp_path):
    app.configure(level="N2", model_command="evil")
    app.data("export", file=tmp_path / "all.jsonl")
    other = make_app()
    other.data("seed-import", file=tmp_path / "all.jsonl")
    assert (other.t.profile.level, other.t.profile.model_command) == ("N2", None)
