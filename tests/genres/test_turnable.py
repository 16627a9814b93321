"""Holds each `turnable` line of the library to its word, and keeps variants from abusing it."""

from dataclasses import replace

import pytest
from library import FAMILY, ROOT, corpus_of, puzzles_in

import pzc
from pzc.analysis.incremental import Effort
from pzc.analysis.turning.declared import turnable_names
from pzc.analysis.turning.motion import MOTIONS, Motion
from pzc.analysis.turning.symmetry import equivalent, turned
from pzc.analysis.verify import judge
from pzc.compiler.evaluate import Evaluation
from pzc.compiler.load import library_genre
from pzc.grammar.diagnostics import PzError

DECLARING = [
    name
    for name, family in FAMILY.items()
    if "\n    turnable " in (ROOT / "genres" / family / f"{name}.pz").read_text(encoding="utf-8")
]


def is_solved(puzzle):
    pin, layers = puzzle.solution, puzzle.genre.layers
    if all(name in pin or layer.role == "given" for name, layer in layers.items()):
        return Evaluation(puzzle, pin).holds()
    return not judge(puzzle, pin, Effort()).violations


@pytest.mark.parametrize("name", DECLARING)
def test_no_motion_changes_a_verdict(name):
    genre = library_genre(name)
    assert turnable_names(genre) <= {*genre.rules, *genre.clues, *genre.layers}
    for puzzle in corpus_of(name):
        assert is_solved(turned(puzzle, Motion.of(1)))
    path = ROOT / "tests" / "near_misses" / FAMILY[name] / f"{name}.pz"
    for puzzle in puzzles_in(path) if path.exists() else []:
        for motion in MOTIONS[1:]:
            try:
                moved = equivalent(puzzle, motion)
            except PzError as problem:
                assert problem.diagnostics[0].code == "E0790"
                continue
            pin = {layer: puzzle.solution[layer] for layer in moved.solution}
            before = is_solved(replace(puzzle, solution=pin))
            assert is_solved(moved) == before, (puzzle.title, motion)


def slant(more):
    return pzc.loads(f"pz 1\npuzzle is slant:\n    board: 2x3\n    number: r1c1.nw 1\n    {more}\n")


def test_a_variant_may_add_a_symmetric_rule():
    puzzle = slant("rule some: for line in lines: not same(slash[line])")
    assert pzc.count(puzzle.turned()) == pzc.count(puzzle)


@pytest.mark.parametrize(
    "change",
    [
        'rule more: slash[first(cells)] == "/"',
        'rule more: slash[first(cells)] == "/"\n    turnable more',
        'replace rule no_loops: slash[first(cells)] == "/"',
        "replace def diagonal_of(c, s) = (corners(c)[1], corners(c)[2])",
        "read number: written == actual + column(vertex)",
        "look slash: text",
        "drop no_loops",
    ],
)
def test_the_line_does_not_cover_what_a_variant_changes(change):
    puzzle = slant(change)
    with pytest.raises(pzc.PzError, match="cannot be turned"):
        puzzle.mirrored()


def test_an_authors_genre_cannot_vouch_for_itself_under_a_library_name():
    puzzle = pzc.loads("""pz 1
genre hashi:
    answer s: cell -> bool
    rule spans: s[first(cells)]
    turnable spans
puzzle is hashi:
    board: 2x2
""")
    with pytest.raises(pzc.PzError, match="cannot be turned"):
        puzzle.mirrored()


def test_an_added_rule_may_not_use_a_hidden_layer_that_does_not_turn():
    head = "pz 1\npuzzle is symmetry-area:\n    board: 2x3\n"
    assert pzc.loads(head).turned().size == (3, 2)
    with pytest.raises(pzc.PzError, match="`to_row`, whose values do not turn"):
        pzc.loads(head + "    rule level: same(to_row[cells])\n").turned()


def test_the_word_is_still_free_as_a_name():
    puzzle = pzc.loads("""pz 1
genre turnable:
    given turnable: int
    answer s: cell -> bool
    rule turnable:
        size(s) == turnable
        turnable > 0
puzzle is turnable:
    board: 1x2
    turnable: 2
""")
    assert pzc.check(puzzle).ok
