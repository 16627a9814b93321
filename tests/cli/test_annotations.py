"""A mistake in a `look`, `puzzlink` or `hint` line fails `check`, and changes no verdict."""

from dataclasses import replace

import pytest
from commands import RULES, UNIQUE, results, run, write

import pzc
from pzc.compiler.data import read_puzzle
from pzc.compiler.load import library_names, library_path, open_file, open_text
from pzc.grammar.diagnostics import PzError
from pzc.inputs.annotations import check_annotations

LINES = {
    "E0610": '    puzzlink "x": nonsense(foo)\n',
    "E0390": "    look shaded: cirle\n",
    "E0801": "    generate:\n        hint shaded: dense\n",
}


def puzzle_of(text):
    return read_puzzle(open_text("pz 1\n" + text).draft(0))


@pytest.mark.parametrize("code", LINES)
def test_the_verdict_stands_but_the_puzzle_does_not_pass(code, tmp_path):
    path = write(tmp_path / "a.pz", f"pz 1\n{RULES}{LINES[code]}{UNIQUE}")
    done = run("check", "--json", path)
    (found,) = results(done.stdout)
    assert done.returncode != 0 and found["status"] == "unique"
    assert f"error[{code}]" in found["error"] and "a.pz:" in found["error"]
    assert pzc.check(pzc.load(path)).status == "unique"


@pytest.mark.parametrize("code", LINES)
def test_a_line_is_checked_in_a_parent_and_in_a_grid(code):
    variant = UNIQUE + "    rule own: true\n"
    host = "puzzle:\n  grid a is tally:\n    across.left: 2 1\n    down.top: 2 1\n"
    for puzzle in (variant, host):
        with pytest.raises(PzError) as caught:
            check_annotations(puzzle_of(RULES + LINES[code] + puzzle))
        assert [found.code for found in caught.value.diagnostics] == [code]


def test_an_inherited_line_may_name_what_a_variant_drops():
    parent = '    given n: cell -> int\n    look n: circle\n    puzzlink "x": number16(n)\n'
    assert check_annotations(puzzle_of(RULES + parent + UNIQUE + "    drop n\n")) is None


def test_the_library_would_pass_as_an_authors_own():
    puzzle = puzzle_of(RULES + UNIQUE)
    for name in library_names():
        genre = open_file(library_path(name)).genres[name]
        assert check_annotations(replace(puzzle, genre=genre)) is None
