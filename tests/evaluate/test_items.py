"""Layers, rules, clues, moves, sub-boards and grids."""

import pytest
from sketches import cell, cells, drawing, numbers, regions, shading, sketch

from pzc.compiler.evaluate import Evaluation
from pzc.compiler.model.values import UNKNOWN, Partition
from pzc.grammar.diagnostics import PzError

SHADED = "answer S: cell -> bool"
DIGITS = "answer N: cell -> 1..3 or none"
CROSS = ([12, 22, 32], [21, 22, 23])


def broken(puzzle, **assignment):
    evaluation = Evaluation(puzzle, assignment)
    found = [(violation.name, violation.key) for violation in evaluation.violations()]
    assert evaluation.holds() == (not found)
    return found


@pytest.mark.parametrize(
    ("declared", "value", "where"),
    [
        ("cell -> 1..2", numbers("121/212/121"), []),
        ("cell -> 1..2", numbers("131/2.2/121"), [12, 22]),
        ("cell -> 1..row(cell) or none", numbers("2../2../3.."), [11]),
        ("c in rows[1] -> bool", shading("#../#../..."), [21]),
        ("partition", regions("aab/aab/ccc"), []),
        ("partition", regions("aab/aab/bcc"), [13]),
        ("partition", regions("aab/aab/.cc"), [31]),
        ("partition(rows[1])", Partition.of([cells(11, 12), cells(12, 13)]), [12]),
        ("lines(cells)", drawing([11, 12, 13], [12, 22]), [12]),
        ("lines(cells)", drawing([11, 22]), [11]),
        ("lines(cells, by: touching)", drawing([11, 22]), []),
        ("lines(cells)", drawing(*CROSS, joins=[(22, 32)]), [22]),
        ("lines(cells, twice: cells)", drawing(*CROSS, joins=[(22, 21)]), []),
        ("lines(cells, twice: cells)", drawing(*CROSS), [22]),
    ],
)
def test_a_layer_keeps_to_its_type(declared, value, where):
    puzzle = sketch("3x3", f"answer A: {declared}")
    assert broken(puzzle, A=value) == [("A", cell(name)) for name in where]


def test_a_missing_layer_is_an_error():
    with pytest.raises(PzError, match="no value for `S`"):
        broken(sketch("1x2", SHADED))


def test_a_broken_rule_names_the_loop_variables_of_the_defs_that_it_calls():
    puzzle = sketch("1x4", SHADED, "def loose(T) = apart(T)", "rule tidy: loose(S)")
    [found] = Evaluation(puzzle, {"S": shading(".##.")}).violations()
    assert (found.key, found.span.text) == ((cell(12), cell(13)), "loose(S)")


def test_a_broken_rule_names_its_loop_variables_and_line():
    rule = """
        rule tidy "Keep it tidy":
            size(S) == 1
            for a, b in adjacent:
                S[a] or S[b]
                if S[a]: not S[b]
    """
    found = Evaluation(sketch("1x4", SHADED, rule), {"S": shading("##..")}).violations()
    assert {(v.name, v.sentence) for v in found} == {("tidy", "Keep it tidy")}
    assert [(v.key, v.span.text) for v in found] == [
        (None, "size(S) == 1"),
        ((cell(11), cell(12)), "not S[b]"),
        ((cell(13), cell(14)), "S[a] or S[b]"),
    ]


def test_defaults_fill_what_is_unwritten():
    items = """
        given n: int = width + 1
        given weight: cell -> int = column(cell) * n
        given words: list(symbol)
        answer A: c in rows[1] -> 1..weight[c]
    """
    evaluation = Evaluation(sketch("1x2", items, data={"weight": numbers("2.")}), {})
    assert evaluation.givens == {"n": 3, "weight": numbers("26"), "words": ()}
    assert evaluation.keys("A") == (cell(11), cell(12))
    assert evaluation.options("A", cell(11)) == (1, 2)


@pytest.mark.parametrize(
    ("items", "written", "wrong"),
    [
        ("clue k at cell = N[cell]", {11: 1, 12: 1, 13: 1}, [12, 13]),
        ("clue k at cell = N[cell]", {11: UNKNOWN, 13: UNKNOWN}, [13]),
        ("clue k: int or none at cell = N[cell]", {11: None, 13: None}, [11]),
        ("clue k at cell when N[cell] == 2 = 7", {11: 7, 12: 7}, [11]),
        ("clue k at cell among [N[cell], 5]", {11: 5, 12: 2, 13: 1}, [13]),
        ("clue k at cell = N[cell]\nread k: written > actual", {11: 2, 12: 2}, [12]),
        ("clue k at cell = N[cell]\nread k: false", {11: UNKNOWN}, []),
        (
            "clue k at cell = N[cell]\ndecode k from int: written - column(cell)",
            {11: 2, 12: 2},
            [12],
        ),
        ("clue k at cell when column(cell) < 3 = N[cell]\nblank k: actual == 3", {11: 1}, [12]),
        ("clue k at cell among [N[cell], 5]\nblank k: 2 not in actual", {}, [12]),
        ("clue k: list(int) at cell = 1..N[cell]", {11: (UNKNOWN,), 12: (UNKNOWN,)}, [12]),
    ],
)
def test_clue_slots(items, written, wrong):
    data = {"k": {cell(name): value for name, value in written.items()}}
    found = broken(sketch("1x3", DIGITS, items, data=data), N=numbers("12."))
    assert found == [("k", cell(name)) for name in wrong]


def test_an_aimed_clue_in_a_rule():
    items = """
        clue k at cell, dir = count(S[ray(cell, dir)])
        show places = placed(k)
        show printed = [written(k)[(first(cells), d)] for d in directions]
        show measured = k[(last(cells), "w")]
    """
    puzzle = sketch("1x3", SHADED, items, data={"k": {(cell(11), "e"): 2}})
    evaluation = Evaluation(puzzle, {"S": shading("##.")})
    printed = (None, 2, None, None)
    assert evaluation.shown() == {"places": cells(11), "printed": printed, "measured": 2}
    assert evaluation.measure("k", (cell(11), "e")) == 1
    assert [v.key for v in evaluation.violations()] == [(cell(11), "e")]


def test_move_carries_clues_and_givens():
    items = """
        answer shift: 0..2
        given dark: cell -> bool
        clue k at cell = column(cell)
        move cell to cell_at(1, column(cell) + shift)
        show landed = dark
    """
    puzzle = sketch("1x3", items, data={"k": numbers("2.."), "dark": shading(".#.")})
    assert [broken(puzzle, shift=n) for n in range(3)] == [[("k", cell(11))], [], [("k", cell(11))]]
    landed = [Evaluation(puzzle, {"shift": n}).shown()["landed"] for n in range(3)]
    assert landed == [cells(12), cells(13), cells()]
    assert Evaluation(puzzle, {}).givens == {"dark": cells(12)}


def test_two_things_that_land_together_agree():
    items = "given g: cell -> int or none\nanswer to: cell\nmove cell to to"
    assert broken(sketch("1x2", items, data={"g": numbers("11")}), to=cell(11)) == []
    assert broken(sketch("1x2", items, data={"g": numbers("12")}), to=cell(11)) == [
        ("move", cell(12))
    ]


@pytest.mark.parametrize(
    "claim",
    [
        "size(cells) == 4 and size(adjacent) == 4 and size(vertices) == 9",
        "[size(r) for r in rows] == [2, 2]",
        "size(T) == 1 and size(not T) == 3",
        'sum(N[cells]) == 6 and count(N[c] == none for c in first(placements(piece("#")))) == 0',
        'size(ray(first(cells), "e")) == 1 and step(last(cells), "e") == none',
        "size(P) == 1 and size(P[last(cells)]) == 4",
        "size(visited(L)) == 4 and size(ends(L)) == 0 and not is_loop(L)",
        "straight(L, last(cells)) and size(links(L)) == 5",
        "size(placed(k)) == 1",
    ],
)
def test_what_a_sub_board_sees(claim):
    inner = f"""
        genre inner:
            answer T: cell -> bool
            {DIGITS}
            answer P: partition
            answer L: lines(cells)
            clue k at cell = size(cells)
            rule claim: {claim}
    """
    outer = "uses inner\nrule part: obeys inner on set(c for c in cells if column(c) < 3)"
    puzzle = sketch("2x3", outer, before=inner, data={"k": numbers("4.9/...")})
    assignment = {
        "T": shading("#.#/..#"),
        "N": numbers("123/213"),
        "P": regions("abb/abb"),
        "L": drawing([11, 12, 13, 23, 22, 21, 11]),
    }
    assert broken(puzzle, **assignment) == []
    puzzle.data["k"] = numbers("6../...")
    assert broken(puzzle, **assignment) == [("part", None)]


def test_grids_have_their_own_layers_and_see_the_host():
    inner = f"genre inner:\n    {SHADED}\n    clue k at cell = count(S[neighbours(cell)])"
    items = """
        given most: int = 1
        grid left is inner:
            rule few: size(S) <= most
        grid right is inner
        rule differ: for c in right.placed(k): left.S[c] != right.S[c]
        show sizes = [size(g.S) + g.width for g in grids]
    """
    puzzle = sketch("1x2", items, before=inner, data={"right.k": numbers("1.")})
    assignment = {"left.S": shading("##"), "right.S": shading("#.")}
    assert broken(puzzle, **assignment) == [
        ("differ", (cell(11),)),
        ("left.few", None),
        ("right.k", cell(11)),
    ]
    assert Evaluation(puzzle, assignment).shown() == {"sizes": (4, 3)}
