"""Rules about groups, in random mixtures, under each form that their encodings can take."""

from random import Random

import pytest
from brute_force import STRAINS, assert_finds, assert_keeps, strained, tried
from claims import GROUPINGS, planted_groups, random_group_rules
from sketches import board, numbers, sketch


@pytest.mark.parametrize("seed", range(3 * len(GROUPINGS)))
def test_mixture(seed):
    size, grouping = GROUPINGS[seed % len(GROUPINGS)]
    items, data = random_group_rules(Random(seed), board(size), grouping)
    puzzle = sketch(size, items, data=data)
    assert_finds(puzzle, tried(puzzle))


def test_a_size_does_not_bound_a_count_of_some_members():
    items = """
        answer P: partition
        clue k at cell = size(P[cell])
        rule r: for g in P: size(g and rows[1]) < 3
    """
    puzzle = sketch("2x3", items, data={"k": numbers("3../...")})
    assert_finds(puzzle, tried(puzzle))


@pytest.mark.parametrize("seed", range(8))
def test_cuts_keep_a_solution_of_a_board_too_large_to_try(seed):
    random = Random(seed)
    puzzle, solution = planted_groups(random, random.choice(["4x5", "torus 4x4", "hex 4x4"]))
    for strain in STRAINS:
        with strained(strain):
            assert_keeps(puzzle, solution, random)
