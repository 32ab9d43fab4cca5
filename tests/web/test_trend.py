def test_a_trend_merges_hinted_runs_in_order_and_averages_the_last_five(node):
    def row(hinted, times):
        return {"hinted": hinted, "latest": [{"at": at, "cards": at // 2} for at in times]}

    marks = node("trend", [row(False, range(0, 100, 2)), row(True, [91, 99])])
    assert (len(marks), marks[0]["at"], marks[0]["average"]) == (50, 4, 2)
    assert [mark["at"] for mark in marks if mark["hinted"]] == [91, 99]
    assert marks[-1]["average"] == (46 + 47 + 48 + 49 + 49) / 5
