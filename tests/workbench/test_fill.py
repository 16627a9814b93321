import re
from itertools import product
from random import Random

import pytest
from commands import RULES, run
from retyping import only_answer, repaired, written

import pzc
from pzc.analysis.incremental import Effort
from pzc.analysis.steps.grading import grade

THEME = """
    | . @ . . @ .
    | @ . . . . @
    | . . @ . . .
    | . . . @ . .
    | @ . . . . @
    | . @ . . @ .
"""
DENSE = THEME.replace("| . . @ . . .", "| . @ @ . @ .").replace("| . . . @ . .", "| . @ . @ @ .")
SPARSE = THEME.replace("| @ . . . . @", "| . . . . . .")
PEARLS = """
    | . . . @ . .
    | . . . . . @
    | @ @ . . @ .
    | . @ . . @ @
    | @ . . . . .
    | . . @ . . .
"""
WALL = """
    solution:
        shaded:
            | # # # . #
            | # . # # #
            | # . . . #
            | # # . # #
            | . # . # .
"""


def puzzle(genre, body, rules=""):
    return f"pz 1\n{rules}\npuzzle is {genre}:\n    {body}\n"


def picture(name, rows):
    return f"{name}:" + rows.replace("\n", "\n    ").rstrip()


def data(made, name):
    return made._model.data[name]


def cells(made, name):
    keys = [key[0] if type(key) is tuple else key for key in data(made, name)]
    return sorted((cell.row, cell.column) for cell in keys)


def filled(text, *arguments, **options):
    made = pzc.loads(pzc.convert(pzc.fill(text, *arguments, **options), "pz"))
    result = pzc.check(made)
    assert result.ok and result.matches_pinned
    return made


def refusal(text, **options):
    with pytest.raises(pzc.PzError) as raised:
        pzc.fill(text, **options)
    return raised.value.diagnostics[0].code, str(raised.value)


def level_of(made):
    return grade(made._model, Effort()).level


@pytest.mark.parametrize(
    ("genre", "name", "rows"),
    [
        ("tapa", "ring", THEME),
        ("cave", "view", THEME),
        ("kuromasu", "view", THEME),
        ("shikaku", "number", THEME),
        ("akari", "number", THEME),
        ("sudoku", "number", THEME),
        ("slitherlink", "number", DENSE),
        ("minesweeper", "number", DENSE),
        ("fillomino", "number", DENSE),
        ("nurikabe", "number", SPARSE),
        ("yajilin", "arrow", SPARSE),
        ("masyu", "pearl", PEARLS),
    ],
)
def test_each_place_of_a_theme_gets_a_value_and_no_other_does(genre, name, rows):
    made = filled(puzzle(genre, picture(name, rows)))
    tokens = [row.split()[1:] for row in rows.strip().split("\n")]
    assert cells(made, name) == [(r, c) for r in range(6) for c in range(6) if tokens[r][c] == "@"]
    assert len(written(made)) == rows.count("@")
    text = pzc.convert(made, "pz")
    assert "?" not in text and 3 * len(re.findall(r" 0\b", text)) <= rows.count("@")


def test_the_seed_alone_decides_the_puzzle():
    text = puzzle("tapa", picture("ring", THEME))
    texts = [run("fill", "-", "--seed", seed, input=text).stdout for seed in (1, 1, 2)]
    assert texts[0] == texts[1] != texts[2]
    assert data(pzc.loads(texts[0]), "ring") == data(pzc.fill(text), "ring")


@pytest.mark.parametrize(
    ("genre", "body", "shape"),
    [
        ("skyscrapers", "seen.top: @ . @ 1\n    seen.left: . @ @ .", r"top: \d \. \d 1"),
        ("yajilin", "board: 4x4\n    arrow: r1c1 @>; r4c4 1@; r2c3 @", r"r1c1 \d>; r4c4 1[<^];"),
        ("tapa", "board: 3x3\n    ring: r1c2 @,@; r2c2 @", r"r1c2 \d,\d; r2c2 \d"),
        ("tomtom", "rooms:\n        | A A B\n        | C D B\n        | C D D\n"
         "    cage: r1c1 @; r1c3 @+; r2c1 2@; r2c2 @", r"r1c3 \d\+; r2c1 2[-x/];"),
        ("futoshiki", "board: 2x2\n    sign: r1c1/r1c2 @", r"r1c1/r1c2 [<>]"),
        ("hitori", "number:\n        | @ @ @\n        | @ 2 @\n        | @ @ @", r"\| \d 2 \d"),
        ("akari", "board: 1x3\n    wall: r1c1 @; r1c2 @", r"r1c1 (true|false); r1c2 true"),
        ("akari", "wall:\n        | . @ .", r"\| \. # \."),
        ("minesweeper", "mines: @\n    number:\n        | 1 . .\n        | . . .\n"
         "        | . . .\n    number: r2c1 @; r1c2 @", r"mines: \d"),
        ("easy-as-abc", "kinds: @\n    seen.top: B @\n    seen.left: @ .", "kinds: 2"),
        ("sudoku-killer", "board: 4x4\n    cage: [r1c1 r1c2] @; [r2c1 r3c1] @; [r4c2 r4c3] @\n"
         "    cage: [r1c3 r2c3] @; [r3c3 r3c4] @", r"\[r2c1 r3c1\] \d;"),
    ],
)  # fmt: skip
def test_a_mark_may_stand_wherever_a_value_can(genre, body, shape):
    done = run("fill", "-", input=puzzle(genre, body))
    assert done.returncode == 0, done.stderr
    assert re.search(shape, done.stdout) and "@" not in done.stdout
    assert pzc.check(pzc.loads(done.stdout)).matches_pinned
    assert pzc.check(pzc.loads(done.stdout)).ok


def test_marks_in_the_grids_of_a_linked_puzzle():
    grid = "    grid {0} is tally:\n        across.left: @ @\n        down.top: @ {1}\n"
    link = "    rule apart: size(a.shaded and b.shaded) == 0\n"
    text = f"pz 1\n{RULES}puzzle:\n{grid.format('a', 1)}{grid.format('b', '@')}{link}"
    done = run("fill", "-", input=text)
    assert "@" not in done.stdout and pzc.check(pzc.loads(done.stdout)).ok


def test_an_answer_gets_clues_that_are_all_needed():
    text = puzzle("tapa", WALL.strip())
    made = filled(text)
    assert made._model.solution == pzc.loads(text)._model.solution
    assert pzc.explain(made).data["slack"]["removable"] == []


def test_marks_and_an_answer_give_its_values():
    marks = "ring: r2c2 @; r1c4 @; r3c3 @; r3c4 @; r5c1 @; r5c3 @; r5c5 @"
    assert (
        "r2c2 6; r1c4 5; r3c3 1,1,2;" in run("fill", "-", input=puzzle("tapa", marks + WALL)).stdout
    )


@pytest.mark.parametrize(
    ("genre", "name", "entry"),
    [
        ("sudoku", "number", "r1c1 1; r1c2 2; r1c3 3; r1c4 4; r1c5 5; r1c6 6"),
        ("nurikabe", "number", "r1c1 9; r6c6 2"),
        ("shikaku", "number", "r1c1 1; r3c3 ?"),
        ("yajilin", "arrow", "r1c1 2>; r4c4 0v"),
        ("akari", "number", "r2c2 4"),
        ("hitori", "number", "r1c1 3; r1c2 3; r1c3 3"),
    ],
)
def test_written_values_stay_even_if_they_are_not_needed(genre, name, entry):
    text = puzzle(genre, f"board: 6x6\n    {name}: {entry}")
    assert data(pzc.loads(text), name).items() < data(filled(text), name).items()


def test_rooms_get_clues():
    rows = "\n    | A A B B\n    | C D D B\n    | C E F F\n    | G E H H\n"
    draft = pzc.loads(puzzle("tomtom", picture("rooms", rows)))
    made = filled(draft)
    assert data(made, "rooms") == data(draft, "rooms") and data(made, "cage")


def test_an_answer_gets_rooms():
    stars = "stars: 1\n    board: 5x5\n    solution:\n        star: r1c2 r2c4 r3c1 r4c3 r5c5"
    made = filled(puzzle("star-battle", stars))
    assert len(data(made, "rooms").parts) == 5
    assert only_answer(made)["star"]["cells"] == [[0, 1], [1, 3], [2, 0], [3, 2], [4, 4]]


def test_a_sudoku_keeps_its_usual_boxes_and_gains_no_empty_entries(tmp_path):
    path = tmp_path / "cage.pz"
    path.write_text(puzzle("variant-sudoku", "board: 4x4\n    cage: [r1c1 r1c2] 7"))
    text = run("fill", str(path)).stdout
    assert pzc.check(pzc.loads(text)).ok
    assert "rooms" not in text and ": .\n" not in text


def test_one_pinned_layer_stays():
    made = filled(puzzle("yajilin", "board: 6x6\n    solution:\n        shaded: r1c1 r3c4 r6c6"))
    assert only_answer(made)["shaded"]["cells"] == [[0, 0], [2, 3], [5, 5]]


def test_a_unique_puzzle_only_gains_its_solution():
    done = run("fill", "https://puzz.link/p?slither/2/1/3d")
    assert len(written(pzc.loads(done.stdout))) == 2 and "solution:" in done.stdout


def test_a_board_of_zeros_is_the_last_resort():
    lively = filled(puzzle("tally", "board: 2x2\n    across.left: @ @\n    down.top: @ @", RULES))
    assert 0 not in data(lively, "across").values()
    only = filled(puzzle("minesweeper", "board: 2x2\n    mines: 0\n    number: r1c1 @"))
    assert list(data(only, "number").values()) == [0]


@pytest.mark.parametrize("seed", range(12))
def test_none_exists_exactly_when_no_filling_is_unique(seed):
    rng = Random(seed)
    genre, name, values = [
        ("slitherlink", "number", "0 1 2 3 4"),
        ("nurikabe", "number", "1 2 3 4 5 6 7 8 9"),
        ("yajilin", "arrow", "0> 0v 0< 0^ 1> 1v 1< 1^"),
        ("masyu", "pearl", "white black"),
    ][seed % 4]
    size = "3x3" if genre != "yajilin" else "4x4"
    places = ["r2c2", "r2c3", "r3c2", "r3c3"] + ["r1c1", "r1c2"] * (genre != "yajilin")
    first, second = rng.sample(places, 2)
    text = puzzle(genre, f"board: {size}\n    {name}: {first} {{}}; {second} {{}}")

    def is_unique(pair):
        try:
            return pzc.check(pzc.loads(text.format(*pair))).ok
        except pzc.PzError:  # no answer could measure it
            return False

    if any(map(is_unique, product(values.split(), repeat=2))):
        assert len(written(filled(text.format("@", "@")))) == 2
    else:
        assert refusal(text.format("@", "@"))[0] == "E0805"


@pytest.mark.parametrize(
    ("genre", "body", "reason"),
    [
        ("minesweeper", "board: 8x8\n    number: r2c2 @; r5c5 @", "it has a second"),
        ("sudoku", "board: 4x4\n    number: r1c1 1; r1c2 1; r3c3 @", "it has no solution"),
        ("sudoku", "board: 4x4\n    number: r1c1 1; r1c2 1", "has no solution"),
        ("tapa", "ring: r1c1 @" + WALL, "no solution that agrees with its `solution:`"),
        ("tally", "board: 2x2\n    solution:\n        shaded: r1c1 r2c2", "with every clue"),
    ],
)
def test_a_proof_that_none_exists_says_why(genre, body, reason):
    code, message = refusal(puzzle(genre, body, RULES))
    assert code == "E0805" and reason in message


def test_a_search_that_gives_up_claims_no_proof():
    rows = "\n" + "    | @ @ @ @ @ @ @ @ . .\n" * 6
    code, message = refusal(puzzle("minesweeper", picture("number", rows)), conflicts=1000)
    assert code == "E0803" and "may still exist" in message and "r1c10" in message


FILE = """\
# My themes.
pz 1
import "rules.pz"  # shared

# The first.
puzzle "A" is tally:
    across.left: @ @
    down.top: @ @

puzzle "B" is tapa:
    rule corner "My own": shaded[cell_at(1, 1)]  # keep this
    ring:  # the theme
        | . @,@ . .
        # a note between rows
        | . @ . .
        | . . . .
        | @ . . @
"""


@pytest.fixture
def themes(tmp_path):
    (tmp_path / "rules.pz").write_text("pz 1\n" + RULES)
    (tmp_path / "themes.pz").write_text(FILE)
    return tmp_path / "themes.pz"


def test_the_output_keeps_the_authors_words(themes, tmp_path):
    (tmp_path / "out").mkdir()
    assert run("fill", themes, "--puzzle", "B", "-o", tmp_path / "out/b.pz").returncode == 0
    text = (tmp_path / "out/b.pz").read_text()
    assert text.startswith('# My themes.\npz 1\nimport "../rules.pz"  # shared\n\npuzzle "B"')
    assert "# keep this\n    ring:  # the theme\n        | . " in text
    assert re.search(r"\| \. \d,\d \. \.\n +# a note between rows\n +\| \. \d.. \.", text)
    assert pzc.check(tmp_path / "out/b.pz").ok


def test_in_place_only_with_force_and_only_that_puzzle(themes):
    assert "E0708" in run("fill", themes).stderr
    assert "E0706" in run("fill", themes, "--puzzle", "A", "-o", themes).stderr
    themes.write_bytes(FILE.replace("\n", "\r\n").encode())
    assert run("fill", themes, "--puzzle", "A", "-o", themes, "--force").returncode == 0
    text = themes.read_bytes().decode()
    assert text.endswith(FILE[FILE.index('\npuzzle "B"') :].replace("\n", "\r\n"))
    assert run("count", themes, "--puzzle", "A").stdout.split()[-1] == "1"


@pytest.mark.parametrize("command", ["check", "solve", "explain", "render", "minimize"])
def test_other_commands_send_an_unfilled_mark_to_fill(command):
    done = run(command, "-", input=puzzle("tapa", picture("ring", THEME)))
    assert done.returncode == 2
    assert all(part in done.stdout + done.stderr for part in ("E0218", "pzc fill", ":5:"))


SIGNS = """genre signs:
    answer sign: cell -> {}
    clue told: {} at cell = sign[cell]
"""


@pytest.mark.parametrize("kind", ["symbol", '["@", "o"]'])
def test_a_symbol_of_the_authors_own_keeps_its_meaning(kind):
    text = puzzle("signs", "told:\n        | @ o", SIGNS.format('["@", "o"]', kind))
    assert pzc.check(pzc.loads(text)).ok
    assert sorted(data(filled(text), "told").values()) == ["@", "o"]


def test_a_symbol_that_no_answer_has_is_a_mark():
    text = puzzle("signs", "told:\n        | @ o", SIGNS.format('["x", "o"]', "symbol"))
    with pytest.raises(pzc.PzError, match="E0218"):
        pzc.loads(text)
    assert set(data(filled(text), "told").values()) <= {"x", "o"}


def test_a_label_of_a_room_is_no_mark():
    text = puzzle("tomtom", "rooms:\n        | @ @\n        | B C\n    cage: r2c1 1")
    assert len(data(pzc.loads(text), "rooms").parts) == 3


@pytest.mark.parametrize(
    "body",
    ["ring: r2c2 @,?", "ring: r2c2 @x", "ring: r2c2 @\n    solution:\n        shaded: r1c1 @"],
)
def test_a_misplaced_mark_is_an_error(body):
    assert refusal(puzzle("tapa", "board: 3x3\n    " + body))[0].startswith("E02")


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_the_level_that_is_asked_for(level):
    rows = """
        | . . @ . . . @ . .
        | . @ . @ . @ . @ .
        | @ . . . @ . . . @
        | . @ . . . . . @ .
        | @ . @ . @ . @ . @
        | . @ . . . . . @ .
        | @ . . . @ . . . @
        | . @ . @ . @ . @ .
        | . . @ . . . @ . .
    """
    made = [
        pzc.generate("tapa", "7x7", difficulty=level),
        pzc.fill(puzzle("sudoku", picture("number", rows)), difficulty=level),
        pzc.fill(puzzle("cave", "board: 6x6\n    view: r3c3 5"), difficulty=level),
    ]
    assert [(level_of(each), each.warnings) for each in made] == [(level, ())] * 3


def test_another_level_is_said_plainly():
    text = puzzle("tally", "across.left: @\n    down.top: @ @", RULES)
    done = run("fill", "-", "--difficulty", "hard", input=text)
    assert done.returncode == 0 and pzc.check(pzc.loads(done.stdout)).ok
    assert "no hard puzzle was found; this one is easy" in done.stderr
    done = run("generate", "minesweeper", "--size", "1x2", "--difficulty", "hard", "-j", "1")
    assert "no hard puzzle was found" in done.stderr
    with pytest.raises(ValueError, match="difficulty"):
        pzc.fill(text, difficulty="fiendish")


def test_explain_finds_totals_that_belong_to_another_solution():
    cages = "[r1c1 r1c2] ?; [r2c1 r3c1] ?; [r1c3 r2c3] ?; [r4c3 r4c4] ?"
    draft = pzc.loads(puzzle("sudoku-killer", f"board: 4x4\n    cage: {cages}"))
    found = pzc.explain(draft).data
    repair = found["ambiguity"]["repairs"][0]
    assert all(clue["replaces"] for clue in repair)
    assert only_answer(repaired(draft, repair)) == found["solutions"][0]


@pytest.mark.parametrize("rows", [THEME, DENSE.replace("@", ".")])
def test_explain_offers_no_board_of_zeros(rows):
    draft = pzc.loads(puzzle("tapa", picture("ring", rows.replace("@", "?"))))
    found = pzc.explain(draft).data
    repair = found["ambiguity"]["repairs"][0]
    assert 2 * [clue["value"] for clue in repair].count("0") <= len(repair)
    assert all(clue["replaces"] == ("@" in rows) for clue in repair)
    assert len(found["solutions"][0]["shaded"]["cells"]) >= 6
    assert only_answer(repaired(draft, repair)) == found["solutions"][0]


SPOTS = """pz 1
genre spots extends yajilin:
    def spot = set(cell_at(r, c) for r, c in [(1, 2), (1, 5), (3, 3), (4, 4), (6, 2), (6, 5)])
    generate:
        hint arrow: on(spot)
"""


@pytest.mark.parametrize("more", ["", "        rule theme: placed(arrow) == spot\n"])
def test_generate_puts_clues_that_are_also_walls_where_a_hint_says(more, tmp_path):
    (tmp_path / "spots.pz").write_text(SPOTS + more)
    made = pzc.generate(tmp_path / "spots.pz", "6x6", keep=["arrow"])
    assert cells(made, "arrow") == [(0, 1), (0, 4), (2, 2), (3, 3), (5, 1), (5, 4)]
    assert pzc.check(made).ok


def test_generate_lets_go_of_a_parents_wishes_that_a_variant_cannot_meet(tmp_path):
    (tmp_path / "field.pz").write_text("""pz 1
genre field extends nurikabe:
    drop one_number, number, joined
    rule open: connected(not shaded)
    clue beside at cell when not shaded[cell] = count(shaded[surrounding(cell)])
""")
    assert pzc.check(pzc.generate(tmp_path / "field.pz", "6x6")).ok
