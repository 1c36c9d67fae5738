"""Small Anki packages, with only the tables that an import reads."""

import json
import sqlite3
import zipfile
from contextlib import closing

BASIC = ("Word", "Reading", "Meaning")
# A card is its queue and its log. A log row is days ago, ease, type and factor.
GOOD = (2, [(days, 3, 1, 2500) for days in (200, 197, 185, 150, 60)])
NEW = (0, [])


def write(path, notes, now, fields=BASIC):
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript("""CREATE TABLE col(models); CREATE TABLE notes(id, guid, mid, mod, flds);
            CREATE TABLE cards(id, nid, type, queue); CREATE TABLE revlog(id, cid, ease, type, factor);""")
        db.execute(
            "INSERT INTO col VALUES (?)",
            [json.dumps({"1": {"flds": [{"name": name} for name in fields]}})],
        )
        for n, (cells, (queue, log)) in enumerate(notes, 1):
            db.execute(
                "INSERT INTO notes VALUES (?,?,1,1700000000,?)",
                [n, f"{path.name}{n}", "\x1f".join(cells)],
            )
            db.execute("INSERT INTO cards VALUES (?,?,?,?)", [n, n, 2 * bool(queue), queue])
            for days, *row in log:
                db.execute(
                    "INSERT INTO revlog VALUES (?,?,?,?,?)",
                    [int(now - days * 86400) * 1000 + n, n, *row],
                )
        db.commit()
        with zipfile.ZipFile(path, "w") as package:
            package.writestr("collection.anki2", db.serialize())
    return path
