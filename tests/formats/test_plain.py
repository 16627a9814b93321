import json
import random

import pytest

import pzc
from pzc.compiler.data import load_puzzles, write_puzzle
from pzc.compiler.load import library_genre
from pzc.formats.plain import Vocabulary, read_grid, split_file
from pzc.grammar.diagnostics import PzError
from pzc.grammar.source import Source

# A Latin pattern with some cells left out, and one row of blanks.
ROWS = [
    "".join(
        str((3 * r + r // 3 + c) % 9 + 1) if (r * r + c) % 3 and r != 4 else "." for c in range(9)
    )
    for r in range(9)
]
LINE = "".join(ROWS)
RULE = "------+-------+------"


def parted(sign, blank=".", rows=ROWS):
    return "\n".join(sign.join(blank if x == "." else x for x in row) for row in rows) + "\n"


def boxed(space, bar, rule):
    rows = [bar.join(space.join(row[c : c + 3]) for c in (0, 3, 6)) for row in ROWS]
    return "\n".join([*rows[:3], rule, *rows[3:6], rule, *rows[6:]]) + "\n"


def read_all(text, genre):
    words = Vocabulary(library_genre(genre))
    return [read_grid(found, words) for found in split_file(Source("a.txt", text), words)]


def typed(genre, **entries):
    text = f"pz 1\npuzzle is {genre}:\n"
    for name, value in entries.items():
        rows = [f"\n        | {row}" for row in value.split("/")]
        text += f"    {name.replace('_', '.')}: {''.join(rows) if '/' in value else value}\n"
    return load_puzzles(text)[0]


def same(one, other):
    one.title = other.title
    return write_puzzle(one) == write_puzzle(other)


SUDOKUS = {
    "line": LINE,
    "line of zeros": LINE.replace(".", "0"),
    "line with commas": ",".join(LINE),
    "named line": f"17\t{LINE}\t# hard",
    "line and solution": "quizzes,solutions\n"
    + f"{LINE.replace('.', '0')},{LINE.replace('.', '1')}",
    "nine lines": parted(""),
    "title and zeros": "Grid 01\n" + parted("", "0"),
    "dashes": parted("", "-"),
    "spaced dashes": "9 9\n" + parted(" ", "-"),
    "crosses": parted(" ", "x"),
    "size and title": "# My first, by me\n9x9\n\n" + parted(" ", "_") + "\nHave fun!\n",
    "side": "9\n" + parted(" ", "0"),
    "numbered": "12\n" + parted(" "),
    "commas": parted(",", ""),
    "commas and spaces": parted(", ", "0"),
    "semicolons": "Sudoku;;;;;;;;\n" + parted(";", ""),
    "padded size": "9,9,,,,,,,\n" + parted(",", ""),
    "tabs": parted("\t", ""),
    "indented": "".join(f"\t{row}\n" for row in parted(" ").splitlines()),
    "quotes": "".join(
        '"' + row.replace(" ", '","') + '"\n' for row in parted(" ", "").splitlines()
    ),
    "decimals": parted(",", "0").replace(",", ".0,"),
    "padded sheet": ",,,,,,,,,,\n" + "".join(f",{x},\n" for x in parted(",").splitlines()),
    "boxes": boxed(" ", " | ", RULE),
    "tight boxes": boxed("", "|", "---+---+---"),
    "plain rules": boxed(" ", " | ", "-" * 21),
    "framed": f"+{RULE}+\n{boxed(' ', ' | ', RULE)}+{RULE}+",
    "bands": boxed(" ", "  ", ""),
    "groups": boxed("", " ", ""),
    "double spacing": parted(" ").replace("\n", "\n\n"),
    "table": "".join(f"| {row} |\n" for row in parted(" | ", " ").splitlines()),
    "fenced": "```csv\nsep=;\n" + parted(";") + "```\n",
    "full width": parted("").replace("2", "２").replace(".", "．"),
    "json": json.dumps([[int(x) for x in row.replace(".", "0")] for row in ROWS], indent=1),
}


@pytest.mark.parametrize("form", SUDOKUS)
def test_forms_of_a_sudoku(form):
    (puzzle,) = read_all(SUDOKUS[form], "sudoku")
    assert same(puzzle, typed("sudoku", number="/".join(map(" ".join, ROWS))))


ROOMS = {"rooms": "A A B/A C B/C C B"}
SEEN = {"seen_top": "1 . .", "seen_bottom": ". 2 .", "seen_left": ". 3 .", "seen_right": "2 . ."}
TENTS = {"tree": "# . ./. . #", "total_top": "0 1 .", "total_left": "1 ."}
GENRES = [
    ("slitherlink", "0 - 3\n- - 2", {"number": "0 . 3/. . 2"}),
    ("slitherlink", "0 1 3\n2 2 2", {"number": "0 1 3/2 2 2"}),
    ("slitherlink", "3 3\n.2.\n0..\n..3", {"number": ". 2 ./0 . ./. . 3"}),
    ("slitherlink", "2x3\n,,\n,1,", {"number": ". . ./. 1 ."}),
    ("nurikabe", "0 0 12 0\n0 0 0 0\n1 0 0 0", {"number": ". . 12 ./. . . ./1 . . ."}),
    ("akari", ". # 0\nx . .", {"number": ". . 0/. . .", "wall": ". # ./# . ."}),
    ("masyu", "w..\n.●B", {"pearl": "white . ./. black black"}),
    ("tapa", ". 1,3 .\n. . 2", {"ring": ". 1,3 ./. . 2"}),
    ("tapa", '.,"1,3",.\n.,.,1 1', {"ring": ". 1,3 ./. . 1,1"}),
    ("yajilin", "1> . .\n. . 0^", {"arrow": "1> . ./. . 0^"}),
    ("hitori", "1 2 2\n2 1 3\n3 3 1", {"number": "1 2 2/2 1 3/3 3 1"}),
    ("slant", "2 2\n. 1 .\n. . .\n0 . .", {"number": ". 1 ./. . ./0 . ."}),
    (
        "kakuro",
        "# 4\\ #\n\\3 . 2",
        {"wall": "# . #/. . .", "down": ". 4 ./. . .", "across": ". . ./3 . .", "number": "r2c3 2"},
    ),
    ("suguru", "001\n000\n200\n\n112\n132\n332", {**ROOMS, "number": "r1c3 1; r3c1 2"}),
    ("lits", "AAB\nACB\nCCB", ROOMS),
    ("star-battle", "3x3 2\n1 1 2\n1 3 2\n3 3 2", {**ROOMS, "stars": "2"}),
    ("star-battle", "stars: 2\nA,A,B\nA,C,B\nC,C,B", {**ROOMS, "stars": "2"}),
    ("heyawake", "1..\n..0\n...\n\nRooms:\naab\nacb\nccb", {**ROOMS, "number": "r1c1 1; r2c3 0"}),
    ("heyawake", "3 3\n1 1 2\n1 3 2\n3 3 2\n1 - -\n- - -\n- - -", {**ROOMS, "number": "r1c1 1"}),
    ("skyscrapers", ". 1 . . .\n. . . . 2\n3 . . . .\n. . . . .\n. . 2 . .", SEEN),
    (
        "skyscrapers",
        "  1 . .\n. . . 1 2\n3 . . . .\n. . . . .\n  . 2 .",
        SEEN | {"number": "r1c3 1"},
    ),
    ("skyscrapers", "3x3\n,1,,,\n,,,1,2\n3,,,,\n,,,,\n,,2,,", SEEN | {"number": "r1c3 1"}),
    ("tents", ". 0 1 .\n1 x . .\n. . . x", TENTS),
    ("tents", "  0 1 .\n1 # . .\n. . . #", TENTS),
    (
        "nonogram",
        "2x3\n,,1,,\n,,1,2,1\n1,1,,,\n,3,,,",
        {"lengths_top": "1,1 2 1", "lengths_left": "1,1 3"},
    ),
]


@pytest.mark.parametrize(("genre", "text", "entries"), GENRES)
def test_types_say_what_a_grid_holds(genre, text, entries):
    (puzzle,) = read_all(text, genre)
    assert same(puzzle, typed(genre, **entries))


@pytest.mark.parametrize(
    "text",
    [
        f"{LINE}\n{LINE}\n\n{LINE}",
        "\n".join([parted(" ")] * 3),
        "".join(f"Grid {n}\n{parted('', '0')}" for n in range(3)),
        ("9 9\n" + parted(" ")) * 3,
        "=========\n".join([parted("")] * 3),
        ",,,,,,,,\n".join([parted(",", "")] * 3),
        "\n".join([SUDOKUS["bands"]] * 3),
    ],
)
def test_a_file_of_many(text):
    puzzles = read_all(text, "sudoku")
    assert len(puzzles) == 3 and all(same(x, read_all(LINE, "sudoku")[0]) for x in puzzles)


@pytest.mark.parametrize(
    ("genre", "text", "words", "line"),
    [
        ("slitherlink", "0 0 3 0\n0 2 0 0", "as a clue, or as a blank", 1),
        ("slitherlink", ". 1 .\n- . 2", "as a blank, or as a mark", 2),
        ("slitherlink", "2 2\n1 .\n. 1", "size, or as its first row", 1),
        ("slitherlink", "1 . . .\n. . . .\n\n. 2 . .\n. . . .", "as separate grids, or", 4),
        ("slitherlink", "1,,2\n,3,\n,,\n,,", "as a 4x3 grid, or as a 2x3", 1),
        ("slitherlink", "3     2\n  3 1", "spacing, or as an empty cell", 1),
        ("slitherlink", "3x3\n1 . .\n. . .", "is 2x3, but its size is given as 3x3", 2),
        ("slitherlink", "1 . . .\n. . 2\n. . . .", "has 3 cells, but the others have 4", 2),
        ("slitherlink", "1 . . .\n. oops 2 .\n. . . .", "`oops` means nothing", 2),
        ("slitherlink", "1 . .\n. . .\n# A note\n. 2 .\n. . .", "as a new grid, or", 4),
        ("fillomino", "1 | . .\n. . | 2", "cannot hold walls", 2),
        ("sudoku", LINE[1:], "80 characters", 1),
        ("sudoku", parted(" ", rows=ROWS[:6]), "usually square", 1),
        ("sudoku", f"{LINE} {LINE[::-1]}", "neither the solution", 1),
        ("sudoku", "1..2............\n" * 16, "one 16x16 grid, or as 16 grids of 4x4", 1),
        ("skyscrapers", ". 1 . .\n. . 2 .\n2 . . .\n. . . .", "or as a 4x4 grid with no clue", 1),
        ("heyawake", "1 . .\n. . .", "needs its rooms", 1),
        ("heyawake", "A B\nA B\nA B\n\n1 .\n2 .\n3 .", "twice", 6),
        ("scrabble", "A . .\n. . .", "needs `words`", 1),
        ("numberlink", "1 # 1\n. . .", "`#` means nothing", 1),
        ("sudoku", "1 . .\n" * 60_000, "too long", 50_001),
        ("sudoku", "1 " * 6000, "10,000 characters", 1),
        ("slitherlink", "1 . . .\n" * 900, "larger than any board", 1),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_not_certain_is_refused_at_its_place(genre, text, words, line):
    with pytest.raises(PzError) as caught:
        read_all(text, genre)
    found = caught.value.diagnostics[0]
    assert words in found.message and (found.span.source.name, found.span.line) == ("a.txt", line)


def test_files_text_and_an_authors_genre(tmp_path):
    rules = tmp_path / "rules.pz"
    rules.write_text("pz 1\ngenre mine extends sudoku:\n    rule odd: sum(digit[cells]) > 0\n")
    text = "\ufeffFirst\r\n" + parted(";", "").replace("\n", "\r\n")
    path = tmp_path / "a.csv"
    path.write_bytes(text.encode())
    for puzzle in (pzc.load(path, genre=rules), pzc.loads(text, genre=rules)):
        assert puzzle.title == "First" and "| . 2 3 . 5 6 . 8 9" in pzc.convert(puzzle, "pz")
    with pytest.raises(PzError, match="E0715"):
        pzc.load(path)


def test_a_damaged_puzzle_fails_alone():
    words = Vocabulary(library_genre("sudoku"))
    first, second, third = split_file(Source("a", f"{LINE}\n{LINE[2:]}\n{LINE}"), words)
    assert same(read_grid(first, words), read_grid(third, words))
    with pytest.raises(PzError, match="79 characters"):
        read_grid(second, words)


def test_damaged_files_give_puzzles_or_an_error_with_its_place():
    rng, outcomes = random.Random(1), set()
    samples = [("sudoku", x) for x in SUDOKUS.values()] + [x[:2] for x in GENRES] * 3
    pieces = [
        *'\n\n\t ,;|."-0#x?19\\[]²@_',
        "\n\n",
        "",
        "",
        "\n3x3\n",
        "\n0x0\n",
        "\nstars: ",
        "\n--+--\n",
    ]
    for genre, text in rng.choices(samples, k=1500):
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(text) + 1)
            text = text[:at] + rng.choice(pieces) + text[at + rng.choice((0, 1, 2, 9)) :]
        try:
            outcomes.add(len(read_all(text, genre)))
        except PzError as problem:
            outcomes.add(problem.diagnostics[0].code)
            assert problem.diagnostics[0].span.source.name == "a.txt", text
    assert {1, "E0640", "E0641", "E0642"} <= outcomes
