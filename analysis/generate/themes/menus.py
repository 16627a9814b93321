"""What each opening of a theme may be filled with."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from random import Random

from pzc.analysis import editing
from pzc.analysis.editing import Site
from pzc.analysis.generate.themes.choosing import Menu, Option
from pzc.analysis.nearness import places_in
from pzc.analysis.truths import Truths, is_literal, says_nothing
from pzc.compiler.data.layers import is_set_layer
from pzc.compiler.data.openings import Opening, Theme
from pzc.compiler.evaluate import Evaluation
from pzc.compiler.evaluate.lists import matches
from pzc.compiler.model.genre import Clue, Layer, Puzzle
from pzc.compiler.model.geometry import step
from pzc.compiler.model.values import UNKNOWN, Value, expect_list, ordered
from pzc.grammar.diagnostics import PzError, error

_MOST_VALUES = 40
_OTHER_KEYS = 30
_NEAR_LIES = 4


def outline(theme: Theme) -> Menu:
    """Every value where the type lists them, and elsewhere the pattern, which fits them all."""
    puzzle, evaluation = theme.puzzle, Evaluation(theme.puzzle, {})
    targets = editing.layers_of(puzzle, "given") | editing.clues_of(puzzle)
    menu = {}
    for opening in theme.openings:
        target = targets[opening.name]
        menu[opening] = [
            Option(key, value)
            for key in _keys(puzzle, opening)
            for value in _listed(evaluation, target, opening, key)
            if value == opening.pattern or matches(opening.pattern, value)
        ]
    return menu


def has_unknown(value: Value) -> bool:
    return value is UNKNOWN or (isinstance(value, tuple) and any(map(has_unknown, value)))


def is_guessed(given: Layer) -> bool:
    """Whether its type has values that `outline` leaves out."""
    return given.type.kind not in ("bool", "among", "cell", "dir")


def _keys(puzzle: Puzzle, opening: Opening) -> list[Value]:
    """An arrow in a cell does not point straight off the board."""
    if not opening.is_aimed_freely:
        return [opening.key]
    grid, name = editing.home_of(puzzle, opening.name)
    place, board = expect_list(opening.key)[0], grid.board
    taken = {site.key for site in editing.printed(puzzle, [opening.name])} - {opening.key}
    keys: list[Value] = [(place, way) for way in board.directions if (place, way) not in taken]
    domain = (grid.genre.clues.get(name) or grid.genre.layers[name]).domain
    if domain and domain.kind == "cell":
        return [key for key in keys if step(board, *expect_list(key))] or keys
    return keys


def _listed(
    evaluation: Evaluation, target: Clue | Layer, opening: Opening, key: Value
) -> Sequence[Value]:
    kind = target.type.kind
    if kind == "among":
        with suppress(PzError):  # the list may depend on the answer
            return evaluation.options(opening.name, key)
    if kind == "bool":
        return [True] if isinstance(target, Clue) else [False, True]
    if isinstance(target, Clue) or not has_unknown(opening.pattern):
        return [opening.pattern]
    return _given_values(evaluation.puzzle, target, opening, key)


def _given_values(puzzle: Puzzle, given: Layer, opening: Opening, key: Value) -> Sequence[Value]:
    """Where the type has no bound, the `generate:` block may give one."""
    design = editing.with_genres(puzzle, lambda _, genre: genre.generating or genre)
    bounded = editing.layers_of(design, "answer", "hidden").get(opening.name)
    if bounded and bounded.type.kind == "among":
        with suppress(PzError):
            return Evaluation(design, {}).options(opening.name, key)
    board = editing.home_of(puzzle, opening.name)[0].board
    if given.type.kind == "int" and not is_set_layer(given):
        return range(1, 1 + (max(board.height, board.width) if given.domain else len(board.cells)))
    if given.type.kind in ("cell", "dir"):
        return board.cells if given.type.kind == "cell" else board.all_directions
    advice = f"in `generate:`, list them with `replace answer {given.name}: ...`"
    message = f"nothing says which values `{opening.name}` may have"
    raise error("E0802", message, opening.span, advice)


def true_options(truths: Truths, opening: Opening, option: Option) -> list[Option]:
    """What an option of the outline may become, for one solution."""
    if not has_unknown(option.value):
        return [option]
    values = _true_values(truths, Site(opening.name, option.key))
    return [Option(option.key, value) for value in values if matches(option.value, value)]


def _true_values(truths: Truths, site: Site) -> list[Value]:
    values = [value for value in truths.values(site) if not says_nothing(value)]
    return values if is_literal(truths.clues[site.name]) else values[:_NEAR_LIES]


def widened(menu: Menu, samples: Sequence[Truths], rng: Random) -> Menu:
    """Each pattern gives way to the values that its clue measures in sample solutions.

    A value that is seen at one place is offered at all places of that size.
    """
    sites = [Site(o.name, x.key) for o, xs in menu.items() for x in xs if has_unknown(x.value)]
    seen: dict[tuple[str, int], dict[Value, None]] = {_kind(site): {} for site in sites}
    own: dict[Site, dict[Value, None]] = {site: {} for site in sites}
    for truths in samples:
        for site in sites:
            values = dict.fromkeys(_true_values(truths, site))
            own[site] |= values
            seen[_kind(site)] |= values
        for name in dict.fromkeys(site.name for site in sites):
            keys = truths.evaluation.keys(name) if truths.clues[name].type.kind != "int" else ()
            for site in (Site(name, key) for key in rng.sample(keys, min(len(keys), _OTHER_KEYS))):
                seen.get(_kind(site), {}).update(dict.fromkeys(_true_values(truths, site)))

    def values_for(opening: Opening, option: Option) -> Iterable[Value]:
        site, clue = Site(opening.name, option.key), samples[0].clues.get(opening.name)
        if clue is None or site not in own:
            return [option.value]
        found = [*own[site], *seen[_kind(site)]]
        if is_literal(clue) and clue.type.kind == "int" and found:
            found += _around([value for value in found if isinstance(value, int)])
        fitting = [value for value in dict.fromkeys(found) if matches(option.value, value)]
        return ordered(fitting[: max(_MOST_VALUES, len(own[site]))])

    return {
        opening: [Option(x.key, value) for x in options for value in values_for(opening, x)]
        for opening, options in menu.items()
    }


def _kind(site: Site) -> tuple[str, int]:
    return site.name, len(list(places_in(site.key)))


def _around(numbers: list[int]) -> list[int]:
    """Extreme values are seldom drawn, but they tell a solver most."""
    low, high = min(numbers), max(numbers)
    margin = 1 + (high - low) // 4
    near = range(max(low - margin, min(low, 0)), high + margin + 1)
    return list(near) if len(near) < 10 * _MOST_VALUES else []
