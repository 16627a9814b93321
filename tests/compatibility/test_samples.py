"""Frozen `pz 1` files, commands and API calls still give what they gave."""

import json
from pathlib import Path

import pytest
from commands import results, run

import pzc

HERE = Path(__file__).parent
COUNTS = json.loads((HERE / "counts.json").read_text())
OUTPUTS = json.loads((HERE / "outputs.json").read_text())
LANGUAGE = HERE / "pz1" / "language.pz"
LINK = "https://puzz.link/p?slither/2/1/3d"


@pytest.mark.parametrize("name", COUNTS)
def test_files_keep_their_meaning(name):
    puzzles = pzc.load_all(HERE / name)
    assert {puzzle.title: pzc.count(puzzle) for puzzle in puzzles} == COUNTS[name]
    for puzzle in puzzles:
        assert pzc.check(puzzle).matches_pinned is not False
        assert pzc.render(puzzle).startswith("<svg")


def assert_keeps(old, new, path):
    """Fields may be added. In the frozen output, "..." stands for a value that may change."""
    if isinstance(old, dict):
        assert old.keys() <= new.keys(), path
        for key in old:
            assert_keeps(old[key], new[key], f"{path}.{key}")
    elif isinstance(old, list):
        if old[-1:] == ["..."]:
            old, new = old[:-1], new[: len(old) - 1]
        assert len(old) == len(new), path
        for place, pair in enumerate(zip(old, new)):
            assert_keeps(*pair, f"{path}[{place}]")
    elif old != "...":
        assert old == new, path


@pytest.mark.parametrize("sample", OUTPUTS, ids=lambda sample: " ".join(sample["words"]))
def test_commands_keep_their_json_and_status(sample):
    done = run(*sample["words"], cwd=HERE)
    is_list = done.stdout.startswith("[")
    assert done.returncode == sample["status"]
    assert_keeps(sample["json"], json.loads(done.stdout) if is_list else results(done.stdout), "")


def test_checking_calls():
    puzzle = pzc.load(LINK)
    assert (puzzle.title, puzzle.genre, list(puzzle.warnings)) == ("", "slitherlink", [])
    result = pzc.check(puzzle, backend="glucose4", timeout=60, budget=10_000)
    assert (result.status, result.ok, result.matches_pinned) == ("unique", True, None)
    assert result.puzzle is puzzle and result.cpu_s >= 0
    [solution] = result.solutions
    assert solution.puzzle is puzzle and solution.layers == pzc.solve(LINK).layers
    assert len(solution.layers["loop"]["pairs"]) == 6
    first, *_ = pzc.loads_all(LANGUAGE.read_text(), folder=LANGUAGE.parent)
    assert pzc.count(first, limit=1) == 1


def test_writing_calls():
    assert pzc.convert(pzc.loads(pzc.convert(LINK, "pz")), "puzzlink") == LINK
    assert "#m=solve" in pzc.convert(LINK, to="penpa")
    assert "p cnf" in pzc.compile(LINK, format="dimacs", second_solution=True)
    assert pzc.render(pzc.solve(LINK), format="text").count("3") == 2


def test_workbench_calls():
    made = pzc.generate("slitherlink", "4x4", 2, symmetry=None, keep=[])
    explanation = pzc.explain(pzc.minimize(made, seed=1))
    assert explanation.status == explanation.data["status"] == "unique"
    assert explanation.svg.startswith("<svg") and "one solution" in str(explanation)


def test_library_calls():
    genre = pzc.describe_genre("akari")
    assert genre in pzc.list_genres()
    assert (genre.name, genre.family) == ("akari", "objects") and genre.description
    assert "wall" in genre.givens and "bulb" in genre.answers and "number" in genre.clues
    assert "all_lit" in genre.rules and genre.declarations["bulb"] == "cell -> bool"
    assert all(pzc.describe_genre(name).name == name for name in genre.extends)


def test_errors():
    with pytest.raises(pzc.PzError) as caught:
        pzc.loads("pz 1\npuzzle is tapa:\n    rung: r1c1 3\n")
    [diagnostic] = caught.value.diagnostics
    assert diagnostic.code == diagnostic.to_json()["code"] == "E0201"
    assert diagnostic.message in str(caught.value)
