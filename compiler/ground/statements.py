"""Grounds what must hold outright (the root context), straight to constraints.

Negations are pushed inwards, defs are opened and loops unrolled, so each spelling of a rule gives
the same clauses, and each clause knows the instance of the rule that it comes from.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache

from pzc.compiler.graph.graph import Determined, Graph, Postponed
from pzc.compiler.graph.literals import Bool, Instance, Lit, Statement, negate
from pzc.compiler.graph.nodes import LONGEST_INLINED
from pzc.compiler.ground.builtins import call_builtin
from pzc.compiler.ground.collections import is_set, member, members_of
from pzc.compiler.ground.environment import Frame, Scope
from pzc.compiler.ground.equality import contains
from pzc.compiler.ground.expressions import compiled, condition, loops_of
from pzc.compiler.ground.groups import Group, Grouping, PerGroup
from pzc.compiler.ground.lists import are_truths
from pzc.compiler.ground.loops import nested
from pzc.compiler.ground.operators import BINARY
from pzc.compiler.ground.patterns import binder, named_slots
from pzc.compiler.ground.postponing import must_wait
from pzc.compiler.ground.terms import Entries, Term, is_fixed, must_split, truth_of
from pzc.compiler.model.builtins import BUILTINS
from pzc.compiler.model.genre import Def
from pzc.compiler.model.mismatch import located
from pzc.compiler.model.values import UNKNOWN, Place, Value, expect, ordered
from pzc.grammar import expressions as tree
from pzc.grammar.diagnostics import PzError

Guard = tuple[Lit, ...]  # the statement need not hold if one of these does
# It gives False if the statement is false whatever the answer.
Require = Callable[[Scope, Frame, Guard, Instance], bool]
# A loop that has waited this often, and demanded nothing, leaves the rest to the second round.
FRUITLESS_TURNS = 8


@lru_cache(maxsize=1 << 12)
def required(expr: tree.Expr, positive: bool = True, is_line: bool = False) -> Require:
    """Demands the expression, or its negation. A *line* is in a rule's own text, outside loops."""
    if isinstance(expr, tree.Not):
        return required(expr.operand, not positive)
    if isinstance(expr, tree.And if positive else tree.Or):
        return _each(expr.operands, positive, is_line)
    if isinstance(expr, tree.If):
        return _if(expr, positive)
    if isinstance(expr, tree.Let):
        return _let(expr, positive, is_line)
    if isinstance(expr, tree.Name) and expr.scope in ("def", "member"):
        return _named(expr, positive)
    if isinstance(expr, tree.Binary) and expr.operator in _INCLUSIONS[positive]:
        return _comparison(expr, positive)
    if isinstance(expr, tree.Call) and expr.function.scope in ("def", "member"):
        return _call(expr, positive)
    if isinstance(expr, tree.Call) and expr.function.scope == "builtin" and not expr.dotted:
        if expr.function.name == "determined":
            return _determined(expr)
        if expr.function.name == ("all" if positive else "any"):
            [items] = BUILTINS["all"].bind(expr.arguments, expr.keywords)
            if isinstance(items, tree.Comprehension):
                return _for(items, positive)
    return _clause(expr, positive)


def _disjuncts(expr: tree.Expr, positive: bool) -> Iterator[tuple[tree.Expr, bool]]:
    if isinstance(expr, tree.Not):
        yield from _disjuncts(expr.operand, not positive)
    elif isinstance(expr, tree.Or if positive else tree.And):
        for operand in expr.operands:
            yield from _disjuncts(operand, positive)
    else:
        yield expr, positive


def _clause(expr: tree.Expr, positive: bool) -> Require:
    tests = [(_disjunct(part, sign), sign, part.span) for part, sign in _disjuncts(expr, positive)]

    def require(scope: Scope, frame: Frame, guard: Guard, instance: Instance) -> bool:
        graph, lits = scope.graph, guard
        graph.instance = instance
        for test, sign, span in tests:
            found = test(scope, frame)
            for truth in found if isinstance(found, list) else (found,):
                if type(truth) is not Lit and type(truth) is not bool:
                    truth = truth_of(truth, span)
                if type(truth) is Lit:
                    if truth.value is None:
                        lits += (truth if sign else truth.neg,)
                    elif truth.value is sign:
                        return True
                elif truth is sign:
                    return True
        if len(lits) > 1 and not guard and not graph.switchable:  # nothing is left to fold
            graph.constraints.append((lits, instance))
        else:
            graph.demand(lits, instance)
        return len(lits) > len(guard)

    return require


def _disjunct(expr: tree.Expr, sign: bool) -> Callable[[Scope, Frame], Term | list[Bool]]:
    """A short `any(S[places])` gives a list of its truths, and needs no gate. So does `not all`."""
    name = "any" if sign else "all"
    match expr:
        case tree.Call(arguments=[tree.Index() as argument], dotted=False) if (
            expr.function.scope,
            expr.function.name,
        ) == ("builtin", name) and not expr.keywords:
            listed = compiled(argument)
        case _:
            return compiled(expr)

    def run(scope: Scope, frame: Frame) -> Term | list[Bool]:
        items = listed(scope, frame)
        if are_truths(items) and len(items) <= LONGEST_INLINED:
            return list(items)
        try:
            return call_builtin(scope, name, [items])
        except PzError as problem:
            raise located(problem, expr.span) from None

    return run


def _each(operands: tuple[tree.Expr, ...], positive: bool, is_line: bool) -> Require:
    parts = [required(operand, positive, is_line) for operand in operands]

    def require(scope: Scope, frame: Frame, guard: Guard, whole: Instance) -> bool:
        waits, instance, holds = False, whole, True
        for position, part in enumerate(parts):
            if is_line:
                name, _, path = whole.statement
                instance = Instance(Statement(name, operands[position].span, (*path, position)))
            try:
                holds = part(scope, frame, guard, instance)
            except (Postponed, PzError) as problem:
                waits = must_wait(scope.graph, problem)
            if not holds:  # which may be all that keeps the next part from being an error
                break
        if waits:
            raise Postponed
        return holds

    return require


def _if(expr: tree.If, positive: bool) -> Require:
    test = condition(expr.condition)
    then, otherwise = required(expr.then, positive), required(expr.otherwise, positive)

    def require(scope: Scope, frame: Frame, guard: Guard, instance: Instance) -> bool:
        truth = test(scope, frame)
        if isinstance(truth, bool):
            return (then if truth else otherwise)(scope, frame, guard, instance)
        then(scope, frame, (*guard, truth.neg), instance)
        otherwise(scope, frame, (*guard, truth), instance)
        return True

    return require


def _let(expr: tree.Let, positive: bool, is_line: bool) -> Require:
    bind, value = binder(expr.pattern), compiled(expr.value)
    body = required(expr.body, positive, is_line)

    def require(scope: Scope, frame: Frame, guard: Guard, instance: Instance) -> bool:
        bind(scope, frame, value(scope, frame))
        if is_line:
            instance = Instance(instance.statement._replace(span=expr.body.span))
        return body(scope, frame, guard, instance)

    return require


def _binding(value: Term) -> Value:
    if type(value) is Group:
        return value.key
    return value if is_fixed(value) else UNKNOWN


def _for(expr: tree.Comprehension, positive: bool) -> Require:
    loops, body = loops_of(expr, repeats=True), required(expr.item, positive)
    outer, turns = loops[0], nested(loops)
    slots = [slot for generator in expr.generators for slot in named_slots(generator.pattern)]

    def run(scope: Scope, frame: Frame, entries: Entries, guard: Guard, whole: Instance) -> None:
        graph, statement, before = scope.graph, whole.statement, whole.bindings
        waits, start = 0, len(graph.constraints)
        for arises in turns(scope, frame, entries, True):
            inner = guard
            if type(arises) is Lit and not arises.value:
                if arises.value is False:
                    continue
                inner = (*guard, arises.neg)
            bindings: tuple[Value, ...] = before
            for slot in slots:
                value = frame[slot]
                bindings += (value if type(value) is Place else _binding(value),)
            try:
                body(scope, frame, inner, Instance(statement, bindings))
            except (Postponed, PzError) as problem:
                waits += must_wait(graph, problem)
                if waits == FRUITLESS_TURNS and len(graph.constraints) == start:
                    break
        if waits:
            raise Postponed

    def require(scope: Scope, frame: Frame, guard: Guard, instance: Instance) -> bool:
        graph, source = scope.graph, outer.source(scope, frame)
        if type(source) is Grouping and graph.groups_undecided:
            if _can_probe(graph, guard, instance):
                probe, any_group = source.probe
                run(scope, frame, [(True, any_group)], (probe.neg,), instance)
            raise Postponed
        run(scope, frame, outer.entries(scope, source), guard, instance)
        return True

    return require


def _can_probe(graph: Graph, guard: Guard, instance: Instance) -> bool:
    """Only what holds without fail may become a fact about every group."""
    return not guard and instance.statement.name not in graph.switchable


# For a positive and a negative statement: whether each side must lie within the other.
_INCLUSIONS: dict[bool, dict[str, tuple[bool, bool]]] = {
    True: {"==": (True, True), "<=": (True, False), ">=": (False, True)},
    False: {"!=": (True, True)},
}


def _comparison(expr: tree.Binary, positive: bool) -> Require:
    """Two sets are compared a member at a time, so that each member is an instance."""
    left, right = compiled(expr.left), compiled(expr.right)
    forwards, backwards = _INCLUSIONS[positive][expr.operator]
    apply = BINARY[expr.operator if positive else "=="]

    def probe(graph: Graph, items: Term, whole: Term) -> None:
        if isinstance(items, PerGroup) and is_fixed(whole):
            for here, item in items.sample:
                unless = (items.grouping.probe[0].neg, negate(here))
                graph.require_any((*unless, contains(graph, whole, item)))

    def compare(graph: Graph, a: Term, b: Term, guard: Guard, instance: Instance) -> bool:
        if is_set(a) and is_set(b) and not (is_fixed(a) and is_fixed(b) and not graph.switchable):
            sides = [(a, b)] * forwards + [(b, a)] * backwards
            graph.spend(sum(len(members_of(inner)) for inner, _ in sides))
            for inner, outer in sides:
                members = members_of(inner)
                for key in ordered(members):
                    if (held := member(outer, key)) is not True:
                        truths = [*guard, negate(members[key]), held]
                        graph.demand(
                            truths, Instance(instance.statement, (*instance.bindings, key))
                        )
            return True
        if graph.groups_undecided and _can_probe(graph, guard, instance):
            for items, whole in [(a, b)] * forwards + [(b, a)] * backwards:
                probe(graph, items, whole)
        truth = truth_of(apply(graph, a, b))
        if truth is not True:
            graph.demand([*guard, truth], instance)
        return truth is not False

    def require(scope: Scope, frame: Frame, guard: Guard, instance: Instance) -> bool:
        scope.graph.instance = instance
        a, b = left(scope, frame), right(scope, frame)
        try:
            return compare(scope.graph, a, b, guard, instance)
        except PzError as problem:
            raise located(problem, expr.span) from None

    return require


def _call(expr: tree.Call, positive: bool) -> Require:
    arguments = [compiled(argument) for argument in expr.arguments]
    keywords = {key: compiled(value) for key, value in expr.keywords.items()}
    whole = _clause(expr, positive)

    def require(scope: Scope, frame: Frame, guard: Guard, instance: Instance) -> bool:
        if expr.dotted and scope.has_grids:
            return whole(scope, frame, guard, instance)
        values = tuple([argument(scope, frame) for argument in arguments])
        named = {key: value(scope, frame) for key, value in keywords.items()}
        if any(map(must_split, [*values, *named.values()])):
            return whole(scope, frame, guard, instance)
        scope.graph.spend(1)
        home, definition = scope.definition(expr.function)
        inner = home.frame_for(definition, values, named)
        return required(definition.body, positive)(home, inner, guard, instance)

    return require


def _named(expr: tree.Name, positive: bool) -> Require:
    whole = _clause(expr, positive)

    def require(scope: Scope, frame: Frame, guard: Guard, instance: Instance) -> bool:
        home = scope if expr.scope == "def" else scope.outward(expr.target)
        definition = expr.target if expr.scope == "def" else home.genre.value(expr.name)
        if not isinstance(definition, Def):
            return whole(scope, frame, guard, instance)
        # Remembered, since defs that each name the last one twice would double at every step.
        key = ("required", definition, positive, guard, instance)
        if key not in home.memo:
            inner = home.frame_for(definition, (), {})
            home.memo[key] = required(definition.body, positive)(home, inner, guard, instance)
        return home.memo[key] is True

    return require


def _determined(expr: tree.Call) -> Require:
    names = BUILTINS["determined"].bind(expr.arguments, expr.keywords)
    layer, by = (expect(name, tree.Name).name for name in names)

    def require(scope: Scope, frame: Frame, guard: Guard, instance: Instance) -> bool:
        statement = Statement(instance.statement.name, expr.span)
        scope.graph.determined.append(
            Determined(scope.prefix + layer, scope.prefix + by, statement)
        )
        return True

    return require
