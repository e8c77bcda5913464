from door import kit
from door.kit.testing import standing

RESULTS = [
    kit.Result({"score": 5, "time": 90}),
    kit.Result({"score": 5, "time": 70}),
    kit.Result(outcome="quit"),
    kit.Result({"score": 5, "time": 80}),
    kit.Result({"score": 0, "time": 10}),
]


def test_best_keeps_the_highest_and_breaks_ties_by_the_lower():
    assert standing(kit.best("k", "Best", "score", "time"), RESULTS) == kit.Standing(5, 70)


def test_best_can_keep_the_lowest():
    hall = kit.best("k", "Fastest", "time", lowest_first=True)
    assert standing(hall, RESULTS) == kit.Standing(10) and hall.single_play


def test_a_total_adds_up_allotted_games():
    hall = kit.total("k", "Total", "score")
    assert standing(hall, RESULTS) == kit.Standing(15) and hall.allotted_only
    assert hall.show(kit.Standing(12_345)) == "12,345"


def test_a_result_without_the_figure_is_in_no_hall_but_a_zero_is():
    for hall in (kit.best("k", "Best", "score"), kit.total("k", "Total", "score")):
        assert standing(hall, RESULTS[2:3]) is None
        assert standing(hall, RESULTS[4:]) == kit.Standing(0)
