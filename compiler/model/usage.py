"""Finds the expressions that an item depends on, through the defs that it uses."""

from collections.abc import Iterable, Iterator, Sequence

from pzc.compiler.model.genre import Clue, Def, Formula, Genre, Item, Layer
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
        readings = [each.body for each in (clue.decode, clue.read, clue.blank) if each]
        yield [clue.measure, *filter(None, (clue.when, clue.domain.source)), *readings]
    for layer in genre.layers.values():
        yield expressions_of(layer)


def expressions_of(item: Item) -> list[ex.Expr]:
    """The outermost expressions in an item. A clue's readings are items of their own."""
    parts: list[ex.Expr | None] = []
    if isinstance(item, Layer | Clue):
        parts += [item.default] if isinstance(item, Layer) else [item.when, item.measure]
        types = [item.type]
        for declared in types:
            parts += [declared.source, *declared.options.values()]
            types += declared.parts
    else:
        parts += [item.body, *(item.defaults.values() if isinstance(item, Def) else ())]
    if isinstance(item, Layer | Clue | Formula) and item.domain:
        parts.append(item.domain.source)
    return [part for part in parts if part]


def is_unknown(expr: ex.Expr) -> bool:
    return isinstance(expr, ex.Name) and (expr.scope, expr.name) == ("builtin", "unknown")


def calls(expr: ex.Expr, builtin: str) -> bool:
    function = expr.function if isinstance(expr, ex.Call) else None
    return function is not None and (function.scope, function.name) == ("builtin", builtin)
