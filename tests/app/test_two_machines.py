from itertools import permutations

from jp_daemon.app import upkeep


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
