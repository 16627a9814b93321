"""Checks a finished genre for names that a variant has dropped, and for recursion."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from pzc.compiler.check.arguments import check_arguments
from pzc.compiler.model.builtins import FUNCTIONS
from pzc.compiler.model.genre import (
    Chain,
    Clue,
    Def,
    Domain,
    Formula,
    Genre,
    Item,
    Layer,
    Reading,
    Type,
)
from pzc.compiler.model.usage import calls
from pzc.grammar import expressions as ex
from pzc.grammar.diagnostics import Diagnostic, did_you_mean
from pzc.grammar.nesting import MAX_NESTING
from pzc.grammar.source import Span
from pzc.grammar.walk import children


class _Node(NamedTuple):
    """A node of the dependency graph: an item, in the grid that `chain` leads to.

    Without `whole`, it stands only for the parts of the item that a use of its name needs.
    """

    chain: Chain
    item: Item
    whole: bool = False


def check_references(
    genre: Genre, own: Iterable[object], outer: Collection[Def]
) -> list[Diagnostic]:
    """Finds undefined names and recursion in a finished genre.

    `own` is the items written in the genre, and `outer` the defs outside it that it can see. An
    inherited def is checked only if something in force uses it.
    """
    tracer = _Tracer()
    defs = [_Node((genre,), item) for item in own if isinstance(item, Def)]
    tracer.follow([*_roots((genre,)), *defs])
    if not (tracer.saw_grids or genre.grids):
        for call in tracer.dotted:
            tracer.mistakes += _check_plain_dotted(*call, genre, outer)
    return tracer.mistakes


def check_defs(defs: Iterable[Def]) -> list[Diagnostic]:
    tracer = _Tracer()
    tracer.follow(_Node((), item) for item in defs)
    return tracer.mistakes


def is_intact(chain: Chain, definition: Def) -> bool:
    """Whether the genre still has every name that the def needs."""
    tracer = _Tracer()
    tracer.follow([_Node(chain, definition)])
    return not tracer.mistakes


def layers_used(chain: Chain, definition: Def) -> list[Layer]:
    """The layers that the def reads, directly or through other defs and clues."""
    tracer = _Tracer()
    tracer.follow([_Node(chain, definition)])
    return [node.item for node in tracer.reached() if isinstance(node.item, Layer)]


def broken_items(genre: Genre) -> list[Span]:
    """The items that use a name which the genre lacks."""
    tracer = _Tracer()
    tracer.follow(_roots((genre,)))
    return tracer.broken


def _roots(chain: Chain) -> Iterator[_Node]:
    genre = chain[0]
    items: list[Item] = [*genre.layers.values(), *genre.clues.values(), *genre.rules.values()]
    items += [*genre.shows.values(), *filter(None, [genre.move]), *genre.accepts]
    for item in items:
        yield _Node(chain, item, True)
    for clue in genre.clues.values():
        for reading in (clue.decode, clue.read, clue.blank):
            if reading and clue.enforced:
                yield _Node(chain, reading, True)
    for grid in genre.grids.values():
        yield from _roots((grid, *chain))


def _parts(item: Item, whole: bool) -> list[ex.Expr | Domain | Type | None]:
    if isinstance(item, Layer):
        return [item.domain, item.default, item.type if whole or item.role != "given" else None]
    if isinstance(item, Clue):
        if not whole:
            return [item.domain, item.measure]
        return [item.domain, item.type, *([item.when, item.measure] if item.enforced else [])]
    if isinstance(item, Def):
        return [*item.defaults.values(), item.body]
    return [item.domain if isinstance(item, Formula) else None, item.body]


def _title(item: Item) -> str:
    return "a reading" if isinstance(item, Reading) else f"`{item.name}`"


class _Tracer:
    def __init__(self) -> None:
        self.mistakes: list[Diagnostic] = []
        self.broken: list[Span] = []
        self.dotted: list[tuple[ex.Call, Def | None]] = []  # in genres' own text
        self.saw_grids = False
        self._heights: dict[_Node, int] = {}

    def follow(self, roots: Iterable[_Node]) -> None:
        for root in roots:
            if root not in self._heights:
                self._follow(root)

    def reached(self) -> list[_Node]:
        return list(self._heights)

    def _follow(self, root: _Node) -> None:
        path = {root: iter(self._uses(root))}
        heights = [0]
        while path:
            node = next(reversed(path))
            step = next(path[node], None)
            if step is None:
                del path[node]
                height = self._heights[node] = heights.pop() + 1
                if height == MAX_NESTING + 1:
                    message = f"{_title(node.item)} rests on more than {MAX_NESTING} defs in a row"
                    self.mistakes.append(Diagnostic("E0109", message, node.item.span))
                if heights:
                    heights[-1] = max(heights[-1], height)
            elif step[0] in path:
                self._recursion(list(path), *step)
            elif step[0] in self._heights:
                heights[-1] = max(heights[-1], self._heights[step[0]])
            else:
                path[step[0]] = iter(self._uses(step[0]))
                heights.append(0)

    def _recursion(self, path: list[_Node], again: _Node, span: Span) -> None:
        names = [_title(node.item) for node in path[path.index(again) :]]
        message = f"{names[0]} is defined by way of itself"
        advice = ["nothing may recurse: to carry a value along a list, use `scan`"]
        if len(names) > 1:
            advice.insert(0, f"{names[0]} uses {', which uses '.join([*names[1:9], names[0]])}")
        self.mistakes.append(Diagnostic("E0308", message, span, help=tuple(advice)))

    def _uses(self, node: _Node) -> list[tuple[_Node, Span]]:
        found: list[tuple[_Node, Span]] = []
        pending = _parts(node.item, node.whole)
        while pending:
            part = pending.pop()
            if isinstance(part, Domain):
                pending.append(part.source)
                if part.kind == "room":
                    found += self._rooms(part, node)
            elif isinstance(part, Type):
                pending += [part.source, *part.parts, *part.options.values()]
            elif isinstance(part, ex.Name):
                found += [(used, part.span) for used in self._value(part, node)]
            elif (
                isinstance(part, ex.Call)
                and (calls(part, "placed") or calls(part, "written"))
                and part.arguments
            ):
                found += [(used, part.span) for used in self._printed(part, node)]
                named = part.arguments[-1]
                pending += [*part.arguments[:-1], *children(named)]
            elif part:
                pending += children(part)
                if isinstance(part, ex.Call):
                    found += [(used, part.function.span) for used in self._call(part, node)]
                elif isinstance(part, ex.Obeys) and part.genre:
                    self._check_host(part, node.chain)
                    found += [(used, part.span) for used in _roots((part.genre,))]
        return found

    def _rooms(self, domain: Domain, node: _Node) -> list[tuple[_Node, Span]]:
        span = domain.pattern.span
        for hosts, genre in enumerate(node.chain):
            if isinstance(rooms := genre.value("rooms"), Layer | Def):
                return [(_Node(node.chain[hosts:], rooms), span)]
        message = "the domain `room` needs a layer called `rooms`"
        self.mistakes.append(
            Diagnostic("E0310", message, span, help=("add `given rooms: partition`",))
        )
        self.broken.append(node.item.span)
        return []

    def _value(self, name: ex.Name, node: _Node) -> list[_Node]:
        if name.scope == "def":
            return [_Node(node.chain, name.target)]
        if name.scope == "builtin" and name.name == "grids":
            self.saw_grids = True
        if name.scope != "member":
            return []
        chain = node.chain[name.target :]
        member = chain[0].value(name.name) if chain else None
        if member is None:
            self._missing(name, node)
        return [_Node(chain, member)] if member and not isinstance(member, Genre) else []

    def _printed(self, call: ex.Call, node: _Node) -> list[_Node]:
        """The dependencies of `placed(x)` or `written(x)`. A clue's measure is not one."""
        named = call.arguments[-1]
        if isinstance(named, ex.Call) and named.dotted:
            return []
        if isinstance(named, ex.Name) and named.scope in ("grid", "unresolved"):
            return []
        used = self._value(named, node) if isinstance(named, ex.Name) else []
        if isinstance(named, ex.Name) and named.scope == "member":
            if not used or isinstance(used[0].item, Clue):
                return []
            if isinstance(used[0].item, Layer):  # `generate:` may turn a given into an answer
                return used
        message = f"`{call.function.name}` takes the name of a clue or a given"
        self.mistakes.append(Diagnostic("E0303", message, named.span))
        return []

    def _call(self, call: ex.Call, node: _Node) -> list[_Node]:
        name = call.function
        self.saw_grids |= name.scope == "builtin" and name.name == "grid"
        chain, definition = node.chain, name.target if name.scope == "def" else None
        if call.dotted and (in_grids := self._in_grids(call, chain)):
            return in_grids
        if name.scope == "member":
            chain = chain[name.target :]
            definition = chain[0].function(name.name) if chain else None
            if definition is None:
                self._missing(name, node)
                return []
            if not call.dotted:
                self.mistakes += check_arguments(call, definition)
        item = node.item
        in_genre = node.chain and (
            type(item) is not Def or node.chain[0].defs.get(item.name) is item
        )
        if call.dotted and in_genre:
            self.dotted.append((call, definition))
        return [_Node(chain, definition)] if definition else []

    def _in_grids(self, call: ex.Call, chain: Chain) -> list[_Node]:
        """The members of grids that `x.name` could mean."""
        first = call.arguments[0]
        named = first.name if isinstance(first, ex.Name) and first.scope == "member" else None
        found = []
        for hosts, host in enumerate(chain):
            for name, grid in host.grids.items():
                wanted = call.function.name
                member = grid.value(wanted) or grid.function(wanted)
                if member and not isinstance(member, Genre):
                    inside = (grid, *chain[hosts:])
                    # Which grid a local holds is not known here: do not take it for the caller's.
                    if named == name or (named is None and len(chain) == 1):
                        found.append(_Node(inside, member))
        return found

    def _missing(self, name: ex.Name, node: _Node) -> None:
        genre = node.chain[-1]
        message = f"{_title(node.item)} uses `{name.name}`, which has been dropped"
        related = ((genre.span, "it is not in force here"),)
        advice = (f"keep `{name.name}`, or drop or replace what uses it",)
        self.mistakes.append(Diagnostic("E0307", message, name.span, "", related, advice))
        self.broken.append(node.item.span)

    def _check_host(self, obeys: ex.Obeys, chain: Chain) -> None:
        lacking = [n for n in obeys.genre.layers if not any(g.value(n) for g in chain)]
        if chain and lacking:
            message = f"to obey {obeys.genre.name}, this genre needs its layer `{lacking[0]}`"
            advice = (f"add `uses {obeys.genre.name}`",)
            self.mistakes.append(Diagnostic("E0307", message, obeys.span, help=advice))


def _check_plain_dotted(
    call: ex.Call, definition: Def | None, genre: Genre, outer: Collection[Def]
) -> list[Diagnostic]:
    """Checks `a.f` as the call `f(a)`, which is all it can mean in a genre without grids."""
    name = call.function
    if name.scope != "grid":
        return check_arguments(call, definition)
    defs = [*outer, *genre.defs.values()]
    advice = did_you_mean(name.name, [*FUNCTIONS, *(d.name for d in defs if d.parameters)])
    if genre.value(name.name):
        advice = (f"`{name.name}` is a value: write `{name.name}[...]` to look inside",)
    return [
        Diagnostic("E0301", f"there is no function called `{name.name}`", name.span, help=advice)
    ]
