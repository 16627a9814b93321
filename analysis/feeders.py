"""Grids that feed a last puzzle on the host's board are solved before it.

Left to itself, a solver tries the last puzzle with every wrong answer that the grids might have.
"""

from collections.abc import Iterator

from pzc.analysis import editing
from pzc.analysis.search import Search
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Assignment

_CONFLICTS = 20_000  # a grid that needs more is left to the whole round


def has_feeders(puzzle: Puzzle) -> bool:
    answers = editing.layers_of(puzzle, "answer")
    own = [layer.domain for name, layer in answers.items() if "." not in name]
    return len(own) < len(answers) and any(domain and domain.kind == "cell" for domain in own)


def without_host(puzzle: Puzzle) -> Puzzle:
    return editing.unenforced(puzzle, [*puzzle.genre.rules, *puzzle.genre.clues])


def settled_grids(search: Search) -> Iterator[Assignment]:
    """The answer of each grid that is the same in every solution of the search."""
    model = search.solve(conflicts=_CONFLICTS)
    if model is None or isinstance(model, bool):
        return
    encoding = search.encoding
    found = encoding.decode(model)
    answers = editing.layers_of(search.puzzle, "answer")
    for grid in search.puzzle.grids:
        layers = [name for name in answers if name.startswith(f"{grid}.")]
        if layers:
            differs = encoding.cnf.variable()
            search.add([-differs, *encoding.blocking_clause(model, layers)])
            if search.solve([differs], _CONFLICTS) is False:
                yield {name: found[name] for name in layers}
            search.add([-differs])
