from functools import cache
from itertools import product

from checkers import casino
from checkers.comparison import (
    Case,
    Genre,
    assert_same_solutions,
    by_cell,
    few_clues,
    listed,
    regions_of,
    values_of,
)
from checkers.plain import one_group, rectangle, shifted

RANK_NAMES = {11: "J", 12: "Q", 13: "K", casino.ACE: "A"}
COMMON_HANDS = {"high card", "one pair", "two pair"}


def dealt_cards(random):
    """A short deck makes good hands likely. Its ranks may run through the ace."""
    board = rectangle(3, 5)
    suits, count = random.choice([("SH", 8), ("SHD", 5), ("SHDC", 4), ("SHDC", 5)])
    lowest = random.randint(7, 12)
    deck = list(product([2 + (lowest + i) % 13 for i in range(count)], suits))
    cards = dict(zip(sorted(board), random.sample(deck, len(board))))
    lists = [
        sorted(casino.hand([cards[cell] for cell in region]) for region in regions)
        for regions in casino.divisions_in_fives(board)
    ]
    wanted = random.choice(sorted(set().union(*lists) - COMMON_HANDS) or [None])
    hands = random.choice([hands for hands in lists if wanted in hands] or lists)
    entries = {
        "rank": by_cell({cell: RANK_NAMES.get(rank, rank) for cell, (rank, _) in cards.items()}),
        "suit": by_cell({cell: suit for cell, (_, suit) in cards.items()}),
        "hands": listed(f'"{name.replace(" ", "-")}"' for name in hands),
    }
    return Case(board, entries, set(casino.poker_divider(cards, hands)))


def test_poker_divider():
    genre = Genre("poker-divider", dealt_cards, lambda answer: regions_of(answer["region"]))
    assert_same_solutions(genre, "drop listed")


@cache
def nets_in_a_box():
    return casino.nets(rectangle(4, 5))


def two_nets(random):
    """Nets fill no small rectangle, so the board is whatever two of them cover."""
    first, second = random.sample(nets_in_a_box(), 2)
    if first & second or not one_group(first | second):
        return None
    board = frozenset(shifted(first | second))
    _, numbers = random.choice(list(casino.suguru_dice_builder(board, {})))
    givens, found = few_clues(
        random, dict(sorted(numbers)), lambda givens: casino.suguru_dice_builder(board, givens)
    )
    return Case(board, {"number": by_cell(givens)}, found)


def test_suguru_dice_builder():
    def read(answer):
        return regions_of(answer["rooms"]), values_of(answer["digit"])

    genre = Genre("suguru-dice-builder", two_nets, read)
    assert_same_solutions(genre, "drop net", "drop seven", "drop apart")
