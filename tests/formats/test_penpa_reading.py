"""Penpa+ links as people draw them: read rightly, or refused with the place."""

import base64
import json
import random
import zlib
from itertools import pairwise

import pytest
from library import corpus_of

import pzc
from pzc.compiler.data import write_entries
from pzc.compiler.load import library_genre, open_text
from pzc.compiler.model.values import Place
from pzc.formats.penpa import write_link
from pzc.formats.penpa.reading import read_answer, read_link
from pzc.grammar.diagnostics import PzError
from pzc.pictures.wording import text_of

SITE = "https://swaroopg92.github.io/penpa-edit/#m=edit&p="


def packed(text):
    return base64.b64encode(zlib.compress(text.encode(), wbits=-15)).decode()


class Sheet:
    """A square sheet. Rows and columns count from 0, and may lie in the margin."""

    def __init__(self, height=4, width=4, grid="121"):
        self.height, self.width, self.grid = height, width, grid
        self.count = (height + 4) * (width + 4)
        self.cells = [self.cell(r, c) for r in range(height) for c in range(width)]
        self.kind, self.view, self.tags = "square", "0,1,1", []
        self.printed, self.entered, self.header = {}, {}, ""

    def cell(self, row, column):
        return (row + 2) * (self.width + 4) + column + 2

    def vertex(self, row, column):
        return self.count + self.cell(row - 1, column - 1)

    def corner(self, row, column, which=0):
        return 4 * self.count + 4 * self.cell(row, column) + which

    def put(self, table, key, entry):
        key = self.cell(*key) if isinstance(key, tuple) else key
        self.printed.setdefault(table, {})[str(key)] = entry
        return self

    def number(self, key, text, style=1, mode="1"):
        return self.put("number", key, [text, style, mode])

    def edges(self, *corners, table="lineE"):
        for (r, c), (to_r, to_c) in pairwise(corners):
            rows, columns = sorted((r, to_r)), sorted((c, to_c))
            points = [
                self.vertex(y, x)
                for y in range(rows[0], rows[1] + 1)
                for x in range(columns[0], columns[1] + 1)
            ]
            for a, b in pairwise(points):
                self.put(table, f"{a},{b}", 2)
        return self

    @property
    def text(self):
        canvas = f"{38 * (self.width + 1)},{38 * (self.height + 1)}"
        header = f"{self.kind},{self.width},{self.height},38,{self.view},{canvas},0,0{self.header}"
        steps = [b - a for a, b in pairwise([0, *self.cells])]
        parts = [[0] * 4, {"grid": list(self.grid)}, self.printed, self.entered, steps]
        lines = [header, *map(json.dumps, parts), *[""] * 11, json.dumps(self.tags)]
        return "\n".join(lines).replace("z", "zZ").replace('"number"', "zN")

    @property
    def link(self):
        return SITE + packed(self.text)

    def read(self, genre):
        puzzle = read_link(self.link, library_genre(genre))
        return {name: text_of(value, False, puzzle.board) for name, value in puzzle.data.items()}


def refusal(sheet, genre):
    with pytest.raises(PzError) as caught:
        sheet.read(genre)
    return str(caught.value)


@pytest.mark.parametrize(("style", "mode"), [(1, "1"), (1, "6"), (1, "10"), (6, "1"), (7, "1")])
def test_a_number_may_have_any_style_and_size(style, mode):
    sheet = Sheet().number((0, 1), "12", style, mode).number((3, 3), " ?", style, mode)
    assert sheet.read("nurikabe") == {"number": "r1c2 = 12, r4c4 = ?"}


def test_an_empty_circle_among_circled_numbers_is_untold():
    sheet = Sheet().number((0, 0), "4", 7).number((1, 1), " ", 7)
    assert sheet.read("shikaku") == {"number": "r1c1 = 4, r2c2 = ?"}


@pytest.mark.parametrize("odd", [10, 6])
def test_a_number_unlike_the_rest_is_refused(odd):
    sheet = Sheet().number((0, 0), "1").number((0, 2), "2").number((2, 1), "3", odd)
    assert "r3c2" in refusal(sheet, "nurikabe")


@pytest.mark.parametrize(
    ("table", "entry"),
    [("surface", 4), ("surface", 1), ("surface", 8), ("symbol", [2, "square_LL", 1])],
)
def test_a_black_cell_is_a_surface_or_a_symbol(table, entry):
    assert Sheet().put(table, (1, 2), entry).read("simple-loop") == {"wall": "r2c3"}


def test_a_black_cell_is_a_hole_only_where_nothing_is_shaded():
    sheet = Sheet().put("surface", (1, 1), 4).number((0, 0), "3")
    assert read_link(sheet.link, library_genre("shikaku")).board.holes == {Place(1, 1)}
    assert "black shading at r2c2" in refusal(sheet, "nurikabe")


@pytest.mark.parametrize(
    ("table", "entry", "words"),
    [
        ("symbol", [2, "star", 1], "star at r2c2"),
        ("symbol", [1, "darts", 1], "'darts' at r2c2"),
        ("number", ["A", 1, "1"], "`A` at r2c2"),
        ("number", ["3", 4, "1"], "white ground at r2c2"),
        ("surface", 6, "red shading at r2c2"),
    ],
)
def test_a_mark_that_means_nothing_is_an_error_with_its_place(table, entry, words):
    assert words in refusal(Sheet().number((0, 0), "1").put(table, (1, 1), entry), "nurikabe")


def test_a_rooms_number_may_stand_anywhere_in_it():
    sheet = Sheet(2, 2).edges((0, 1), (2, 1)).number((1, 0), "1")
    sheet.put("numberS", sheet.corner(1, 1, 3), ["2", 1])
    assert sheet.read("heyawake")["number"] == "(r1c1 r2c1) = 1, (r1c2 r2c2) = 2"


def test_outside_clues_keep_their_order():
    sheet = Sheet(5, 5)
    sheet.cells = [sheet.cell(r, c) for r in range(2, 5) for c in range(2, 5)]
    sheet.number((0, 2), "2").number((1, 2), "1").number((3, 1), "3")
    assert sheet.read("nonogram") == {"lengths": "top 1 = (2 1), left 2 = (3)"}


@pytest.mark.parametrize("grid", ["121", "122"])
def test_a_board_may_be_framed_inside_a_larger_sheet(grid):
    sheet = Sheet(6, 6, grid).edges((1, 1), (1, 5), (5, 5), (5, 1), (1, 1)).number((0, 2), "3")
    assert list(sheet.read("skyscrapers").values()) == ["top 2 = 3"]


def test_a_board_may_be_cut_out_by_erasing_lines():
    sheet = Sheet(3, 3).edges((1, 0), (0, 0), (0, 1), table="deletelineE").number((1, 1), "8")
    assert read_link(sheet.link, library_genre("shikaku")).board.holes == {Place(0, 0)}


@pytest.mark.parametrize(
    ("view", "expected"),
    [("0,1,1", "(r1c1 e) = 1"), ("90,1,1", "(r1c2 s) = 1"), ("0,-1,1", "(r1c3 w) = 1")],
)
def test_a_sheet_is_read_as_it_is_seen(view, expected):
    sheet = Sheet(2, 3).number((0, 0), "1_2", mode="2")
    sheet.view = view
    assert sheet.read("yajilin") == {"arrow": expected}


def test_an_arrow_may_be_drawn_apart_from_its_number():
    sheet = Sheet().number((0, 0), "1").put("symbol", (0, 0), [[0, 1, 0, 0], "arrow_fouredge_B", 1])
    assert sheet.read("yajilin") == {"arrow": "(r1c1 s) = 1"}


def test_sudoku_needs_its_boxes_and_takes_no_notes():
    assert "lacks borders" in refusal(Sheet(), "sudoku")
    sheet = Sheet().edges((0, 2), (4, 2)).edges((2, 0), (2, 4)).number((0, 0), "4")
    assert sheet.read("sudoku") == {"number": "r1c1 = 4"}
    assert "r2c2" in refusal(sheet.put("numberS", sheet.corner(1, 1), ["1", 1]), "sudoku")


def test_a_line_under_the_board_gives_what_has_no_place():
    sheet = Sheet(5, 4)
    del sheet.cells[-4:]
    assert "write `stars:`" in refusal(sheet, "star-battle")
    assert sheet.number((4, 0), "stars: 2", mode="8").read("star-battle")["stars"] == "2"


def test_a_number_may_be_drawn_beside_the_board():
    assert Sheet().number((-1, 3), "2★").read("star-battle")["stars"] == "2"
    sheet = Sheet().number((-1, 2), "3").put("symbol", (-1, 3), [2, "star", 1])
    assert sheet.read("star-battle")["stars"] == "3"


@pytest.mark.parametrize(
    ("title", "rules", "stars"),
    [
        ("Star Battle (2★)", "", "2"),
        ("", "Place two stars in each row%2C column and region. No two stars touch.", "2"),
        ("", "Each row has 1 star. Two stars may not touch each other.", "1"),
        ("", "The usual rules.%2Dstars: 3", "3"),
        ("Round 1 Star Battle", "No two stars touch.", None),
        ("Difficulty: 3 stars", "", None),
        ("", "Each row has at most 2 stars.", None),
        ("", "Place 2 stars in each row and 1 star in each region.", None),
        ("3★", "Place 2 stars in each row.", None),
    ],
)
def test_a_number_is_taken_from_the_words_only_if_they_are_clear(title, rules, stars):
    sheet = Sheet()
    sheet.header = f",0,0,0,0,Title: {title},Author: ,,{rules}"
    if stars:
        assert sheet.read("star-battle")["stars"] == stars
    else:
        assert "does not state `stars`" in refusal(sheet, "star-battle")


def test_a_whole_answer_states_the_number():
    sheet = Sheet(8, 8)
    columns = [(1, 3), (5, 7), (1, 3), (5, 7), (0, 2), (4, 6), (0, 2), (4, 6)]
    stars = {str(sheet.cell(r, c)): [2, "star", 1] for r, row in enumerate(columns) for c in row}
    sheet.entered = {"symbol": stars}
    assert sheet.read("stars") == {"stars": "2"}
    stars.popitem()
    assert "does not state `stars`" in refusal(sheet, "stars")


def two_grids():
    """Two boards of 2x2, with three columns between them."""
    sheet = Sheet(3, 7).number((0, 0), "West", mode="8").number((0, 5), "East", mode="8")
    sheet.cells = [sheet.cell(r, c) for r in (1, 2) for c in (0, 1, 5, 6)]
    return sheet


def read_grids(sheet):
    text = "pz 1\ngenre pair:\n    grid West is skyscrapers\n    grid East is skyscrapers\n"
    puzzle = read_link(sheet.link, open_text(text, "pair.pz").genre("pair"))
    return {name: text_of(x.data["seen"], False, x.board) for name, x in puzzle.grids.items()}


def test_linked_grids_are_found_by_their_names():
    sheet = two_grids().number((1, 2), "1").number((2, 4), "2")
    assert read_grids(sheet) == {"West": "right 1 = 1", "East": "left 2 = 2"}
    sheet.number((0, 0), "East", mode="8").number((0, 5), "West", mode="8")
    assert read_grids(sheet) == {"East": "right 1 = 1", "West": "left 2 = 2"}


def test_linked_grids_that_are_in_doubt_are_refused():
    with pytest.raises(PzError, match="may belong to either"):
        read_grids(two_grids().number((1, 3), "1"))
    with pytest.raises(PzError, match="no grid under the name `East`"):
        read_grids(two_grids().number((0, 5), "Eats", mode="8"))


def test_a_puzzlink_id_brings_its_setting():
    puzzle = pzc.load(Sheet().number((1, 1), "2").link, genre="tapaloop")
    assert "lone_zero: true" in pzc.convert(puzzle, "pz")


def hexagon():
    """Seven hexagons, on a sheet that is seven across. The middle one is number 24."""
    sheet = Sheet(2, 2)
    sheet.kind, sheet.cells = "hex", [17, 18, 23, 24, 25, 31, 32]
    return sheet


@pytest.mark.parametrize(("view", "place"), [("0,1,1", "r2c3"), ("60,1,1", "r3c3")])
def test_a_hexagonal_sheet(view, place):
    sheet = hexagon().number(24, "6").number(25, "1")
    sheet.view = view
    assert sheet.read("fillomino") == {"number": f"r2c2 = 6, {place} = 1"}


def test_borders_between_hexagons():
    sheet = hexagon()
    corners = [49 + 17, 98 + 18, 49 + 18, 98 + 25, 49 + 24, 98 + 24]
    for a, b in pairwise([*corners, corners[0]]):
        sheet.put("lineE", f"{min(a, b)},{max(a, b)}", 2)
    rooms = read_link(sheet.link, library_genre("suguru")).data["rooms"]
    assert frozenset([Place(1, 1)]) in rooms.parts
    assert len(rooms.parts) == 2


def test_an_authors_own_genre():
    text = """pz 1
genre orchard "Shade cells.":
    answer shaded: cell -> bool
    given apple: cell -> bool
    clue near at vertex = count(shaded[cells_at(vertex)])
    look apple: diamond(black)
    look near: circle
"""
    sheet = Sheet().put("symbol", (2, 2), [2, "diamond_M", 1])
    sheet.number(sheet.vertex(1, 1), "3", 6)
    puzzle = read_link(sheet.link, open_text(text).genre("orchard"))
    assert puzzle.data == {"apple": {Place(2, 2)}, "near": {Place(1, 1, "v"): 3}}


@pytest.mark.parametrize(
    ("tag", "name"),
    [("nurikabe", "nurikabe"), ("slant (gokigen)", "slant"), ("simpleloop", "simple-loop")],
)
def test_the_genre_tag_serves_without_the_option(tag, name):
    sheet = Sheet()
    sheet.tags = [tag, "noconflict"]
    assert read_link(sheet.link).genre.name == name


@pytest.mark.parametrize("tags", [[], ["wordpuzzle"], ["tapa", "masyu"]])
def test_without_one_genre_the_option_is_asked_for(tags):
    sheet = Sheet()
    sheet.tags = tags
    with pytest.raises(PzError, match="--genre"):
        read_link(sheet.link)


def test_a_link_is_converted_to_text():
    link = Sheet(2, 2).number((0, 0), "1").link
    text = pzc.convert(pzc.load(link, genre="nurikabe"), "pz")
    assert text.endswith(
        "is nurikabe:\n    board: square 2x2\n    number:\n        | 1 .\n        | . .\n"
    )


def test_what_a_solver_entered_is_the_answer_right_or_wrong():
    sheet, genre = Sheet(2, 2).number((0, 0), "1"), library_genre("nurikabe")
    sheet.entered = {"surface": {str(sheet.cell(0, 1)): 1, str(sheet.cell(1, 1)): 2}}
    puzzle = read_link(sheet.link, genre)
    assert puzzle.solution is None
    assert read_answer(sheet.link, puzzle) == {"shaded": {Place(0, 1)}}
    sheet.entered["surface"] |= {str(sheet.cell(1, 0)): 8, str(sheet.cell(1, 1)): 4}
    assert read_link(sheet.link, genre).solution == {"shaded": set(puzzle.board.cells[1:])}


def test_the_check_is_never_taken_for_a_solvers_answer():
    puzzle = corpus_of("nurikabe")[0]
    with pytest.raises(PzError, match="nothing that a solver entered"):
        read_answer(write_link(puzzle, puzzle.solution), puzzle)


@pytest.mark.parametrize(
    ("link", "words"),
    [
        (Sheet().link[:-9], "cut short"),
        (SITE + "!", "damaged"),
        (SITE + packed("0" * 50_000_000), "more than 4,000,000 bytes"),
        (SITE + packed(Sheet().text.replace("square,4", "square,4000")), "limit is 100"),
        (SITE + packed(Sheet().text.replace("square", "tri")), "'tri' sheet"),
        (SITE + packed(Sheet().text.replace("{}", "[" * 100_000, 1)), "damaged"),
    ],
    ids=range(6),
)
def test_damaged_and_oversized_links(link, words):
    with pytest.raises(PzError, match=words):
        read_link(link, library_genre("nurikabe"))


def test_a_long_stack_of_outside_clues():
    sheet = Sheet(41, 1)
    sheet.cells = sheet.cells[-1:]
    for row in range(40):
        sheet.number((row, 0), str(row % 3 + 1))
    assert sheet.read("nonogram") == {"lengths": f"top 1 = ({'1 2 3 ' * 13}1)"}


def test_long_lines_count_by_their_steps():
    sheet = Sheet(100, 100)
    for i in range(700):
        sheet.put("line", f"{sheet.cell(i // 100, i % 100)},{sheet.cell(99, i % 100)}", 2)
    assert "more than 60,000 marks" in refusal(sheet, "masyu")


ODDITIES = [None, True, -1, 0, 2, 98, 10**30, 1.5, "", "1", "?", "9" * 5000, "1_7", "\ud800", "²"]
ODDITIES += [[], {}, [[]], [1, 1, 1, 1, 1, 1, 1, 1, 1, 1], "circle_M", "dice", "cross", "8", "4"]
ODDITIES += ["stars: (", "number: r1c1 = (1", "bank:", "arrow_B_W", "kakuro", "line", "#f00"]
FUZZED = ["variant-sudoku", "kakuro", "tapa", "icebarn", "battleships", "nonogram", "castle-wall"]
FUZZED += ["slitherlink", "hashi", "fillomino", "star-battle", "slant", "tents-quad", "windows"]


def mutated(value, rng):
    """Changes one part of some JSON."""
    if isinstance(value, dict) and rng.random() < 0.95:
        key = rng.choice([k for k, x in value.items() if x or rng.random() < 0.2] or ["1"])
        if rng.random() < 0.3:
            moved = ",".join(str(rng.randrange(900)) for _ in range(rng.choice((1, 1, 2))))
            return value | {
                moved if key[0].isdigit() else rng.choice([*value, key]): value.get(key)
            }
        return value | {key: mutated(value.get(key), rng)}
    if isinstance(value, list) and value and rng.random() < 0.9:
        i = rng.randrange(len(value))
        return [*value[:i], *[mutated(value[i], rng)] * rng.choice((0, 1, 1, 1)), *value[i + 1 :]]
    return rng.randrange(14) if rng.random() < 0.5 else rng.choice(ODDITIES)


def damaged_link(link, rng):
    texts = [
        zlib.decompress(base64.b64decode(part), -15).decode().split("\n")
        for part in link.partition("&p=")[2].split("&a=")
    ]
    lines, i = rng.choice([(texts[0], x) for x in (0, 3, 3, 3, 3, 4, 5, 14)] + [(texts[1], 0)])
    if lines is texts[0] and i == 0:
        header = lines[0].split(",")
        header[rng.randrange(9)] = rng.choice(["hex", "90", "-1", "3", "", "180"])
        lines[0] = ",".join(header)
    else:
        lines[i] = json.dumps(mutated(json.loads(lines[i] or lines[3]), rng))
    parts = [packed("\n".join(text)) for text in texts]
    return SITE + "&a=".join(parts[: 2 if lines is texts[1] else 1])


@pytest.mark.parametrize("name", FUZZED)
def test_a_changed_link_is_read_or_refused(name, rounds=25, seed=0):
    rng, puzzle = random.Random(f"{name} {seed}"), corpus_of(name)[0]
    link, refused = write_link(puzzle, puzzle.solution), 0
    for _ in range(rounds):
        genre = puzzle.genre if rng.random() < 0.8 else library_genre(rng.choice(FUZZED))
        try:
            found = read_link(damaged_link(link, rng), genre)
            assert any(write_entries(part) for _, part in found.with_grids())
        except PzError as problem:
            assert str(problem)
            refused += 1
    assert refused


def verified(sheet, puzzle):
    return [(each["name"], each["place"]) for each in pzc.verify(puzzle, sheet.link).broken]


def test_a_solvers_numbers_are_verified():
    sheet = Sheet(2, 2).number((0, 0), "1")
    puzzle = pzc.loads(
        "pz 1\npuzzle:\n    answer digit: cell -> 1..2\n    clue number at cell = digit[cell]\n"
        "    rule latin: for line in rows + columns: distinct(digit[line])\n"
        "    number:\n        | 1 .\n        | . .\n"
    )

    def entering(*texts):
        cells = zip(sheet.cells, texts)
        sheet.entered = {"number": {str(at): [text, 2, "1"] for at, text in cells if text}}
        return verified(sheet, puzzle)

    assert entering("", "2", "2", "1") == []
    assert entering("", "2", "2", "") == entering("", "2", "2", "7") == [("digit", "r2c2")]
    assert entering("2", "1", "1", "2") == [("number", "r1c1")]
    sheet.number((1, 1), "1")
    with pytest.raises(PzError, match="another puzzle: `number` differs at r2c2"):
        entering("", "2", "2", "1")


def test_a_solvers_loop_is_verified_without_its_notes():
    sheet = Sheet(1, 2).number((0, 0), "3").number((0, 1), "3")
    puzzle = pzc.load(sheet.link, genre="slitherlink")
    loop = Sheet(1, 2).edges((0, 0), (0, 2), (1, 2), (1, 0), (0, 0)).printed["lineE"]
    lines = dict.fromkeys(loop, 3)
    notes = {"surface": {str(sheet.cell(0, 0)): 2}}
    sheet.entered = notes | {"lineE": lines | {str(2 * sheet.count + sheet.cell(0, 0)): 98}}
    assert verified(sheet, puzzle) == []
    lines.popitem()
    sheet.entered = notes | {"lineE": lines}
    assert [name for name, _ in verified(sheet, puzzle)] == ["one_loop", "number"]


def test_regions_of_the_cells_that_a_solver_shaded_are_verified():
    puzzle = pzc.loads(
        "pz 1\npuzzle:\n    board: 1x3\n    answer shaded: cell -> bool\n"
        "    answer region: partition(shaded)\n    rule single: for r in region: size(r) == 1\n"
    )
    sheet = Sheet(1, 3)
    sheet.entered = {"surface": {str(cell): 1 for cell in sheet.cells[:2]}}
    assert [name for name, _ in verified(sheet, puzzle)] == ["single"]
    sheet.entered["lineE"] = {f"{sheet.vertex(0, 1)},{sheet.vertex(1, 1)}": 3}
    assert verified(sheet, puzzle) == []


def outlined(rows):
    """Thick lines along the grid, round the cells of each letter."""
    rows = rows.split()
    sheet = Sheet(len(rows), len(rows))
    for i, (line, column) in enumerate(zip(rows, zip(*rows))):
        for j in range(1, len(rows)):
            if line[j - 1] != line[j]:
                sheet.edges((i, j), (i + 1, j))
            if column[j - 1] != column[j]:
                sheet.edges((j, i), (j, i + 1))
    return sheet


@pytest.mark.parametrize(
    ("rows", "place"),
    [
        ("..... .aab. .d.b. .dcc. .....", "r3c3"),
        ("aa.. aa.. aa.. aa..", "r1c1"),
        ("....... " + ".aaaaa. " * 5 + ".......", "r1c1"),
    ],
)
def test_an_outlined_area_that_may_be_a_gap_is_refused(rows, place):
    assert f"area at {place} may be a figure" in refusal(outlined(rows), "full-loops")


def test_outlined_figures_may_touch():
    puzzle = read_link(outlined("aab. ..b. .... ....").link, library_genre("full-loops"))
    assert sorted(map(len, puzzle.data["symmetry"])) == [2, 2]


@pytest.mark.parametrize("look", ["borders", "dashed"])
@pytest.mark.parametrize("figures", ["[r1c1 r1c2]", "[r1c1 r1c2]; [r1c3 r2c3 r2c2 r2c1]"])
def test_outlined_figures_read_back_even_if_they_fill_the_board(look, figures):
    puzzle = pzc.loads(f"""pz 1
puzzle:
    answer shaded: cell -> bool
    given patch: figure -> bool
    look patch: {look}
    board: 2x3
    patch: {figures}
""")._model
    found = read_link(write_link(puzzle), puzzle.genre)
    assert set(map(frozenset, found.data["patch"])) == set(map(frozenset, puzzle.data["patch"]))


def test_a_large_outline_within_the_frame_never_cuts_a_board_that_may_have_cages():
    rules = """pz 1
puzzle:
    answer shaded: cell -> bool
    clue total at figure = size(shaded and figure)
    look total: cage
    board: 1x1
"""
    sheet = outlined("...... " + ".aaaa. " * 4 + "......")
    with pytest.raises(pzc.PzError, match="E062"):
        read_link(sheet.link, pzc.loads(rules)._model.genre)
