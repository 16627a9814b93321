"""Bridges, bars, arrowheads, wedges and straight segments."""

from pzc.compiler.data import load_puzzles
from pzc.pictures import terminal
from pzc.pictures.scene import build_scene
from pzc.pictures.svg import render


def pinned(genre, *items):
    head = f"puzzle is {genre}:" if genre else "puzzle:"
    return load_puzzles(f"pz 1\n{head}\n" + "".join(f"    {item}\n" for item in items))[0]


def as_text(puzzle):
    return terminal.picture(puzzle, puzzle.solution)


def test_a_double_bridge_is_two_lines_and_no_number():
    items = ["board: 1x3", "number: r1c1 ?; r1c2 ?; r1c3 ?", "solution:"]
    puzzle = pinned("hashi", *items, "    bridge: r1c1/r1c2 1; r1c2/r1c3 2")
    (panel,) = build_scene(puzzle, puzzle.solution).panels
    assert [mark.form for mark in panel.marks if mark.name == "bridge"] == ["line", "double"]
    assert "○?━━○?══○?" in as_text(puzzle)


def test_bars_cross():
    kinds = 'replace def bar_kinds = ["h", "v", "+"]'
    puzzle = pinned("cell-bars", kinds, "solution:", "    bar:", "        | h v +")
    assert "━  ┃  ╋" in as_text(puzzle)


def test_a_trail_ends_in_an_arrowhead():
    puzzle = pinned("sliding-pieces", "piece: r1c3", "solution:", "    trail:", "        | ╶ ─ ╴")
    assert "◂━" in as_text(puzzle)
    assert "◂" not in terminal.picture(puzzle)


def test_wedges_share_a_cell():
    items = ["board: 1x1", "answer q: x in choices([cells, directions]) -> bool", "look q: wedge"]
    puzzle = pinned("", *items, "solution:", "    q: (r1c1,n); (r1c1,e)")
    (panel,) = build_scene(puzzle, puzzle.solution).panels
    assert (sorted(mark.way for mark in panel.marks), panel.captions()) == (["e", "n"], [])


def test_a_segment_is_not_dashed_as_a_jump_is():
    items = ["board: 3x3", "given wire: figure -> bool", "wire: [r1c1 r3c2]"]
    assert "dasharray" not in render(pinned("", *items, "look wire: segments"))


def test_segments_move_aside_only_where_they_share_a_step():
    def tracks(wires):
        items = ["board: 3x3", "given wire: figure -> bool", wires, "look wire: segments"]
        (panel,) = build_scene(pinned("", *items), None).panels
        return {mark.tracks for mark in panel.marks}

    assert tracks("wire: [r1c1 r3c2]; [r1c3 r3c2]") == {1}
    assert tracks("wire: [r1c1 r3c2]; [r1c1 r3c2 r1c3]") == {2}
