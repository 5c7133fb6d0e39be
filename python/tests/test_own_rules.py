import pytest

import bachet


def wythoff(position):
    one, other = position
    yield from ((left, other) for left in range(one))
    yield from ((one, left) for left in range(other))
    yield from ((one - taken, other - taken) for taken in range(1, min(position) + 1))


def takes(*amounts):
    return lambda heap: [heap - taken for taken in amounts if taken <= heap]


def test_a_function_is_called_once_for_each_position():
    calls = []
    table = bachet.game.analyse(lambda at: calls.append(at) or wythoff(at), (9, 9))
    assert sorted(calls) == sorted(table) and len(table) == 100
    named = bachet.game.table("wythoff", 9).result["positions"]
    assert [(it["outcome"], int(it["grundy"])) for it in named] == [
        (table[at].outcome, table[at].grundy) for at in sorted(table)
    ]
    assert table[4, 6].winning_moves == [(3, 5)] and table[4, 6].best_move == (3, 5)


def test_the_table_is_drawn_and_verified(tmp_path):
    answer = bachet.game.analyse(wythoff, (6, 6), (0, 8), misere=True).answer()
    assert answer.verify() == "checked"
    answer.draw(tmp_path / "chart.svg")
    assert "The first number runs across" in (tmp_path / "chart.svg").read_text()


@pytest.mark.parametrize("player", ["left", "right"])
def test_two_functions_are_two_players(player):
    rules = (takes(1, 4), takes(2, 3))
    table = bachet.game.analyse(rules, 20, player=player)
    named = bachet.game.table("take:1,4/2,3", 20, player=player).value
    assert [table[heap].outcome for heap in range(21)] == named
    assert table[20].grundy is None and table.answer().verify() == "checked"
    assert bachet.game.solve(rules, 20, player=player).value == named[20]


def test_a_function_stands_for_the_rules_of_any_question():
    assert bachet.game.moves(wythoff, (4, 6)).value == ["3,5"]
    assert [it.value for it in bachet.game.grundy(takes(1, 2), range(4))] == [0, 1, 2, 0]
    assert bachet.game.table(takes(1), 2).value == ["loss", "win", "loss"]
    assert bachet.game.grundy("nim+kayles", [[3, 4], 7]).value == 5


def test_an_exception_reaches_the_caller():
    for ask in (bachet.game.analyse, bachet.game.solve):
        with pytest.raises(ZeroDivisionError):
            ask(lambda heap: [heap - 1, 1 // heap], 5)
    with pytest.raises(TypeError, match="empty list"):
        bachet.game.analyse(lambda heap: None, 5)
    with pytest.raises(TypeError, match="unhashable"):
        bachet.game.analyse(lambda heap: [[heap]], 5)


def test_an_endless_game_is_stopped():
    table = bachet.game.analyse(lambda heap: [heap + 1], 0, memory="10MB")
    assert (table.status, table.reason, len(table)) == ("stopped", "memory", 0)
    with pytest.raises(ValueError, match="stopped"):
        table[0]
