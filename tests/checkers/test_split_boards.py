from checkers import split_boards
from checkers.comparison import (
    Case,
    Genre,
    assert_same_solutions,
    by_cell,
    by_room,
    cells_of,
    few_clues,
    listed,
    marked,
    outlined,
    passes,
    passes_of,
    random_rooms,
    regions_of,
    some,
    values_of,
)
from checkers.crosswords import read_words
from checkers.plain import groups, has_square, one_group, rectangle, share_an_edge, snakes
from checkers.walks import ground_lengths


def ice_and_choco(random):
    board = rectangle(4, 4)
    shaded, numbers = some(random, board, 0.4), {}
    found = list(split_boards.ice_walk_double_choco(board, shaded, {}))
    if found:
        _, loop, regions = random.choice([x for x in found if len(set(x[1])) < len(x[1])] or found)
        truths = ground_lengths(loop, shaded) | {c: len(r) // 2 for r in regions for c in r}
        numbers, found = few_clues(
            random, truths, lambda ns: split_boards.ice_walk_double_choco(board, shaded, ns)
        )
    entries = {"shaded": marked(shaded), "number": by_cell(numbers)}
    return Case(board, entries, {(ice, passes(loop), regions) for ice, loop, regions in found})


def test_ice_walk_double_choco():
    def read(answer):
        return cells_of(answer["part"]), passes_of(answer["loop"]), regions_of(answer["region"])

    genre = Genre("ice-walk-double-choco", ice_and_choco, read)
    assert_same_solutions(
        genre, "drop walk_part", "drop choco_part", "drop parts_connected", "drop parts_on_rim"
    )


def three_shadings(random):
    board = rectangle(3, 4)
    rooms = random_rooms(random, board, random.randint(4, 6))
    _, shaded = random.choice(list(split_boards.heyawake_shimaguni_lits_size(rooms, {})))
    numbers, found = few_clues(
        random,
        {room: len(room & shaded) for room in rooms},
        lambda numbers: split_boards.heyawake_shimaguni_lits_size(rooms, numbers),
    )
    return Case(board, {"rooms": outlined(rooms), "number": by_room(numbers)}, found)


def test_heyawake_shimaguni_lits_size():
    def read(answer):
        parts = (cells_of(p for p, x in answer["part"].items() if x == name) for name in "HIL")
        return tuple(parts), cells_of(answer["shaded"])

    genre = Genre("heyawake-shimaguni-lits-size", three_shadings, read)
    assert_same_solutions(
        genre, "drop heyawake_part", "drop islands_part", "drop lits_part", "drop parts_connected"
    )


def ripple_and_suguru(random):
    board = rectangle(random.choice([3, 4]), 4)
    rooms, givens = random_rooms(random, board, len(board) // 3), {}
    if max(map(len, rooms)) > 4:
        return None
    found = list(split_boards.ripple_effect_suguru(rooms, {}))
    if found:
        givens, found = few_clues(
            random,
            dict(sorted(random.choice(found)[1])),
            lambda givens: split_boards.ripple_effect_suguru(rooms, givens),
        )
    return Case(board, {"rooms": outlined(rooms), "number": by_cell(givens)}, set(found))


def test_ripple_effect_suguru():
    def read(answer):
        return cells_of(answer["part"]), values_of(answer["digit"])

    genre = Genre("ripple-effect-suguru", ripple_and_suguru, read)
    assert_same_solutions(genre, "drop ripple", "drop apart", "drop whole_rooms")


def two_roads(random):
    board = rectangle(4, 5)
    rooms, numbers = random_rooms(random, board, random.randint(4, 7)), {}
    found = list(split_boards.country_road_double(rooms, {}))
    if found:
        used = {cell for _, loop in random.choice(found) for cell in loop}
        numbers, found = few_clues(
            random,
            {room: len(room & used) for room in rooms},
            lambda numbers: split_boards.country_road_double(rooms, numbers),
        )
    expected = {
        (next(part for part, _ in both if (0, 0) in part), passes(*(loop for _, loop in both)))
        for both in found
    }
    return Case(board, {"rooms": outlined(rooms), "number": by_room(numbers)}, expected)


def test_country_road_double():
    def read(answer):
        return cells_of(answer["part"]), passes_of(answer["loop"])

    genre = Genre("country-road-double", two_roads, read)
    assert_same_solutions(genre, "drop roads", "drop whole_rooms", "drop way_out")


def crossword_and_snakes(random):
    """The letters are nearly all alike, so that a word may fit in several places."""
    board = rectangle(4, random.choice([4, 5]))
    scrabble, nurikabe = random_rooms(random, board, 2)
    tiles = some(random, scrabble, 0.3) | {c for c in scrabble if share_an_edge([c], nurikabe)}
    white = some(random, (c for c in nurikabe if not share_an_edge([c], scrabble)), 0.6)
    if len(tiles) < 2 or not one_group(tiles) or not white or has_square(nurikabe - white):
        return None
    letters = {cell: random.choice("AAAAB") for cell in sorted(tiles | white)}
    places = [cells for _, cells in read_words({cell: letters[cell] for cell in tiles})]
    for island in groups(white):
        ways = [snake for end in sorted(island) for snake in snakes(end, len(island), island)]
        if not ways:
            return None
        places.append(random.choice(ways))
    if len(places) > 5:
        return None
    words = ["".join(map(letters.get, cells)) for cells in places]
    initials = {cells[0]: letters[cells[0]] for cells in places}
    initials |= {cell: letters[cell] for cell in some(random, tiles, 0.15)}
    strict = random.choice(["true", "false"])
    found = split_boards.scrabble_nurikabe_snakes(board, words, initials, strict == "true")
    entries = {"words": listed(words), "fixed": by_cell(initials), "only_initials": strict}
    expected = {(part, written, board - part - set(dict(written))) for part, written in found}
    return Case(board, entries, expected)


def test_scrabble_nurikabe_snakes():
    def read(answer):
        return cells_of(answer["part"]), values_of(answer["letter"]), cells_of(answer["shaded"])

    genre = Genre("scrabble-nurikabe-snakes", crossword_and_snakes, read)
    assert_same_solutions(genre, "drop all_words", "drop letters_on_border", "drop sea_on_border")
