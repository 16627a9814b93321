"""Each kind of tool, in a real browser. What counts is what the file then holds."""

import pytest

import pzc

pytestmark = pytest.mark.xdist_group("studio-tools")


def entries(setter, path):
    setter.saved()
    return pzc.load(path).entries


def test_numbers_are_typed_raised_and_erased(setter, draft):
    path = draft("puzzle is shikaku:\n    board: 4x4\n")
    setter.write("r1c1", "12")
    setter.keys("ArrowDown", "ArrowRight", "3", "ArrowRight", "?", "ArrowDown", "5", " ")
    setter.click("r4c4")
    setter.click("r4c4")
    setter.click("r4c4")
    assert entries(setter, path) == {"number": {"r1c1": 12, "r2c2": 3, "r2c3": "?", "r4c4": 2}}
    setter.click("r1c1", button="right")
    setter.drag("r2c2", "r2c3")
    setter.keys("Delete")
    setter.click("r3c1")
    setter.keys("Enter", "1", "0", "Enter")
    assert entries(setter, path) == {"number": {"r3c1": 10, "r4c4": 2}}


def test_a_digit_replaces_one_that_it_cannot_follow(setter, draft):
    path = draft("puzzle is sudoku:\n    board: 4x4\n")
    setter.write("r1c1", "12")
    assert entries(setter, path) == {"number": {"r1c1": 2}}


def test_a_count_is_no_larger_than_the_places_that_it_counts(setter, draft):
    path = draft("puzzle is slitherlink:\n    board: 4x4\n")
    setter.write("r1c1", "21")
    assert entries(setter, path) == {"number": {"r1c1": 1}}


def test_the_half_of_a_cell_chooses_the_sum(setter, draft):
    path = draft("puzzle is kakuro:\n    board: 4x4\n")
    x, y = setter.at("r1c1")
    for aside, digits in ((-15, "12"), (15, "7")):
        setter.page.mouse.click(x + aside, y - aside)
        setter.page.keyboard.type(digits)
    assert entries(setter, path) == {"across": {"r1c1": 7}, "down": {"r1c1": 12}}


def test_a_drag_between_cells_marks_only_the_edge_that_it_crosses(setter, draft):
    path = draft("puzzle is futoshiki:\n    board: 4x4\n")
    setter.tool("sign")
    setter.drag("r2c2", "r2c3")
    setter.drag("r3c2", "r4c2")
    assert list(entries(setter, path)["sign"]) == ["r2c2/r2c3", "r3c2/r4c2"]


def test_undo_on_a_keyboard_of_another_script(setter, draft):
    path = draft("puzzle is sudoku:\n    board: 4x4\n")
    setter.write("r1c1", "1")
    setter.page.dispatch_event("#stage", "keydown", {"key": "я", "code": "KeyZ", "ctrlKey": True})
    assert entries(setter, path) == {}


def test_marks_are_painted_and_a_digit_finds_its_tool(setter, draft):
    path = draft("puzzle is akari:\n    board: 4x4\n")
    setter.keys("Tab")
    setter.drag("r1c1", "r1c4")
    setter.click("r1c2")
    setter.keys("2")
    walls = dict.fromkeys(["r1c1", "r1c3", "r1c4"], True)
    assert entries(setter, path) == {"wall": walls, "number": {"r1c2": 2}}


def test_choices_cycle_and_are_pictured(setter, draft):
    path = draft("puzzle is masyu:\n    board: 4x4\n")
    pictures = [x.inner_html() for x in setter.page.locator("[data-choice] svg svg").all()]
    assert len(set(pictures)) == 2
    for place in ["r1c1", "r1c1", "r1c2", "r2c2", "r2c2", "r2c2"]:
        setter.click(place)
    setter.page.click('[data-choice="black"]')
    setter.click("r4c4")
    assert entries(setter, path) == {"pearl": {"r1c1": "black", "r1c2": "white", "r4c4": "black"}}


def test_lists_in_cells_and_outside(setter, draft):
    path = draft("puzzle is tapa:\n    board: 4x4\n")
    setter.write("r2c2", "113")
    setter.keys("Backspace", "2")
    assert entries(setter, path) == {"ring": {"r2c2": [1, 1, 2]}}
    path = draft("puzzle is nonogram:\n    board: 2x13\n")
    setter.write("left 1", "10 2")
    assert entries(setter, path) == {"lengths": {"left 1": [10, 2]}}


def test_aimed_clues(setter, draft):
    path = draft("puzzle is yajilin:\n    board: 5x5\n")
    setter.drag("r1c1", "r2c1")
    setter.keys("2")
    setter.write("r3c3", "1")
    setter.keys("Shift+ArrowLeft")
    assert entries(setter, path) == {"arrow": {("r1c1", "s"): 2, ("r3c3", "w"): 1}}
    path = draft("puzzle is compass:\n    board: 3x3\n")
    setter.click("r2c2")
    setter.keys("Shift+ArrowUp", "1", "Shift+ArrowRight", "2", "Shift+ArrowDown", "3", "Delete")
    assert list(entries(setter, path).values()) == [{("r2c2", "n"): 1, ("r2c2", "e"): 2}]


def test_every_other_domain_and_type_of_an_own_genre(setter, draft):
    path = draft("""
        genre everything extends scattered-shading:
            given wall: edge -> bool
            given post: vertex -> int or none
            given spot: point -> bool
            given wind: cell -> dir or none
            given exits: cell -> set(dir) or none
            given tag: cell -> symbol or none
            given cost: cell -> tuple(int, ["+", "x"]) or none
            given stamp: cell -> shape or none
            given tags: cell -> list(symbol) or none
            given curve: cell -> set(tuple(int, int, ["e", "s"])) or none
            look curve: sketch
            given weight: row -> int or none
            given code: x in ["red", "blue"] -> int or none
            given goal: cell or none
            given lucky: int = 7
            given strict: bool = false
            given mood: ["calm", "wild"] = "calm"
            given words: bag(symbol)
        puzzle is everything:
            board: 4x4
    """)
    page = setter.page
    setter.waits_for_redraw = True  # the legend grows, and that moves the board
    setter.click("r1c1/r1c2")
    setter.tool("post")
    setter.write("r2c2.se", "4")
    setter.tool("spot")
    for place in ("r4c4", "r4c1/r4c2", "r3c1.se"):
        setter.click(place)
    setter.tool("wind")
    setter.drag("r1c4", "r1c3")
    setter.tool("exits")
    setter.drag("r2c4", "r1c4")
    setter.keys("Shift+ArrowLeft")
    setter.tool("tag")
    setter.write("r2c1", "Q")
    setter.tool("cost")
    setter.write("r3c3", "12x")
    setter.tool("stamp")
    setter.click("r1c1")
    page.click('[data-form="stamp"] [data-cell="r1c1"]')
    setter.press_button("Put at the cursor")
    setter.tool("tags")
    setter.write("r3c2", "up,down\n")
    setter.tool("curve")
    setter.click("r2c2")
    page.click('[data-line="0,1,s"]')
    setter.press_button("Put at the cursor")
    setter.tool("weight")
    setter.write("row 2", "5")
    setter.tool("goal")
    setter.click("r3c4")
    for name, text in {"code red": "3", "lucky": "9", "words": "CAT DOG"}.items():
        setter.saved()
        page.fill(f'[name="{name}"]', text)
        setter.keys("Enter")
    setter.saved()
    page.check('[name="strict"]')
    setter.saved()
    page.select_option('[name="mood"]', "wild")
    assert entries(setter, path) == {
        "wall": {"r1c1/r1c2": True},
        "post": {"r2c2.se": 4},
        "spot": {"r4c4": True, "r4c1/r4c2": True, "r3c1.se": True},
        "wind": {"r1c4": "w"},
        "exits": {"r2c4": ["n", "w"]},
        "tag": {"r2c1": "Q"},
        "cost": {"r3c3": [12, "x"]},
        "stamp": {"r1c1": "#"},
        "tags": {"r3c2": ["up", "down"]},
        "curve": {"r2c2": [[0, 1, "s"]]},
        "weight": {"row 2": 5},
        "code": {"red": 3},
        "goal": "r3c4",
        "lucky": 9,
        "strict": True,
        "mood": "wild",
        "words": ["CAT", "DOG"],
    }


def test_outside_clues_need_no_change_of_tool(setter, draft):
    path = draft("puzzle is skyscrapers:\n    board: 4x4\n")
    setter.write("top 2", "3")
    setter.keys("ArrowDown", "1")
    setter.write("right 4", "2")
    assert sorted(map(list, entries(setter, path).values())) == [["r1c2"], ["top 2", "right 4"]]


def test_rooms_by_borders_and_by_painting(setter, draft):
    path = draft("puzzle is heyawake:\n    rooms:\n        | A A A\n        | A A A\n")
    setter.drag("r1c1.ne", "r1c1.se")
    setter.saved("Grey borders not saved")
    assert len(pzc.load(path).entries["rooms"]) == 1
    assert setter.page.locator(".loose").count() == 1
    setter.drag("r1c2.ne", "r1c2.se")
    setter.keys("Control+z")
    setter.drag("r1c1.se", "r2c1.se")
    assert entries(setter, path)["rooms"][0] == ["r1c1", "r2c1"]
    assert setter.page.locator(".loose").count() == 0
    setter.drag("r1c2", "r1c3")
    setter.saved()
    setter.write("r2c3", "1")
    rooms = [["r1c1", "r2c1"], ["r1c2", "r1c3"], ["r2c2", "r2c3"]]
    assert entries(setter, path) == {"rooms": rooms, "number": {"r2c2": 1}}
    setter.tool("rooms")
    setter.click("r1c1/r1c2")
    assert entries(setter, path)["rooms"] == [["r1c1", "r1c2", "r1c3", "r2c1"], rooms[2]]


def test_cages_and_thermometers(setter, draft):
    path = draft("puzzle is variant-sudoku:\n    board: 4x4\n")
    setter.tool("cage")
    setter.drag("r1c1", "r1c2")
    setter.keys("7")
    setter.keys("Escape")
    setter.drag("r4c1", "r4c2")
    setter.click("r1c2")
    setter.page.keyboard.down("Shift")
    setter.click("r2c2")
    setter.page.keyboard.up("Shift")
    setter.click("r4c2", button="right")
    setter.tool("thermo")
    setter.drag("r4c4", "r3c3", "r3c2", "r3c1", "r3c2")
    assert entries(setter, path) == {
        "cage": {("r1c1", "r1c2", "r2c2"): 7},
        "thermo": {("r4c4", "r3c3", "r3c2"): True},
    }


def test_a_bank_of_pieces(setter, draft):
    path = draft('puzzle is battleships:\n    board: 5x5\n    fleet: "#"; "##"\n')
    page = setter.page
    page.locator("[data-item='\"#\"']").get_by_title("One more").click()
    page.locator("[data-item='\"##\"']").get_by_title("One fewer").click()
    setter.saved()
    for cell in ("r2c2", "r2c3", "r2c4"):
        page.click(f'.pad [data-cell="{cell}"]')
    setter.press_button("Add this piece")
    assert entries(setter, path) == {"fleet": ["#", "#", "###"]}


def test_size_holes_turning_and_undo(setter, draft):
    path = draft("puzzle is nurikabe:\n    number:\n        | 1 . .\n        | . . 2\n")
    before = path.read_bytes()
    setter.press_button("Add a row at the bottom")
    setter.tool("board")
    setter.press_button("Add a column at the left")
    setter.saved()
    setter.click("r3c4")
    setter.press_button("Turn right")
    setter.press_button("Mirror left and right")
    assert entries(setter, path) == {"number": {"r2c1": 1, "r4c2": 2}}
    assert pzc.load(path).size == (4, 3)
    assert "| . 2 _" in setter.text
    after = path.read_bytes()
    setter.keys(*["Control+z"] * 5)
    setter.saved()
    assert path.read_bytes() == before
    setter.keys(*["Control+y"] * 4)
    setter.press_button("Redo")
    setter.saved()
    assert path.read_bytes() == after


BOARDS = {
    "hex 3x3": "r2c2",
    "triangle 2x4": "r2c3",
    "quartered 2x8": "r1c3",
    "torus 3x3": "r3c3",
    "polar 2x6": "r2c5",
    "cube 2": "back:r1c2",
    "folded 2x2; a.s b.n": "b:r2c1",
    "graph; A-B-C-A": "B",
}


def test_every_kind_of_board(setter, draft):
    path = draft("""
        puzzle:
            given mark: cell -> int or none
            answer shaded: cell -> bool
            board: 2x2
    """)
    for board, place in BOARDS.items():
        setter.tool("board")
        setter.page.get_by_label("Board", exact=True).and_(setter.page.locator("input")).fill(board)
        setter.keys("Enter")
        setter.saved()
        setter.tool("mark")
        setter.write(place, "7")
        assert entries(setter, path) == {"mark": {place: 7}}, board
        setter.press_button("Clear all of this kind")
        setter.saved()


def test_linked_grids(setter, draft):
    path = draft("puzzle is tents-quad:\n    board: 3x3\n")
    setter.press_button("NW")
    setter.tool("tree")
    setter.click("r1c1", "NW")
    setter.click("r2c2", "SE")
    setter.write("bottom 2", "1", "SE")
    found = {"NW.tree": {"r1c1": True}, "SE.tree": {"r2c2": True}, "SE.total": {"bottom 2": 1}}
    assert entries(setter, path) == found
