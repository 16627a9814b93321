"""What a piece of a genre's text speaks of, through the defs that it uses."""

from collections.abc import Iterable, Iterator, Sequence

from pzc.compiler.model.genre import Clue, Def, Genre, Layer
from pzc.grammar import expressions as ex
from pzc.grammar.walk import walk


def reached(roots: Iterable[ex.Expr], genres: Sequence[Genre]) -> Iterator[ex.Expr]:
    """Every expression in the roots and in the defs that they use.

    A member's name may stand for the def of that name in any of the genres.
    """
    pending = list(roots)
    seen: set[Def] = set()
    while pending:
        for expr in walk(pending.pop()):
            yield expr
            name = expr.function if isinstance(expr, ex.Call) else expr
            if not isinstance(name, ex.Name) or name.scope in ("local", "builtin"):
                continue
            own = [genre.defs[name.name] for genre in genres if name.name in genre.defs]
            for definition in [name.target] if name.scope == "def" else own:
                if definition not in seen:
                    seen.add(definition)
                    pending += [definition.body, *definition.defaults.values()]


def enforced_texts(genre: Genre) -> Iterator[list[ex.Expr]]:
    """For each rule, clue and layer, the expressions that a verdict depends on."""
    for rule in genre.rules.values():
        yield [rule.body]
    for clue in genre.clues.values():
        yield _clue_text(clue)
    for layer in genre.layers.values():
        yield _layer_text(layer)


def _clue_text(clue: Clue) -> list[ex.Expr]:
    readings = [each.body for each in (clue.decode, clue.read, clue.blank) if each]
    return [clue.measure, *filter(None, (clue.when, clue.domain.source)), *readings]


def _layer_text(layer: Layer) -> list[ex.Expr]:
    parts = (layer.default, layer.type.source, layer.domain.source if layer.domain else None)
    return [*filter(None, parts), *layer.type.options.values()]


def is_unknown(expr: ex.Expr) -> bool:
    return isinstance(expr, ex.Name) and (expr.scope, expr.name) == ("builtin", "unknown")


def calls(expr: ex.Expr, builtin: str) -> bool:
    function = expr.function if isinstance(expr, ex.Call) else None
    return function is not None and (function.scope, function.name) == ("builtin", builtin)
