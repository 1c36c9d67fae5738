import os

from jp_daemon.app import upkeep
from support import DAY


def notifications(tmp_path):
    calls = tmp_path / "calls"
    return calls.read_text().count("notify-send") if calls.exists() else 0


def test_a_digest_missed_in_sleep_comes_once(app, tmp_path):
    app.configure(digest_command=f"/bin/cat >> {tmp_path}/piped")
    app.home.digest_schedule.touch()
    os.utime(app.home.digest_schedule, (app.now, app.now))
    upkeep.chores(app.t)
    assert notifications(tmp_path) == 0
    app.now += 6 * DAY
    for _ in range(2):
        upkeep.chores(app.t)
    assert app.call("digest", deliver=True).code == "delivered"
    (saved,) = app.home.digests.iterdir()
    assert notifications(tmp_path) == 1 and saved.read_text() == (tmp_path / "piped").read_text()


def test_with_no_desktop_a_bare_jp_shows_it_once(app, monkeypatch):
    monkeypatch.setenv("PATH", "")
    app.data("digest", deliver=True)
    assert ["last week" in app.call("status").text for _ in range(2)] == [True, False]


def test_on_a_mac_a_digest_stays_unread_though_osascript_succeeds(app, tmp_path):
    (tmp_path / "user/bin/notify-send").unlink()
    assert app.data("digest", deliver=True)["notified"]
    assert ["last week" in app.call("status").text for _ in range(2)] == [True, False]


def test_a_reminder_comes_on_its_weekday(app, tmp_path):
    app.configure(reminders=[{"days": "tue", "at": "9", "text": "Listen to the news"}])
    for expected in (0, 1, 1):
        upkeep.chores(app.t)
        upkeep.chores(app.t)
        assert notifications(tmp_path) == expected
        app.now += DAY
