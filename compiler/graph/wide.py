"""Numbers with too many values to list, such as a long one made of digits.

What is done to one is done to each of its terms, so that the result is again one weighted sum.
"""

from math import prod

from pzc.compiler.graph.graph import Graph, memoized
from pzc.compiler.graph.literals import Bool, Lit, negate
from pzc.compiler.graph.numbers import (
    MOST_LISTED,
    Absolute,
    Constant,
    Extreme,
    OneHot,
    Pick,
    Product,
    Sum,
    at_least,
    weighted_sum,
)
from pzc.compiler.graph.symbolic import Number

GROWTH = 2  # a sum is positional if it has over this many times the values of all its terms
Terms = list[tuple[Bool | int | Number, int]]


def _breadth(number: Lit | Number) -> int:
    """It has at most this many values."""
    if isinstance(number, Lit):
        return 2
    most = number.high - number.low + 1
    if type(number) is Sum:
        return min(most, prod(map(_breadth, number.terms)))
    return len(number.options) if type(number) is OneHot else most


def _is_positional(number: Number) -> bool:
    """Whether it is a sum whose terms' values multiply in number, where a count's only add up."""
    return type(number) is Sum and _breadth(number) > GROWTH * sum(map(_breadth, number.terms))


@memoized
def _is_wide(graph: Graph, number: Number) -> bool:
    if isinstance(number, Pick):
        return any(_is_wide(graph, option) for _, option in number.options)
    if type(number) is Absolute:
        return _is_wide(graph, number.inner)
    return _is_positional(number) and _breadth(number) > MOST_LISTED


def is_wide(term: object) -> bool:
    if not isinstance(term, Number) or term.high - term.low < MOST_LISTED:
        return False
    return _is_wide(term.graph, term)


def as_term(number: Number) -> int | Number:
    """The same number, in a form that can be added to others without listing its values."""
    if type(number) is Sum or not is_wide(number):
        return number
    return _as_sum(number.graph, number)


@memoized
def _as_sum(graph: Graph, number: Number) -> int | Number:
    if type(number) is Absolute:
        sign = number.inner.ge(0)
        options = [(sign, number.inner, 1), (negate(sign), number.inner, -1)]
    else:
        assert isinstance(number, Pick)
        chosen = _winners(graph, number) if type(number) is Extreme else number.options
        options = [(truth, option, 1) for truth, option in chosen]
    terms = [
        (_times(graph, truth, term), factor * weight)
        for truth, option, factor in options
        for term, weight in _terms(option)
    ]
    return weighted_sum(graph, terms)


def _winners(graph: Graph, extreme: Extreme) -> list[tuple[Bool, Number]]:
    """Each number, with the truth of its being the first that no other beats."""
    sign, found = 1 if extreme.largest else -1, []
    for i, (here, a) in enumerate(extreme.options):
        truths = [here]
        for j, (there, b) in enumerate(extreme.options):
            if i != j:
                lead = weighted_sum(graph, [(as_term(a), sign), (as_term(b), -sign)])
                truths.append(graph.implies(there, at_least(lead, int(j < i))))
        found.append((graph.all_of(truths), a))
    return found


def _terms(number: Number) -> Terms:
    whole = as_term(number)
    if type(whole) is Sum:
        return [(True, whole.constant), *whole.terms.items()]
    if isinstance(whole, int):
        return [(True, whole)]
    return [(True, whole.low)] if whole.low == whole.high else [(whole, 1)]


def _times(graph: Graph, a: Bool | int | Number, b: Bool | int | Number) -> Bool | Number:
    """The product of two terms, each a truth or a number."""
    if isinstance(a, Number):
        if isinstance(b, Number):
            return Product(a, b) if _breadth(a) <= _breadth(b) else Product(b, a)
        a, b = b, a
    assert isinstance(a, bool | Lit)
    if not isinstance(b, Number):
        assert isinstance(b, bool | Lit)
        return graph.both(a, b)
    if isinstance(a, bool):
        return a and b
    return Pick(graph, [(a, b), (a.neg, Constant(graph, 0))])


def long_product(graph: Graph, a: Number, b: Number) -> int | Number | None:
    """Each term of one by each of the other, as on paper; or None if the numbers are short."""
    is_long = any(_is_positional(x) or is_wide(x) for x in (a, b))
    if not is_long or _breadth(a) * _breadth(b) <= MOST_LISTED:
        return None
    left, right = _terms(a), _terms(b)
    graph.spend(len(left) * len(right))
    return weighted_sum(graph, [(_times(graph, x, y), v * w) for x, v in left for y, w in right])


@memoized
def divided(graph: Graph, number: Number, divisor: int) -> tuple[int | Number, int | Number]:
    """By a positive constant: the quotient and the remainder.

    They are those of the terms, and then what the terms' remainders carry.
    """
    quotients: Terms = []
    remainders: Terms = []
    for term, weight in _terms(number):
        if isinstance(term, Number):
            cases = [(truth, divmod(weight * n, divisor)) for n, truth in term.possible().items()]
            quotients.append((_one_of(graph, [(truth, q) for truth, (q, _) in cases]), 1))
            remainders.append((_one_of(graph, [(truth, r) for truth, (_, r) in cases]), 1))
        else:
            quotients.append((term, weight // divisor))
            remainders.append((term, weight % divisor))
    rest = weighted_sum(graph, remainders)
    carry: Terms = [
        (at_least(rest, n * divisor), 1)
        for n in range(1, (rest if isinstance(rest, int) else rest.high) // divisor + 1)
    ]
    remainder = weighted_sum(graph, [(rest, 1), *[(truth, -divisor) for truth, _ in carry]])
    if isinstance(remainder, Number) and divisor <= MOST_LISTED:
        remainder = _one_of(graph, [(remainder.eq(n), n) for n in range(divisor)])
    return weighted_sum(graph, quotients + carry), remainder


def _one_of(graph: Graph, cases: list[tuple[Bool, int]]) -> int | Number:
    found: dict[int, list[Bool]] = {}
    for truth, value in cases:
        found.setdefault(value, []).append(truth)
    options = {value: graph.any_of(found[value]) for value in sorted(found)}
    return OneHot(graph, options) if len(options) > 1 else min(options, default=0)
