"""One learner's story through the service, for comparing what is said and returned."""

import itertools
import json
import uuid
from unittest import mock

from sandbox import ALWAYS
from support import DAY

FORMATS = "meaning reading spelling cloze typed-reading usage grammar-form sentence-order recall"
REPORTS = "status stats daily-push plan digest mistakes profile improve why audit rubric config"


def _steps(app):
    for name in FORMATS.split():
        yield f"next {name}", app.call("next", format=name)
        yield f"answer {name}", app.call("answer", value="0")
    for name in ("undo", "peek", "flag", "accept"):
        yield name, app.call(name)
    for name in ("show", "known", "unknown", "suspend", "unsuspend", "note", "add", "spoken"):
        yield name, app.call(name, word="再三")
    yield "show grammar", app.call("show", word="ageku")
    app.study(days=8, per_day=12)
    app.now -= DAY
    for name in REPORTS.split():
        yield name, app.call(name)
    for name in ("write", "report", "notebook", "optimize"):
        yield name, app.call(name)
    yield "dnd", app.call("dnd", period="off")
    yield "route", app.call("route", task="quiz")
    for name, ending in (("placement", "pause"), ("mock-n2", "finish")):
        yield name, app.call(name)
        yield f"answer {name}", app.call("answer", value="0")
        yield f"end {name}", app.call(name, **{ending: True})
    app.configure(**ALWAYS)
    yield "inject-decide", app.call("inject-decide", event="stop")


def story(app):
    """Each step's envelope, with ids that do not vary and no paths."""
    ids = (uuid.UUID(int=n << 64) for n in itertools.count(1))
    with mock.patch("uuid.uuid4", lambda: next(ids)):
        found = {name: json.loads(result.json()) for name, result in _steps(app)}
    return json.loads(json.dumps(found).replace(str(app.home.root), "HOME"))


def keys(value, path=""):
    """Every path to a key, but for those that are themselves data."""
    if isinstance(value, list):
        return {key for each in value[:1] for key in keys(each, f"{path}[]")}
    if not isinstance(value, dict) or path.endswith((".days", ".tokens")):
        return set()
    return {key for k, v in value.items() for key in (f"{path}.{k}", *keys(v, f"{path}.{k}"))}
