"""Merges marks that are drawn twice at one place, unless an entry would vanish with them."""

from collections.abc import Iterator
from functools import cache, partial

from pzc.compiler.model.genre import Genre
from pzc.compiler.model.values import Place
from pzc.grammar.expressions import Call, Expr, Name, Or
from pzc.grammar.walk import walk
from pzc.pictures.marks import AT_A_PLACE, Entry, Mark


def merge_repeats(marks: list[Mark], own: set[Entry], genre: Genre) -> list[Mark]:
    """`own` holds the entries that must stay visible. Two of them may share a fill at most."""
    copies: dict[Mark, list[Mark]] = {}
    names: dict[Place, set[str]] = {}
    for mark in dict.fromkeys(marks):
        copies.setdefault(_plain(mark) if mark.kind in AT_A_PLACE else mark, []).append(mark)
        names.setdefault(mark.place, set()).add(mark.name)
    implied_by = cache(partial(_implied_by, genre))
    printed = [[mark for mark in same if mark.role == "given"] for same in copies.values()]
    seen = {x.entry for same in printed for x in same if len(same) == 1 or not is_ground(x)}

    def needed(mark: Mark) -> bool:
        spare = mark.entry not in own or (is_ground(mark) and mark.entry in seen)
        return not spare and implied_by(mark.name).isdisjoint(names[mark.place])

    kept = []
    for same, given in zip(copies.values(), printed):
        kept += given if len(given) > 1 and any(map(needed, given)) else same[:1]
    return kept


def is_ground(mark: Mark) -> bool:
    return mark.kind == "fill" or (mark.kind == "symbol" and mark.form in ("diagonal", "quarters"))


def _plain(mark: Mark) -> Mark:
    return mark._replace(role="", name="", key=None)


def _implied_by(genre: Genre, name: str) -> set[str]:
    """The clues under which `name` adds nothing: it is only read in `name or placed(clue)`."""
    nodes = [node for body in _bodies(genre) for node in walk(body)]
    unions = [x for x in nodes if isinstance(x, Or) and any(_is(y, name) for y in x.operands)]
    if not unions or len(unions) < sum(_is(node, name) for node in nodes):
        return set()
    return set.intersection(*({_placed(x) for x in union.operands} for union in unions))


def _bodies(genre: Genre) -> Iterator[Expr]:
    found: list[Expr | None] = [item.body for item in genre.defs.values()]
    found += [item.body for item in genre.rules.values()]
    for clue in genre.clues.values():
        found += [clue.when, clue.measure, clue.domain.source]
        found += [reading.body for reading in (clue.decode, clue.read, clue.blank) if reading]
    for layer in genre.layers.values():
        found += [layer.default, layer.type.source, layer.domain.source if layer.domain else None]
    return filter(None, found)


def _is(expr: Expr, name: str) -> bool:
    return isinstance(expr, Name) and expr.name == name


def _placed(expr: Expr) -> str:
    match expr:
        case Call(function=Name(name="placed"), arguments=(Name(name=name),)):
            return name
    return ""
