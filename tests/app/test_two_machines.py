import os
import shutil
import sys
from datetime import UTC, timedelta, timezone
from itertools import permutations
from random import Random

import pytest

import packages
from jp_daemon.app import upkeep
from jp_daemon.archive import sync
from support import DAY, MONDAY


def test_any_order_of_merging_gives_the_same_schedules(make_app, tmp_path):
    machines = [make_app(daily_new_count=99) for _ in range(3)]
    for n, machine in enumerate(machines):
        machine.now += n * 600
        machine.study(days=4, per_day=6, accuracy=0.3 * (n + 1))
        machine.data("undo")
        machine.data("sync", dir=tmp_path / f"only{n}")
    outcomes = []
    for order in permutations(range(3)):
        merged = make_app()
        for n in order:
            merged.data("sync", dir=tmp_path / f"only{n}")
        assert merged.cards() == merged.replayed() and merged.data("stats")["answered"] == 69
        outcomes.append(merged.cards())
    assert all(cards == outcomes[0] for cards in outcomes)


def test_half_copied_files_and_conflict_copies_do_no_harm(app, make_app, tmp_path):
    folder, other = tmp_path / "shared", make_app()
    app.study(days=1, per_day=6)
    app.data("sync", dir=folder)
    (log,) = folder.iterdir()
    whole = log.read_bytes()
    log.write_bytes(whole[: len(whole) // 2 - 9])
    first = other.data("sync", dir=folder)
    assert 0 < first["received"] < 6 and first["unreadable"] == 1
    log.with_name(f"{log.stem} (conflicted copy).jsonl").write_bytes(whole)
    other.data("sync", dir=folder)
    assert other.cards() == app.cards()


def test_sync_dir_syncs_unasked_and_never_takes_the_database(make_app, tmp_path):
    (tmp_path / "shared").mkdir()
    first, second = (make_app(sync_dir=str(tmp_path / "shared")) for _ in range(2))
    first.play()
    for machine in (first, second):
        upkeep.chores(machine.t)
    assert second.cards() == first.cards() and [
        p.suffix for p in (tmp_path / "shared").iterdir()
    ] == [".jsonl"]
    assert first.call("sync", dir=tmp_path).code == "usage"


ZONES = (UTC, timezone(timedelta(hours=9)), timezone(timedelta(hours=-8)))


@pytest.mark.parametrize("seed", range(4))
def test_three_homes_agree_whatever_they_import_and_edit(make_app, tmp_path, seed):
    rng, folder, homes = (
        Random(seed),
        tmp_path / "shared",
        [make_app(daily_new_count=99) for _ in ZONES],
    )
    package = packages.write(
        tmp_path / "a.apkg", [(["爆速", "ばくそく", "fast"], packages.GOOD)], MONDAY - 14 * 3600
    )
    for home, zone in zip(homes, ZONES, strict=True):
        home.t.zone = zone
        home.data("seed-import", file=package)
    for _ in range(20):
        home, action = rng.choice(homes), rng.choice(["import", "play", "note", "sync"])
        home.now += rng.randrange(DAY)
        if action == "import":
            (deck := tmp_path / "deck.csv").write_text(
                f"word,reading,meaning\n深掘り,ふかぼり,dig {rng.randrange(2)}\n"
            )
            os.utime(deck, (MONDAY - rng.randrange(DAY),) * 2)
            home.data("seed-import", file=deck)
        elif action == "play":
            home.play(rng.random() < 0.5)
        elif action == "note":
            home.data("note", word="再三", text=str(rng.random()))
        else:
            home.data("sync", dir=folder)
    for home in homes * 2:
        home.data("sync", dir=folder)
    states = [
        ([*h.t.history.every_attempt()], [*h.t.history.every_event()], h.cards()) for h in homes
    ]
    assert states[0] == states[1] == states[2] and homes[0].cards() == homes[0].replayed()
    assert all(home.data("sync", dir=folder)["sent"] == 0 for home in homes)


def test_a_line_that_arrives_during_a_pass_is_read_by_the_next(
    app, make_app, tmp_path, monkeypatch
):
    folder, other, read = tmp_path / "shared", make_app(), sync._read
    other.play()
    other.data("sync", dir=tmp_path / "theirs")

    def arrives(paths):
        found = read(paths)
        shutil.copytree(tmp_path / "theirs", folder, dirs_exist_ok=True)
        return found

    with monkeypatch.context() as patch:
        patch.setattr(sync, "_read", arrives)
        app.data("sync", dir=folder)
    assert app.data("sync", dir=folder, if_changed=True)["received"] == 1


def test_one_unreadable_log_does_not_stop_the_rest(app, make_app, tmp_path):
    app.play()
    app.data("sync", dir=tmp_path / "shared")
    (tmp_path / "shared/jp-broken.jsonl").symlink_to("/proc/self/mem")
    synced = make_app().data("sync", dir=tmp_path / "shared")
    assert synced["received"] == 1 and synced["failed"] == ["jp-broken.jsonl"] * (
        sys.platform == "linux"
    )
