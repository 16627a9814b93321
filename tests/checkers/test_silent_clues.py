from checkers import silent_clues
from checkers.comparison import (
    Case,
    Genre,
    assert_same_solutions,
    by_cell,
    cells_of,
    grown_rooms,
    listed,
    marked,
    passes,
    passes_of,
    place,
    some,
)
from checkers.plain import beside, rectangle, simple_loops


def singular_road(random):
    board, number = rectangle(5, random.choice([5, 6])), random.randint(0, 7)
    clues = silent_clues.cells_that_count(board, random.choice(silent_clues.roads(board)), number)
    if not clues:
        return None
    if len(clues) > 1 and random.random() < 0.3:
        clues.remove(random.choice(sorted(clues)))
    entries = {"singular": number, "number": by_cell(dict.fromkeys(clues, number))}
    found = silent_clues.bosnian_road_singular(board, number, clues)
    return Case(board, entries, set(map(frozenset, found)))


def test_bosnian_road_singular():
    genre = Genre("bosnian-road-singular", singular_road, lambda answer: cells_of(answer["shaded"]))
    assert_same_solutions(genre, "replace blank number: true")


def hazy_loop(random):
    board = rectangle(4, 5)
    unused = board.difference(random.choice(simple_loops(board)))
    black = some(random, unused, 0.3)
    grey = (unused | some(random, board, 0.4)) - black
    found = silent_clues.simple_loop_hazy(board - black, grey)
    entries = {"wall": marked(black), "hazy": marked(grey)}
    return Case(board, entries, {(shaded, passes(loop)) for shaded, loop in found})


def test_simple_loop_hazy():
    def read(answer):
        return cells_of(answer["shaded"]), passes_of(answer["loop"])

    assert_same_solutions(Genre("simple-loop-hazy", hazy_loop, read), "drop forced")


def unfinished_rooms(random):
    board = rectangle(5, 5)
    stars = random.choice(list(silent_clues.star_layouts(5)))
    rooms = grown_rooms(random, board, sorted(stars))
    borders = [(a, b) for room in rooms for a in room for b in beside(a)[:2] if b in board - room]
    borders = sorted(some(random, borders, 0.9))
    entries = {"stars": 1, "border": listed(f"{place(a)}/{place(b)}" for a, b in borders)}
    return Case(board, entries, set(silent_clues.star_battle_incomplete(board, borders)))


def test_star_battle_incomplete():
    genre = Genre("star-battle-incomplete", unfinished_rooms, lambda x: cells_of(x["star"]))
    assert_same_solutions(genre, "drop stars_per_room")
