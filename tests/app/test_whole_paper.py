import pytest

from jp_daemon.content import authored, pieces
from jp_daemon.domain import exam
from support import DAY


def test_without_speech_it_offers_the_extra_or_the_written_part(app):
    held = app.call("mock-n2", full=True)
    assert held.code == "needs_extra" and "--written" in held.text
    assert app.data("mock-n2", written=True)["total"] == 71


def test_a_whole_paper_to_its_report_and_review(app, with_extras):
    step, seen = app.data("mock-n2", full=True), []
    assert (step["total"], step["seconds_left"]) == (101, exam.WRITTEN_SECONDS)
    while "report" not in step:
        seen.append(step.get("next", step))
        app.now += 29
        step = app.answer(not seen[-1]["format"].startswith("passage")).data
        assert step["correct"] is None
    report = step["report"]
    assert [q["number"] for q in seen if q["after_break"]] == [72] and all(
        q["audio"] and not q["passage"] for q in seen[71:]
    )
    assert {name: (s["right"], s["total"]) for name, s in report["sections"].items()} == {
        "language": (51, 51),
        "reading": (0, 20),
        "listening": (30, 30),
    }
    assert (
        report["risk"] > 0.99
        and report["total_range"][0] < 120 < report["total_range"][1] + 2
        and report["sections"]["reading"]["seconds"] == 600
    )
    assert (
        len(report["text"].splitlines()) < 12
        and "does not say that you will pass" in report["text"]
    )
    miss = app.call("mock-n2", review=20)
    assert (
        miss.data["passage"][:10] in miss.text
        and app.call("mock-n2", review=21).code == "no_such_miss"
    )
    assert (
        app.data("plan")["sections"]["listening"]["range"][0] > 50
        and app.data("stats")["mocks"][0]["paper"] == "paper1"
    )
    assert app.cards() == app.replayed()


def test_one_can_skip_mark_go_back_and_change_an_answer(app):
    first = app.data("mock-n2", written=True)
    app.answer(False)
    assert app.data("mock-n2", skip=True)["number"] == 3
    assert app.data("mock-n2", mark=True)["sheet"][2]["marked"]
    again = app.data("mock-n2", goto=1)
    assert again["choices"] == first["choices"] and again["sheet"][0]["answer"]
    assert (
        app.answer(True).data["next"]["number"] == 2
        and app.call("mock-n2", goto=72).code == "usage"
    )
    for _ in range(70):
        step = app.answer(False)
    assert "--hand-in" in step.text  # since one is marked
    report = app.data("mock-n2", hand_in=True)
    assert (
        report["answered"],
        report["sections"]["language"]["right"],
        app.data("stats")["answered"],
    ) == (71, 1, 71)


@pytest.mark.parametrize("paused", [True, False])
def test_it_survives_a_pause_or_a_crash(app, paused):
    app.data("mock-n2", written=True)
    app.now += 99
    app.answer()
    if paused:
        app.data("mock-n2", pause=True)
    app.now += DAY
    app.restart()
    resumed = app.data("mock-n2")
    assert (resumed["number"], resumed["seconds_left"]) == (2, exam.WRITTEN_SECONDS - 100)


def test_time_ends_the_written_part_and_listening_goes_one_way(app, with_extras):
    app.data("mock-n2", full=True)
    for _ in range(6):
        app.now += 18 * 60
        step = app.answer().data["next"]
    assert (step["number"], step["part"]) == (72, "listening") and app.call(
        "mock-n2", goto=1
    ).code == "one_way"


def test_each_paper_comes_once_and_none_is_in_practice(app):
    for name in pieces.PAPERS:
        app.data("mock-n2", written=True)
        assert app.question.item_id.startswith(name)
        app.answer()
        assert not app.data("mock-n2", finish=True)["seen_before"]
    practice = {item.id for item in authored.every_item()} | {
        item.id for text in pieces.practice() for item in text.items
    }
    assert not practice & {item.id for name in pieces.PAPERS for item in pieces.paper(name)}
