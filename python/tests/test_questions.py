import inspect
import json
import math
from fractions import Fraction
from functools import reduce

import numpy as np
import pytest
from conftest import shell

import bachet

HARDEST = [[8, 6, 7], [2, 5, 4], [3, 0, 1]]


def test_every_question_is_a_documented_function():
    asks = set(json.loads(shell("bachet schema").stdout)["$defs"]) - {"answer"}
    for ask in asks:
        function = reduce(getattr, ask.replace("-", "_").split(), bachet)
        for name in inspect.signature(function).parameters:
            assert f"    {name}: " in function.__doc__
    assert len(asks) > 50
    assert list(inspect.signature(bachet.queens.count).parameters)[:2] == ["n", "torus"]


@pytest.mark.parametrize(
    ("call", "value"),
    [
        ("queens.count(12)", 14200),
        ("queens.count(n=np.int64(8), distinct=np.True_)", 12),
        ("queens.count(8, fixed=['b4', 'd5'])", 2),
        ("queens.count(8, fixed=[(2, 4), (4, 5)])", 2),
        ("queens.count(12, mod=1000)", 200),
        ("queens.find(4, fixed='a2')", [2, 4, 1, 3]),
        ("queens.find(3)", None),
        ("slide.solve(HARDEST)", 31),
        ("slide.solve(np.array(HARDEST))", 31),
        ("slide.solve(np.array(HARDEST, dtype=float).ravel())", 31),
        ("slide.solve(position='8 6 7/2 5 4/3 0 1', all=True)", 40),
        ("slide.solve([[1, 2, 3], [4, None, 5]])", 1),
        ("slide.solve([1, 2, 3, 4, 0, 5], size=(3, 2))", 1),
        ("slide.solve(['1 2 3 4 5 6 7 8', '9 10 11 12 13 14 0 15'])", 1),
        ("slide.solve('1 2/3 0', goal=[[1, 2], [0, 3]])", 1),
        ("slide.check('1 2 3/4 5 6/7 0 8', wall=[(1, 2)])", "solvable"),
        ("slide.apply([[1, 2], [3, 0]], 'L', notation='blank')", "1 2/0 3"),
        ("slide.census((2, 2))", [1, 2, 2, 2, 2, 2, 1]),
        ("hanoi.solve(64)", 2**64 - 1),
        ("hanoi.solve(from_='BBA', to='AAB')", 5),
        ("hanoi.solve(from_=[[4, 1], [3], [2]])", 10),
        ("hanoi.solve(from_={'A': [3, 2, 1], 'D': []})", 5),
        ("hanoi.solve(from_=[0, 0, 0], to=[2, 2, 2])", 7),
        ("game.solve([('a', 'b'), ('b', 'c')], 'a')", "loss"),
        ("game.solve(np.array([[2, 1], [1, 2]]), 1)", "draw"),
        ("game.solve({n: range(max(n - 3, 0), n) for n in range(9)}, 8)", "loss"),
        ("game.moves({(1, 1): [(0, 1)], (0, 1): None}, (1, 1))", ["0,1"]),
        ("game.solve('a b\\nb c', 'b')", "win"),
        ("game.grundy('graph', 'a', edges='a -> b')", 1),
        ("tour.count(piece='wazir', given=[[1, '', ''], ['', '', 6], [9, '', '']])", 1),
        ("hanoi.at(3, 7)", "CCC"),
        ("hanoi.at(20000, 2**20000 - 1)", "C" * 20000),
        ("hanoi.at(2, from_='BBA', to='AAB')", "CBC"),
        ("rings.at(7, 40)", "0111011"),
        ("place.most('king', board=(4, 6))", 6),
        ("place.most('rook', shape=['..', '.#'])", 2),
        ("place.most('rook', shape='...\\n#.#\\n')", 2),
        ("place.cover('queen', 2)", 44),
        ("place.cover({'queen': 1, 'rook': 1}, board=3)", 9),
        ("place.check('queen', ['c5', 'd1', 'g6', 'h2'])", 62),
        ("place.no_three(4)", 8),
        ("place.most(graph=[(1, 2), (2, 3), (3, 4), (4, 5)])", 3),
        ("place.count(2, graph={'a': ['b', 'c'], 'd': []})", 4),
        ("place.count('king', board=2, total=True)", 5),
        ("place.strip('king', 2)", [1, 2]),
        ("tour.count(graph='a b\\nb c\\nc a', closed=True)", 1),
        ("tour.count(graph=[((0, 0), (0, 1)), ((0, 1), (1, 1))], from_=(0, 1))", 0),
        ("tour.count(graph=[((0, 0), (0, 1)), ((0, 1), (1, 1))], from_=(1, 1))", 1),
        ("queens.count(12, symmetry='quarter-turn')", 8),
        ("pieces.check('queen')", Fraction(13, 36)),
        ("tour.count(piece='wazir', given=[[1, 0, 0], [0, 0, 6], [9, 0, 0]])", 1),
        ("tour.count(piece='wazir', board=3, numbers={'a3': 1, 'c2': 6, 'a1': 9})", 1),
        ("tour.find(piece='wazir', board=2, from_='a1', to='b1')", ["a1", "a2", "b2", "b1"]),
        ("tour.check([[1, 2], [4, 3]], piece='wazir')", "closed"),
        ("tour.check(['a1', 'a2', 'b2', 'b1'], piece='wazir')", "closed"),
        ("route.count((2, 3))", 10),
        ("route.longest(piece='queen', from_='d1', moves=5)", 33.970563),
        ("shuffle.order([3, 1, 2])", 3),
        ("shuffle.apply('faro-out', cards=4)", [1, 3, 2, 4]),
        ("shuffle.group(['faro-in', 'faro-out'], cards=24)", 194641920),
        ("shuffle.route('faro-in', 'faro-out', cards=52, from_=1, to=7)", 3),
        ("trick.piles(cards=27, piles=3, picks=[2, 2, 2])", [14]),
        ("trick.words('mutus', 'dedit', 'nomen', 'cocis')", "valid"),
        ("mousetrap.play([3, 2, 1, 4])", [2, 1]),
        ("mousetrap.play([2, 3, 1])", []),
        ("treize()", Fraction(17244702296022529, 26816424180170625)),
        ("derange.chance(1)", Fraction(0)),
        ("derange.count(5, forbid=[(1, 2), (2, 3), (3, 4), (4, 5), (5, 1)])", 13),
        ("derange.count(4, apart=[[1, 2], [3, 4]])", 4),
        ("derange.count(4, apart=[1, 2, 3, 4])", 0),
        ("derange.random(names=['Ann', 'Bob'])", "Ann:Bob, Bob:Ann"),
        ("bulgarian.play([24, 20, 1])", 15),
        ("game.solve('nim', [3, 4, 5])", "win"),
        ("game.moves('nim', (3, 4, 5))", ["1,4,5"]),
        ("game.solve('sos', ['S..', '...', 'S..'])", "win"),
        ("game.period('kayles')", [71, 12]),
        ("mechanics.waves(count='space')", 4.5),
        ("mechanics.sail(sail_angle=30, course=90.0)", 1.73205),
        ("mechanics.ball(preset='golf', sidespin=-90, crosswind=3, measure='side')", -23.4245),
    ],
    ids=lambda it: str(it)[:40],
)
def test_values(call, value):
    answer = eval(f"bachet.{call}")
    assert answer.value == value and type(answer.value) is type(value)
    assert answer.verify()


def test_a_million_digits():
    count = bachet.derange.count(210_000).value
    assert count.bit_length() > 1_000_000 * math.log2(10)
    remainder = 1
    for n in range(1, 210_001):
        remainder = (n * remainder + (-1) ** n) % 1_000_003
    assert count % 1_000_003 == remainder


@pytest.mark.parametrize(
    ("call", "line"),
    [
        ("queens.count(99)", "queens count 99"),
        ("queens.list(4, fixed='h8')", "queens list 4 --fixed h8"),
        ("queens.count('many')", "queens count many"),
        ("queens.count(8, threads=0)", "queens count 8 --threads 0"),
        ("slide.solve([[1, 1], [2, 0]])", "slide solve '1 1/2 0'"),
        ("tour.find(piece='--help')", "tour find --piece=--help"),
        ("slide.solve(file='absent')", "slide solve --file absent"),
    ],
)
def test_bad_input_has_the_message_of_the_command(call, line):
    with pytest.raises(ValueError) as raised:
        eval(f"bachet.{call}")
    assert shell(f"bachet {line}").stderr.startswith(f"error: {raised.value}")


def test_what_python_alone_can_get_wrong():
    with pytest.raises(TypeError, match="queens.count.*distnct"):
        bachet.queens.count(8, distnct=True)
    with pytest.raises(ValueError, match="True or False"):
        bachet.queens.count(8, distinct="no")
    with pytest.raises(ValueError, match="must go up"):
        bachet.queens.count(range(9, 4, -2))
    with pytest.raises(ValueError, match="write a box flat"):
        bachet.slide.solve(np.arange(8).reshape(2, 2, 2))


def test_a_graph_file_is_read_afresh(tmp_path):
    for edges, outcome in [("a b", "win"), ("b a", "loss")]:
        (tmp_path / "moves").write_text(edges)
        assert bachet.game.solve("graph:moves", "a").value == outcome


@pytest.mark.parametrize(
    "positions",
    [
        [HARDEST, [[1, 2], [0, 3]]],
        [[8, 6, 7, 2, 5, 4, 3, 0, 1], [1, 2, 0, 3]],
        ["8 6 7/2 5 4/3 0 1", "1 2 0 3"],
        ("867254301", ["1 2", "0 3"]),
    ],
)
def test_a_list_of_positions_has_an_answer_for_each(positions):
    assert [answer.value for answer in bachet.slide.solve(positions)] == [31, 1]


def test_nodes_that_would_be_confused_are_refused():
    with pytest.raises(ValueError, match="written alike"):
        bachet.game.solve([(1, "1")], 1)


def test_listings_are_lazy():
    moves = bachet.hanoi.solve(64, list=True)
    assert [next(moves).value for _ in range(3)] == ["AB", "AC", "BC"]
    assert len(list(bachet.queens.list(8))) == 92
    assert next(bachet.queens.count(range(8, 30))).value == 92
    assert len(list(bachet.slide.scramble(3, count=1))) == 1


def test_an_empty_listing_is_empty_and_says_why():
    none = bachet.queens.list(3)
    assert list(none) == [] and none.reason.status == "impossible"


def test_a_range_or_file_goes_on_after_a_bad_item():
    counts = bachet.queens.count(range(3, 6, 2), fixed="d4")
    with pytest.raises(ValueError, match="off the 3x3 board"):
        next(counts)
    assert [answer.value for answer in counts] == [2]
    answers = bachet.slide.solve(file=[HARDEST, [[2, 1], [3, 0]]])
    assert [answer.status for answer in answers] == ["proved", "impossible"]
    assert len(list(bachet.mechanics.ball(angle=range(25, 46), step=10))) == 3
