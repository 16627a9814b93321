"""Cards and dice."""

from collections import Counter
from functools import cache
from itertools import permutations

from checkers.plain import STEPS, around, polyominoes, tilings

ACE = 14
BY_REPEATS = {
    (1, 4): "four of a kind",
    (2, 3): "full house",
    (1, 1, 3): "three of a kind",
    (1, 2, 2): "two pair",
    (1, 1, 1, 2): "one pair",
}


def hand(cards):
    """The value of five cards of one deck, each (rank from 2 to ACE, suit)."""
    ranks = sorted(rank for rank, _ in cards)
    repeats = tuple(sorted(Counter(ranks).values()))
    if repeats in BY_REPEATS:
        return BY_REPEATS[repeats]
    sequence = ranks[4] - ranks[0] == 4 or ranks == [2, 3, 4, 5, ACE]
    if len({suit for _, suit in cards}) > 1:
        return "straight" if sequence else "high card"
    if ranks[0] == 10:
        return "royal flush"
    return "straight flush" if sequence else "flush"


@cache
def divisions_in_fives(board):
    return list(tilings(board, [piece for piece in polyominoes(board, 5) if len(piece) == 5]))


def poker_divider(cards, hands):
    """`cards` is by cell. Answers: the regions."""
    value = cache(lambda region: hand([cards[cell] for cell in region]))
    for regions in divisions_in_fives(frozenset(cards)):
        if sorted(map(value, regions)) == sorted(hands):
            yield regions


def rolled(die, step):
    """A die is its faces (down, east, south), and each face is opposite to 7 minus itself."""
    down, east, south = die
    return {
        (0, 1): (east, 7 - down, south),
        (0, -1): (7 - east, down, south),
        (1, 0): (south, east, 7 - down),
        (-1, 0): (7 - south, east, down),
    }[step]


def printed(piece, die):
    """The face that lands on each cell when the die rolls over the piece."""
    dice, pending = {min(piece): die}, [min(piece)]
    while pending:
        r, c = pending.pop()
        for dr, dc in STEPS:
            if (cell := (r + dr, c + dc)) in piece and cell not in dice:
                dice[cell] = rolled(dice[r, c], (dr, dc))
                pending.append(cell)
    return {cell: faces[0] for cell, faces in dice.items()}


DICE = [die for die in permutations(range(1, 7), 3) if len({min(n, 7 - n) for n in die}) == 3]


def nets(board):
    return [p for p in polyominoes(board, 6) if len(set(printed(p, DICE[0]).values())) == 6]


def suguru_dice_builder(board, givens):
    """Answers: (the regions, pairs of a cell and its number)."""

    def fill(regions, numbers):
        if not regions:
            yield frozenset(numbers.items())
            return
        for die in DICE:
            new = printed(regions[0], die)
            if all(
                givens.get(cell, n) == n and all(numbers.get(other) != n for other in around(cell))
                for cell, n in new.items()
            ):
                yield from fill(regions[1:], numbers | new)

    for regions in tilings(board, nets(board)):
        for numbers in fill(sorted(regions, key=min), {}):
            yield regions, numbers
