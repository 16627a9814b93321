"""f-puzzles and SudokuPad links, in and out."""

import json
import random
from contextlib import suppress
from copy import deepcopy
from pathlib import Path

import pytest
from commands import results, run, write

import pzc
from pzc.formats.fpuzzles.packing import pack, unpack

CORPUS = Path(__file__).parents[2] / "corpus/numbers"
PAD = "https://sudokupad.app/"
ANSWER = "1234341221434321"


def grid(size=4, **cells):
    span = range(1, size + 1)
    return [[cells.get(f"r{r}c{c}", {}) for c in span] for r in span]


def link(data, size=4):
    return f"{PAD}fpuzzles{pack(json.dumps({'size': size, 'grid': grid(size), **data}))}"


def typed(*entries, size=4):
    body = "".join(f"    {entry}\n" for entry in entries)
    return pzc.loads(f"pz 1\npuzzle is variant-sudoku:\n    board: {size}x{size}\n{body}")


def tidy(puzzle):
    return pzc.convert(puzzle, "pz")


def at(cells, **fields):
    return [{"cells": cells.split(), **fields}]


def along(line, **fields):
    return [{"lines": [line.split()], **fields}]


LINE, FIGURE, PAIR = "R2C3 R2C2 R1C1", "[r2c3 r2c2 r1c1]", "R1C2 R1C1"
LINES = {
    "thermometer": "thermo",
    "slowthermometer": "slow_thermo",
    "palindrome": "palindrome",
    "renban": "renban",
    "whispers": "whisper",
    "dutchwhispers": "dutch_whisper",
    "regionsumline": "region_sum",
    "betweenline": "between",
    "lockout": "lockout",
    "entropicline": "entropic",
    "modularline": "modular",
    "nabner": "nabner",
    "doublearrow": "double_arrow",
    "zipperline": "zipper",
}
CONSTRAINTS = [
    *(({key: along(LINE)}, [f"{name}: {FIGURE}"]) for key, name in LINES.items()),
    *(({x: [{"cell": "R1C2"}]}, [f"{x}: r1c2"]) for x in ("odd", "even", "minimum", "maximum")),
    *(({f"{x}indexer": at("R1C2")}, [f"{x}_indexer: r1c2"]) for x in ("row", "column", "box")),
    ({"whispers": along(LINE, value="3")}, [f"numbered_whisper: {FIGURE} 3"]),
    ({"diagonal+": True, "antiking": True}, ["rising_diagonal: true", "anti_king: true"]),
    ({"diagonal-": True, "antiknight": True}, ["falling_diagonal: true", "anti_knight: true"]),
    ({"disjointgroups": True, "negative": ["xv"]}, ["disjoint_groups: true", "negative_xv: true"]),
    (
        {"nonconsecutive": True, "negative": ["ratio"]},
        ["nonconsecutive: true", "negative_ratio: true"],
    ),
    (
        {"grid": grid(r1c2={"value": 3, "given": True}, r2c1={"givenPencilMarks": [2, 1]})},
        ["number: r1c2 3", "candidates: r2c1 1,2"],
    ),
    (
        {"grid": grid(r1c3={"region": 0}, r2c2={"region": 1})},
        ["rooms:", "    | A A A B", "    | A B B B", "    | C C D D", "    | C C D D"],
    ),
    ({"grid": [[{"region": None}] * 4] * 4}, ["boxless: true"]),
    ({"killercage": at(PAIR, value="5")}, ["cage: [r1c1 r1c2] 5"]),
    ({"killercage": at("R1C1 R3C3")}, ["split_cage: [r1c1 r3c3] ?"]),
    ({"cage": at(PAIR, value="DR5")}, ["root_cage: [r1c1 r1c2] 5"]),
    ({"extraregion": at("R1C1 R3C3")}, ["extra_region: [r1c1 r3c3]"]),
    ({"arrow": along(LINE, cells=["R2C3"])}, [f"arrow: {FIGURE}"]),
    (
        {"arrow": along(LINE, cells=["R2C4", "R2C3"])},
        ["pill: [r2c3 r2c4]", f"pill_arrow: {FIGURE}"],
    ),
    ({"difference": at(PAIR), "ratio": at("R2C1 R3C1")}, ["dot: r1c1/r1c2 white; r2c1/r3c1 black"]),
    ({"difference": at(PAIR), "ratio": at(PAIR)}, ["dot: r1c1/e black", "difference: r1c1/e 1"]),
    ({"ratio": at(PAIR, value="3")}, ["ratio: r1c1/r1c2 3"]),
    ({"xv": at(PAIR, value="v")}, ["xv: r1c1/r1c2 V"]),
    (
        {"text": at("R1C1 R2C1", value=">", angle=90, fromConstraint="Greater Than")},
        ["sign: r1c1/r2c1 >"],
    ),
    ({"quadruple": at("R2C2 R2C3 R3C2 R3C3", values=[2, 1, 2])}, ["quad: r2c2.se 1,2,2"]),
    ({"clone": at(PAIR, cloneCells=["R3C4", "R3C3"])}, ["clone: [r1c1 r1c2] A; [r3c3 r3c4] A"]),
    (
        {"clone": at(PAIR, cloneCells=["R3C3", "R4C3"])},
        ["clone: [r1c1] A; [r4c3] A; [r1c2] B; [r3c3] B"],
    ),
    ({"sandwichsum": [{"cell": "R0C2", "value": "0"}]}, ["sandwich: top 2 0"]),
    ({"xsum": [{"cell": "R3C5", "value": "6"}]}, ["x_sum: right 3 6"]),
    ({"skyscraper": [{"cell": "R5C1", "value": 2}]}, ["skyscraper: bottom 1 2"]),
    (
        {"littlekillersum": [{"cell": "R2C0", "direction": "DR", "value": "5"}]},
        ["little_killer: left 2 5:se"],
    ),
    (
        {"littlekillersum": [{"cell": "R0C5", "direction": "DL", "value": "9"}]},
        ["corner_killer: r1c4.ne 9:sw"],
    ),
]


@pytest.mark.parametrize(("data", "entries"), CONSTRAINTS, ids=[x[1][0] for x in CONSTRAINTS])
def test_each_constraint_is_read_and_written(data, entries):
    meant = typed(*entries)
    assert tidy(link(data)) == tidy(meant)
    assert tidy(pzc.convert(meant, "sudokupad")) == tidy(meant)


@pytest.mark.parametrize(
    "start",
    [
        "https://www.f-puzzles.com/?load=",
        f"{PAD}fpuz",
        f"{PAD}?puzzleid=fpuzzles",
        "https://app.crackingthecryptic.com/sudoku/fpuzzles",
    ],
)
def test_each_address(start):
    data = link({"title": "Été 🌞"}).removeprefix(f"{PAD}fpuzzles")
    assert pzc.load(f"{start}{data}&setting-nogrid=1").title == "Été 🌞"


DRAWN = (
    "{id:'a',ce:[[{v:1},,,],[,,,],[,,,],[,,,]],"
    "re:[[[0,0],[0,1],[1,0],[1,1]],[[0,2],[0,3],[1,2],[1,3]],"
    "[[2,0],[2,1],[3,0],[3,1]],[[2,2],[2,3],[3,2],[3,3]]],"
    "ca:[{ce:[[3,0],[3,1]],v:7},{v:'title: Ann\\'s'},{v:'rules: RULES'}],"
    "l:[{c:CFCFCF,th:21,wp:[[2.5,3.5],[2.5,1.5]]}],"
    "u:[{c2:CFCFCF,ct:[2.5,1.5],r:t,w:0.85,h:0.85}],"
    "o:[{c1:#0,c2:#F,ct:[0.5,1],r:t,w:0.3,h:0.3}]}"
)


def test_a_drawing_has_its_usual_meaning_only_if_the_rules_name_it():
    meant = typed(
        "number: r1c1 1", "cage: [r4c1 r4c2] 7", "thermo: [r3c2 r3c3 r3c4]", "dot: r1c1/r1c2 white"
    )
    text = tidy(meant).replace("puzzle is", 'puzzle "Ann\'s" is')
    assert tidy(f"{PAD}scl{pack(DRAWN.replace('RULES', 'Thermo and Kropki.'))}") == text
    silent = f"{PAD}ctc{pack(DRAWN)}"
    with pytest.raises(pzc.PzError, match="#bulb-line-cfcfcf=decoration"):
        pzc.load(silent)
    assert tidy(f"{silent}#bulb-line-cfcfcf=thermo&edge-circle-ffffff=difference") == text


def test_the_compact_form():
    meant = typed(
        "number: r1c1 1; r1c7 2", "falling_diagonal: true", "rising_diagonal: true", size=9
    )
    assert tidy(f"{PAD}scfpq{'o' * 11}K*x") == tidy(meant)


@pytest.mark.parametrize(
    ("data", "answer", "entries"),
    [
        ({"line": along(LINE, outlineC="#0F0")}, "line-00ff00=renban", [f"renban: {FIGURE}"]),
        ({"line": along(LINE, outlineC="#0F0")}, "line-00ff00=decoration", []),
        ({"grid": grid(r1c1={"c": "#A8A8A8"})}, "colour-a8a8a8=even", ["even: r1c1"]),
        ({"cage": at(PAIR, value="5")}, "cage=cage", ["cage: [r1c1 r1c2] 5"]),
        ({"text": at("R0C1", value="5")}, "outside-text=x_sum", ["x_sum: top 1 5"]),
        ({"killercage": at(PAIR, value="<5")}, "unusual-killercage=decoration", []),
        ({"sumdot": at(PAIR)}, "field-sumdot=decoration", []),
        ({"ruleset": "Anti-knight."}, "rules=anti_knight", ["anti_knight: true"]),
        ({"ruleset": "All X and V are given."}, "rules=negative_xv", ["negative_xv: true"]),
        ({"ruleset": "Normal rules apply. The corners add up to 10."}, "rules=decoration", []),
        ({"ruleset": "Killer cages are hidden."}, "rules=decoration", []),
        ({"ruleset": "Fill each row and column with 0-3."}, "rules=decoration", []),
        ({"ruleset": "Gleiche Ziffern dürfen sich nicht berühren."}, "rules=decoration", []),
    ],
)
def test_what_may_be_a_rule_waits_for_the_author(data, answer, entries):
    with pytest.raises(pzc.PzError, match=f"(?s)E0652.*#{answer.partition('=')[0]}=decoration"):
        pzc.load(link(data))
    assert tidy(f"{link(data)}#{answer}") == tidy(typed(*entries))


@pytest.mark.parametrize("answer", ["line=odd", "lime=renban", "line", "rules=odd"])
def test_a_wrong_meaning_is_refused(answer):
    with pytest.raises(pzc.PzError, match="E0652"):
        pzc.load(f"{link({'line': along(LINE)})}#{answer}")


def test_a_rule_for_marks_that_are_absent_is_idle():
    assert tidy(link({"ruleset": "Digits in a cage must not repeat."})) == tidy(typed())


def test_a_drawing_over_a_constraint_is_only_its_picture():
    data = {"thermometer": along("R1C1 R1C2"), "line": along(PAIR), "text": at(PAIR, value="<")}
    assert tidy(link(data)) == tidy(typed("thermo: [r1c1 r1c2]"))
    with pytest.raises(pzc.PzError, match="edge-text"):
        pzc.load(link(data | {"text": at(PAIR, value=">")}))


def test_an_embedded_solution_is_pinned_and_written_only_on_request():
    rows = [[{"value": int(n), "given": True} for n in ANSWER[r : r + 4]] for r in (0, 4, 8)]
    data = {"grid": [*rows, [{}] * 4]}
    assert pzc.check(link(data | {"solution": ANSWER[::-1][1:] + "1"})).matches_pinned is False
    puzzle = pzc.load(link(data | {"solution": list(ANSWER)}))
    assert pzc.check(puzzle).matches_pinned
    assert pzc.convert(puzzle, "sudokupad") == pzc.convert(link(data), "sudokupad")
    assert pzc.check(pzc.convert(link(data), "sudokupad", answer_check=True)).matches_pinned


@pytest.mark.parametrize(
    "name", ["diagonal-irregular", "kropki", "xv", "greater-than", "skyscrapers", "nonconsecutive"]
)
def test_another_sudoku_of_the_library_keeps_its_solution(name):
    for puzzle in pzc.load_all(CORPUS / f"sudoku-{name}.pz"):
        result = pzc.check(pzc.convert(puzzle, "sudokupad"))
        assert result.status == "unique" and result.solutions[0] == pzc.solve(puzzle)


@pytest.mark.parametrize(
    "entries",
    [
        ["knightmare: 5"],
        ["pair_sum: r1c1/r1c2 5"],
        ["dot: r1c1/r1c2 ?"],
        ["thermo: [r1c1 r1c2] false"],
        ["rule own: digit[first(cells)] == 1"],
        ["drop box"],
        ["replace def half_way = 1"],
        ["number: r1c1 1", "read number: actual != written"],
    ],
    ids=" ".join,
)
def test_what_a_link_cannot_hold_is_refused(entries):
    with pytest.raises(pzc.PzError, match="E0653"):
        pzc.convert(typed(*entries), "sudokupad")


@pytest.mark.parametrize(
    "short", [f"{PAD}abcdef1234", f"{PAD}sclub/a", "https://f-puzzles.com/?id=a"]
)
def test_a_short_link_says_how_to_get_the_long_one(short):
    with pytest.raises(pzc.PzError, match=r"(?s)E0651.*Open With Link"):
        pzc.load(short)


def test_a_small_link_that_unpacks_to_a_huge_one_is_refused():
    tokens = [(0, 2), (ord("{"), 8), (0, 3), (ord(" "), 8)]
    tokens += [(code, code.bit_length()) for code in range(6, 50_000)]  # each a longer run
    bits = "".join(f"{code:0{width}b}"[::-1] for code, width in tokens)
    letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
    data = "".join(letters[int(bits[n : n + 6], 2)] for n in range(0, len(bits), 6))
    with pytest.raises(pzc.PzError, match="unpacks to more"):
        pzc.load(f"{PAD}fpuzzles{data}")


def test_a_list_of_links_is_checked(tmp_path):
    drawn = link({"line": along(LINE)})
    path = write(tmp_path / "set.txt", f"{drawn}#line=decoration\n{drawn} # a note\n")
    found = results(run("check", "--json", "-j1", path.parent).stdout)
    assert [each["status"] for each in found] == ["multiple", "error"]


ODDITIES = [
    None,
    True,
    -1,
    0,
    2.5,
    1e400,
    10**30,
    "",
    "?",
    "R0C0",
    "R9C9",
    "R1C1",
    "\ud800",
    [],
    {},
]


def mutate(value, chance):
    """Changes one place, at any depth."""
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if isinstance(value[key], list | dict) and value[key] and chance.random() < 0.8:
        mutate(value[key], chance)
    elif chance.random() < 0.2:
        del value[key]
    else:
        value[key] = deepcopy(chance.choice([*ODDITIES, [value[key]], [value[key]] * 2]))


def garbled(text, chance):
    start = chance.randrange(len(text))
    stray = chance.choice(["", *text, "%", "\0", "\ud800"])
    return text[:start] + stray + text[start + chance.choice([0, 1, 1, 5, 999]) :]


def damaged_links(seed):
    chance = random.Random(seed)
    data = {"grid": grid(), "solution": list(ANSWER), "ruleset": "Thermo."}
    for part, _ in chance.sample(CONSTRAINTS, 3):
        data |= part
    yield garbled(link(data), chance)
    yield f"{PAD}scl{pack(garbled(DRAWN.replace('RULES', 'Thermo, Kropki'), chance))}"
    yield PAD + garbled(f"scfpq{'o' * 11}K*xtTitle*aAnn", chance)
    kind = chance.choice(["line", "cage", "circle", "text"])
    data = json.loads(json.dumps(data | {kind: along(LINE, cells=["R1C1"], value="1")}))
    for _ in range(chance.randint(1, 2)):
        mutate(data, chance)
    meaning = chance.choice(["decoration", "thermo", "cage", "candidates", "clone"])
    yield f"{link(data)}#{kind}={meaning}"


def test_damaged_links_give_only_clear_errors():
    opened = 0
    for seed in range(100):
        for damaged in damaged_links(seed):
            with suppress(pzc.PzError):
                opened += pzc.load(damaged).genre == "variant-sudoku"
    assert 20 < opened < 300


def test_any_text_is_unpacked_as_it_was_packed():
    chance = random.Random(1)
    for length in range(1, 200):
        text = "".join(chance.choices("ab{é漢", k=length))
        assert unpack(pack(text).replace("%2B", "+").replace("%2F", "/")) == text
