"""Data that could be misread is read as meant, or refused. A real contradiction is a verdict."""

import pytest

import pzc


def load(genre, *lines):
    """`name:: a b / c d` is short for a picture, and `→` for a tab."""
    text = f"pz 1\npuzzle{genre and ' is ' + genre}:\n"
    for line in lines:
        head, is_picture, rows = line.partition("::")
        text += f"    {head}{':' * bool(is_picture)}\n"
        text += "".join(f"          |{row}\n" for row in rows.split(" /") if is_picture)
    return pzc.loads(text.replace("→", "\t"))


def refusal(*case):
    with pytest.raises(pzc.PzError) as caught:
        pzc.check(load(*case))
    return caught.value.diagnostics[0]


SHADING = ("", "board: 1x2", "answer s: cell -> bool")
NUMBERS = (*SHADING, "given n: cell -> int or none")
COLOURS = (*SHADING, "given tint: cell -> symbol or none")
REDS = (*COLOURS, 'rule r: for c in cells: s[c] == (tint[c] in ["red", "pink"])')

REFUSED = [
    # Blanks as other programs write them
    ("E0211", "has no `.`", "sudoku", "number:: 1 _ _ _ / _ 2 _ _ / _ _ 3 _ / _ _ _ 4"),
    ("E0211", "has few `.`", "sudoku", "number:: 1 _ _ _ / _ 2 _ _ / _ _ . _ / _ _ _ 4"),
    ("E0211", "has a cell at r1c2", "minesweeper", "number:: 1 .", "solution:", " mine:: . _"),
    ("E0211", "`-` may be meant", "slitherlink", "number:: - - / 2 -"),
    ("E0211", "`0` may be meant", "numberlink", "number:: 1 0 0 1 / 2 0 0 2"),
    ("E0211", "`·` may be meant", "nikoji", "letter:: A · · / · · A"),
    ("E0211", "`..` may be meant", "nikoji", "letter:: A .. / A ."),
    ("E0211", "`—` may be meant", "nikoji", "letter:: A — / A —"),
    ("E0211", "has few `.`", "sudoku", "number:: 1 _ _ _ / _ 2 _ _ / _ _ 3 . / . . . 4"),
    ("E0211", "`0` may be meant", "minesweeper", "number:: 3 0 / 0 0"),
    ("E0211", "this gap", "slitherlink", "number:: 3   1 /   3 1"),
    # A size that is only guessed
    ("E0211", "trimmed", "slitherlink", "number:", " →1→1", " 2→1→2", " 2→→2"),
    ("E0211", "trimmed", "slitherlink", "number:", " 3→3"),
    ("E0211", "trimmed", "slitherlink", "number::→1→1 /→1→2"),
    ("E0211", "`seen.top`", "skyscrapers", "board: 4x4", "seen.top:→1→→2"),
    ("E0211", "one cell or several", "star-battle", "rooms:: AAB / AAB / CCC"),
    ("E0211", "not by `,`", "star-battle", "rooms:: A, B / A, B"),
    ("E0211", "one cell or several", "star-battle", "rooms:: [1,1,2] / [1,2,2]"),
    ("E0211", "one cell or several", "star-battle", 'rooms:: "A","B" / "A","B"'),
    ("E0211", "`#` may be no cell", "star-battle", "rooms:: A A # top / B B # bottom"),
    ("E0211", "`│` may be no cell", "lits", "rooms:: A A │ / B B │"),
    ("E0207", "`board` is written twice", "slitherlink", "board: 3x3", "board: 1x2"),
    ("E0209", "need a bar", "star-battle", "rooms:", " AAB", " AAB", " CCC"),
    ("E0209", "need a bar", "slitherlink", "number:", " 3;;1", " ;3;"),
    ("E0209", "needs a picture", "star-battle", "rooms: AAB/AAB/CCC"),
    # Words with two readings
    ("E0211", "starts a comment", "battleships", "board: 3x3", "fleet: ###; #"),
    ("E0211", "starts a comment", "akari", "board: 1x3", "wall: r1c1 #; r1c3 #"),
    ("E0205", "takes a piece", "battleships", "board: 3x3", 'fleet: "11/10"'),
    ("E0205", "takes a symbol", "scrabble", "board: 1x3", "words: 'CAT'"),
    ("E0211", "two ways", "futoshiki", "board: 2x2", "sign: r1c2/r1c1 <"),
    ("E0211", "spell it `red`", *REDS, "tint: r1c1 Red"),
    # Figures
    ("E0216", "jumps", "sudoku-thermo", "board: 4x4", "thermo: [r1c1 r2c2 r4c3]"),
    ("E0216", "goes back", "sudoku-arrow", "board: 4x4", "arrow: [r1c1 r1c2 r2c2 r1c2]"),
    (
        "E0216",
        "cut off",
        "",
        "board: 1x3",
        *SHADING[2:],
        "clue c at figure = 0",
        "c: [r1c1 r1c3] 0",
    ),
    # Values that no answer could measure
    ("E0217", "cannot be `0`", "sudoku", "number:: 1 0 3 4 / 3 4 1 2 / 2 1 4 3 / 4 3 2 1"),
    ("E0217", "cannot be `5`", "slitherlink", "number:: 5 . / . ."),
    ("E0217", "cannot be `-`", "skyscrapers", "seen.top: - 2", "seen.left: - 1"),
    ("E0217", "cannot be `13`", "tapa", "board: 3x3", "ring: r2c2 13"),
    ("E0217", "cannot be `Q`", "pentominous", "board: 1x5", "letter: r1c1 q"),
    ("E0217", "satisfy this", "sudoku-thermo", "board: 2x2", "thermo: [r1c1 r1c2 r2c2]"),
    # `?` where the rules need a value
    ("E0205", "no label", "star-battle", "rooms:: A ? / A B"),
    ("E0205", "need its value", "hitori", "number:: 1 ? / 2 1"),
    ("E0205", "need its value", *NUMBERS, "clue k at cell = n[cell] + s[cell]", "n: r1c1 ?"),
    ("E0205", "need its value", *SHADING, "given n: list(int)", "rule r: size(s) in n", "n: 2 ?"),
    (
        *("E0205", "need its value", *NUMBERS, "n: r1c1 ?"),
        "rule r: for c in placed(n): matches(1, 1) and size(s) == n[c]",
    ),
    # What the library's genres do not accept
    ("E0215", "tile the board", "sudoku", "board: 4x4", "box_height: 0"),
    ("E0215", "count its rows", "sudoku", "board: 8x9"),
    ("E0215", "count its rows", "sudoku-thermo", "board: 7x6"),
    ("E0215", "holds a number", "dominosa", "number:: 0 0 . / 0 1 1"),
    ("E0215", "between two cells", "futoshiki", "board: 2x2", "sign: r1c1/n <"),
    ("E0215", "between two cells", "kropki", "board: 2x2", "dot: r1c1/w white"),
    ("E0215", "between two cells", "tango", "board: 2x2", "sign: r2c2/s ="),
    ("E0215", "start at 1", "hitori-skyscrapers", "number:: 1 0 0"),
    ("E0215", "`kinds` 0", "fuzuli", "board: 3x3", "kinds: 0"),
    ("E0215", "`stars` 0", "star-battle", "rooms:: A B", "stars: 0"),
    ("E0215", "`mines` -1", "minesweeper", "board: 1x2", "mines: -1"),
    ("E0215", "`number` 5", "zigzag", "number:: 1 2 / 5 3"),
    ("E0215", "made of", "tractors", "board: 3x3", 'tractors: "###/O.O"'),
    ("E0215", "made of", "halfdomino", "rooms:: A A", 'tiles: "10"'),
    ("E0215", "in full", "scrabble", "board: 1x3", "words: C?T"),
]

COUNTED = [
    # Real holes
    (1, "minesweeper", "number:: 0 _ / . 0"),
    (1, "minesweeper", "board:: . _ / . .", "number:: 0 _ / 0 0"),
    (1, "minesweeper", "number:: _ 0 _ / 0 . 0 / _ 0 _"),
    (2, "minesweeper", "board:: . _ _ _ .", "number: r1c1 0"),
    # Sizes that are certain
    (1, "slitherlink", "board: 1x2", "number:", " 3→3"),
    (2, "hitori", "number:", " 1→1"),
    (1, "slitherlink", "number::  3   3"),
    (2, "star-battle", "rooms:: A A B B | / A A B B | / C C D D | / C C D D |"),
    (0, "star-battle", "board: 2x2", "rooms:: A # / A #"),
    (0, "star-battle", "rooms:: + # / + #"),
    (1, "nikoji", 'letter:: "·" "·"'),
    # Letter case
    (1, "scrabble", "board: 1x4", "words: cafe\u0301", "fixed: r1c4 É"),
    (1, "pentominous", "board: 1x5", "letter: r1c1 i"),
    (
        *(1, "letter-fragment-crossword", "words: of", "completions: (f,[e,f])"),
        "fragment:: . f",
    ),
    (
        *(2, "", "board: 1x1", 'answer v: cell -> ["A", "B"]', "given tag: cell -> symbol"),
        *("clue k: symbol at cell = tag[cell]", "tag: r1c1 a", "k: r1c1 a"),
    ),
    (1, *REDS, "tint: r1c1 red; r1c2 Blue"),
    # `?` where the rules have a case for it
    (4, *NUMBERS, "rule r: for c in placed(n): matches(n[c], size(s))", "n: r1c1 ?"),
    (1, *NUMBERS, "rule r: for c in cells: s[c] == (n[c] == unknown)", "n: r1c1 ?"),
    (1, *NUMBERS, "rule r: s == placed(n)", "n: r1c1 ?"),
    (0, "compass-singular", "singular: 1", "number:: ?> . ."),
    # Real contradictions
    (0, "sudoku", "board: 4x4", "number: r1c1 1; r1c2 1"),
    (0, "minesweeper", "board: 3x3", "number: r1c1 8"),
    (0, "slitherlink", "board: 1x2", "number: r1c1 0; r1c2 0"),
    (0, "futoshiki", "board: 2x2", "sign: r1c1/r1c2 <; r2c1/r2c2 <"),
]


@pytest.mark.parametrize("case", REFUSED, ids=lambda case: " ".join(case[1:3]))
def test_a_slip_is_an_error_with_its_place(case):
    code, words, *puzzle = case
    found = refusal(*puzzle)
    assert (found.code, found.span is not None) == (code, True) and words in found.message


@pytest.mark.parametrize("case", COUNTED, ids=lambda case: f"{case[1]} {case[-1]}")
def test_what_is_meant_is_read(case):
    count, *lines = case
    puzzle = load(*lines)
    assert pzc.check(puzzle).status == {0: "none", 1: "unique"}.get(count, "multiple")
    assert pzc.count(puzzle) == count == pzc.count(pzc.loads(pzc.convert(puzzle, "pz")))


def test_a_long_word_is_not_quoted_whole():
    assert len(refusal("nurikabe", "board: 1x1", "number: r1c1 " + "9" * 5000).message) < 200


def test_a_value_past_a_default_names_the_given_to_write():
    assert "add `kinds:`" in refusal("easy-as-abc", "board: 5x5", "fixed: r1c1 D").help[-1]


def test_only_a_symbol_declared_in_capitals_ignores_case():
    def count(kind):
        rule = "rule r: size(s) == size(set(names))"
        return pzc.count(load(*SHADING, f"given names: list({kind})", rule, "names: Éva éVA"))

    assert (count("symbol(capitals: true)"), count("symbol")) == (2, 1)


@pytest.mark.parametrize(
    ("test", "good", "bad"),
    [
        ("accept k: written >= 1", "k: r1c1 1; r1c2 ?", "k: r1c1 0"),
        ("accept k: column(cell) == 1", "k: r1c1 ?", "k: r1c2 ?"),
        ("accept k: written <= top", "k: r1c1 3", "k: r1c1 4"),
        ("accept top: written < width", "k: .", "top: 3"),
        ("accept board: height == width", "board: 2x2", "board: 1x2"),
    ],
)
def test_accept(test, good, bad):
    def genre(data):
        rules = ("answer d: cell -> 0..4", "given top: int = 3", "clue k at cell = d[cell]", test)
        return ("", *rules, data, *["board: 1x2"] * ("board" not in data))

    assert pzc.check(load(*genre(good))).status == "multiple"
    assert refusal(*genre(bad)).code == "E0215"


@pytest.mark.parametrize(
    ("change", "is_refused"),
    [
        ("rule more: true", True),
        ("accept k: written < 9", True),
        ("replace accept k: written < 9", False),
        ("replace clue k at cell = d[cell] - 1", False),
        ("drop least", False),
    ],
)
def test_a_variant_inherits_accept_until_it_changes_what_is_tested(change, is_refused):
    text = f"""pz 1
genre low:
    answer d: cell -> 0..2
    given least: int = 1
    clue k at cell = d[cell]
    accept k "It is not too small": written >= least
puzzle is low:
    {change}
    board: 1x1
    k: r1c1 0
"""
    if is_refused:
        with pytest.raises(pzc.PzError, match="`k` 0 at r1c1 is not accepted: It is not too small"):
            pzc.loads(text)
    else:
        assert pzc.count(pzc.loads(text)) == 1


def test_a_host_tests_the_data_of_its_grids():
    def quad(entry):
        grids = [f"grid {name}:\n        board: 2x2" for name in ("NE", "SW", "SE", "NW")]
        return ("square-jam-quad", *grids, f"    equal: {entry}")

    assert load(*quad("right 1")).genre == "square-jam-quad"
    assert "stands in a gap" in refusal(*quad("left 1")).message
