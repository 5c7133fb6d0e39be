import pytest

import bachet
from bachet import states


def doubling(number):
    return [number + 1, 2 * number]


def test_a_goal_is_a_state_or_a_test():
    assert states.solve(1, doubling, 10).path == [1, 2, 4, 5, 10]
    assert states.solve(1, doubling, lambda number: number > 100).value == 7
    assert states.solve(1, doubling, 1).value == 0
    assert states.solve(0, lambda n: [(n + 2) % 10], 3).status == "impossible"


def test_an_endless_search_is_stopped_with_its_bound():
    for budget, reason in [({"timeout": 0.05}, "timeout"), ({"memory": "8M"}, "memory")]:
        solution = states.solve(1, doubling, 0, **budget)
        assert (solution.status, solution.reason) == ("stopped", reason)
        assert solution.lower_bound > 3
    census = states.census(1, doubling, depth=3)
    assert (census.value, census.complete) == ([1, 1, 2, 3], False)
    assert sorted(census.farthest) == [5, 6, 8]


def test_an_exception_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        states.solve(3, lambda number: [number - 1 + 0 // number], -5)
    with pytest.raises(TypeError):
        states.solve((1,), lambda state: [list(state)], (2,))
    with pytest.raises(TypeError):
        states.solve((1,), lambda state: [(2,)], [2])


def test_pictures_may_be_lists_of_rows():
    blocks = bachet.blocks.solve(["BBCC", "E.AA", "E.D."], goal=["....", "....", "AA.."])
    assert blocks.verify()
    goal = [[1, 1, 1], [1, 2, 2], [2, 2, 0]]
    position = [[2, 2, 1], [0, 1, 1], [2, 2, 1]]
    assert bachet.slide.solve(position, goal=goal).value == 15
    assert [it.value for it in bachet.slide.solve([position, goal], goal=goal)] == [15, 0]
    assert bachet.shuffle.solve("cut:1", from_=["A", "K", "Q"], to=["Q", "A", "K"]).value == 2
