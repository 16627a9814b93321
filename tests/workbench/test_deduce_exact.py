"""`deduce` against the evaluator on every assignment, on a small board of each genre."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from math import prod

import pytest
from brute_force import _unknown_layers, _values, answer_names, assignments, frozen
from library import GENRES, corpus_of
from sketches import sketch

from pzc.analysis.deduction import deduce
from pzc.analysis.editing import edited, printed, relaxed, rules_of
from pzc.analysis.incremental import Effort
from pzc.analysis.verdict import find_solutions
from pzc.api.deduce import draw_deductions
from pzc.api.deduce_json import describe
from pzc.compiler.evaluate import Evaluation
from pzc.compiler.evaluate.scope import Scope
from pzc.compiler.model.boards import make_board
from pzc.compiler.model.values import Drawing, Partition
from pzc.grammar.diagnostics import PzError
from pzc.grammar.expressions import Call
from pzc.pictures.wording import places_in

SIZES = [(1, 2), (1, 3), (2, 2), (2, 3), (3, 3)]
MOST_ASSIGNMENTS = 520


def all_solutions(puzzle):
    models = [each for each in assignments(puzzle) if Evaluation(puzzle, each).holds()]
    found = models
    for rule in rules_of(puzzle).values():
        if isinstance(rule.body, Call) and rule.body.function.name == "determined":
            layer, by = (
                [x.name] for x in (*rule.body.arguments, *dict(rule.body.keywords).values())
            )
            values = {}
            for each in models:
                values.setdefault(frozen(each, by), set()).add(frozen(each, layer))
            found = [each for each in found if len(values[frozen(each, by)]) == 1]
    return found


def value_at(layer, key):
    if key is None:
        return layer
    if isinstance(layer, Drawing):
        return key in layer.links if type(key) is tuple else dict(layer.joins).get(key)
    if isinstance(layer, Partition):
        return any(part.issuperset(key if type(key) is tuple else [key]) for part in layer.parts)
    return key in layer if isinstance(layer, frozenset) else layer.get(key)


def assert_exact(puzzle, backend=None):
    solutions, names = all_solutions(puzzle), answer_names(puzzle)
    answers = {frozen(each, names) for each in solutions}
    found = deduce(puzzle, Effort(backend=backend))
    assert found.status == ["none", "unique", "multiple"][min(len(answers), 2)]
    assert not found.untested and set(found.possible) == set(names if answers else ())
    sites = [(name, key) for name, table in found.possible.items() for key in table]
    for name, key in sites:
        expected = {value_at(each[name], key) for each in solutions}
        assert set(found.possible[name][key]) == expected, (name, key)
    # No key is missing: those that are there tell all the answers apart.
    told = {tuple(value_at(each[name], key) for name, key in sites) for each in solutions}
    assert len(told) == len(answers)
    data = describe(puzzle, found)
    tables = (x for f in ("possible", "crossings", "covered") for x in data.get(f, {}).values())
    assert sum(map(len, tables)) == len(sites)
    if found.status == "multiple":
        assert draw_deductions(puzzle, found, "txt") and draw_deductions(puzzle, found, "svg")
    return found


def cropped(puzzle, size):
    """Its top left corner."""
    board = make_board(puzzle.board.kind, *size, frozenset())

    def fits(value):
        return all(
            p in board.outside if p.kind == "side" else board.holds(p) for p in places_in(value)
        )

    def crop(value):
        if isinstance(value, Partition):
            return Partition.of(filter(None, (part & board.cell_set for part in value.parts)))
        if isinstance(value, dict):
            return {key: x for key, x in value.items() if fits(key) and fits(x)}
        return type(value)(filter(fits, value)) if type(value) in (tuple, frozenset) else value

    data = {name: crop(value) for name, value in puzzle.data.items()}
    grids = {name: cropped(grid, size) for name, grid in puzzle.grids.items()}
    return replace(puzzle, board=board, data=data, grids=grids, solution=None)


def with_small_numbers(puzzle):
    """Such as one star to a row, or a fleet of the last ship alone."""
    small = {int: lambda x: 1, tuple: lambda x: x[-1:]}
    data = {name: small.get(type(x), lambda x: x)(x) for name, x in puzzle.data.items()}
    bags = {name: x._replace(items=x.items[:1]) for name, x in data.items() if hasattr(x, "tag")}
    return replace(puzzle, data=data | bags)


def count_assignments(puzzle):
    return prod(
        len(_values(scope, layer, key))
        for scope, layer in _unknown_layers(Scope(puzzle, {}))
        for key in (scope.keys(layer.name, layer.domain, layer.frame) if layer.domain else [None])
    )


def corners(puzzle):
    """Those that can be enumerated, from the smallest up."""
    for size in SIZES:
        for change in (with_small_numbers, lambda same: same):
            with suppress(PzError):  # the rules may need another board, or data that is cut off
                corner = change(cropped(puzzle, size))
                if len(corner.board.cells) > 9 or count_assignments(corner) > MOST_ASSIGNMENTS:
                    if change is with_small_numbers:
                        return
                elif change is with_small_numbers or corner.data != with_small_numbers(corner).data:
                    yield corner


def small_draft(puzzle):
    """The largest corner that has a solution once enough of its clues go."""
    insoluble = None
    for corner in reversed(list(corners(puzzle))):
        clues = list(printed(corner))
        for kept in dict.fromkeys([len(clues), min(len(clues), 1), 0]):
            with suppress(PzError):
                draft = edited(corner, {}, clues[kept:])
                if find_solutions(draft, 1):
                    return draft
                insoluble = insoluble or draft
    return insoluble


def loosened(puzzle):
    """Without the first rule whose loss gives it a solution."""
    bare = edited(puzzle, {}, printed(puzzle))
    for rule in rules_of(puzzle):
        with suppress(PzError):
            if rule != "no_ends" and find_solutions(draft := relaxed(bare, [rule]), 1):
                return draft
    return None


def test_it_equals_brute_force_in_each_genre_that_can_be_enumerated():
    statuses = {}
    for name in GENRES:
        if draft := small_draft(corpus_of(name)[0]):
            print(name)  # the last one shown is the one that failed
            statuses[name] = assert_exact(draft).status
            if statuses[name] == "none" and (draft := loosened(draft)):
                statuses[name] = f"{assert_exact(draft).status} without a rule"
    counts = Counter(statuses.values())
    print(f"{len(statuses)} of {len(GENRES)} genres: {dict(counts)}")
    assert len(statuses) >= 250 and counts["multiple"] >= 110


INNER = "genre inner:\n    answer shaded: cell -> bool\n    rule one: count(shaded[cells]) == 1"
KINDS = {
    "two values": ("1x3", 'answer way: cell -> ["a", "b"]', 'rule r: way[first(cells)] == "a"'),
    "one value": ("1x2", "answer digit: cell -> [7]", "answer coin: bool"),
    "optional": ("1x2", "answer x: cell -> bool or none", "rule r: x[first(cells)] != true"),
    "no domain": ("1x2", "answer n: 1..5", "answer at_cell: cell", "rule r: n % 2 == 0"),
    "words as keys": (
        "1x1",
        'answer code: x in ["A", "B"] -> 1..3',
        'rule r: code["A"] < code["B"]',
    ),
    "edges": (
        "1x2",
        "answer wall: edge -> bool",
        "rule r: size(wall) == 6",
        "rule s: wall[first(edges)]",
    ),
    "hidden": ("1x2", "hidden h: 1..3", "answer n: 1..9", "rule r: n == h * h"),
    "crossing": (
        "3x3",
        "answer loop: lines(cells, twice: cells)",
        "rule no_ends: size(ends(loop)) == 0",
        "rule r: any(degree(loop, c) == 4 for c in cells)",
    ),
    "hexagons": (
        "hex 2x2",
        "answer region: partition",
        "rule r: all(size(g) == 2 for g in region)",
    ),
    "determined": (
        "1x3",
        "answer a: cell -> bool",
        "answer b: 0..2",
        "rule r: count(a[cells]) <= 1 or b == count(a[cells]) - 1",
        "rule d: determined(b, by: a)",
    ),
    "grids": (
        "1x3",
        "grid west is inner",
        "grid east is inner",
        "rule r: west.shaded[first(cells)] or east.shaded[last(cells)]",
    ),
}


@pytest.mark.parametrize("backend", [None, "cadical195", "kissat404"])
@pytest.mark.parametrize("kind", KINDS)
def test_it_equals_brute_force_for_each_kind_of_layer(kind, backend):
    assert assert_exact(sketch(*KINDS[kind], before=INNER), backend).status == "multiple"
