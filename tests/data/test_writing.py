from dataclasses import replace

import pytest
from data_samples import contents, read
from hypothesis import given, settings
from hypothesis import strategies as st

from pzc.compiler.data import load_puzzles, write_entries, write_puzzle
from pzc.compiler.model.boards.lattice import polyforms
from pzc.compiler.model.values import UNKNOWN, Bag, Drawing, Partition, ordered

BOARDS = [
    "3x4",
    "hex 3x3",
    "triangle 3x4",
    "torus 3x3",
    "polar 2x4",
    "cube 1x2x1",
    "cube 2 visible",
    "folded 2x2; a.e b.n out; a.s c.n",
    "graph; A 0,0; B 1.5,0; n 0,-1; D 2,2; A-B-n-D-A",
]
numbers = st.integers(-20, 20)
symbols = st.text('ab1-.?_#x*×;, "\\|(]v>:é日', max_size=3) | st.sampled_from(
    ["none", "r1c1", "top"]
)


def some(draw, keys, values):
    return draw(st.dictionaries(st.sampled_from(ordered(keys)), values, max_size=6))


def random_parts(draw, board):
    part_of = {place: frozenset([place]) for place in board.cells}
    for a, b in draw(st.lists(st.sampled_from(board.adjacent), max_size=8)):
        merged = part_of[a] | part_of[b]
        part_of |= dict.fromkeys(merged, merged)
    return Partition.of(set(part_of.values()))


def random_drawing(draw, pairs):
    links = frozenset(pair for pair in pairs if draw(st.booleans()))
    joins = set()
    for place in sorted({place for link in links for place in link}):
        around = sorted(b if a == place else a for a, b in links if place in (a, b))
        if len(around) == 4:
            joins.add((place, draw(st.sampled_from(around[1:]))))
    return Drawing(links, frozenset(joins))


@st.composite
def puzzles(draw, header):
    puzzle = read("board: " + header)
    board = puzzle.board
    board = board.with_holes(draw(st.frozensets(st.sampled_from(board.cells), max_size=1)))
    cells = st.sampled_from(board.cells)
    figures = st.lists(cells, min_size=1, max_size=3).map(tuple)
    lists = st.lists(numbers | st.just(UNKNOWN), max_size=3).map(tuple)
    rooms = random_parts(draw, board)
    signs = st.sampled_from(["+", "-", "x", "/", UNKNOWN])
    data = {
        "rooms": rooms,
        "stars": draw(numbers),
        "start": draw(st.none() | cells),
        "words": tuple(draw(st.lists(symbols, max_size=4))),
        "series": tuple(draw(st.lists(lists, max_size=3))),
        "grey": draw(st.frozensets(cells)),
        "thermo": draw(st.frozensets(figures, max_size=2)),
        "total": draw(st.dictionaries(figures, numbers, max_size=2)),
        "number": some(draw, board.cells, numbers | st.sampled_from([None, UNKNOWN])),
        "ring": some(draw, board.cells, lists.map(Bag.of)),
        "letter": some(draw, board.cells, symbols),
        "goal": some(draw, board.cells, cells),
        "triple": some(draw, board.cells, st.tuples(numbers, symbols, lists)),
        "nested": some(draw, board.cells, st.lists(lists, max_size=2).map(tuple)),
        "cage": some(draw, rooms.parts, st.tuples(numbers | st.just(UNKNOWN), signs)),
    }
    solution = {"region": random_parts(draw, board), "loop": random_drawing(draw, board.adjacent)}
    if board.kind != "graph":
        ways = board.all_directions
        colours = st.sampled_from(["white", "black"])
        data["wall"] = frozenset(some(draw, board.edge_set, st.none()))
        data["post"] = some(draw, board.vertex_set, numbers)
        data["dot"] = some(draw, board.cell_set | board.edge_set | board.vertex_set, colours)
        data["aim"] = some(draw, [(c, way) for c in board.cells for way in ways], numbers)
        data["arrows"] = some(draw, board.cells, st.frozensets(st.sampled_from(ways)))
        solution["fence"] = random_drawing(draw, board.ends.values())
        if not board.closed:
            data["seen"] = some(draw, board.outside, lists)
            data["marked"] = frozenset(some(draw, board.outside, st.none()))
            ways_in = [tuple(sorted((side, line[0]))) for side, (_, line) in board.outside.items()]
            pairs = draw(st.sampled_from([board.adjacent, board.touching]))
            solution["loop"] = random_drawing(draw, [*pairs, *ways_in])
    if board.lattice:
        shapes = st.sampled_from(polyforms(board.lattice, 4))
        data["fleet"] = Bag.of(draw(st.lists(shapes, max_size=3)))
        data["across"] = some(draw, board.rows, numbers)
    title = draw(symbols)
    return replace(puzzle, title=title, board=board, data=data, solution=solution, span=None)


@pytest.mark.parametrize("header", BOARDS)
@settings(derandomize=True, max_examples=12, deadline=None, database=None)
@given(data=st.data())
def test_round_trip(header, data):
    puzzle = data.draw(puzzles(header))
    text = write_puzzle(puzzle)
    [again] = load_puzzles(text)
    assert contents(again) == contents(puzzle)
    assert write_puzzle(again) == text


def test_a_library_puzzle_is_written_alone_and_aligned():
    [puzzle] = load_puzzles(
        'pz 1\ndef unused = 1\npuzzle "T" is Nurikabe:\n board: 2x2\n number: r1c1 12; r2c2 ?\n'
        " solution:\n  shaded: r1c2"
    )
    entries = "board: square 2x2\nnumber:\n    | 12 .\n    | .  ?\n"
    assert write_entries(puzzle) == entries
    assert write_puzzle(puzzle) == (
        'pz 1\n\npuzzle "T" is nurikabe:\n    board: square 2x2\n    number:\n        | 12 .\n'
        "        | .  ?\n    solution:\n        shaded:\n            | . #\n            | . .\n"
    )


OWN_RULES = """pz 1

def few(S) = size(S) < 3

# A variant.
genre mine extends nurikabe:
    number: r1c1 1

puzzle "Linked":
    # Both alike.
    rule alike:
        for g in grids:
            few(g.shaded)
    grid east is mine:
        drop one_number
        board: square 1x2
        number:
            | 1 .
    grid west is mine:
        rule some: size(shaded) in [1,
            2]
        board: square 1x2
        number: .
        solution:
            shaded:
                | # .
"""


def test_rules_of_the_file_and_the_puzzle_are_kept():
    _, puzzle = load_puzzles(OWN_RULES.replace("# A v", "puzzle is masyu:\n board: 2x2\n\n# A v"))
    assert write_puzzle(puzzle) == OWN_RULES
    assert write_puzzle(replace(puzzle, span=None)) == OWN_RULES
