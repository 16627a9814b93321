"""Each rule rejects an answer that all the other rules accept.

tests/near_misses/FAMILY/GENRE.pz holds puzzles titled "breaks RULE" or "valid", perhaps followed
by a colon and a remark. Each `solution:` gives every layer, hidden ones too.
"""

import pytest
from library import FAMILY, ROOT, puzzles_in

from pzc.analysis.incremental import Effort
from pzc.analysis.pinning import pinned
from pzc.analysis.search import Search, answers_only
from pzc.analysis.verify import judge
from pzc.backends import open_solver
from pzc.compiler.evaluate import Evaluation
from pzc.compiler.load import library_genre


def broken_by(puzzle):
    claim = puzzle.title.split(":")[0]
    return set() if claim == "valid" else {claim.removeprefix("breaks ")}


def own_rules(genre):
    def is_own(item):
        return item is not None and item.span.source.name == genre.span.source.name

    rules = {name for name, rule in genre.rules.items() if is_own(rule)}
    return rules | {
        name
        for name, clue in genre.clues.items()
        if clue.enforced and any(map(is_own, (clue, clue.decode, clue.read, clue.blank)))
    }


@pytest.mark.parametrize("name", FAMILY)
def test_near_misses(name):
    path = ROOT / "tests" / "near_misses" / FAMILY[name] / f"{name}.pz"
    puzzles = puzzles_in(path) if path.exists() else []
    for puzzle in puzzles:
        expected = broken_by(puzzle)
        found = {violation.name for violation in Evaluation(puzzle, puzzle.solution).violations()}
        verdict = judge(puzzle, puzzle.solution, Effort())
        assert {violation.name for violation in verdict.violations} == expected, puzzle.title
        search = Search(puzzle, open_solver())
        if search.graph.determined and not found:
            # No single answer shows whether it is the only one, so the search must.
            accepted = answers_only(puzzle, puzzle.solution) in [
                answers_only(puzzle, solution) for solution in iter(search.next, None)
            ]
        else:
            assert found == expected, puzzle.title
            if expected & puzzle.genre.layers.keys():
                continue
            answer = answers_only(puzzle, puzzle.solution)
            accepted = bool(search.solve(pinned(search.encoding, answer)))
        assert accepted == (not expected), f"the encoding disagrees on {puzzle.title!r}"
    covered = {rule for puzzle in puzzles for rule in broken_by(puzzle)}
    assert own_rules(library_genre(name)) - covered == set(), "these have no near miss"
