from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from data_samples import contents, read

from pzc.compiler.data import load_puzzles, write_entries
from pzc.grammar.diagnostics import PzError

# Each case is its data, then after a line of dashes the whole of the message.
CASES = (Path(__file__).parent / "mistakes.txt").read_text(encoding="utf-8").split("\n====\n")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.partition("error[")[2][:50])
def test_messages(case):
    data, _, message = case.partition("\n----\n")
    with pytest.raises(PzError) as caught:
        read(data.replace("→", "\t"))
    assert str(caught.value) == message.rstrip("\n")


def test_a_missing_given():
    with pytest.raises(PzError) as caught:
        load_puzzles("pz 1\npuzzle is lits:\n    board: 2x2\n")
    [found] = caught.value.diagnostics
    assert (found.code, found.message) == ("E0202", "this puzzle needs `rooms`")
    assert (found.span.line, found.help) == (2, ("add `rooms:` and its data",))


@pytest.mark.parametrize(
    ("data", "code", "grid"),
    [
        ("grid west:\n        board: 2x2", "E0203", "east"),
        ("board: 2x2\n    east.number: r1c1 2", "E0201", "east"),
        ("board: 2x2\n    number: r1c1 2", "E0201", "west"),
    ],
)
def test_missing_or_misplaced_data_of_a_grid_names_its_block(data, code, grid):
    genre = "genre twins:\n    grid west is akari\n    grid east is akari\n"
    with pytest.raises(PzError) as caught:
        load_puzzles(f"pz 1\n{genre}puzzle is twins:\n    {data}\n")
    [found] = caught.value.diagnostics
    assert found.code == code
    assert f"`grid {grid}:`" in found.help[-1]


HEADERS = ["2x2", "hex 2x2", "triangle 2x2", "torus 3x3", "polar 1x3", "cube 1", "cube 1 visible"]
HEADERS += ["folded 2x2; a.e b.w", "graph; A-B", "hex", "cube", "folded", ""]
NAMES = "board rooms patches grey wall dot post stars open start fleet words series thermo arrows"
NAMES += " letter goal code heavy triple nested marked number ring aim cage total seen across down"
ANSWERS = "shaded digit loop fence region pick"
WORDS = """. . . _ # ? - 1 2 -3 12x 3> 2^,1v 3:ne ^> a A B , ; ; ( ) [ ] [] (1,2) {1} " "##/#." ""
2* r1c1 r1c1 r1c2 r2c2 r9c9 r0c0 r1c1/r1c2 r1c1/r1c1 r1c1.se r1c1/n r1c1+n top top1 row1 row
column2 ┌ ┼ ─┐ e,s n,e/s,w r1c1-r1c2 A-B [r1c1] [row1] [r1c1,row1] bag(1) shape() front:r1c1
a.e b.w 2x2 cube none true pentominoes white : | ² ٣"""


def random_entry(random, names):
    def words(count):
        return random.choice([" ", " ", " ", "\t", "\t\t", ""]).join(
            random.choices(random.choice([WORDS.split(), [".", "_", "1", "#", "a"]]), k=count)
        )

    head = random.choice(names.split()) + random.choice([""] * 8 + [" fine", ".top", ".left", ".a"])
    if random.random() < 0.6:
        return [f"{head}: {words(random.randrange(4))}"]
    size, bar = random.choice([1, 2, 2, 2, 3, 5]), random.choice(["| ", "| ", "|", "", "|\t"])
    return [head + ":", *(f"  {bar}{words(size)}" for _ in range(size))]


def random_data(random):
    lines = ["board: " + random.choice(HEADERS)]
    if random.random() < 0.7:
        return "\n".join(lines + random_entry(random, NAMES))
    return "\n".join([*lines, "solution:", *(" " + line for line in random_entry(random, ANSWERS))])


def test_any_text_gives_a_puzzle_or_a_diagnostic():
    random, accepted = Random(1), []
    for _ in range(2500):
        with suppress(PzError):
            accepted.append(read(random_data(random)))
    assert len(accepted) > 100
    for puzzle in accepted:
        assert contents(read(write_entries(puzzle)))[:3] == contents(puzzle)[:3]
