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


def dealt_cards(random):
    """Each hand comes from a short deck, to make good ones likely. Ranks may run past the ace."""
    board, cards, hands = rectangle(3, 5), {}, []
    for region in sorted(random.choice(casino.divisions_in_fives(board)), key=min):
        suits, count = random.choice([(1, 5), (1, 5), (2, 5), (4, 2), (4, 3)])
        lowest = random.choice([4, 8, 10, 12])
        ranks = [2 + (lowest + i) % 13 for i in range(count)]
        held = random.sample(list(product(ranks, random.sample("SHDC", suits))), 5)
        cards.update(zip(sorted(region), held))
        hands.append(casino.hand(held))
    if len(set(cards.values())) < len(cards):
        return None
    entries = {
        "rank": by_cell({cell: RANK_NAMES.get(rank, rank) for cell, (rank, _) in cards.items()}),
        "suit": by_cell({cell: suit for cell, (_, suit) in cards.items()}),
        "hands": listed(f'"{name.replace(" ", "-")}"' for name in hands),
    }
    return Case(board, entries, set(casino.poker_divider(cards, hands)))


def test_poker_divider():
    genre = Genre("poker-divider", dealt_cards, lambda answer: regions_of(answer["region"]))
    ace_only_high = "replace def straights = [set(run) for run in windows(ranks, 5)]"
    assert_same_solutions(genre, "drop listed", ace_only_high)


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
