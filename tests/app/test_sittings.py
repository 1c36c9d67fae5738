def test_finishing_a_mock_early_counts_the_rest_as_wrong(app):
    assert app.call("mock-n2", finish=True).code == "no_sitting"
    app.data("mock-n2")
    app.answer()
    report = app.data("mock-n2", finish=True)
    assert (report["answered"], report["sections"]["language"]["right"]) == (1, 1)
    assert report["listening_needed"][0] > 60
    assert app.data("stats")["answered"] == 1 and app.data("mock-n2")["number"] == 1


def test_a_paused_placement_lets_practice_in_and_goes_on(app):
    assert app.call("placement", pause=True).code == "no_sitting"
    app.data("placement")
    app.answer()
    assert app.call("next", type="vocab").code == "sitting"
    assert app.call("placement", pause=True).code == "paused"
    app.play(type="vocab")
    assert app.data("placement")["number"] == 2
