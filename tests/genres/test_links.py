"""A linked puzzle is unique only thanks to its links."""

import pytest
from library import FAMILY, ROOT, answers, puzzles_in

from pzc.analysis.editing import clues_of, layers_of, rules_of, unenforced
from pzc.analysis.search import Search
from pzc.backends import open_solver

PATHS = sorted(ROOT.glob("corpus/linked/*.pz"))


def links_of(puzzle):
    """The host's rules and clues that its genre adds to its parents."""
    home = puzzle.genre.span.source.name
    items = puzzle.genre.rules | puzzle.genre.clues
    return [name for name, item in items.items() if item.span.source.name == home]


def is_ambiguous_alone(puzzle, part):
    """`part` is the name of a grid, or "" for the host."""

    def is_its_own(name):
        grid = name.partition(".")[0]
        return (grid if grid in puzzle.grids else "") == part

    others = [name for name in rules_of(puzzle) | clues_of(puzzle) if not is_its_own(name)]
    search = Search(unenforced(puzzle, others + links_of(puzzle)), open_solver())
    model = search.solve()
    assert model
    layers = filter(is_its_own, layers_of(puzzle, "answer"))
    search.add(search.encoding.blocking_clause(model, layers))
    return bool(search.solve())


def sub_puzzles(puzzle):
    """Its grids, and the host if that is a puzzle in its own right and not just a code or plan."""
    is_a_puzzle = any(FAMILY[parent] != "common" for parent in puzzle.genre.parents)
    return [""] * is_a_puzzle + list(puzzle.grids)


@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)
def test_is_ambiguous_without_its_links(path):
    for puzzle in puzzles_in(path):
        if puzzle.grids:
            assert any(is_ambiguous_alone(puzzle, part) for part in sub_puzzles(puzzle))
        else:
            assert len(answers(unenforced(puzzle, links_of(puzzle)))) == 2
