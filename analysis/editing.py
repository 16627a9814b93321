"""Copies of a puzzle with other clues or fewer rules. Names in a grid are "grid.name"."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from pzc.compiler.model.genre import Clue, Genre, Layer, Puzzle, Rule
from pzc.compiler.model.values import Assignment, Value, expect_map, ordered
from pzc.grammar.expressions import Call, Expr, Name, Obeys
from pzc.grammar.walk import walk


class Site(NamedTuple):
    """One key of a clue or layer."""

    name: str
    key: Value


Printed = dict[Site, Value]


def home_of(puzzle: Puzzle, name: str) -> tuple[Puzzle, str]:
    """The grid that a name belongs to, and the name there."""
    while "." in name and name.partition(".")[0] in puzzle.grids:
        grid, _, name = name.partition(".")
        puzzle = puzzle.grids[grid]
    return puzzle, name


def clues_of(puzzle: Puzzle) -> dict[str, Clue]:
    return {p + name: x for p, grid in puzzle.with_grids() for name, x in grid.genre.clues.items()}


def rules_of(puzzle: Puzzle) -> dict[str, Rule]:
    return {p + name: x for p, grid in puzzle.with_grids() for name, x in grid.genre.rules.items()}


def layers_of(puzzle: Puzzle, *roles: str) -> dict[str, Layer]:
    return {
        prefix + name: layer
        for prefix, grid in puzzle.with_grids()
        for name, layer in grid.genre.layers.items()
        if layer.role in roles
    }


def data_of(puzzle: Puzzle) -> Assignment:
    return {p + name: value for p, grid in puzzle.with_grids() for name, value in grid.data.items()}


def printed(puzzle: Puzzle, names: Iterable[str] | None = None) -> Printed:
    """What is written for these names, or for every clue, in reading order."""
    data = data_of(puzzle)
    return {
        Site(name, key): expect_map(data[name])[key]
        for name in (clues_of(puzzle) if names is None else names)
        for key in ordered(expect_map(data.get(name, {})))
    }


def with_data(puzzle: Puzzle, data: Mapping[str, Value], prefix: str = "") -> Puzzle:
    names = [name for name in (*puzzle.genre.layers, *puzzle.genre.clues) if prefix + name in data]
    return replace(
        puzzle,
        data=puzzle.data | {name: data[prefix + name] for name in names},
        grids={name: with_data(g, data, f"{prefix}{name}.") for name, g in puzzle.grids.items()},
    )


def edited(puzzle: Puzzle, write: Mapping[Site, Value], erase: Collection[Site] = ()) -> Puzzle:
    old = data_of(puzzle)
    data = {
        name: dict(expect_map(old.get(name, {})))
        for name in {site.name for site in (*write, *erase)}
    }
    for name, key in erase:
        del data[name][key]
    for (name, key), value in write.items():
        data[name][key] = value
    return with_data(puzzle, data)


def with_genres(puzzle: Puzzle, change: Callable[[str, Genre], Genre], prefix: str = "") -> Puzzle:
    grids = {name: with_genres(g, change, f"{prefix}{name}.") for name, g in puzzle.grids.items()}
    return replace(puzzle, genre=change(prefix, puzzle.genre), grids=grids)


def relaxed(puzzle: Puzzle, rules: Collection[str] = (), blanks: Collection[str] = ()) -> Puzzle:
    """Without these rules, and without the `blank` of these clues."""

    def change(prefix: str, genre: Genre) -> Genre:
        return replace(
            genre,
            rules={name: rule for name, rule in genre.rules.items() if prefix + name not in rules},
            clues={
                name: replace(clue, blank=None) if prefix + name in blanks else clue
                for name, clue in genre.clues.items()
            },
        )

    return with_genres(puzzle, change)


def unenforced(puzzle: Puzzle, names: Collection[str]) -> Puzzle:
    """These rules are gone, and these clues stay printed but need not be true."""

    def change(prefix: str, genre: Genre) -> Genre:
        clues = {
            name: replace(clue, enforced=False) if prefix + name in names else clue
            for name, clue in genre.clues.items()
        }
        return replace(genre, clues=clues)

    return with_genres(relaxed(puzzle, names), change)


def consulted(puzzle: Puzzle) -> frozenset[str]:
    """The clues and givens that `placed` or `written` may be asked about."""
    asked = frozenset().union(*(_asked_about(grid.genre) for _, grid in puzzle.with_grids()))
    names = (*clues_of(puzzle), *layers_of(puzzle, "given"))
    return frozenset(name for name in names if name.rpartition(".")[2] in asked)


def structural(puzzle: Puzzle) -> frozenset[str]:
    """The clues whose presence counts, so that erasing one may do more than relax the puzzle."""
    asked = consulted(puzzle)
    return frozenset(
        prefix + name
        for prefix, grid in puzzle.with_grids()
        for name, clue in grid.genre.clues.items()
        if prefix + name in asked or clue.blank or grid.genre.move or not clue.enforced
    )


def compares_solutions(puzzle: Puzzle) -> bool:
    """Whether a rule speaks of other solutions, which the evaluator cannot check."""
    return bool(comparing_rules(puzzle))


def comparing_rules(puzzle: Puzzle) -> dict[str, Rule]:
    return {name: rule for name, rule in rules_of(puzzle).items() if _says_determined(rule.body)}


@lru_cache(maxsize=1024)
def _says_determined(body: Expr) -> bool:
    return any(isinstance(e, Call) and e.function.name == "determined" for e in walk(body))


@lru_cache(maxsize=64)
def _asked_about(genre: Genre) -> frozenset[str]:
    names: set[str] = set()
    pending, seen = list(_expressions(genre)), set()
    while pending:
        for expr in walk(pending.pop()):
            function = expr.function if isinstance(expr, Call) else expr
            if isinstance(expr, Call) and expr.function.name in ("placed", "written"):
                for argument in expr.arguments:
                    named = argument.function if isinstance(argument, Call) else argument
                    names.add(named.name if isinstance(named, Name) else "")
            if isinstance(expr, Obeys):
                names |= _asked_about(expr.genre)
            if isinstance(function, Name) and function.scope == "def" and function not in seen:
                seen.add(function)
                pending.append(function.target.body)
    return frozenset(names)


def _expressions(genre: Genre) -> Iterator[Expr]:
    found: list[Expr | None] = [rule.body for rule in genre.rules.values()]
    for definition in genre.defs.values():
        found += [definition.body, *definition.defaults.values()]
    items: list[Layer | Clue] = [*genre.layers.values(), *genre.clues.values()]
    for item in items:
        found += [item.domain.source if item.domain else None]
        found += [item.type.source, *item.type.options.values()]
        if isinstance(item, Layer):
            found.append(item.default)
        else:
            readings = filter(None, (item.decode, item.read, item.blank))
            found += [item.when, item.measure, *(reading.body for reading in readings)]
    return filter(None, [*found, genre.move.body if genre.move else None])
