import csv
import io
import os
import time
import zipfile
from random import Random

import pytest
from anki.collection import Collection, ExportAnkiPackageOptions, ImportCsvRequest

from jp_daemon.decks import anki_package
from support import DAY, word

CLEAN = (
    "word,reading,meaning\n再三,さいさん,repeatedly\n爆速,ばくそく,blazing fast\nぴよぴよ,,cheep\n"
)
OWN = {("爆速", "ばくそく", "blazing fast"), ("ぴよぴよ", "ぴよぴよ", "cheep")}
SAVED = {
    "clean.csv": CLEAN,
    "excel.csv": "\ufeff" + CLEAN.replace(",", ";").replace("\n", "\r\n"),
    "titled.csv": "My words,,\n\n"
    + CLEAN.upper().partition("\n")[0]
    + "\n,,\n"
    + CLEAN.partition("\n")[2],
    "headless.tsv": CLEAN.partition("\n")[2].replace(",", "\t"),
    "anki.txt": '#separator:tab\n#html:true\n<b>再三[さいさん]</b>\trepeatedly\n爆速（ばくそく）[sound:a.mp3]\t"blazing&nbsp;fast\n"\nぴよぴよ\t<div>cheep</div>\n',
    "seed.yaml": "concepts:\n- 再三\n- {written: 爆速, reading: ばくそく, meaning: blazing fast}\n- {Word: ぴよぴよ, Meaning: cheep}\n",
}


def bring(app, name, content, **options):
    path = app.home.root.parent / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return app.call("seed-import", file=path, **options)


def own(app):
    return {
        (c["written"], c["reading"], c["meaning"])
        for c in app.data("concepts", level="custom")["concepts"]
    }


@pytest.mark.parametrize("name", SAVED)
def test_a_file_as_people_save_it_equals_a_clean_one(app, name):
    assert bring(app, name, SAVED[name], dry_run=True).data["imported"] == 2 and not own(app)
    first = bring(app, name, SAVED[name]).data
    assert (first["imported"], first["matched"], first["skipped"], own(app)) == (2, 1, [], OWN)
    position = app.t.history.position()
    assert (
        bring(app, name, SAVED[name]).data["matched"] == 3 and app.t.history.position() == position
    )


def test_another_encoding_is_named_and_then_read(app):
    assert "--encoding" in bring(app, "a.csv", CLEAN.encode("shift_jis")).text
    bring(app, "a.csv", CLEAN.encode("shift_jis"), encoding="Shift_JIS")
    assert own(app) == OWN


def test_of_several_spellings_the_first_is_taken(app):
    bring(app, "a.csv", "word,meaning\nぴよぴよ / ピヨピヨ,cheep\n")
    assert own(app) == {("ぴよぴよ", "ぴよぴよ", "cheep")}


def test_every_row_is_accounted_for(app):
    data = bring(app, "a.csv", CLEAN + ',,lonely\n"hello",,x\n爆遅,ばくおそ,\n').data
    assert [s["line"] for s in data["skipped"]] == [5, 6, 7] and all(
        s["reason"] for s in data["skipped"]
    )


def test_ambiguous_columns_take_a_mapping(app):
    text = "爆速\tblazing fast\tseen on Monday\nぴよぴよ\tcheep\tfrom a song\n"
    assert "--columns meaning=" in bring(app, "a.tsv", text).text
    assert bring(app, "a.tsv", text, columns="meaning=2").data["imported"] == 2


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [("a.csv", CLEAN + '爆遅,"never closed\nx,y\n', "line 5"), ("a.csv", "", "no rows"), ("a.yaml", "[" * 10**5, "nesting"),
     ("a.yaml", "- &a x\n" + "- *a\n" * 50, "aliases"), ("a.apkg", "PK", "Anki package"), ("a.xls", "", "CSV"), ("a.xlsx", "", "spreadsheet"), ("a.json", "[1,", "JSON"), ("a.jsonl", "{}", "first line")],
    ids=range(9),
)  # fmt: skip
def test_a_bad_file_imports_nothing(app, name, content, said):
    result = bring(app, name, content)
    assert result.code == "import_failed" and said in result.text and not own(app)


def test_a_package_that_unpacks_too_far_is_refused(app, monkeypatch):
    monkeypatch.setattr(anki_package, "MAX_UNPACKED", 2**20)
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr("collection.anki2", bytes(2**21))
    assert "limit" in bring(app, "a.apkg", packed.getvalue()).text


def test_an_edit_keeps_its_history_and_an_older_file_cannot_undo_it(app):
    old = "- {id: a1, written: 爆速, reading: ばくそく, meaning: fast}\n"
    bring(app, "a.yaml", old)
    concept_id = app.play(concept="爆速").data["concept_id"]
    app.now += DAY
    bring(app, "a.yaml", "- {id: a1, written: 爆速だ, reading: ばくそくだ, meaning: very fast}\n")
    app.now += DAY
    bring(app, "a.yaml", old)
    shown = app.data("show", word=concept_id)
    assert shown["meaning"] == "very fast" and shown["due"]


@pytest.mark.parametrize("name", ["new.apkg", "old.apkg", "new.colpkg", "old.colpkg"])
def test_packages_that_anki_wrote_bring_their_history(app, tmp_path, name):
    app.now, path = time.time(), str(tmp_path / name)
    collection = Collection(str(tmp_path / "c.anki2"))
    for front, back in (("再三[さいさん]", "repeatedly"), ("爆速[ばくそく]", "blazing fast")):
        note = collection.new_note(collection.models.by_name("Basic"))
        note.fields = [front, back]
        collection.add_note(note, 1)
        for ago in (30, 10):
            when = int((app.now - ago * DAY) * 1000) + len(back)
            collection.db.execute(
                "INSERT INTO revlog VALUES (?, ?, -1, 3, 1, 1, 2500, 1000, 1)",
                when,
                note.card_ids()[0],
            )
    if name.endswith("apkg"):
        options = ExportAnkiPackageOptions(with_scheduling=True, legacy="old" in name)
        collection.export_anki_package(out_path=path, options=options, limit=None)
    else:
        collection.export_collection_package(path, include_media=False, legacy="old" in name)
    collection.close()
    data = app.data("seed-import", file=path)
    assert (data["imported"], data["matched"], data["reviews"], data["skipped"]) == (1, 1, 4, [])
    assert (
        app.cards()[word("再三").id].due > app.t.today
        and app.data("seed-import", file=path)["reviews"] == 0
    )


def test_an_added_word_is_filled_in_and_comes_next(app):
    assert app.data("add", word="再三")["reading"] == "さいさん"
    assert app.data("next")["concept_id"] == word("再三").id
    assert "--reading" in app.call("add", word="爆速").text


def test_an_export_imports_back_to_the_same_state(app, make_app, tmp_path):
    bring(app, "a.csv", CLEAN)
    app.study(days=5, per_day=10)
    app.data("undo")
    app.data("note", word="再三", text="three\u2028times")
    app.data("export", file=tmp_path / "all.jsonl")
    other = make_app()
    other.data("seed-import", file=tmp_path / "all.jsonl")
    assert other.cards() == app.cards() and other.data("export") == app.data("export")
    assert app.call("export", file=tmp_path / "all.jsonl").code == "exists"
    assert (
        "cut short"
        in bring(
            other, "half.jsonl", "".join((tmp_path / "all.jsonl").read_text().splitlines(True)[:9])
        ).text
    )


def test_the_spreadsheet_holds_no_formula(app):
    app.data("add", word="ぴよぴよ", meaning='=HYPERLINK("x")')
    assert (
        list(csv.reader(io.StringIO(app.data("export", format="csv")["content"])))[1][2]
        == '\'=HYPERLINK("x")'
    )


def test_anki_imports_our_file(app, tmp_path):
    app.data("add", word="ぴよぴよ", meaning="<b>cheep</b>")
    app.study(days=1, per_day=10)
    count = app.data("export", file=tmp_path / "deck.txt")["count"]
    collection, path = Collection(str(tmp_path / "c.anki2")), str(tmp_path / "deck.txt")
    for _ in range(2):
        collection.import_csv(
            ImportCsvRequest(path=path, metadata=collection.get_csv_metadata(path, None))
        )
    notes = {
        note.fields[0]: note.fields[1]
        for note in map(collection.get_note, collection.find_notes(""))
    }
    assert collection.note_count() == count >= 8 and "&lt;b&gt;cheep" in notes["ぴよぴよ"]
    collection.close()


def test_mangled_files_end_in_a_result_and_never_a_fault(app):
    app.play()
    rng, samples = (
        Random(0),
        SAVED
        | {
            "a.jsonl": app.data("export")["content"],
            "profile.yaml": "level: N2\nreminders: [{days: mon}]\n",
        },
    )
    pieces = [
        *"\"'[]{}<>,;:#&*!|%\n\t\0-",
        "\ufeff",
        "\udcff",
        "!!python/object",
        "#guid column:9\n",
        "1e999",
        "2026-13-45",
    ]
    for _ in range(int(os.environ.get("JP_FUZZ_ROUNDS", 600))):
        name = rng.choice(list(samples))
        text = list(samples[name])
        for _ in range(rng.randint(1, 5)):
            at = rng.randrange(len(text))
            text[at : at + rng.randint(0, 2)] = [rng.choice(pieces)]
        data = "".join(text).encode(errors="surrogateescape")
        if name == "profile.yaml":
            app.home.profile.write_bytes(data)
        assert bring(app, name, data).code in ("imported", "import_failed"), data


def test_an_imported_grammar_point_is_spoken_in_its_sentence(app):
    sentence = "彼は帰るなり寝てしまった。"
    bring(app, "seed.yaml", f"- {{type: grammar, word: なり, meaning: once, example: {sentence}}}")
    point = app.data("concepts", level="custom")["concepts"][0]["concept_id"]
    assert app.data("spoken", word=point)["speech"] == sentence
    app.play(None, concept=point)
    assert app.data("spoken")["speech"] == sentence
