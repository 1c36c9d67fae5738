from pathlib import Path

import pytest

from sandbox import ALWAYS
from support import DAY, word


def choose(app, text):
    app.now += 1
    return app.call("answer", value=text)


def leech(app, text, times=7):
    for _ in range(times):
        app.play(None, concept=text)
        app.now += DAY


def tick(path, name, box="[x]"):
    Path(path).write_text(Path(path).read_text().replace(f"[ ] `{name}`", f"{box} `{name}`"))


def test_planted_confusions_are_found_drilled_and_cleared(app):
    app.configure(daily_new_count=0)
    planted = {}
    for concept, name in (("再三", "reading"), ("確認", "spelling"), ("ageku", "grammar-form")):
        app.data("next", concept=concept, format=name)
        planted[word(concept).id] = next(
            o.text for o in app.question.options if o.text != app.question.expected
        )
        choose(app, planted[word(concept).id])
    assert {m["concept_id"]: m["given"] for m in app.data("mistakes")["mistakes"]} == planted
    assert [m["written"] for m in app.data("mistakes", search="さいさん")["mistakes"]] == ["再三"]
    drilled = set()
    for _ in range(8):
        app.now += DAY
        while app.call("next", mistakes=True).status == "ok":
            question = app.question
            assert planted[question.concept_id] in [o.text for o in question.options]
            drilled |= {question.concept_id} if question.format == "contrast" else set()
            verdict = (
                app.answer()
                if question.concept_id in drilled
                else choose(app, planted[question.concept_id])
            )
            assert "Earlier you confused it" in verdict.text
    assert drilled == set(planted) and not app.data("mistakes")["mistakes"]
    assert "confused" not in app.play(concept="理解").text


def test_a_leech_gets_another_format_its_kanji_and_a_hint(app):
    leech(app, "確認", 4)
    verdict = app.play(None, concept="確認", format="reading").text
    assert "確 " in verdict and "jp note" in verdict
    app.data("note", word="確認", text="what you do before you deploy")
    asked = app.data("next", concept="確認")
    assert asked["format"] != "reading" and "before you deploy" in asked["display"]


def test_safe_changes_are_applied_and_logged_once(app):
    for _ in range(2):
        app.data("next", concept="再三", format="typed-reading")
        choose(app, "さいざん")
    assert [p["kind"] for p in app.data("improve")["applied"]] == ["drill"]
    assert not app.data("improve")["applied"]
    assert len((app.home.reviews / "changes.md").read_text().splitlines()) == 1


@pytest.mark.parametrize("box", ["[x]", "[X]", "[ x ]", "[✓]", "［ｘ］", "\\[x\\]"])
def test_exactly_the_ticked_proposal_is_applied(app, box):
    leech(app, "確認")
    leech(app, "再三")
    first = app.data("improve")
    assert app.data("improve") == first and [q["kind"] for q in first["questions"]] == [
        "hint",
        "hint",
        "exam",
    ]
    (path,) = map(Path, first["review_files"])
    assert app.data("digest")["proposals_waiting"] == 2
    tick(path, first["review"][0]["id"], box)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    second = app.data("improve")
    assert second["applied"] == first["review"][:1] and not second["review_files"]
    assert len(app.t.learner.marks("rest")) == 1
    app.now += 31 * DAY
    assert [p["kind"] for p in app.data("improve")["applied"]] == ["wake"]


def test_two_review_files_one_of_them_stale(app):
    for text in ("確認", "再三"):
        leech(app, text)
        state = app.data("improve")
    assert len(state["review_files"]) == 2
    for path in state["review_files"]:
        for proposal in state["review"]:
            tick(path, proposal["id"])
    app.play(concept="確認")
    result = app.data("improve")
    assert list(app.t.learner.marks("rest")) == [word("再三").id] and len(result["stale"]) == 1


def test_the_profile_says_what_is_automatic(app):
    app.configure(improve_automatic=["rest"])
    leech(app, "確認")
    assert [p["kind"] for p in app.data("improve")["applied"]] == ["rest"]


def test_a_tension_changes_nothing_until_it_is_signed_off(app):
    app.data("known", word="再三")
    leech(app, "再三", 2)
    beliefs = app.data("profile")
    assert (
        "marked known" in beliefs["tensions"][0]["claim"]
        and beliefs["told"]
        and beliefs["inferred"]
    )
    state = app.data("improve")
    assert app.t.learner.marks("known")
    tick(state["review_files"][0], state["review"][0]["id"])
    app.data("improve")
    assert not app.t.learner.marks("known")


def test_ignored_afternoons_lead_to_shorter_hours(make_app):
    app = make_app(**ALWAYS, intensity="intensive")
    for _ in range(4):
        for hour in range(10, 19):
            app.event()
            if hour < 16:
                app.answer()
            app.now += 3600
        app.now += 15 * 3600
    assert "intensive, but ignores most questions after 16:00" in app.call("profile").text
    state = app.data("improve")
    tick(state["review_files"][0], state["review"][0]["id"])
    app.data("improve")
    assert app.t.profile.work_hours == "09:00-16:00"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_one_history_gives_one_notebook(app, tmp_path):
    app.study(days=20, per_day=12)
    made = app.data("notebook", out=tmp_path / "a")
    app.now += 9 * DAY
    app.restart()
    app.data("notebook", out=tmp_path / "b")
    book = contents(tmp_path / "a")
    assert book == contents(tmp_path / "b") and not made["unknown_citations"]
    assert book[".context.md"].count(b"\n") <= 200 and b"```mermaid" in book["05-confusions.md"]
    assert b"See also: [" in book["02-weak-words.md"] and {
        ".prefetch.md",
        ".docmeta.json",
        "README.md",
    } < set(book)


def test_a_refresh_keeps_what_others_wrote(app, tmp_path):
    out = tmp_path / "book"
    app.study(days=3, per_day=12)
    app.data("notebook", out=out)
    assert app.data("notebook", out=out, refresh=True)["written"] == []
    words = out / "02-weak-words.md"
    words.write_text(
        words.read_text().replace("# Weak words", "# My own title")
        + "\nMine, on `vocab:nothing`.\n"
    )
    (out / "README.md").write_text("Not yours.")
    app.play(None, concept="再三")
    result = app.data("notebook", out=out, refresh=True)
    assert (
        "再三" in words.read_text()
        and "Mine, on" in words.read_text()
        and "04-grammar.md" not in result["written"]
    )
    assert "My own title" in next(out.glob("*.edited-*")).read_text() and len(result["notes"]) == 2
    assert (out / "README.md").read_text() == "Not yours." and result["unknown_citations"] == [
        "02-weak-words.md: vocab:nothing"
    ]
