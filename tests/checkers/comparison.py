"""Hands one puzzle to a checker and to pzc, and compares all their solutions.

Only this module and the tests know pzc. The checkers beside them must stay free of it.
"""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from checkers.plain import beside, visits
from library import answers

from pzc.compiler.data import load_puzzles

FEWEST_SEEDS = 5
MOST_SEEDS = 200
MOST_SOLUTIONS = 100


class Case(NamedTuple):
    board: frozenset
    entries: dict  # each name of the genre, with its data as typed
    expected: set  # the checker's answers


class Genre(NamedTuple):
    name: str
    make: Callable  # a random Case, or None if this try came to nothing
    read: Callable  # one of pzc's answers, spelled as in `expected`


def cases(genre, seed):
    """A solvable case; before it, for odd seeds, the first one met that has no solution."""
    random, wants_unsolvable = Random(f"{genre.name} {seed}"), seed % 2
    for _ in range(100_000):
        case = genre.make(random)
        if case is None or len(case.expected) > MOST_SOLUTIONS:
            continue
        if case.expected:
            yield case
            return
        if wants_unsolvable:
            wants_unsolvable = False
            yield case
    raise AssertionError(f"no solvable {genre.name} came of seed {seed}")


def typed(genre, case, change=""):
    rows, columns = (range(max(line) + 1) for line in zip(*case.board))
    lines = [
        change,
        "board:",
        *("    | " + " ".join("." if (r, c) in case.board else "_" for c in columns) for r in rows),
        *(f"{name}: {data}" for name, data in case.entries.items()),
    ]
    return f"pz 1\npuzzle is {genre.name}:\n" + "".join(f"    {line}\n" for line in lines)


def solved(genre, case, change=""):
    """One answer more than expected is enough to show a difference."""
    (puzzle,) = load_puzzles(typed(genre, case, change))
    return [genre.read(answer) for answer in answers(puzzle, len(case.expected) + 1)]


def assert_same_solutions(genre, *changes):
    """Each change takes away a rule. Puzzles are made until every one has altered some answer."""
    unnoticed = list(changes)
    for seed in range(MOST_SEEDS):
        for case in cases(genre, seed):
            found = solved(genre, case)
            assert set(found) == case.expected, typed(genre, case)
            assert len(found) == len(case.expected), f"an answer came twice\n{typed(genre, case)}"
            unnoticed = [x for x in unnoticed if set(solved(genre, case, x)) == case.expected]
        if seed + 1 >= FEWEST_SEEDS and not unnoticed:
            break
    assert not unnoticed, "no puzzle needed these rules"


# Making puzzles


def some(random, items, share):
    return frozenset(item for item in sorted(items) if random.random() < share)


def grown_rooms(random, board, seeds):
    rooms, free = [[seed] for seed in seeds], set(board).difference(seeds)
    while free:
        room = random.choice(rooms)
        if (cell := random.choice(beside(random.choice(room)))) in free:
            free.remove(cell)
            room.append(cell)
    return tuple(map(frozenset, rooms))


def random_rooms(random, board, count):
    return grown_rooms(random, board, random.sample(sorted(board), count))


def few_clues(random, truths, solve):
    """One of the true clues, and more while there are too many solutions. Gives both."""
    order = random.sample(list(truths), len(truths))
    for count in range(min(1, len(order)), len(order) + 1):
        clues = {key: truths[key] for key in order[:count]}
        found = set(solve(clues))
        if len(found) <= MOST_SOLUTIONS:
            break
    return clues, found


# Typing them


def place(cell):
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def listed(items):
    return "; ".join(items) or "."


def marked(cells):
    return listed(map(place, sorted(cells)))


def by_cell(values):
    return listed(f"{place(cell)} {value}" for cell, value in sorted(values.items()))


def by_room(values):
    return by_cell({min(room): value for room, value in values.items()})


def outlined(rooms):
    return listed(f"[{' '.join(map(place, sorted(room)))}]" for room in rooms)


# Reading answers


def cells_of(places):
    return frozenset(p[:2] for p in places)


def values_of(layer):
    return frozenset((p[:2], value) for p, value in layer.items())


def regions_of(partition):
    return frozenset(map(cells_of, partition.parts))


def passes(*loops):
    """A checker's loops without start or direction: each visit, and the two cells that it joins."""
    return frozenset((cell, frozenset([a, b])) for loop in loops for a, cell, b in visits(loop))


def passes_of(drawing):
    linked, found = {}, set()
    for a, b in drawing.links:
        linked.setdefault(a, set()).add(b)
        linked.setdefault(b, set()).add(a)
    for p, partner in drawing.joins:
        first = {min(linked[p]), partner}
        found.add((p[:2], cells_of(first)))
        linked[p] -= first
    return frozenset(found | {(p[:2], cells_of(ends)) for p, ends in linked.items()})
