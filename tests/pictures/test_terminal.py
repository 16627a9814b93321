from textwrap import dedent

import pytest
import wcwidth

from pzc.compiler.data import load_puzzles
from pzc.grammar.width import display_width
from pzc.pictures.terminal import picture


def solved(genre, data, *solutions):
    """The picture of one puzzle with each of the solutions."""
    puzzles = [
        load_puzzles(f"pz 1\npuzzle is {genre}:\n {data}\n solution:\n  {solution}\n")[0]
        for solution in solutions
    ]
    return picture(puzzles[0], *(puzzle.solution for puzzle in puzzles)) + "\n"


def test_cells_that_differ_are_bracketed():
    found = solved("cave", "board: 2x2\n view: r1c1 2", "shaded: r1c2; r2c2", "shaded: r2c1; r2c2")
    assert found == dedent("""\
        solution 1    solution 2
        ┌──────┐      ┌──────┐
        │ 2 [█]│      │ 2 [·]│
        │[·]███│      │[█]███│
        └──────┘      └──────┘
        [ ] marks a cell that differs
        """)


def test_links_that_differ_are_doubled_or_crossed_out():
    small = "loop: r1c1-r1c2-r2c2-r2c1-r1c1"
    wide = "loop: r1c1-r1c2-r1c3-r2c3-r2c2-r2c1-r1c1"
    assert solved("masyu", "board: 2x3\n pearl: r1c1 black", small, wide) == dedent("""\
        solution 1       solution 2
        ┌───────────┐    ┌───────────┐
        │ ●━━━┓ x · │    │ ●━━━━━═━┓ │
        │ ┃   ║   x │    │ ┃   x   ║ │
        │ ┗━━━┛ x · │    │ ┗━━━━━═━┛ │
        └───────────┘    └───────────┘
        ═ and ║ are only in this solution, x only in the other
        """)


def test_borders_that_differ():
    across, down = "region: [r1c1 r1c2]; [r2c1 r2c2]", "region: [r1c1 r2c1]; [r1c2 r2c2]"
    assert solved("shikaku", "board: 2x2\n number: r1c1 2; r2c2 2", across, down) == dedent("""\
        solution 1    solution 2
        ┌───────┐     ┌───┬───┐
        │ 2 x · │     │ 2 ║ · │
        ├═══─═══┤     │ x │ x │
        │ · x 2 │     │ · ║ 2 │
        └───────┘     └───┴───┘
        ═ and ║ are only in this solution, x only in the other
        """)


def test_a_cage_has_its_clue_on_its_border():
    data = "rooms: [r1c1 r1c2]; [r2c1]; [r2c2]\n cage: r1c1 3+\n board: 2x2"
    assert solved("tomtom", data, "digit: r1c1 2; r1c2 1; r2c1 1; r2c2 2") == dedent("""\
        ┌3+─────┐
        │ 2   1 │
        ├───┬───┤
        │ 1 │ 2 │
        └───┴───┘
        """)


def test_outside_clues_ships_and_a_bank():
    data = 'board: 2x3\n total.left: 2 0\n fleet: "##"\n water: r2c3'
    assert solved("battleships", data, "ship: r1c1; r1c2") == dedent("""\
           ┌─────────┐
         2 │ ◀  ▶  · │
         0 │ ·  ·  ≈ │
           └─────────┘
        fleet: ##
        """)


def test_control_characters_never_reach_the_terminal():
    (puzzle,) = load_puzzles("pz 1\npuzzle:\n board: 1x1\n given word: symbol\n word: a\n")
    puzzle.data["word"] = "\x1b[2J"
    assert picture(puzzle).endswith("word: \\x1b[2J")


def test_widths_are_those_of_wcwidth():
    for character in map(chr, range(0x20, 0x3100)):
        assert display_width(character) == wcwidth.width(character, control_codes="ignore")


@pytest.mark.parametrize("board", ["1x3", "hex 1x3"])
def test_wide_characters_keep_the_columns_in_line(board):
    text = "pz 1\npuzzle:\n board: {}\n given w: cell -> symbol or none\n w: r1c1 {}; r1c3 Z\n"
    wide, narrow = (picture(load_puzzles(text.format(board, x))[0]) for x in ('"日"', "AB"))
    assert wide.replace("日", "AB") == narrow
