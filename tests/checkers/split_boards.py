"""Boards that the solver divides between two or three puzzles."""

from functools import cache
from itertools import combinations, pairwise, permutations, product

from checkers.crosswords import read_words, straight_places, write
from checkers.plain import (
    around,
    beside,
    groups,
    has_square,
    one_group,
    polyominoes,
    sections,
    shape,
    share_an_edge,
    simple_loops,
    snakes,
    stretches,
    subsets,
    tilings,
)
from checkers.walks import ice_walk


def is_part(part, board):
    """A part is one piece, and lies on the edge of the board."""
    return one_group(part) and any(other not in board for cell in part for other in beside(cell))


def union(pieces):
    return frozenset().union(*pieces)


def divisions(rooms, count):
    """Each way to deal the rooms out to so many parts."""
    board = union(rooms)
    for owners in product(range(count), repeat=len(rooms)):
        parts = [
            tuple(room for room, owner in zip(rooms, owners) if owner == part)
            for part in range(count)
        ]
        if all(is_part(union(part), board) for part in parts):
            yield parts


@cache
def halves(board):
    return [
        (part, board - part)
        for part in polyominoes(board)
        if is_part(part, board) and is_part(board - part, board)
    ]


def ice_walk_double_choco(board, shaded, numbers):
    """Answers: (cells of the Ice Walk, its loop, regions of the Double Choco)."""
    bars = [
        bar
        for bar in polyominoes(board)
        if 2 * len(bar & shaded) == len(bar)
        and all(2 * numbers[cell] == len(bar) for cell in bar if cell in numbers)
        and one_group(bar & shaded)
        and shape(bar & shaded) == shape(bar - shaded)
    ]
    for ice, choco in halves(board):
        if 2 * len(choco & shaded) == len(choco) and (cuts := list(tilings(choco, bars))):
            own_numbers = {cell: n for cell, n in numbers.items() if cell in ice}
            for loop in ice_walk(ice, shaded & ice, own_numbers):
                for regions in cuts:
                    yield ice, loop, regions


def heyawake(rooms, numbers):
    cells = union(rooms)
    room_of = {cell: room for room in rooms for cell in room}
    choices = [
        [
            s
            for s in subsets(room)
            if numbers.get(room, len(s)) == len(s) and not share_an_edge(s, s)
        ]
        for room in rooms
    ]
    for shaded in map(union, product(*choices)):
        white = cells - shaded
        if (
            not share_an_edge(shaded, shaded)
            and len(groups(white)) <= 1
            and all(
                sum(room_of[a] != room_of[b] for a, b in pairwise(run)) < 2
                for run in stretches(white)
            )
        ):
            yield shaded


def one_piece_in_each(rooms, numbers):
    return product(
        *([p for p in polyominoes(room) if numbers.get(room, len(p)) == len(p)] for room in rooms)
    )


def island_nations(rooms, numbers):
    for pieces in one_piece_in_each(rooms, numbers):
        if not any(
            share_an_edge(a, b) or (len(a) == len(b) and share_an_edge(room_a, room_b))
            for (a, room_a), (b, room_b) in combinations(zip(pieces, rooms), 2)
        ):
            yield union(pieces)


def lits_by_size(rooms, numbers):
    for pieces in one_piece_in_each(rooms, numbers):
        shaded = union(pieces)
        if (
            one_group(shaded)
            and not has_square(shaded)
            and not any(
                len(a) == len(b) and share_an_edge(a, b) for a, b in combinations(pieces, 2)
            )
        ):
            yield shaded


def heyawake_shimaguni_lits_size(rooms, numbers):
    """`numbers` is by room. Answers: (cells of the three parts in that order, shaded cells)."""
    solve = cache(lambda rules, part: list(rules(part, numbers)))
    for parts in divisions(rooms, 3):
        for shadings in product(*map(solve, (heyawake, island_nations, lits_by_size), parts)):
            yield tuple(map(union, parts)), union(shadings)


def ripples_clash(a, b, number):
    rows, columns = abs(a[0] - b[0]), abs(a[1] - b[1])
    return (rows == 0 or columns == 0) and rows + columns - 1 < number


def sugurus_clash(a, b, _number):
    return a in around(b)


def fillings(rooms, givens, clash, filled=()):
    if not rooms:
        yield filled
        return
    for numbers in permutations(range(1, len(rooms[0]) + 1)):
        new = tuple(zip(sorted(rooms[0]), numbers))
        if all(givens.get(cell, n) == n for cell, n in new) and not any(
            n == m and clash(a, b, n) for a, n in new for b, m in filled
        ):
            yield from fillings(rooms[1:], givens, clash, filled + new)


def ripple_effect_suguru(rooms, givens):
    """Answers: (cells of the Ripple Effect, pairs of a cell and its number)."""
    for ripple, suguru in divisions(rooms, 2):
        for these, those in product(
            fillings(ripple, givens, ripples_clash), fillings(suguru, givens, sugurus_clash)
        ):
            yield union(ripple), frozenset(these + those)


def country_road(rooms, numbers):
    cells = union(rooms)
    room_of = {cell: room for room in rooms for cell in room}
    if len(rooms) == 1:
        return  # A loop that stays in one room never enters or leaves it.
    for loop in simple_loops(cells):
        stays = sections(loop, room_of.get)
        unused = cells.difference(loop)
        if (
            len(stays) == len({room_of[stay[0]] for stay in stays}) == len(rooms)
            and all(numbers.get(room_of[stay[0]], len(stay)) == len(stay) for stay in stays)
            and all(room_of[a] == room_of[b] for a in unused for b in beside(a) if b in unused)
        ):
            yield loop


def country_road_double(rooms, numbers):
    """`numbers` is by room. Answers: the set of two pairs (cells of a part, its loop)."""
    for first, second in divisions(rooms, 2):
        if rooms[0] in first:
            for one, other in product(country_road(first, numbers), country_road(second, numbers)):
                yield frozenset([(union(first), one), (union(second), other)])


def scrabble_nurikabe_snakes(board, words, initials, only_initials):
    """Answers: (cells of the Scrabble, pairs of a cell and its letter).

    The text leaves open whether the Scrabble may have given letters that start no word.
    """

    def place(index, letters, crossword, worms):
        if index == len(words):
            yield from finish(letters, crossword, worms)
            return
        word = words[index]
        in_worms = union(worms)
        for cells in straight_places(board, len(word)):
            if (
                initials.get(cells[0]) == word[0]
                and in_worms.isdisjoint(cells)
                and (more := write(letters, cells, word))
            ):
                yield from place(index + 1, more, [*crossword, (word, cells)], worms)
        free = board - union(cells for _, cells in crossword) - in_worms
        for start in free:
            if initials.get(start) == word[0]:
                for cells in snakes(start, len(word), free.difference(initials)):
                    if not share_an_edge(cells, in_worms):
                        more = write(letters, cells, word)
                        yield from place(index + 1, more, crossword, [*worms, cells])

    def finish(letters, crossword, worms):
        tiles = union(cells for _, cells in crossword)
        white = union(worms)
        starts = {cells[0] for _, cells in crossword} | {cells[0] for cells in worms}
        if (
            not set(initials) <= (starts if only_initials else tiles | white)
            or not one_group(tiles)
            or read_words({cell: letters[cell] for cell in tiles}) != sorted(crossword)
        ):
            return
        # An empty Scrabble cell never borders a black one, so each blank area is of one sort.
        for empty in map(union, subsets(groups(board - tiles - white))):
            scrabble = tiles | empty
            nurikabe = board - scrabble
            black = nurikabe - white
            if (
                is_part(scrabble, board)
                and is_part(nurikabe, board)
                and not share_an_edge(empty, nurikabe)
                and not share_an_edge(white, scrabble)
                and one_group(black)
                and not has_square(black)
            ):
                yield scrabble, frozenset(letters.items())

    return place(0, initials, [], [])
