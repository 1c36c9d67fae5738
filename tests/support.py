"""The real service on a real database, with a clock that a test can move."""

import os
import pwd
import re
import time
from contextlib import closing
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path
from random import Random

import apsw

from jp_config.paths import Home
from jp_daemon.api import logs
from jp_daemon.app import service
from jp_daemon.content import catalog
from jp_daemon.delivery import controls, hooks
from jp_daemon.domain.policy import HookEvent
from jp_daemon.domain.schedule import replay
from jp_daemon.state.trainer import Trainer
from simulate import reply

REPOSITORY = Path(__file__).parents[1]
MONDAY = datetime(2026, 1, 5, 10, tzinfo=UTC).timestamp()
DAY = 86400
# How this machine reaches its package index.
NETWORK = {
    k: v for k, v in os.environ.items() if re.match("(?i)uv_|pip_|ssl_|requests_|.*_proxy$", k)
}
CACHE = {"UV_CACHE_DIR": pwd.getpwuid(os.getuid()).pw_dir + "/.cache/uv"}


def word(text):
    return next(c for c in catalog.find(text) if c.type != "kanji")


class App:
    def __init__(self, root, **settings):
        self.home, self.now, self.rng = Home(root), MONDAY, Random(0)
        self.home.create()
        logs.configure(self.home.log)
        self.t = Trainer(self.home, lambda: self.now, Random(0), UTC)
        if settings:
            self.configure(**settings)

    def restart(self):
        self.t.close()
        self.t = Trainer(self.home, lambda: self.now, self.t.rng, UTC)

    def configure(self, **settings):
        controls.change(self.t, settings)

    def call(self, name, /, **arguments):
        return service.call(self.t, name, arguments)

    def data(self, name, /, **arguments):
        result = self.call(name, **arguments)
        assert result.status == "ok", result
        return result.data

    def event(self, kind="stop", host="claude", **fields):
        return hooks.handle(self.t, HookEvent(host, kind, **fields))

    @property
    def question(self):
        return self.t.learner.open_question

    def answer(self, right=True):
        self.now += 1
        result = self.call("answer", value=reply(self.question, right, self.rng))
        assert result.status == "ok", result
        return result

    def play(self, right=True, **options):
        self.data("next", **options)
        return self.answer(right)

    def study(self, days, per_day, accuracy=0.7):
        for _ in range(days):
            for _ in range(per_day):
                if self.call("next").status == "ok":
                    self.answer(self.rng.random() < accuracy)
            self.now += DAY

    def cards(self):
        return {card.concept_id: card for card in self.t.history.cards()}

    def replayed(self):
        histories = groupby(self.t.history.standing(), lambda a: a.concept_id)
        return {
            i: card
            for i, attempts in histories
            if (card := replay(attempts, self.t.learner.weights))
        }


def rows(box, sql):
    with closing(apsw.Connection(str(box.home.database), flags=apsw.SQLITE_OPEN_READONLY)) as db:
        return db.execute(sql).fetchall()


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found
