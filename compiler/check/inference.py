"""Infers the sort of each expression in one item. A def is inferred anew for each call."""

from collections.abc import Sequence
from typing import Protocol

from pzc.compiler.check.arguments import check_arguments, parameters_of
from pzc.compiler.check.operators import Operators, takes_many
from pzc.compiler.model import sorts
from pzc.compiler.model.builtins import BUILTINS
from pzc.compiler.model.genre import Chain, Clue, Def, Domain, Item, Layer, Type
from pzc.compiler.model.sorts import (
    A_LIST,
    A_TRUTH,
    ANY,
    LINKS,
    MOTIONS,
    PLACES,
    TRUTH,
    Sort,
    item_of,
    join,
    list_of,
    set_of,
)
from pzc.grammar import expressions as ex
from pzc.grammar.diagnostics import Diagnostic

_PLAIN = {
    "bool": TRUTH,
    "int": sorts.NUMBER,
    "symbol": sorts.SYMBOL,
    "dir": sorts.DIRECTION,
    "cell": sorts.CELL,
    "vertex": sorts.VERTEX,
    "edge": sorts.EDGE,
    "point": sorts.POINT,
    "side": sorts.SIDE,
    "row": sorts.CELLS,
    "column": sorts.CELLS,
    "room": set_of(sorts.PLACE),
    "figure": list_of(sorts.PLACE),
}


def _constant(value: bool | int | str | None) -> Sort:
    if isinstance(value, str):
        return sorts.tagged("symbol", value)
    return sorts.NONE if value is None else TRUTH if isinstance(value, bool) else sorts.NUMBER


class Names(Protocol):
    """The checker, as inference sees it: it gives the sorts of other items."""

    marks_tree: bool

    def spend(self) -> None: ...

    def sort_of(self, item: Layer | Clue | Def, chain: Chain) -> Sort: ...

    def written(self, clue: Clue, chain: Chain) -> Sort: ...

    def call(
        self, definition: Def, chain: Chain, arguments: tuple[Sort | None, ...]
    ) -> tuple[Sort, list[Diagnostic]]: ...


class Inference(Operators):
    """Infers sorts within one item.

    `in_call` means that a def is being checked for one call's arguments. Errors inside an `if` are
    then dropped, since that branch may be meant for other arguments.
    """

    def __init__(
        self, checker: Names, item: Item, chain: Chain, strict: bool, in_call: bool = False
    ) -> None:
        super().__init__(item, chain, strict)
        self.checker = checker
        self.in_call = in_call
        self.frame: dict[int, Sort] = {}

    def sort(self, expr: ex.Expr) -> Sort:
        self.checker.spend()
        found: Sort = getattr(self, "_" + type(expr).__name__.lower())(expr)
        return found

    def expect(self, need: sorts.Need, expr: ex.Expr | None, user: str = "") -> Sort:
        if expr is None:
            return ANY
        sort = self.sort(expr)
        return sort if self.need(need, sort, expr.span, user) else ANY

    def bind(self, pattern: ex.Pattern, sort: Sort) -> None:
        if pattern.name is not None:
            self.frame[pattern.slot] = sort
            return
        count = len(pattern.parts)
        if not A_LIST.accepts(sort) or len(sort.parts) not in (0, count):
            what = f"a list of {len(sort.parts)}" if sort.parts else sorts.describe(sort)
            message = f"{count} names are given to {what}"
            self.found.append(Diagnostic("E0404", message, pattern.span))
            sort = ANY
        for part, inner in zip(pattern.parts, sort.parts or [item_of(sort)] * count):
            self.bind(part, inner)

    def keys(self, domain: Domain | None) -> Sort:
        """Binds the domain's key, and gives its sort."""
        if domain is None:
            return ANY
        key = _PLAIN.get(domain.kind) or item_of(self.expect(A_LIST, domain.source))
        key = sorts.tuple_of(key, sorts.DIRECTION) if domain.aimed else key
        self.bind(domain.pattern, key)
        return key

    def values(self, declared: Type) -> Sort:
        kind = declared.kind
        if kind == "among":
            member = item_of(self.expect(A_LIST, declared.source, "a type"))
            enumerated = member.kind == "symbol" and isinstance(declared.source, ex.ListOf)
            return member._replace(declared=True) if enumerated else member
        if kind in ("list", "set", "bag"):
            return sorts.holding(kind, self.values(declared.parts[0]))
        if kind == "tuple":
            return sorts.tuple_of(*map(self.values, declared.parts))
        if kind == "shape":
            under = declared.options.get("under")
            return sorts.shape_under(self.expect(MOTIONS, under) if under else None)
        if kind in ("partition", "lines"):
            self.expect(LINKS, declared.options.get("by"))
            self.expect(PLACES, declared.options.get("twice"))
            members = item_of(self.expect(A_LIST, declared.source, f"`{kind}`"))
            return sorts.holding(kind, members if declared.source else sorts.CELL)
        return _PLAIN.get(kind, ANY)

    def _const(self, expr: ex.Const) -> Sort:
        return _constant(expr.value)

    def _name(self, expr: ex.Name) -> Sort:
        if expr.scope == "local":
            return self.frame.get(expr.target, ANY)
        if expr.scope == "def":
            return self.checker.sort_of(expr.target, self.chain)
        if expr.scope == "member":
            return self._member(expr.name, self.chain[expr.target :])
        return BUILTINS[expr.name].result_for() if expr.scope == "builtin" else ANY

    def _member(self, name: str, chain: Chain) -> Sort:
        member = chain[0].value(name) if chain else None
        if isinstance(member, Layer | Clue | Def):
            return self.checker.sort_of(member, chain)
        return sorts.tagged("grid", name) if member else ANY

    def _not(self, expr: ex.Not) -> Sort:
        return self.negation(self.sort(expr.operand), expr.operand.span)

    def _and(self, expr: ex.And | ex.Or) -> Sort:
        return self.logic(expr, [self.sort(operand) for operand in expr.operands])

    _or = _and

    def _binary(self, expr: ex.Binary) -> Sort:
        return self.binary(expr, self.sort(expr.left), self.sort(expr.right))

    def _index(self, expr: ex.Index) -> Sort:
        base, key = self.sort(expr.base), self.sort(expr.key)
        if self.checker.marks_tree and takes_many(base, key):
            expr.many = True
        return self.index(expr, base, key)

    def _if(self, expr: ex.If) -> Sort:
        self.expect(A_TRUTH, expr.condition)
        before = len(self.found)
        then, otherwise = self.sort(expr.then), self.sort(expr.otherwise)
        if expr.implication:
            self.need(A_TRUTH, then, expr.then.span)
        if self.in_call:
            del self.found[before:]
        return join(then, otherwise)

    def _let(self, expr: ex.Let) -> Sort:
        self.bind(expr.pattern, self.sort(expr.value))
        return self.sort(expr.body)

    def _listof(self, expr: ex.ListOf) -> Sort:
        tests = [self.expect(A_TRUTH, test) for _, test in expr.items if test]
        parts = [self.sort(item) for item, _ in expr.items]
        return list_of(sorts.join_all(parts)) if tests else sorts.tuple_of(*parts)

    def _comprehension(self, expr: ex.Comprehension) -> Sort:
        for generator in expr.generators:
            self.bind(generator.pattern, item_of(self.expect(A_LIST, generator.source, "`for`")))
            self.expect(A_TRUTH, generator.condition)
        return list_of(self.sort(expr.item))

    def _lambda(self, expr: ex.Lambda) -> Sort:
        for parameter in expr.parameters:
            self.bind(parameter, ANY)
        self.sort(expr.body)
        return Sort("function")

    def _obeys(self, expr: ex.Obeys) -> Sort:
        self.expect(PLACES, expr.cells, "`obeys`")
        return TRUTH

    def _call(self, call: ex.Call) -> Sort:
        name = call.function
        if name.scope == "builtin" and name.name in ("placed", "written"):
            return self._printed(call)
        given = {id(a): self.sort(a) for a in (*call.arguments, *call.keywords.values())}
        receiver = given[id(call.arguments[0])] if call.dotted else TRUTH
        if receiver.kind in ("grid", *sorts.VAGUE):
            return self._in_grid(call, receiver)
        if name.scope == "grid":
            message = f"there is no function called `{name.name}`, and this is no grid"
            self.found.append(Diagnostic("E0301", message, name.span))
            return ANY
        chain, definition = self.chain, name.target if name.scope == "def" else None
        if name.scope == "member":
            chain = chain[name.target :]
            definition = chain[0].function(name.name) if chain else None
        if definition is None and name.scope != "builtin":
            return ANY
        if mismatch := check_arguments(call, definition):
            self.found += mismatch
            return ANY
        names = [parameter for parameter, _ in parameters_of(name.name, definition)]
        by_name = dict(zip(names, call.arguments)) | call.keywords
        arguments = [by_name.get(parameter) for parameter in names]
        found = [given[id(argument)] if argument else None for argument in arguments]
        if definition:
            return self._call_def(call, definition, chain, tuple(found))
        return self._builtin(call, arguments, found)

    def _in_grid(self, call: ex.Call, receiver: Sort) -> Sort:
        if len(call.arguments) > 1 or call.keywords or len(receiver.tags or ()) != 1:
            return ANY
        name = min(receiver.tags or [""])
        for hosts, host in enumerate(self.chain):
            if name in host.grids:
                return self._member(call.function.name, (host.grids[name], *self.chain[hosts:]))
        return ANY

    def _call_def(
        self, call: ex.Call, definition: Def, chain: Chain, arguments: tuple[Sort | None, ...]
    ) -> Sort:
        result, faults = self.checker.call(definition, chain, arguments)
        for fault in faults[:1]:
            inside = fault.related or (((fault.span, "here"),) if fault.span else ())
            reason = fault.message.rpartition("these arguments: ")[2]
            message = f"`{definition.name}` cannot work on these arguments: {reason}"
            self.found.append(Diagnostic(fault.code, message, call.span, "", inside))
        return ANY if faults else result

    def _builtin(
        self, call: ex.Call, arguments: Sequence[ex.Expr | None], found: list[Sort | None]
    ) -> Sort:
        name = call.function.name
        if name == "scan":
            items, _, step = filter(None, arguments)
            return self._scan(items, found[0] or ANY, found[1] or ANY, step)
        if name == "determined":
            message = "`determined` can only be the whole of a rule"
            self.found.append(Diagnostic("E0406", message, call.span))
            return TRUTH
        if name == "matches" and found[0] and found[1]:
            self.compare(found[0], found[1], call.span)
        if call.statement and found[0] and isinstance(loop := arguments[0], ex.Comprehension):
            self.need(A_TRUTH, item_of(found[0]), loop.item.span)
            return TRUTH
        taken = []
        for parameter, argument, sort in zip(BUILTINS[name].parameters, arguments, found):
            if sort is None or argument is None:
                sort = _constant(parameter.default)
            elif not self.need(parameter.need, sort, argument.span, f"`{name}`"):
                sort = ANY
            taken.append(sort)
        return BUILTINS[name].result_for(*taken)

    def _scan(self, source: ex.Expr, items: Sort, start: Sort, step: ex.Expr) -> Sort:
        self.need(A_LIST, items, source.span, "`scan`")
        if not isinstance(step, ex.Lambda) or len(step.parameters) != 2:
            message = "`scan` needs a function of two names, such as `(total, x) => total + x`"
            self.found.append(Diagnostic("E0401", message, step.span))
            return ANY
        # The state's sort must hold for every step, so widen it until it stops changing.
        before = len(self.found)
        state = start
        for last_try in (False, False, False, True):
            del self.found[before:]
            state = ANY if last_try else state
            self.bind(step.parameters[0], state)
            self.bind(step.parameters[1], item_of(items))
            result = self.sort(step.body)
            if join(state, result) == state:
                break
            state = join(state, result)
        return list_of(result)

    def _printed(self, call: ex.Call) -> Sort:
        named = call.arguments[0] if len(call.arguments) == 1 else None
        item = None
        if isinstance(named, ex.Name) and named.scope == "member" and self.chain[named.target :]:
            item = self.chain[named.target].value(named.name)
        if not isinstance(item, Layer | Clue) or item.domain is None or item.domain.source:
            return set_of(ANY) if call.function.name == "placed" else ANY
        key = _PLAIN.get(item.domain.kind, ANY)
        if call.function.name == "placed":
            return set_of(key)
        if isinstance(item, Layer):
            return ANY
        key = sorts.tuple_of(key, sorts.DIRECTION) if item.domain.aimed else key
        assert isinstance(named, ex.Name)
        return Sort("layer", self.checker.written(item, self.chain[named.target :]), key)
