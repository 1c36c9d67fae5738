"""An import's time against its size."""

import shutil
from collections.abc import Iterator

from benchmarks.commands import hooks_meanwhile
from benchmarks.timing import Row, medians, timed
from sandbox import Sandbox


def importing(small: Sandbox, large: Sandbox) -> Iterator[Row]:
    def job(box: Sandbox, rows: int) -> float:
        box.close()
        shutil.rmtree(box.home.root, ignore_errors=True)
        box.data("next")
        (box.root / "deck.csv").write_text(
            "word,reading,meaning\n" + "".join(f"語{n},ご,meaning {n}\n" for n in range(rows))
        )
        seconds = timed(lambda: box.data("import", "deck.csv"))()
        assert box.data("import", "deck.csv", "--dry-run")["matched"] == rows
        return seconds

    figures = medians(lambda: job(large, 100_000), lambda: job(small, 10_000), 3)
    yield Row("Importing 100,000 rows", "10,000 rows", *figures, 10, "s")
    small.data("next")
    yield hooks_meanwhile(
        small, "that import", lambda: small.data("import", large.root / "deck.csv")
    )
