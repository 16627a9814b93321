"""What an answer layer may hold, found from its type and the printed puzzle alone."""

from pzc.compiler.evaluate.plain import exported
from pzc.compiler.evaluate.scope import PLACE_KINDS, Scope
from pzc.compiler.model.genre import Genre, Layer
from pzc.compiler.model.values import Place, Value
from pzc.grammar.expressions import Expr, Name
from pzc.grammar.walk import walk
from pzc.pictures.contents import NeedsAnswerError


def keys_of(scope: Scope, layer: Layer) -> tuple[Value, ...]:
    if layer.domain is None:
        return ()
    with scope.work.on(layer.name, layer.span):
        try:
            return tuple(exported(scope.keys(layer.name, layer.domain, layer.frame)))
        except NeedsAnswerError:
            return scope.view.places(_kind_named(scope.genre, layer.domain.source)).listed


def place_keys(scope: Scope, layer: Layer) -> list[Place]:
    return [key for key in keys_of(scope, layer) if isinstance(key, Place)]


def options_at(scope: Scope, layer: Layer, key: Value) -> tuple[Value, ...] | None:
    """The values that it may take at a key, but for `none`. None if they depend on an answer."""
    kind = layer.type.kind
    if kind == "bool":
        return (True, False) if layer.type.optional else (True,)
    if kind == "dir":
        return scope.puzzle.board.directions
    if kind in PLACE_KINDS:
        return scope.view.places(kind).listed
    with scope.work.on(layer.name, layer.span):
        try:
            return tuple(x for x in exported(scope.type_source(layer, key)) if x is not None)
        except NeedsAnswerError:
            return None


def line_places(scope: Scope, layer: Layer) -> tuple[str, tuple[Value, ...]]:
    """For lines or a partition: the kind of place that it lies on, and the places, if known.

    The kind is "cell", which takes in outside positions; "vertex"; or "" for anything else.
    """
    places = options_at(scope, layer, next(iter(keys_of(scope, layer)), None))
    if places is None:
        return _kind_named(scope.genre, layer.type.source), ()
    kinds = {place.kind if isinstance(place, Place) else "" for place in places}
    return "cell" if kinds <= {"cell", "side"} else "vertex" if kinds == {"vertex"} else "", places


def _kind_named(genre: Genre, source: Expr | None) -> str:
    """For a set that depends on an answer: "vertex" if it is built from vertices, else "cell"."""
    pending, seen = [source] if source else [], set()
    for expr in pending:
        for name in (node.name for node in walk(expr) if isinstance(node, Name)):
            domain = genre.layers[name].domain if name in genre.layers else None
            if name == "vertices" or (domain and domain.kind == "vertex"):
                return "vertex"
            if name in genre.defs and name not in seen:
                seen.add(name)
                pending.append(genre.defs[name].body)
    return "cell"
