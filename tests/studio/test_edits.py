"""What an edit does to a file's text. No browser and no server is involved."""

import random
from textwrap import dedent

import pytest

import pzc
from pzc.compiler.data import place_name
from pzc.studio.editing.requests import apply_edit
from pzc.studio.sketches import Reach, Snapshot


def file_of(text, encoding="utf-8"):
    content = text if isinstance(text, bytes) else f"pz 1\n{dedent(text)}".encode(encoding)
    return Snapshot(Reach("/contest"), "/contest/a.pz", content)


def edited(file, *edits):
    for edit in edits:
        file = file._replace(content=apply_edit(file, edit).content)
    return file


def write(name, **words):
    return {"op": "write", "name": name, "words": words}


def loaded(file):
    return pzc.loads(file.content.decode())


@pytest.mark.parametrize(
    ("before", "edit", "old", "new"),
    [
        (
            "puzzle is minesweeper:\n  board: hex\n  number:  # odd\n    | 1 . .\n    |  . 2 .\n",
            write("number", r2c1="3"),
            "|  . 2 .",
            "|  3 2 .",
        ),
        (
            "puzzle is shikaku:\n\tnumber:\n\t\t| 1 . .\n\t\t# why\n\t\t| . 2 .\n",
            write("number", r1c2="12"),
            "| 1 . .\n\t\t# why\n\t\t| . 2 .",
            "| 1 12 .\n\t\t# why\n\t\t| . 2  .",
        ),
        (
            "puzzle is masyu:\n  board: 3x3\n  pearl: r3c1 black; r1c2 white  # the theme\n",
            write("pearl", r3c1=None, r2c2="white"),
            "r3c1 black; r1c2 white",
            "r1c2 white; r2c2 white",
        ),
        (
            "puzzle is masyu:\n  board: 3x3\n  pearl:\n    r3c1 black\n    r1c2 white  # last\n",
            write("pearl", r2c2="white"),
            "# last",
            "# last\n    r2c2 white",
        ),
        (
            "puzzle is skyscrapers:\n  board: 3x3\n  seen.top:   1  .  2  # easy\n",
            {"op": "write", "name": "seen", "words": {"top 2": "3"}},
            "1  .  2",
            "1  3  2",
        ),
        (
            "puzzle is heyawake:\n  rooms:\n    | x x y\n    | x x y\n"
            "  number:\n    | . . .\n    | . . 1\n",
            {"op": "paint", "name": "rooms", "cells": ["r2c3", "r2c2"], "how": "join"},
            "| x x y\n  number",
            "| x y y\n  number",
        ),
        (
            "puzzle is shikaku:  # new\n  board: 1x1\n",
            {"op": "title", "title": 'A "fine" one'},
            "puzzle is",
            'puzzle "A \\"fine\\" one" is',
        ),
    ],
)
def test_only_the_words_that_change_are_touched(before, edit, old, new):
    assert old in before
    assert edited(file_of(before), edit).content == file_of(before.replace(old, new)).content


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_keeps_its_encoding_and_line_ends(encoding):
    text = "pz 1\r\n# café\r\npuzzle is shikaku:\r\n  number:\r\n    | 1 .\r\n"
    after = edited(file_of(text.encode(encoding)), write("number", r1c2="1"))
    assert after.content == text.replace("1 .", "1 1").encode(encoding)


def test_random_edits_keep_every_comment_and_the_other_puzzle():
    other = 'puzzle "Other" is shikaku:\n    number:  # three\n        | 2  .\n'
    text = (
        "puzzle is heyawake:  # one\n    rooms:\n        | A A B\n        # two\n        | C C B\n"
    )
    file, rng = file_of(text + other), random.Random(1)
    for _ in range(150):
        rows, columns = file.sketch().board.height, file.sketch().board.width
        cells = file.sketch().board.cells
        names = [f"r{row + 1}c{column + 1}" for row, column, _ in rng.choices(cells, k=2)]
        by = 1 if min(rows, columns) < 4 else -1
        edit = rng.choice(
            [
                write("number", **{names[0]: rng.choice(["1", "12", "?", "@", None])}),
                {"op": "paint", "name": "rooms", "cells": names, "how": "new"},
                {"op": "resize", "side": rng.choice(["top", "left", "right"]), "by": by},
                {"op": "turn", "steps": 1, "mirrored": rng.random() < 0.5},
            ]
        )
        file = edited(file, edit)
        assert all(part in file.content.decode() for part in ("# one", "# two", other))


def test_a_bad_word_is_refused_and_cannot_reach_the_text():
    file = file_of("puzzle is shikaku:\n    board: 2x2\n")
    for word in ["x", "1; r2c2 4", "1\n    rule no: false", "_", "@; r2c2 1", "@ # x"]:
        with pytest.raises(pzc.PzError):
            apply_edit(file, write("number", r1c1=word))
    for edit in [{}, {"op": "write"}, write("nothing"), write("number", r9c9="1")]:
        with pytest.raises(pzc.PzError):
            apply_edit(file, edit)
    with pytest.raises(pzc.PzError, match="256x256"):
        apply_edit(file, {"op": "board", "text": "9999x9999"})


def test_a_draft_that_its_genre_does_not_accept_can_still_be_edited():
    file = file_of("puzzle is sudoku:\n    board: 4x4\n    number: r1c1 1\n")
    file = edited(file, {"op": "resize", "side": "bottom", "by": 1})
    with pytest.raises(pzc.PzError):
        loaded(file)
    assert loaded(edited(file, {"op": "board", "text": "6x6"})).size == (6, 6)


def test_what_is_lost_is_told():
    file = file_of("""
        puzzle is skyscrapers:
            board: 2x2
            seen: top 2 1; bottom 1 1
            key row 1
            solution:
                digit: r1c1 1; r1c2 2; r2c1 2; r2c2 1
    """)
    content, notice = apply_edit(file, {"op": "board", "text": "1x1"})
    assert "1 mark" in notice and "pinned solution" in notice
    assert pzc.loads(content.decode()).entries == {"seen": {"bottom 1": 1}}


TURNABLE = {
    "square 2x3": 4,
    "hex 3x4": 6,
    "triangle 2x5": 6,
    "quartered 2x12": 4,
    "torus 3x4": 4,
    "polar 2x5": 5,
    "cube 1x2x3": 4,
    "cube 1x2x3 visible": 3,
    "folded 1x2; a.s b.n": 4,
}


@pytest.mark.parametrize("board", TURNABLE)
def test_turning_any_board_keeps_its_solutions(board):
    """The arrow must point at the shaded cell, beyond the wall: all three have to move alike."""
    file = file_of(f"""
        puzzle:
            given wall: edge -> bool
            given mark: cell -> bool
            given wind: cell -> dir or none
            answer shaded: cell -> bool
            rule one: count(shaded[cells]) == 1 and row(first(cells)) > 0
            rule beyond: for e in wall: count(shaded[cells_at(e)]) == count(mark[cells_at(e)]) == 1
            rule aside: disjoint(mark, shaded)
            rule downwind: for c in placed(wind): shaded[first(ray(c, wind[c]))]
            board: {board}
    """)
    grid = file.sketch().board
    cell, beyond = grid.adjacent[0]
    name, edge = (place_name(grid, x) for x in (cell, grid.edge_between[cell, beyond]))
    file = edited(file, write("wall", **{edge: "#"}), write("mark", **{name: "#"}))
    for way in [x for x in grid.directions if grid.step(cell, x) == beyond][:1]:
        file = edited(file, write("wind", **{name: way}))
    seen = []
    for mirrored in [False] * TURNABLE[board] + [True, True]:
        file = edited(file, {"op": "turn", "steps": int(not mirrored), "mirrored": mirrored})
        assert pzc.check(loaded(file)).status == "unique"
        assert len(file.sketch().board.cells) == len(grid.cells)
        seen.append(loaded(file))
    assert seen[0] != seen[1] and seen[-1] == seen[-3] != seen[-2]


def test_one_linked_grid_changes_alone():
    file = file_of("puzzle is tents-quad:\n    board: 3x3\n")
    file = edited(file, {"op": "resize", "grid": "NE.", "side": "right", "by": 1})
    assert [grid.board.width for grid in file.sketch().grids.values()] == [3, 4, 3, 3]
