"""Compiles each expression once, into a function from a scope and a frame to its value."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from pzc.compiler.graph.literals import Bool, Lit, negate
from pzc.compiler.ground.builtins import FUNCTIONS, call_builtin
from pzc.compiler.ground.cases import join, split
from pzc.compiler.ground.collections import SetOf, SymbolicMap, domain_of, fixed_items, make_list
from pzc.compiler.ground.environment import Frame, Run, Scope, Test
from pzc.compiler.ground.groups import Group, Grouping, NodeTable, PerGroup, PerMember
from pzc.compiler.ground.hoisting import signature, signature_of_items
from pzc.compiler.ground.indexing import index, index_many
from pzc.compiler.ground.lists import Lambda
from pzc.compiler.ground.loops import Loop, nested
from pzc.compiler.ground.nests import sure_inner_loops
from pzc.compiler.ground.operators import BINARY, invert, merge_sets
from pzc.compiler.ground.patterns import binder
from pzc.compiler.ground.terms import (
    Choice,
    Entries,
    Term,
    TruthTable,
    Union,
    is_truth,
    must_split,
    truth_of,
    wrong,
)
from pzc.compiler.model.builtins import BUILTINS
from pzc.compiler.model.mismatch import located
from pzc.compiler.model.values import GridName, Place
from pzc.grammar import expressions as tree
from pzc.grammar.diagnostics import PzError, error

_CASED = frozenset({Choice, TruthTable, Union})


@lru_cache(maxsize=1 << 13)
def compiled(expr: tree.Expr) -> Run:
    run = _COMPILERS[type(expr)](expr)
    if isinstance(expr, tree.Const | tree.Name | tree.Lambda):
        return run
    text, free = signature(expr)
    if free:
        return run

    def once(scope: Scope, frame: Frame) -> Term:
        memo = scope.memo
        if text not in memo:
            memo[text] = run(scope, frame)
        return memo[text]

    return once


def _const(expr: tree.Const) -> Run:
    value = expr.value
    return lambda scope, frame: value


def _name(expr: tree.Name) -> Run:
    name, target = expr.name, expr.target
    if expr.scope == "local":
        return lambda scope, frame: frame[target]
    if expr.scope == "def":
        return lambda scope, frame: scope.call(target, ())
    if expr.scope == "builtin":
        return lambda scope, frame: scope.builtin_value(name)
    if target:
        return lambda scope, frame: scope.outward(target).members[name]
    return lambda scope, frame: scope.members[name]


def _not(expr: tree.Not) -> Run:
    operand = compiled(expr.operand)

    def run(scope: Scope, frame: Frame) -> Term:
        value = operand(scope, frame)
        if type(value) is Lit:
            return value.neg
        if type(value) is bool:
            return not value
        try:
            return invert(scope, value)
        except PzError as problem:
            raise located(problem, expr.span) from None

    return run


def _connective(expr: tree.And | tree.Or) -> Run:
    operands = [compiled(operand) for operand in expr.operands]
    decisive = type(expr) is tree.Or

    def after_other(scope: Scope, frame: Frame, first: Term) -> Term:
        """For a first operand that is a set, or may be none."""
        graph, values = scope.graph, [first, *(other(scope, frame) for other in operands[1:])]
        if all(map(is_truth, values)):
            return (graph.any_of if decisive else graph.all_of)(map(truth_of, values))
        return merge_sets(graph, "or" if decisive else "and", values)

    def run(scope: Scope, frame: Frame) -> Term:
        lits = []
        for operand in operands:
            value = operand(scope, frame)
            if type(value) is not Lit and type(value) is not bool:
                try:
                    if operand is operands[0]:
                        return after_other(scope, frame, value)
                    value = truth_of(value)
                except PzError as problem:
                    raise located(problem, expr.span) from None
            if type(value) is Lit:
                if value.value is decisive:
                    return decisive
                lits.append(value)
            elif value is decisive:
                return decisive
        if len(lits) == 1:
            return lits[0]
        return scope.graph.any_of(lits) if decisive else scope.graph.all_of(lits)

    return run


def _binary(expr: tree.Binary) -> Run:
    left, right, apply = compiled(expr.left), compiled(expr.right), BINARY[expr.operator]
    constant = expr.right if isinstance(expr.right, tree.Const) else None

    def run(scope: Scope, frame: Frame) -> Term:
        a, b = left(scope, frame), right(scope, frame) if constant is None else constant.value
        try:
            return apply(scope.graph, a, b)
        except PzError as problem:
            raise located(problem, expr.span) from None

    return run


@lru_cache(maxsize=1 << 12)
def condition(expr: tree.Expr) -> Test:
    value_of = compiled(expr)

    def run(scope: Scope, frame: Frame) -> Bool:
        value = value_of(scope, frame)
        if type(value) is Lit:
            return value if value.value is None else value.value
        return value if type(value) is bool else truth_of(value, expr.span)

    return run


def _if(expr: tree.If) -> Run:
    test, then, otherwise = condition(expr.condition), compiled(expr.then), compiled(expr.otherwise)

    def run(scope: Scope, frame: Frame) -> Term:
        truth = test(scope, frame)
        if type(truth) is bool:
            return (then if truth else otherwise)(scope, frame)
        branches = [(truth, then(scope, frame)), (negate(truth), otherwise(scope, frame))]
        return join(scope.graph, branches)

    return run


def _let(expr: tree.Let) -> Run:
    bind, value, body = binder(expr.pattern), compiled(expr.value), compiled(expr.body)

    def run(scope: Scope, frame: Frame) -> Term:
        bind(scope, frame, value(scope, frame))
        return body(scope, frame)

    return run


def _slot_of(expr: tree.Expr) -> int | None:
    """Reading a local in place saves a call, which is most of what a small expression costs."""
    return expr.target if isinstance(expr, tree.Name) and expr.scope == "local" else None


def _own_member(expr: tree.Expr) -> str | None:
    is_member = isinstance(expr, tree.Name) and expr.scope == "member" and not expr.target
    return _named(expr) if is_member else None


def _index(expr: tree.Index) -> Run:
    base, key, slot = compiled(expr.base), compiled(expr.key), _slot_of(expr.key)
    name = _own_member(expr.base)

    def run(scope: Scope, frame: Frame) -> Term:
        whole = base(scope, frame) if name is None else scope.members[name]
        place = key(scope, frame) if slot is None else frame[slot]
        if type(place) is Place:  # most of all grounding
            if type(whole) is SetOf:
                truth = whole.members.get(place, False)
                return truth if type(truth) is not Lit or truth.value is None else truth.value
            if type(whole) is SymbolicMap:
                return whole.values.get(place)
        elif type(place) is int and type(whole) is tuple and 0 < place <= len(whole):
            return whole[place - 1]
        try:
            if scope.mask is not None:
                place = scope.mask.uncut(place, whole)
            if expr.many:
                return index_many(scope.graph, whole, place)
            return index(scope.graph, whole, place)
        except PzError as problem:
            raise located(problem, expr.span) from None

    return run


def _list(expr: tree.ListOf) -> Run:
    items = [(compiled(item), condition(test) if test else None) for item, test in expr.items]
    if not any(test for _, test in items):
        return lambda scope, frame: tuple([item(scope, frame) for item, _ in items])

    def run(scope: Scope, frame: Frame) -> Term:
        entries = []
        for item, test in items:
            if (truth := test(scope, frame) if test else True) is not False:
                entries.append((truth, item(scope, frame)))
        return make_list(scope.graph, entries)

    return run


def loops_of(expr: tree.Comprehension, repeats: bool) -> list[Loop]:
    return [
        Loop(
            generator,
            compiled(generator.source),
            condition(generator.condition) if generator.condition else None,
            [compiled(source) for source in sure_inner_loops(expr.generators[i:], expr.item)],
            repeats,
        )
        for i, generator in enumerate(expr.generators)
    ]


def _is_shared(term: Term) -> bool:
    return isinstance(term, (frozenset, SetOf, SymbolicMap))


def _comprehension(expr: tree.Comprehension, repeats: bool = False) -> Run:
    item, loops = compiled(expr.item), loops_of(expr, repeats)
    outer, turns = loops[0], nested(loops)
    pattern = expr.generators[0].pattern
    slot, is_single = pattern.slot, len(loops) == 1
    is_simple = is_single and not outer.test and pattern.name is not None
    text, free = signature_of_items(expr)

    def collect(scope: Scope, frame: Frame, entries: Entries) -> Entries:
        return [(truth, item(scope, frame)) for truth in turns(scope, frame, entries, True)]

    def table(scope: Scope, frame: Frame, group: Group) -> NodeTable | None:
        """None if the item is an error at some node, which this group may never reach."""
        shared = [(frame[s], domain_of(frame[s])) for s in free]
        key, nodes = (text, group.network, *shared), group.network.nodes
        if key not in scope.tables:
            outer.pay(scope, len(nodes))
            try:
                found = {n: entry for n in nodes for entry in collect(scope, frame, [(True, n)])}
                scope.tables[key] = NodeTable(scope.graph, found)
            except PzError:
                scope.tables[key] = None
        return scope.tables[key]

    def per_group(scope: Scope, frame: Frame, grouping: Grouping) -> PerGroup:
        grouping.network.members_asked = True
        saved, sample = frame.copy(), collect(scope, frame, [(True, grouping.probe[1])])
        return PerGroup(grouping, sample, lambda: collect(scope, saved, grouping.entries()))

    def over(scope: Scope, frame: Frame, values: Term) -> Term:
        graph = scope.graph
        if is_simple and (known := fixed_items(values)) is not None:
            outer.pay(scope, len(known))
            return tuple([item(scope, frame) for frame[slot] in known])
        if must_split(values):
            return split(graph, values, lambda case: over(scope, frame, case))
        # An item that uses a place from outside would need a table for each place.
        if type(values) is Group and is_single and all(_is_shared(frame[s]) for s in free):
            found = table(scope, frame, values)
            if found is not None:
                return PerMember(values, found)
        if type(values) is Grouping and graph.groups_undecided and not repeats:
            return per_group(scope, frame, values)
        return make_list(graph, collect(scope, frame, outer.entries(scope, values)))

    def run(scope: Scope, frame: Frame) -> Term:
        try:
            return over(scope, frame, outer.source(scope, frame))
        except PzError as problem:
            raise located(problem, expr.span) from None

    return run


def _lambda(expr: tree.Lambda) -> Run:
    binds, body = [binder(pattern) for pattern in expr.parameters], compiled(expr.body)

    def run(scope: Scope, frame: Frame) -> Term:
        def call(*arguments: Term) -> Term:
            for bind, argument in zip(binds, arguments):
                bind(scope, frame, argument)
            return body(scope, frame)

        return Lambda(call)

    return run


def _obeys(expr: tree.Obeys) -> Run:
    cells = compiled(expr.cells)
    return lambda scope, frame: scope.obeys(expr, cells(scope, frame))


def _call(expr: tree.Call) -> Run:
    direct = _direct_call(expr)
    if not expr.dotted:
        return direct
    subject = compiled(expr.arguments[0])  # shared with `direct`, or a chain would double each step
    name = expr.function.name

    def in_grid(scope: Scope, frame: Frame, grid: Term) -> Term:
        if grid is None:
            return None
        if type(grid) is not GridName:
            raise wrong("a grid", grid)
        inner = scope.grid(grid)
        if name in ("placed", "written"):
            return inner.printed(name, _named(expr.arguments[1]))
        values = [compiled(argument)(scope, frame) for argument in expr.arguments[1:]]
        keywords = {key: compiled(value)(scope, frame) for key, value in expr.keywords.items()}
        return inner.look_up(expr.function, values, keywords)

    def run(scope: Scope, frame: Frame) -> Term:
        if not scope.has_grids:
            return direct(scope, frame)
        try:
            scope.graph.spend(1)
            value = (
                None
                if name in ("placed", "written") and len(expr.arguments) == 1
                else subject(scope, frame)
            )
            if type(value) is GridName:
                return in_grid(scope, frame, value)
            if type(value) is Choice and any(type(case) is GridName for case in value.options):
                return split(scope.graph, value, lambda case: in_grid(scope, frame, case))
        except PzError as problem:
            raise located(problem, expr.span) from None
        return direct(scope, frame)

    return run


def _named(expr: tree.Expr) -> str:
    if not isinstance(expr, tree.Name):
        raise error("E0504", "the name of a layer or clue is needed here", expr.span)
    return expr.name


def _direct_call(expr: tree.Call) -> Run:
    function, name = expr.function, expr.function.name
    if function.scope == "builtin" and name in ("placed", "written"):
        [subject, *_] = [*expr.arguments, *expr.keywords.values()]
        hops = subject.target if isinstance(subject, tree.Name) and subject.scope == "member" else 0

        def printed(scope: Scope, frame: Frame) -> Term:
            try:
                return scope.outward(hops).printed(name, _named(subject))
            except PzError as problem:
                raise located(problem, expr.span) from None

        return printed
    if function.scope == "builtin" and name in FUNCTIONS and _fits_builtin(expr):
        return _builtin_call(expr)
    arguments = [(compiled(a), _slot_of(a)) for a in expr.arguments if not _is_foreign(a)]
    keywords = {key: compiled(value) for key, value in expr.keywords.items()}

    def run(scope: Scope, frame: Frame) -> Term:
        try:
            home, definition = scope.definition(function)
            values: tuple[Term, ...] = ()
            for argument, slot in arguments:
                values += (argument(scope, frame) if slot is None else frame[slot],)
            if not keywords:
                return home.call(definition, values)
            named = {key: value(scope, frame) for key, value in keywords.items()}
            return home.call(definition, values, named)
        except PzError as problem:
            raise located(problem, expr.span) from None

    return run


def _is_foreign(expr: tree.Expr) -> bool:
    return isinstance(expr, tree.Name) and expr.scope in ("grid", "unresolved")


def _fits_builtin(expr: tree.Call) -> bool:
    return len(expr.arguments) <= len(BUILTINS[expr.function.name].parameters)


def _builtin_call(expr: tree.Call) -> Run:
    name = expr.function.name
    function = FUNCTIONS[name]
    arguments: list[tuple[Run, int | None]] = []
    for argument in BUILTINS[name].bind(expr.arguments, expr.keywords):
        if isinstance(argument, tree.Comprehension) and name in ("all", "any", "min", "max"):
            arguments.append((_comprehension(argument, repeats=True), None))
        else:
            known = argument if isinstance(argument, tree.Expr) else tree.Const(expr.span, argument)
            arguments.append((compiled(known), _slot_of(known)))

    # A comprehension has paid for its items, but a kept list may be gone through again and again.
    rereads = name not in ("size", "first") and any(
        not signature(a).free or type(a) is tree.Name for a in expr.arguments[:1]
    )

    def run(scope: Scope, frame: Frame) -> Term:
        values = []
        for argument, slot in arguments:  # a comprehension would cost a call of its own
            values.append(argument(scope, frame) if slot is None else frame[slot])
        try:
            if rereads and type(values[0]) is tuple:
                scope.graph.spend(len(values[0]))
            for value in values:
                if type(value) in _CASED:
                    return call_builtin(scope, name, values)
            return function(scope, *values)
        except PzError as problem:
            raise located(problem, expr.span) from None

    return run


# Any: each takes its own kind of expression, which a table's type cannot say.
_COMPILERS: dict[type, Callable[[Any], Run]] = {
    tree.Const: _const,
    tree.Name: _name,
    tree.Not: _not,
    tree.And: _connective,
    tree.Or: _connective,
    tree.Binary: _binary,
    tree.If: _if,
    tree.Let: _let,
    tree.Index: _index,
    tree.ListOf: _list,
    tree.Comprehension: _comprehension,
    tree.Lambda: _lambda,
    tree.Call: _call,
    tree.Obeys: _obeys,
}
