"""What the printed puzzle settles without an answer: each name's type, keys and possible values."""

from pzc.compiler.check import types_of
from pzc.compiler.evaluate.plain import as_list, exported
from pzc.compiler.evaluate.scope import PLACE_KINDS, Scope
from pzc.compiler.model.genre import Clue, Layer, Puzzle
from pzc.compiler.model.sorts import ItemType
from pzc.compiler.model.values import Assignment, Place, Value, expect_list


class NeedsAnswerError(Exception):
    """The value that was asked for depends on an answer."""


class _Unsolved(Assignment):
    """Stands in for a solution, and raises as soon as it is read."""

    def __contains__(self, name: object) -> bool:
        raise NeedsAnswerError


def printed_scope(puzzle: Puzzle, prefix: str = "") -> Scope:
    """Evaluates what the printed puzzle settles, and raises `NeedsAnswerError` for the rest."""
    return grid_scope(Scope(puzzle, _Unsolved(), moving=False), prefix)


def grid_scope(scope: Scope, prefix: str) -> Scope:
    """The scope of the grid whose names start with `prefix`, such as "west."."""
    for name in prefix.split(".")[:-1]:
        scope = scope.grids[name]
    return scope


def inferred(scope: Scope, name: str) -> ItemType:
    root = scope
    while root.host:
        root = root.host
    return types_of(root.genre)[scope.prefix + name]


def keys_of(scope: Scope, item: Layer | Clue) -> tuple[Value, ...]:
    """Its domain. If that depends on an answer, every place that its type allows."""
    if item.domain is None:
        return ()
    with scope.work.on(item.name, item.span):
        try:
            return expect_list(exported(scope.keys(item.name, item.domain, item.frame)))
        except NeedsAnswerError:
            key = inferred(scope, item.name).key
            kinds = sorted(key.place_kinds) if key and key.kind == "place" else []
            return tuple(x for kind in kinds or ["cell"] for x in scope.view.places(kind).listed)


def options_at(scope: Scope, item: Layer | Clue, key: Value) -> tuple[Value, ...] | None:
    """The values that it may take at a key, but for `none`. None if they depend on an answer.

    For lines or a partition, the places that it may cover.
    """
    kind = item.type.kind
    if kind == "bool":
        return (True, False) if item.type.optional else (True,)
    if kind == "dir":
        return scope.puzzle.board.directions
    if kind in PLACE_KINDS:
        return scope.view.places(kind).listed
    with scope.work.on(item.name, item.span):
        try:
            listed = expect_list(exported(as_list(scope.type_source(item, key))))
        except NeedsAnswerError:
            return None
    return tuple(value for value in listed if value is not None)


def line_places(scope: Scope, layer: Layer) -> tuple[str, tuple[Value, ...]]:
    """For lines or a partition: the kind of place that it lies on, and the places, if known.

    The kind is "cell", which takes in outside positions; "vertex"; or "" for anything else.
    """
    places = options_at(scope, layer, next(iter(keys_of(scope, layer)), None))
    if places is None:
        kinds, places = inferred(scope, layer.name).value.place_kinds, ()
    else:
        kinds = frozenset(place.kind if isinstance(place, Place) else "" for place in places)
    return "cell" if kinds <= {"cell", "side"} else "vertex" if kinds == {"vertex"} else "", places
