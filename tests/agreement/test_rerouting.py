"""The rerouting argument loses no solution, on boards small enough to list every linkage."""

from collections import Counter
from itertools import islice, pairwise
from random import Random
from unittest.mock import patch

import pytest
from brute_force import strained
from sketches import board, cells, numbers, sketch

from pzc.analysis import rerouting
from pzc.analysis.pipeline import build_graph
from pzc.analysis.search import Search
from pzc.backends import open_solver
from pzc.compiler.data import load_puzzles
from pzc.compiler.ground import Switches
from pzc.compiler.passes.degrees import unbranched_lines
from pzc.compiler.passes.linkage import find_linkage
from pzc.encoders.taut import TautFormula

LAYERS = "given number: cell -> int or none\nanswer path: lines(cells)"
ENDS = "rule ends: ends(path) == placed(number)"
LABELS = """
hidden label: cell -> set(number[cells]) or none
rule matched:
    for c in placed(number): label[c] == number[c]
    for a, b in links(path): label[a] == label[b]
"""
STRANDS = """
rule matched: for a, b in pairs(placed(number)) if number[a] == number[b]:
    together(strands(path), a, b)
"""
NO_LOOPS = "rule no_loops: reaches(visited(path), ends(path), by: path)"
# Further rules that a rerouting can break, each with its meaning for a set of links.
EXTRAS = {
    "": lambda on, links: True,
    "rule more: visited(path) == cells": lambda on, links: places_of(links) == on.cell_set,
    "rule more: size(visited(path)) % 4 < 2": lambda on, links: len(places_of(links)) % 4 < 2,
    "rule more: linked(path, first(first(adjacent)), last(first(adjacent)))": (
        lambda on, links: first_pair(on) in links
    ),
    "rule more: not linked(path, first(first(adjacent)), last(first(adjacent)))": (
        lambda on, links: first_pair(on) not in links
    ),
}


def first_pair(on):
    return tuple(sorted(on.adjacent[0]))


def places_of(links):
    return {place for link in links for place in link}


def links_of(paths):
    return frozenset(tuple(sorted(pair)) for path in paths for pair in pairwise(path))


def routes(on, path, goals, free):
    for place in on.neighbours[path[-1]]:
        if place in goals:
            yield [*path, place]
        elif place in free:
            yield from routes(on, [*path, place], goals, free - {place})


def linkages(on, ends, free):
    if not ends:
        yield []
        return
    start = min(ends)
    goals = {end for end in ends if end != start and ends[end] == ends[start]}
    for path in routes(on, [start], goals, free):
        rest = {end: kind for end, kind in ends.items() if end not in path}
        yield from ([path, *others] for others in linkages(on, rest, free - set(path)))


def reroutings(on, paths):
    free = on.cell_set - places_of(links_of(paths))
    for path in paths:
        for other in routes(on, path[:1], {path[-1]}, free | set(path[1:-1])):
            if other != path:
                yield path, other


def weight(path):
    return len(path), -sum(place.row for place in path)


def random_puzzle(random):
    """The ends of random walks, so that most have a solution and many are tight."""
    height, width = random.choice([(3, 4), (4, 3), (4, 4), (4, 5), (5, 4)])
    holes = [f"-{random.randint(2, height)}{random.randint(2, width)}"] * (random.random() < 0.3)
    on = board(" ".join([f"{height}x{width}", *holes]))
    free, ends = set(on.cells), {}
    for kind in range(random.choice([2, 3, 4, 12, 12, 12])):
        walk = random.sample(sorted(free), min(len(free), 1))
        for _ in range(random.randint(1, random.choice([3, 8])) if walk else 0):
            onward = sorted(free.intersection(on.neighbours[walk[-1]]).difference(walk))
            walk += random.sample(onward, min(len(onward), 1))
        if len(walk) > 1:
            free -= set(walk)
            ends[walk[0]] = ends[walk[-1]] = min(kind, random.choice([1, 9, 9, 9]))
    if random.random() < 0.1:
        a, b = random.sample(sorted(ends), 2)
        ends[a], ends[b] = ends[b], ends[a]
    every = list(islice(linkages(on, ends, on.cell_set - set(ends)), 30))
    return (on, ends, every) if len(every) < 30 else random_puzzle(random)


def puzzle_of(on, ends, *rules):
    return sketch(on, LAYERS, *filter(None, rules), data={"number": ends})


def linkage_in(graph):
    return next((find_linkage(graph, lines) for lines in unbranched_lines(graph)), None)


def solutions(search):
    return [solution["path"].links for solution in iter(search.next, None)]


def with_the_claim(puzzle):
    """The solutions left once the claim is added, and whether it was. No guess is tried."""
    search = Search(puzzle, open_solver())
    with patch.object(rerouting, "_claim", wraps=rerouting._claim) as claim:
        if linkage := linkage_in(search.graph):
            list(rerouting.attempts(linkage, search.encoding.cnf, None))
    return solutions(search), claim.called


@pytest.mark.parametrize("strain", ["usual", "eager"])
def test_every_taut_linkage_is_a_model_and_slack_means_a_rerouting(strain):
    random, seen = Random(strain), Counter()
    for _ in range(60):
        on, ends, every = random_puzzle(random)
        if not (linkage := linkage_in(build_graph(puzzle_of(on, ends, ENDS, LABELS)))):
            continue
        with strained(strain):
            formula, solver = TautFormula(linkage), open_solver()
        solver.add(formula.cnf.clauses)
        for paths in every:
            others, drawn = list(reroutings(on, paths)), links_of(paths)
            pins = [link if pair in drawn else -link for pair, link in formula.links.items()]
            is_taut, is_model = all(weight(a) <= weight(b) for a, b in others), solver.solve(pins)
            assert is_model or not is_taut, (ends, paths)
            assert bool(rerouting._slack(linkage, paths)) == bool(others), (ends, paths)
            seen[is_taut, is_model] += 1
    assert seen[True, True] > 40
    assert seen[False, False] > 5 * seen[False, True]


@pytest.mark.parametrize("seed", range(2))
def test_random_puzzles_keep_every_solution(seed):
    random, seen = Random(seed), Counter()
    for _ in range(50):
        on, ends, every = random_puzzle(random)
        extra = random.choice(list(EXTRAS))
        in_pairs = set(Counter(ends.values()).values()) == {2}
        matched = STRANDS if in_pairs and random.random() < 0.3 else LABELS
        rules = [ENDS, matched, NO_LOOPS, extra]
        random.shuffle(rules)
        puzzle = puzzle_of(on, ends, *rules)
        expected = Counter(links for links in map(links_of, every) if EXTRAS[extra](on, links))
        found, claimed = with_the_claim(puzzle)
        assert Counter(found) == expected, (ends, rules)
        with strained("eager"):
            assert Counter(solutions(Search(puzzle, open_solver()))) == expected, (ends, rules)
        seen[claimed, min(len(expected), 2)] += 1
    assert seen[True, 0] and seen[True, 1] and seen[False, 2]


def test_two_rigid_linkages_are_both_kept():
    puzzle = puzzle_of(board("2x3"), numbers("112/112"), ENDS, LABELS)
    found, claimed = with_the_claim(puzzle)
    assert claimed and len(found) == 2


def test_a_loop_in_free_places_is_still_a_second_solution():
    ends = numbers("..11/..22/3455/3466")
    found, claimed = with_the_claim(puzzle_of(board("4x4"), ends, ENDS, LABELS))
    assert claimed and len(found) == 2


ENDS_OF_TWO = numbers("1.2/.../1.2")


@pytest.mark.parametrize("matched", [LABELS, STRANDS])
def test_the_kinds_are_read_from_either_spelling(matched):
    linkage = linkage_in(build_graph(puzzle_of(board("3x3"), ENDS_OF_TWO, ENDS, matched)))
    assert {frozenset(e for e in linkage.kinds if linkage.kinds[e] == kind)
            for kind in linkage.kinds.values()} == {cells(11, 31), cells(13, 33)}  # fmt: skip


@pytest.mark.parametrize(
    "size, rules",
    [
        ("torus 3x3", [ENDS, LABELS]),
        ("hex 3x3", [ENDS, LABELS]),
        ("3x3", [ENDS]),
        ("3x3", ["rule ends: placed(number) <= ends(path)", LABELS]),
        ("3x3", [ENDS, LABELS.replace("links(path):", "links(path) if row(a) != 2:")]),
        ("3x3", [ENDS, LABELS.replace("label[a] == label[b]", "label[a] != label[b]")]),
        ("3x3", [ENDS, LABELS.replace("== label[b]", "== label[first(cells)]")]),
        ("3x3", [ENDS, LABELS.replace("== number[c]", "!= none")]),
        ("3x3", [ENDS, STRANDS.replace("together", "not together")]),
        ("3x3", [ENDS, STRANDS.replace("strands(path)", "groups(visited(path))")]),
    ],
)
def test_weaker_rules_are_no_linkage(size, rules):
    assert linkage_in(build_graph(puzzle_of(board(size), ENDS_OF_TWO, *rules))) is None


def test_lines_that_may_cross_are_no_linkage():
    layers = LAYERS.replace("lines(cells)", "lines(cells, twice: cells)")
    puzzle = sketch("3x3", layers, ENDS, STRANDS, data={"number": numbers(".1./2.2/.1.")})
    assert linkage_in(build_graph(puzzle)) is None


@pytest.mark.parametrize("rule", ["ends", "matched"])
def test_a_rule_that_can_be_switched_off_is_no_linkage(rule):
    puzzle = puzzle_of(board("3x3"), ENDS_OF_TWO, ENDS, LABELS)
    assert linkage_in(build_graph(puzzle, switches=Switches(rules=frozenset([rule])))) is None


@pytest.mark.parametrize(
    "size, rule, is_lopsided",
    [
        ("3x3", "is_loop(path) and visited(path) == cells", True),
        ("3x3 -22", "is_loop(path) and visited(path) == cells", False),
        ("4x4 -11 -44", "is_loop(path) and visited(path) == cells", True),
        ("3x3", "is_loop(path)", False),
        ("3x3", "ends(path) == [first(cells), last(cells)] and visited(path) == cells", False),
        ("4x4", "ends(path) == [first(cells), last(cells)] and visited(path) == cells", True),
        ("4x4", "ends(path) == [first(cells), last(cells)]", False),
    ],
)
def test_lines_through_every_place_must_balance_the_colours(size, rule, is_lopsided):
    puzzle = sketch(size, "answer path: lines(cells)", f"rule r: {rule}")
    (lines,) = unbranched_lines(build_graph(puzzle))
    assert lines.is_lopsided() == is_lopsided == (Search(puzzle, open_solver()).next() is None)


@pytest.mark.parametrize("genre", ["numberlink", "numberlink-full"])
def test_the_library_says_its_rules_in_a_form_that_is_read(genre):
    data = "number: r1c1 1; r3c1 1; r1c2 2; r3c2 2\n    untold: r1c4; r3c4"
    (puzzle,) = load_puzzles(f"pz 1\npuzzle is {genre}:\n    board: 3x4\n    {data}\n")
    assert sorted(Counter(linkage_in(build_graph(puzzle)).kinds.values()).values()) == [2, 2, 2]
