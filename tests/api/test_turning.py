"""A turned puzzle is the same puzzle, or there is none."""

import json

import pytest
from commands import run
from library import FAMILY, ROOT

import pzc

VARIED = """akari yajilin nonogram tapa sudoku-thermo sudoku-killer futoshiki skyscrapers myopia
    statue-park slitherlink fillomino lits kropki heyawake hashi kakuro slant battleships compass
    pipelink spiral-galaxies"""
WAYS = [(quarters, mirrored) for quarters in range(4) for mirrored in (False, True)]


def sample(name):
    return pzc.load_all(ROOT / "corpus" / FAMILY[name] / f"{name}.pz")[0]


def shading(rule, more=""):
    head = "pz 1\npuzzle:\n    board: 2x3\n    answer s: cell -> bool\n    given g: cell -> bool\n"
    return pzc.loads(f"{head}    g: r1c1\n    rule given: all(s[g])\n    rule r: {rule}\n{more}")


@pytest.mark.parametrize("name", VARIED.split())
def test_a_turned_puzzle_has_the_turned_solution(name):
    puzzle = sample(name)
    once, mirrored = puzzle.turned(), puzzle.mirrored()
    assert once.size == puzzle.size[::-1] and once != puzzle != mirrored
    assert once.turned().turned(2) == puzzle == mirrored.mirrored()
    result = pzc.check(mirrored.turned(3))
    assert result.ok and result.matches_pinned
    assert puzzle.same_as(once)


def test_directions_holes_and_key_lines_turn():
    puzzle = pzc.loads("""pz 1
puzzle is yajilin:
    key row 1, column 1
    arrow:
        | 1> . . .
        | .  . . .
        | .  . . _
""").turned()
    assert puzzle.entries == {"arrow": {("r1c3", "s"): 1}}
    assert puzzle.key_lines == ("column 3", "row 1")
    assert "| _ . ." in " ".join(pzc.convert(puzzle, "pz").split())


def test_clues_that_stand_at_the_top_and_left_stay_there():
    puzzle = pzc.loads("pz 1\npuzzle is nonogram:\n    board: 1x4\n    lengths: left 1 1,2\n")
    assert puzzle.mirrored().entries == {"lengths": {"left 1": [2, 1]}}
    assert puzzle.turned().entries == {"lengths": {"top 1": [1, 2]}}


@pytest.mark.parametrize(
    ("rule", "allowed"),
    [
        ("for a, b in adjacent: not (s[a] and s[b])", 8),
        ("for line in rows + columns: count(s[line]) <= 2", 8),
        ("for c in s: any(step(c, d) in s for d in directions)", 8),
        ("for line in rows: count(s[line]) == 1", 4),
        ('for c in s: step(c, "s") in s or step(c, "s") == none', 2),
        ("for line in rows: runs(s[line]) != [1, 1]", 2),
        ("for a, b in adjacent: s[a] implies s[b]", 1),
        ("for a, b in pairs(s): a < b and (a in g or b in rim)", 1),
        ("first(s) in g", 1),
        ("last(s) == max(cells)", 2),
        ("not s[cell_at(1, 2)]", 2),
        ("for c in s: around(c)[3] not in s", 1),
        ("sum(column(c) for c in s) == 3", 2),
        ("for c in g: for d in directions if step(c, d) in s: step(c, right_of(d)) in s", 4),
    ],
)
def test_a_rule_allows_only_motions_that_keep_its_solutions(rule, allowed):
    puzzle, turned = shading(rule), []
    for quarters, mirrored in WAYS:
        try:
            turned.append(puzzle.turned(quarters, mirrored=mirrored))
        except pzc.PzError as problem:
            assert problem.diagnostics[0].code == "E0790" and "`r`" in str(problem)
    assert len(turned) <= allowed and (allowed < 8 or len(turned) == 8)
    assert {pzc.count(each) for each in turned} == {pzc.count(puzzle)}


def test_gravity_may_be_mirrored_but_not_turned():
    puzzle = sample("stostone")
    assert pzc.check(puzzle.mirrored()).ok
    for quarters in (1, 2):
        with pytest.raises(pzc.PzError, match="cannot be turned"):
            puzzle.turned(quarters)


def test_oblong_boxes_stand_on_end_after_a_quarter_turn():
    puzzle = pzc.loads("pz 1\npuzzle is sudoku:\n    board: 6x6\n    number: r1c1 1\n")
    assert puzzle.turned(2).entries == {"number": {"r6c6": 1}}
    assert puzzle.turned().entries == {"number": {"r1c6": 1}, "box_height": 3}
    assert puzzle.turned().turned(3) == puzzle


def test_sums_move_to_the_start_of_their_words():
    head = "pz 1\npuzzle is kakuro:\n    board: 2x3\n    across: r1c1 4\n"
    puzzle = pzc.loads(head)
    assert puzzle.mirrored().entries == {"total": {"left 1": 4}, "wall": {"r1c3": True}}
    assert puzzle.turned().entries == {"down": {"r1c2": 4}}
    with pytest.raises(pzc.PzError, match="its sums cannot all move"):
        pzc.loads(head + "    total: right 1 5\n").mirrored()


@pytest.mark.parametrize("name", ["scrabble", "slicy", "pentopia-quad"])
def test_words_other_boards_and_linked_grids_are_refused(name):
    with pytest.raises(pzc.PzError, match="cannot be turned"):
        sample(name).mirrored()


def test_check_reports_repeats_but_not_puzzles_that_only_look_alike(tmp_path):
    akari = sample("akari")
    falling = shading('for c in s: step(c, "s") in s or step(c, "s") == none')
    upside_down = falling.without_entry("g").with_entry("g", "r2c1")
    puzzles = [akari, akari.turned().with_title("New"), akari.with_pin(None), falling, upside_down]
    for name, puzzle in zip("abcde", puzzles):
        (tmp_path / f"{name}.pz").write_text(pzc.convert(puzzle, "pz"), encoding="utf-8")
    done = run("check", str(tmp_path), "--repeats", "--json", "--jobs", "1")
    found = [json.loads(line).get("same_as") for line in done.stdout.splitlines()]
    assert [each and each["turned"] for each in found] == [None, True, False, None, None]
    assert found[1]["input"].endswith("a.pz")
