"""What could be written for a clue, so that it reads true of one solution."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import islice, product
from string import ascii_uppercase

from pzc.analysis.editing import Site, clues_of, compares_solutions, home_of, layers_of, structural
from pzc.compiler.evaluate import Evaluation
from pzc.compiler.model.genre import Clue, Puzzle, Type
from pzc.compiler.model.values import Assignment, Bag, Partition, Value, expect_map, ordered
from pzc.grammar.diagnostics import PzError

_MOST_GUESSES = 200


class Truths:
    def __init__(self, puzzle: Puzzle, solution: Assignment) -> None:
        self.puzzle = puzzle
        self.evaluation = Evaluation(puzzle, solution)
        self.clues = clues_of(puzzle)

    def holds(self, site: Site, written: Value) -> bool:
        """Leaves aside what the rules say about where clues stand."""
        with suppress(PzError):  # a reading need not have a meaning for every guess
            return self.evaluation.when(*site) and self.evaluation.truthful(*site, written)
        return False

    def values(self, site: Site, offered: Sequence[Value] | None = None) -> list[Value]:
        """Those of the `offered` that read true; or else of what is measured, or near it."""
        clue = self.clues[site.name]
        try:
            if not self.evaluation.when(*site):
                return []
            measured = self.evaluation.measure(*site)
            actuals = list(_items(measured) or ()) if clue.among else [measured]
            if offered is None:
                offered = self._guesses(site, clue, actuals)
            elif is_literal(clue) and clue.type.kind == "int":
                offered = [value for value in offered if value in actuals]
        except PzError:
            return []
        return [x for x in dict.fromkeys(offered) if self.holds(site, x) and self._accepts(site, x)]

    def _accepts(self, site: Site, value: Value) -> bool:
        """What the genre would refuse to read must not be written."""
        grid, name = home_of(self.puzzle, site.name)
        prefix = site.name.removesuffix(name)
        tests = [accept for accept in grid.genre.accepts if accept.name == name]
        return all(self.evaluation.accepts(prefix, test, "", site.key, value) for test in tests)

    def _guesses(self, site: Site, clue: Clue, actuals: list[Value]) -> list[Value]:
        if clue.type.kind == "among":
            options = list(self.evaluation.options(*site))
            return options + [None] * clue.type.optional
        if is_literal(clue):
            typed = [_as_type(clue.type, actual) for actual in actuals]
            return [value for value in typed if _can_write(clue.type, value)]
        if clue.type.kind == "symbol":
            data = expect_map(home_of(self.puzzle, site.name)[0].data.get(clue.name, {}))
            known = [value for value in (*data.values(), *actuals) if isinstance(value, str)]
            return [*sorted(known), *ascii_uppercase]
        nearby = (v for actual in actuals for v in _nearby(clue.type, _as_type(clue.type, actual)))
        return list(islice(nearby, _MOST_GUESSES))


def is_literal(clue: Clue) -> bool:
    """Whether what is written is what is measured."""
    return clue.read is None and clue.decode is None


def lists_every_clue(puzzle: Puzzle) -> bool:
    """Whether `Truths` gives all the clues that could be added, and each can only narrow.

    Where the presence of a clue counts, two might fit together although neither does alone.
    """
    clues = clues_of(puzzle).values()
    plain = all(is_literal(c) and c.domain.kind != "figure" and not c.domain.aimed for c in clues)
    hidden = layers_of(puzzle, "hidden")
    return plain and not (structural(puzzle) or hidden or compares_solutions(puzzle))


def says_nothing(value: Value) -> bool:
    """A `-`, which few genres print."""
    return value is None or value is False


def _items(value: Value) -> Collection[Value] | None:
    if isinstance(value, Bag | Partition):
        return value[0]
    return value if type(value) is tuple or isinstance(value, frozenset) else None


def _as_type(kind: Type, value: Value) -> Value:
    """Lists, bags and sets match each other, but each is written in its own way."""
    if kind.kind == "int" and isinstance(value, bool):
        return int(value)
    if (items := _items(value)) is not None:
        if kind.kind == "bag":
            return Bag.of(items)
        if kind.kind == "set":
            return frozenset(items)
    return value


def _can_write(kind: Type, value: Value) -> bool:
    if value is None:
        return kind.optional
    if kind.kind == "tuple" and type(value) is tuple:
        return all(map(_can_write, kind.parts, value))
    return True


def _nearby(kind: Type, actual: Value) -> Iterator[Value]:
    if kind.kind == "bool":
        yield from (True, False)
    elif kind.kind == "int":
        number = actual if isinstance(actual, int) else 0
        near = range(max(number - 2, min(number, 0)), number + 3)
        yield from near
        yield from (n for n in range(2 * abs(number) + 10) if n not in near)
    elif kind.kind in ("list", "bag", "set", "tuple") and isinstance(actual, tuple | frozenset):
        items = actual.items if type(actual) is Bag else actual
        items = ordered(items) if isinstance(items, frozenset) else items
        parts = kind.parts if kind.kind == "tuple" else kind.parts * len(items)
        each = [list(islice(_nearby(part, item), 5)) for part, item in zip(parts, items)]
        yield from (_as_type(kind, guess) for guess in product(*each))
    elif actual is not None:
        yield actual
