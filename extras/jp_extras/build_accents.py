"""Pitch accents for the curriculum: build_accents.py FOLDER WORDS.TSV."""

import csv
import sys
from pathlib import Path

import pyopenjtalk

_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}


def main() -> None:
    folder, words = map(Path, sys.argv[1:])
    with (
        words.open(encoding="utf-8") as table,
        (folder / "accents.tsv").open("w", encoding="utf-8") as out,
    ):
        for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE):
            first, *more = pyopenjtalk.run_frontend(row["written"], use_vanilla=True) or [None]
            # Only where the engine's dictionary has this very word, in this reading.
            if (
                first
                and not more
                and first["pos"] != "フィラー"
                and first["read"].translate(_HIRAGANA) == row["reading"].translate(_HIRAGANA)
            ):
                out.write(f"{row['id']}\t{first['acc']}\n")


if __name__ == "__main__":
    main()
