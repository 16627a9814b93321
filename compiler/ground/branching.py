"""Taking an unknown case by case, and putting the results together again."""

from collections.abc import Callable, Sequence

from pzc.compiler.graph.graph import Bit, Graph, Truth, negate, settled
from pzc.compiler.ground.collections import SetOf, domain_of, make_set
from pzc.compiler.ground.numbers import Constant, Pick, Sum
from pzc.compiler.ground.unknowns import (
    Choice,
    Maybe,
    Number,
    Scalar,
    Table,
    Union,
    cases_of,
    choice,
    is_fixed,
    must_split,
)
from pzc.compiler.model.values import Value, ordered
from pzc.grammar.diagnostics import error

Alternatives = Sequence[tuple[Truth, Value]]


def alternatives_of(value: Value) -> Alternatives:
    if type(value) is Union:
        return value.alternatives
    return [(t, v) for v, truth in cases_of(value).items() if (t := settled(truth)) is not False]


def split(graph: Graph, value: Value, function: Callable[[Value], Value]) -> Value:
    """The function's result for whichever case the value is in."""
    if type(value) is Table:
        results = [function(case) for case in value.rows]
        if all(map(is_fixed, results)):
            return value.with_values(results)
        return join(graph, list(zip(value.cases().values(), results)))
    alternatives = alternatives_of(value) or [(True, next(iter(cases_of(value)), None))]
    graph.spend(len(alternatives))
    results = [function(case) for _, case in alternatives]
    if len(results) > 2 and all(map(is_fixed, results)) and set(map(type, results)) != {bool}:
        found: dict[Value, list[Truth]] = {}
        for (truth, _), result in zip(alternatives, results):
            found.setdefault(result, []).append(truth)
        if len(found) == 1:
            return results[0]
        return choice(graph, {result: graph.any_of(truths) for result, truths in found.items()})
    return join(graph, [(truth, result) for (truth, _), result in zip(alternatives, results)])


def spread(
    graph: Graph,
    function: Callable[..., Value],
    arguments: Sequence[Value],
    needs_split: Callable[[Value], bool] = must_split,
) -> Value:
    """Call a function once for each combination of the cases of the arguments that need it."""
    cased = [i for i, argument in enumerate(arguments) if needs_split(argument)]
    if not cased:
        return function(*arguments)
    before, value, after = arguments[: cased[0]], arguments[cased[0]], arguments[cased[0] + 1 :]
    if len(cased) == 1 and type(value) is not Union:
        return split(graph, value, lambda case: function(*before, case, *after))
    return split(
        graph, value, lambda case: spread(graph, function, (*before, case, *after), needs_split)
    )


def has_cases(value: Value) -> bool:
    return isinstance(value, (Bit, Scalar, Union))


def spread_fully(graph: Graph, function: Callable[..., Value], arguments: Sequence[Value]) -> Value:
    """Call a function that takes only fixed values."""
    return spread(graph, function, [listed_cases(graph, a) for a in arguments], has_cases)


def listed_cases(graph: Graph, value: Value) -> Value:
    """A list of unknowns as one unknown with a case for each combination."""
    if type(value) is tuple and not is_fixed(value):
        return spread_fully(graph, lambda *items: items, value)
    return value


def join(graph: Graph, alternatives: Alternatives) -> Value:
    """The value whose condition holds; exactly one does."""
    flat: list[tuple[Truth, Value]] = []
    for truth, value in alternatives:
        if truth is True:
            return value
        if type(value) is Union:
            flat += [(graph.both(truth, inner), case) for inner, case in value.alternatives]
        elif truth is not False:
            flat.append((truth, value))
    values = [value for _, value in flat]
    if not values:
        return alternatives[0][1]
    if all(value is values[0] for value in values):
        return values[0]
    if all(type(value) is Bit or type(value) is bool for value in values):
        return _join_truths(graph, flat)
    if all(type(value) in (Choice, Table, Bit) or is_fixed(value) for value in values):
        found: dict[Value, list[Truth]] = {}
        for truth, value in flat:
            for case, inner in cases_of(value).items():
                found.setdefault(case, []).append(graph.both(truth, inner))
        return choice(graph, {case: graph.any_of(truths) for case, truths in found.items()})
    if all(map(is_numeric, values)):
        parts = [(truth, *as_number(graph, value)) for truth, value in flat]
        absent = graph.any_of([graph.both(truth, none) for truth, none, _ in parts])
        return optional(graph, absent, Pick(graph, [(truth, number) for truth, _, number in parts]))
    are_sets = all(type(value) is SetOf or isinstance(value, frozenset) for value in values)
    if are_sets and len(set(map(domain_of, values))) == 1:
        return _join_sets(graph, flat)
    return Union(graph, flat)


def _join_truths(graph: Graph, flat: Alternatives) -> Truth:
    if all(type(value) is bool for _, value in flat):
        true = [truth for truth, value in flat if value]
        false = [truth for truth, value in flat if not value]
        return graph.any_of(true) if len(true) <= len(false) else negate(graph.any_of(false))
    return graph.all_of([graph.implies(truth, value) for truth, value in flat])


def _join_sets(graph: Graph, flat: Alternatives) -> Value:
    found: dict[Value, list[Truth]] = {}
    for truth, value in flat:
        members = value.members if type(value) is SetOf else dict.fromkeys(ordered(value), True)
        for key, inner in members.items():
            found.setdefault(key, []).append(graph.both(truth, inner))
    members = {key: graph.any_of(truths) for key, truths in found.items()}
    return make_set(graph, members, domain_of(flat[0][1]))


def is_numeric(value: Value) -> bool:
    if type(value) is Choice:
        return all(case is None or isinstance(case, int) for case in value.options)
    return value is None or isinstance(value, (int, Bit, Number, Maybe))


def as_number(graph: Graph, value: Value) -> tuple[Truth, Number]:
    """Whether the value is none, and otherwise its number."""
    if isinstance(value, Number):
        return False, value
    if type(value) is Choice and is_numeric(value):
        return value.options.get(None, False), value.number
    if isinstance(value, int):
        return False, Constant(graph, int(value))
    if type(value) is Bit:
        return False, Sum(graph, 0, {value: 1})
    if type(value) is Maybe:
        return value.absent, value.number
    if value is None:
        return True, Constant(graph, 0)
    raise error("E0504", "a number is needed here")


def optional(graph: Graph, absent: Truth, number: int | Number) -> Value:
    """The number, or none when `absent`."""
    if isinstance(absent, bool):
        return None if absent else number
    if isinstance(number, int):
        return choice(graph, {number: absent.neg, None: absent})
    return Maybe(absent, number)
