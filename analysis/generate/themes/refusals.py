"""The errors for a theme that gave no puzzle. Only a proof may say that none exists."""

from pzc.analysis import editing
from pzc.analysis.editing import Site
from pzc.analysis.generate.themes.values import Search
from pzc.analysis.nearness import places_in
from pzc.compiler.data import place_name
from pzc.compiler.model.genre import Puzzle
from pzc.grammar.diagnostics import PzError, error

_MOST_PLACES = 12


def no_values(puzzle: Puzzle, found: Search) -> PzError:
    advice = []
    if found.least_doubt:
        advice = [f"the closest try left these open: {_places(puzzle, found.least_doubt)}"]
        advice += ["add or move a clue near them"]
    if found.is_impossible:
        pinned = " that agrees with its `solution:`" * bool(puzzle.solution)
        reason = f"it has no solution{pinned}"
        if found.has_solution:
            reason = f"with a solution{pinned} it has a second"
        else:
            advice = ["with `?` for each `@`, `pzc explain` says what clashes"]
        return none_exists(puzzle, f"whatever the values, {reason}", *advice)
    advice += ["one may still exist: try another --seed, or more --conflicts"]
    return error("E0803", "no unique puzzle was found on this theme", puzzle.span, *advice)


def _places(puzzle: Puzzle, sites: list[Site]) -> str:
    names = dict.fromkeys(
        f"{name.rpartition('.')[0]} {place_name(editing.home_of(puzzle, name)[0].board, place)}"
        for name, key in sites
        for place in places_in(key)
    )
    listed = [name.strip() for name in names] or [f"`{site.name}`" for site in sites]
    more = len(listed) - _MOST_PLACES
    return ", ".join(listed[:_MOST_PLACES]) + f" and {more} more" * (more > 0)


def none_exists(puzzle: Puzzle, reason: str, *advice: str) -> PzError:
    return error("E0805", f"no unique puzzle exists on this theme: {reason}", puzzle.span, *advice)
