import json
from itertools import product
from random import Random

import pytest
from commands import MULTIPLE, NONE, UNIQUE, document, pinning, results, run, tally, write
from retyping import erased, key_of, only_answer, reduced, repaired, spare_clues, written

import pzc


def picture(genre, name, *rows, extra=""):
    body = "".join(f"        | {row}\n" for row in rows)
    return pzc.loads(f"pz 1\npuzzle is {genre}:\n    {name}:\n{body}{extra}")


def explained(*puzzles):
    return pzc.explain(pzc.loads(document(*puzzles)))


def places(members):
    return [(member["name"], member["place"]) for member in members]


def test_an_ambiguity_names_what_is_forced_and_what_differs():
    found = explained(tally("t", "1 1 0", "1 1"))
    assert found.status == "multiple" and len(found.data["solutions"]) == 2
    assert found.data["ambiguity"]["layers"]["shaded"] == {
        "forced": {"r3c1": False, "r3c2": False},
        "open": ["r1c1", "r1c2", "r2c1", "r2c2"],
    }
    assert "is forced at 2 of 6 places, and differs at:\n  r1c1, r1c2, r2c1, r2c2" in str(found)


@pytest.mark.parametrize(
    "genre, size",
    [
        ("slitherlink", "4x4"),
        ("masyu", "6x6"),
        ("sudoku", "4x4"),
        ("heyawake", "6x6"),
        ("skyscrapers", "4x4"),
        ("fillomino", "4x4"),
        ("futoshiki", "4x4"),
        ("akari", "6x6"),
        ("tapa", "6x6"),
    ],
)
def test_each_repair_once_typed_in_leaves_only_the_first_solution(genre, size):
    whole = pzc.generate(genre, size)
    puzzle = erased(whole, written(whole)[:2])
    # No clue may tell some other solution from its rivals, so keep the one that was unique.
    puzzle._model.solution = whole._model.solution
    found = pzc.explain(puzzle)
    repairs = found.data["ambiguity"]["repairs"]
    assert repairs and found.data["ambiguity"]["repair"] == "found"
    for repair in repairs:
        assert only_answer(repaired(puzzle, repair)) == found.data["solutions"][0]
        assert all(clue["entry"] in str(found) for clue in repair)


@pytest.mark.parametrize("rows", [("# .", ". ."), (". #", ". .")])
def test_repairs_keep_the_pinned_solution(rows):
    puzzle = pzc.loads(document(tally("t", "1 0", ". .", pinning(*rows))))
    data = pzc.explain(puzzle).data
    assert data["pinned"]["valid"] is True and data["ambiguity"]["repairs"]
    for repair in data["ambiguity"]["repairs"]:
        cells = only_answer(repaired(puzzle, repair))["shaded"]["cells"]
        assert cells == [[0, rows[0].split().index("#")]]


@pytest.mark.parametrize("as_link", [False, True])
def test_a_repair_may_fill_in_a_question_mark(as_link):
    puzzle = picture("nurikabe", "number", "? . .")
    puzzle = pzc.load(pzc.convert(puzzle, "puzzlink")) if as_link else puzzle
    found = pzc.explain(puzzle)
    [clue] = found.data["ambiguity"]["repairs"][0]
    assert clue["place"] == "r1c1" and "(replacing what is there)" in str(found)
    assert only_answer(repaired(puzzle, [clue])) == found.data["solutions"][0]


def test_where_no_clue_can_help_part_of_the_answer_is_offered():
    found = explained(MULTIPLE)
    ambiguity = found.data["ambiguity"]
    assert (ambiguity["repair"], ambiguity["repairs"]) == ("impossible", [])
    [fact] = ambiguity["reveal"]
    assert f"shaded at {fact['place']} is {str(fact['value']).lower()}" in str(found)
    cell = [int(fact["place"][1]) - 1, int(fact["place"][3]) - 1]
    agree = [(cell in s["shaded"]["cells"]) == fact["value"] for s in found.data["solutions"]]
    assert agree == [True, False]


def test_a_repair_is_not_called_impossible_when_clues_only_fit_together():
    extra = "    rule paired: size(placed(down)) % 2 == 0\n"
    assert explained(tally("t", "1 0", ". .", extra)).data["ambiguity"]["repair"] != "impossible"
    assert pzc.check(pzc.loads(document(tally("t", "1 0", "1 0", extra)))).ok


def test_a_genre_without_clues_says_so():
    rooms = ("A A A A", "B B B B", "C C C C", "D D D D")
    found = pzc.explain(picture("star-battle", "rooms", *rooms, extra="    stars: 1\n"))
    assert found.data["ambiguity"]["repair"] == "no clues"
    assert "the genre has none" in str(found)


def test_a_conflict_names_its_clues_and_rules_with_their_lines():
    found = pzc.explain(picture("slitherlink", "number", "3 . .", ". 0 .", ". . ?"))
    conflict = found.data["conflict"]
    assert places(conflict["clues"]) == [("number", "r1c1"), ("number", "r2c2")]
    assert [clue["source"]["line"] for clue in conflict["clues"]] == [4, 5]
    [rule] = conflict["rules"]
    assert f"rule one_loop: {rule['sentence']}" in str(found) and rule["sentence"]
    assert "number 3 at r1c1" in str(found)


@pytest.mark.parametrize(
    "genre, name, rows",
    [
        ("slitherlink", "number", ("3 . 2", "0 . .", ". 2 .")),
        ("sudoku", "number", ("1 2 . .", ". . . 4", ". . 3 .", ". . . 1")),
        ("nurikabe", "number", ("1 . .", ". . .", ". . 1")),
        ("akari", "number", (". 3 . 3 .", ". . . . .", "1 . . . .")),
        ("tapa", "ring", ("3 . .", ". . 1,1", "0 . .")),
    ],
)
def test_a_conflict_stops_being_one_without_any_member(genre, name, rows):
    puzzle = picture(genre, name, *rows)
    conflict = pzc.explain(puzzle).data["conflict"]
    assert conflict["minimal"] and conflict["clues"]
    assert pzc.solve(reduced(puzzle, conflict)) is None
    for member in conflict["clues"] + conflict["rules"]:
        assert pzc.solve(reduced(puzzle, conflict, member)) is not None


def test_a_blank_can_be_part_of_a_conflict():
    extra = '    blank down "An unmarked column is empty": actual == 0\n'
    found = explained(tally("t", "2 .", "? .", extra))
    assert [rule["name"] for rule in found.data["conflict"]["rules"]] == ["blank down"]
    assert "An unmarked column is empty" in str(found)


def test_a_unique_puzzle_lists_the_clues_and_rules_that_it_can_spare():
    extra = '    rule some "Something is shaded": any(shaded[cells])\n'
    extra += "    rule corner: not shaded[last(cells)]\n"
    found = explained(tally("t", "2 1", "? .", extra))
    slack = found.data["slack"]
    assert places(slack["removable"]) == [("down", "column 1")]
    assert [rule["name"] for rule in slack["unneeded_rules"]] == ["some"]
    assert "some: Something is shaded" in str(found) and "corner" not in str(found)


def test_a_tight_puzzle_spares_nothing():
    found = pzc.explain(picture("slitherlink", "number", "3 ."))
    assert not any(found.data["slack"].values())
    assert "No clue can be removed.\nEvery rule is needed." in str(found)


def test_a_clue_whose_place_is_needed_may_still_be_masked():
    puzzle = picture("nurikabe", "number", "1 . 1")
    slack = pzc.explain(puzzle).data["slack"]
    assert spare_clues(puzzle) == slack["removable"] == []
    assert places(slack["maskable"]) == [("number", "r1c1"), ("number", "r1c3")]


@pytest.mark.parametrize("across, down", [("2 1", "2 1"), ("1 1", "1 1"), ("2 0", "2 0")])
def test_a_wrong_intended_solution_is_told_what_it_breaks(across, down):
    found = explained(tally("t", across, down, pinning("# #", "# #")))
    pinned = found.data["pinned"]
    assert pinned["valid"] is False
    assert {("across", "row 2"), ("down", "column 2")} <= set(places(pinned["breaks"]))
    assert "across at row 2: A number counts the shaded cells of its row" in str(found)


def test_a_broken_rule_is_given_with_its_place():
    extra = "    solution:\n        shaded:\n" + "".join(
        f"            | {row}\n" for row in (". # #", ". # #", ". # .")
    )
    found = pzc.explain(picture("nurikabe", "number", "3 . .", ". . .", ". . 1", extra=extra))
    [broken] = found.data["pinned"]["breaks"]
    assert broken["name"] == "no_pools" and "r1c2" in broken["place"]


def fillings(clues):
    """Every shading of a 3x3 board that fits these totals, found without pzc."""
    cells = list(product((1, 2, 3), repeat=2))
    shadings = ({c for c, on in zip(cells, bits) if on} for bits in product((0, 1), repeat=9))
    return [
        shaded
        for shaded in shadings
        if all(
            sum(cell[name == "down"] == line for cell in shaded) == total
            for (name, line), total in clues.items()
        )
    ]


def totals(members):
    return {(m["name"], int(m["place"].split()[1])): int(m["value"]) for m in members}


@pytest.mark.parametrize("seed", range(40))
def test_explanations_agree_with_brute_force(seed):
    rng = Random(seed)
    shaded = [cell for cell in product((1, 2, 3), repeat=2) if rng.random() < 0.5]
    clues = {
        (name, line): min(
            3, sum(cell[name == "down"] == line for cell in shaded) + (rng.random() < 0.1)
        )
        for name, line in rng.sample(list(product(("across", "down"), (1, 2, 3))), 4 + seed % 3)
    }
    lines = [" ".join(str(clues.get((n, i), ".")) for i in (1, 2, 3)) for n in ("across", "down")]
    data, every = explained(tally("t", *lines, "    board: 3x3\n")).data, fillings(clues)

    def less(clues, key):
        return fillings({other: total for other, total in clues.items() if other != key})

    if not every:
        members = totals(data["conflict"]["clues"])
        assert not fillings(members) and all(less(members, key) for key in members)
    elif len(every) == 1:
        spare = {key for key in clues if less(clues, key) == every}
        assert totals(data["slack"]["removable"]).keys() == spare
    else:
        loose = sorted(set.union(*every) - set.intersection(*every))
        assert data["ambiguity"]["layers"]["shaded"]["open"] == [f"r{r}c{c}" for r, c in loose]
        assert all(len(fillings(clues | totals(r))) == 1 for r in data["ambiguity"]["repairs"])


def test_removable_clues_are_those_that_can_be_erased():
    puzzle = picture("slitherlink", "number", "3 2 1", "2 3 1", "0 1 .")
    removable = pzc.explain(puzzle).data["slack"]["removable"]
    assert [(c["name"], key_of(puzzle, c)) for c in removable] == spare_clues(puzzle) != []


def linked(link, loose=". ."):
    grids = {"A": ("2 1", "2 1"), "B": ("2 1", ". ."), "C": ("1 0", loose)}
    blocks = "".join(
        f"    grid {name} is tally:\n        across.left: {across}\n        down.top: {down}\n"
        for name, (across, down) in grids.items()
    )
    return f'puzzle "round":\n    board: 2x2\n{blocks}    rule link "The link": {link}\n'


def test_grids_are_judged_alone_and_within_the_round():
    found = explained(linked("A.shaded == B.shaded"))
    assert found.data["grids"] == {
        "A": {"alone": "unique", "linked": "unique"},
        "B": {"alone": "multiple", "linked": "unique"},
        "C": {"alone": "multiple", "linked": "multiple"},
    }
    assert "B: ambiguous alone; one solution within the round" in str(found)
    assert "C: ambiguous alone; ambiguous within the round" in str(found)
    assert found.data["ambiguity"]["repairs"] and "(in grid C)" in str(found)
    for [clue] in found.data["ambiguity"]["repairs"]:
        mended = linked("A.shaded == B.shaded").replace(
            "    rule link", f"        {clue['entry']}\n    rule link"
        )
        assert only_answer(pzc.loads(document(mended))) == found.data["solutions"][0]


def test_a_link_between_sound_grids_is_blamed():
    data = explained(linked("A.shaded == C.shaded", "1 0")).data
    assert data["grids"]["A"] == data["grids"]["C"] == {"alone": "unique", "linked": "none"}
    assert [rule["name"] for rule in data["conflict"]["rules"]] == ["link"]
    assert {clue["name"][0] for clue in data["conflict"]["clues"]} == {"A", "C"}


def test_the_grid_that_has_no_solution_is_singled_out():
    data = explained(linked("true", "1 1")).data
    assert [grid["alone"] for grid in data["grids"].values()] == ["unique", "multiple", "none"]


@pytest.mark.parametrize(
    "text, status, headline",
    [
        (UNIQUE, 0, "has one solution"),
        (MULTIPLE, 1, "has more than one solution"),
        (NONE, 1, "has no solution"),
        (UNIQUE + pinning("# #", "# #"), 1, "The pinned solution breaks"),
    ],
)
def test_the_command_prints_text_or_json_and_draws(text, status, headline, tmp_path):
    path, drawing = write(tmp_path / "a.pz", document(text)), tmp_path / "a.svg"
    found = pzc.explain(path)
    words, data = run("explain", path), run("explain", path, "--json", "-o", drawing)
    assert words.returncode == data.returncode == status
    assert words.stdout.startswith(str(found)) and headline in words.stdout
    assert results(data.stdout) == [json.loads(json.dumps(found.data))]
    assert drawing.read_text(encoding="utf-8").strip() == found.svg.strip()
