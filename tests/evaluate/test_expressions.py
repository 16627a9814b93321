"""The value of each operator and built-in, as the manual gives it."""

import pytest
from sketches import cell, cells, drawing, numbers, regions, shading, sketch, vertex

from pzc.compiler.evaluate import Evaluation
from pzc.compiler.model.values import Bag, Place
from pzc.grammar.diagnostics import PzError

LAYERS = """
    answer S: cell -> bool
    answer N: cell -> 1..9 or none
    answer P: partition
    answer L: lines(cells)
    answer V: lines(vertices)
    answer X: lines(cells, twice: cells)
    def c(n) = cell_at(n // 10, n % 10)
    def v(n) = first(corners(c(n)))
"""
ASSIGNMENT = {
    "S": shading("##./..#/#.#"),
    "N": numbers("12./345/6.6"),
    "P": regions("aab/aab/cdd"),
    "L": drawing([11, 12, 13, 23], [31, 32]),
    "V": drawing([11, 12, 13, 23, 22, 32, 31, 21, 11], at=vertex),
    "X": drawing([12, 22, 32, 33, 23, 22, 21, 11, 12], joins=[(22, 32)]),
}

VALUES = [
    ("[7 / 2, 8 / 2, 7 // 2, -7 // 2, -7 % 3, 2 * 3 - 1]", (None, 4, 3, -4, 2, 5)),
    ("[1 / 0, 1 // 0, 1 % 0, N[c(13)] + 1, abs(N[c(13)]), abs(-2)]", (None,) * 5 + (2,)),
    ("[N[c(13)] < 1, N[c(13)] >= 1, N[c(13)] == none, N[c(13)] != 1]", (False, False, True, True)),
    ("S[c(11)] + S[c(12)] + S[c(13)]", 2),
    ("[1 < 2 <= 2, 1 < 3 < 2, c(13) < c(21)]", (True, False, True)),
    ("2..4", (2, 3, 4)),
    ("[1, 2 if false] + [3]", (1, 3)),
    ("[x * y for x in 1..3 if x != 2 for y in 1..x]", (1, 3, 6, 9)),
    ("[[4, 5][2], [4, 5][0], [4, 5][3]]", (5, None, None)),
    ("[4, 5, 6][[3, 1]]", (6, 4)),
    ("N[rows[1]]", (1, 2, None)),
    ("S[columns[1]]", (True, False, True)),
    ("not S[columns[1]]", (False, True, False)),
    ("not S", cells(13, 21, 22, 32)),
    ("S and rows[3]", cells(31, 33)),
    ("(S or rows[1]) - columns[1]", cells(12, 13, 23, 33)),
    ("[size(not drawn(V)), size(not visited(V)), size(not visited(L))]", (16, 8, 3)),
    ("[S <= cells, S < S, set([2, 1]) == [1, 2]]", (True, False, True)),
    ("[bag([1, 1]) <= bag([1, 2]), bag([1, 1]) <= bag([1, 2, 1])]", (False, True)),
    ('step(c(11), "n") in S', False),
    ('false and S[step(c(11), "n")]', False),
    ("[all([]), any([]), count(S[cells]), size(S), size(P)]", (True, False, 5, 5, 4)),
    ("[sum(N[rows[1]]), product(N[rows[3]]), min(N[rows[1]]), max(N[cells])]", (3, 36, 1, 6)),
    ("[min([]), first([])]", (None, None)),
    ("[distinct(N[rows[3]]), distinct(N[[c(13), c(32)]])]", (False, True)),
    ("[matches(unknown, 1), matches(unknown, none), matches(2, 1)]", (True, False, False)),
    ("[matches([unknown, 1], [2, 1]), matches([unknown, 1], [1, 2])]", (True, False)),
    ("[matches(bag([unknown, 1]), bag(x)) for x in [[1, 2], [2, 2], [1]]]", (True, False, False)),
    ("[leading(S[rows[1]]), leading(S[rows[2]]), leading([true])]", (2, 0, 1)),
    ("zip(reverse([1, 2, 3]), [7, 8])", ((3, 7), (2, 8))),
    ("pairs([3, 1, 2])", ((3, 1), (3, 2), (1, 2))),
    ("[windows([1, 2, 3], 2), windows([1], 2)]", (((1, 2), (2, 3)), ())),
    ("set(N[rows[3]])", frozenset({6})),
    ("bag([2, 1, 2])", Bag((1, 2, 2))),
    ("choices([[1, 2], [3, 4]])", ((1, 3), (1, 4), (2, 3), (2, 4))),
    ("stretches(1..6, set([1, 3, 5, 6]))", ((1,), (3,), (5, 6))),
    ("stretches(1..6, set([1, 3, 5, 6]), cyclic: true)", ((3,), (5, 6, 1))),
    ("[runs(S[cells]), runs(S[cells], cyclic: true)]", ((2, 2, 1), (2, 3))),
    ("runs([true, true], cyclic: true)", (2,)),
    ("scan([1, 2, 3], 10, (total, x) => total + x)", (11, 13, 16)),
    ("[size(g) for g in groups(S)]", (2, 2, 1)),
    ("[size(g) for g in groups(S, by: touching)]", (4, 1)),
    ("groups(S)[c(13)]", frozenset()),
    ("[connected(S), connected(S - S), connected(S, by: pairs(cells))]", (False, True, True)),
    ("[reaches(S, rim), reaches(S, columns[1])]", (True, False)),
    ("[acyclic(S), acyclic(P[c(11)])]", (True, False)),
    ("acyclic(set([1, 2]), by: [(1, 2), (2, 1), (1, 1)])", True),
    ("size(groups(cells, by: not drawn(V)))", 2),
    ("size(groups(vertices, by: drawn(V)))", 9),
    ("[together(P, c(11), c(22)), together(P, c(11), c(13))]", (True, False)),
    ("shape(P[c(13)]) == shape(P[c(33)])", True),
    ('shape(P[c(13)], under: "shifts") == shape(P[c(33)], under: "shifts")', False),
    ('shape(piece("##/#.", under: "shifts")) == piece(".#/##")', True),
    ('size(set(shape(S, under: u) for u in ["turns", "all"]))', 2),
    ("[is_rectangle(p) for p in [P[c(13)], S, S - S]]", (True, False, False)),
    ("[is_square(p) for p in P]", (True, False, True, False)),
    ("[symmetric(P[c(11)], about: v(22)), symmetric(S, about: c(22))]", (True, False)),
    ("[visited(L), ends(L)]", (cells(11, 12, 13, 23, 31, 32), cells(11, 23, 31, 32))),
    ("links(L)[3]", (cell(13), cell(23))),
    ("[is_loop(L), is_loop(V), is_loop(X)]", (False, True, True)),
    ("inside(V)", cells(11, 12, 21)),
    ("inside(X)", frozenset({vertex(22), vertex(33)})),
    ("inside(L)", frozenset()),
    ("[linked(L, c(12), c(11)), linked(L, c(11), none)]", (True, False)),
    ('[goes(L, c(13), "s"), goes(L, c(13), "e"), goes(L, none, "e")]', (True, False, False)),
    ("[degree(X, c(22)), degree(L, c(11)), degree(L, none)]", (4, 1, 0)),
    ("passes(X, [c(22), c(13)])", frozenset({cell(22), Place(1, 1, "pc")})),
    ("[exits(X, p) for p in passes(X, [c(22)])]", (frozenset("ns"), frozenset("ew"))),
    ("[straight(L, p) for p in rows[1]]", (False, True, False)),
    ("[turns(L, p) for p in rows[1]]", (False, False, True)),
    ("[size(s) for s in strands(L)]", (4, 2)),
    ('[step(c(11), "n"), row(step(c(11), "n")), step(c(11), "se")]', (None, None, cell(22))),
]


def value_of(expression, size="3x3", layers=LAYERS, assignment=ASSIGNMENT):
    puzzle = sketch(size, layers, f"show found = {expression}")
    return Evaluation(puzzle, assignment).shown()["found"]


@pytest.mark.parametrize(("expression", "value"), VALUES, ids=[row[0] for row in VALUES])
def test_value(expression, value):
    assert value_of(expression) == value


def test_a_ring_of_holes_does_not_hide_the_inside():
    loop = drawing([12, 13, 14, 15, 25, 35, 45, 44, 43, 42, 32, 22, 12], at=vertex)
    found = value_of("inside(V)", "3x5 -23", "answer V: lines(vertices)", {"V": loop})
    assert found == cells(12, 13, 14, 22, 24, 32, 33, 34)


@pytest.mark.parametrize(
    ("expression", "code", "culprit"),
    [
        ('true and S[step(c(11), "n")]', "E0504", 'S[step(c(11), "n")]'),
        ("[1 + x for x in [1, S]]", "E0503", "1 + x"),
        ("[neighbours(x) for x in [c(11), 3]]", "E0503", "neighbours(x)"),
        ("[is_loop(x) for x in [L, 3]]", "E0503", "is_loop(x)"),
        ("[a for a, b in [(1, 2), [1, 2, 3 if true]]]", "E0503", "a, b"),
        ("boxes(2, 2)", "E0502", "boxes(2, 2)"),
    ],
)
def test_a_confusion_is_an_error_at_its_place(expression, code, culprit):
    with pytest.raises(PzError) as caught:
        value_of(expression)
    (diagnostic,) = caught.value.diagnostics
    assert (diagnostic.code, diagnostic.span.text) == (code, culprit)
