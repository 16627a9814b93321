import gc
import json
import threading

import pytest
from commands import (
    ENDLESS,
    LINK,
    MALFORMED,
    MULTIPLE,
    NONE,
    RULES,
    UNIQUE,
    UNIQUE_LAYERS,
    document,
    pinning,
    write,
)
from pysat.formula import CNF
from pysat.solvers import Solver

import pzc
from pzc.backends.dimacs_text import write_answer


def puzzle_of(text):
    return pzc.loads(document(text))


def test_every_public_name_exists():
    assert all(getattr(pzc, name) for name in pzc.__all__)
    with pytest.raises(AttributeError):
        pzc.no_such_name  # noqa: B018


def test_loading(tmp_path):
    write(tmp_path / "rules.pz", "pz 1\n" + RULES)
    text = 'pz 1\nimport "rules.pz"\n' + UNIQUE
    puzzle = pzc.load(write(tmp_path / "a.pz", text))
    assert (puzzle.title, puzzle.genre, puzzle.warnings) == ("one", "tally", ())
    assert str(pzc.loads(text, folder=tmp_path)) == str(puzzle)
    assert pzc.load(LINK).genre == "slitherlink"
    several = write(tmp_path / "b.pz", document(MULTIPLE, NONE))
    assert [each.title for each in pzc.load_all(tmp_path)] == ["one", "two", "zero"]
    with pytest.raises(pzc.PzError, match="holds 2 puzzles"):
        pzc.load(several)
    with pytest.raises(pzc.PzError, match="holds no puzzle"):
        pzc.loads(document())
    with pytest.raises(pzc.PzError, match="<text>:"):
        puzzle_of(MALFORMED)


def test_check():
    result = pzc.check(puzzle_of(UNIQUE))
    assert (result.status, result.ok, result.matches_pinned) == ("unique", True, None)
    assert json.loads(json.dumps(result.solutions[0].layers)) == UNIQUE_LAYERS
    first, second = pzc.check(puzzle_of(MULTIPLE)).solutions
    assert first != second
    assert pzc.check(puzzle_of(NONE)).status == "none"
    wrong = pzc.check(puzzle_of(UNIQUE + pinning("# .", "# #")))
    assert (wrong.status, wrong.ok, wrong.matches_pinned) == ("unique", False, False)
    assert gc.isenabled()


def test_solve_and_count():
    assert pzc.solve(puzzle_of(UNIQUE), backend="kissat404").layers == UNIQUE_LAYERS
    assert pzc.solve(puzzle_of(NONE)) is None
    assert pzc.count(puzzle_of(MULTIPLE)) == 2
    assert pzc.count(puzzle_of(MULTIPLE), limit=1) == 1


def test_time_limits():
    endless = puzzle_of(ENDLESS)
    result = pzc.check(endless, timeout=0.2)
    assert (result.status, result.solutions, result.ok) == ("timeout", (), False)
    with pytest.raises(pzc.PzError, match="E0710"):
        pzc.solve(endless, timeout=0.2)
    with pytest.raises(pzc.PzError, match="E0720"):
        pzc.check(endless, timeout=600, backend="none-such")


def test_a_time_limit_works_in_a_thread_and_on_a_used_puzzle():
    puzzle, found = pzc.load(LINK), []
    expected = pzc.check(puzzle)
    thread = threading.Thread(target=lambda: found.append(pzc.check(puzzle, timeout=600)))
    thread.start()
    thread.join()
    assert found == [expected]


def test_compile_convert_and_render():
    puzzle = pzc.load(LINK)
    assert "\np cnf " in pzc.compile(puzzle)
    assert pzc.compile(puzzle) != pzc.compile(puzzle, second_solution=True)
    assert pzc.convert(pzc.loads(pzc.convert(puzzle, "pz")), "puzzlink") == LINK
    result = pzc.check(puzzle)
    assert pzc.render(puzzle) != pzc.render(result) == pzc.render(result.solutions[0])
    assert pzc.render(result, "text") == str(result.solutions[0])
    for call in (pzc.render, pzc.convert):
        with pytest.raises(ValueError, match="must be one of"):
            call(puzzle, "doc")


def test_decode_reads_a_solver_s_answer():
    puzzle = puzzle_of(UNIQUE)
    with Solver(bootstrap_with=CNF(from_string=pzc.compile(puzzle))) as solver:
        solver.solve()
        model = solver.get_model()
    assert pzc.decode(puzzle, write_answer(model)).layers == UNIQUE_LAYERS
    assert pzc.decode(puzzle, "s UNSATISFIABLE\n", timeout=600) is None
    with pytest.raises(pzc.PzError, match=r"E0724.*breaks `across`"):
        pzc.decode(puzzle, write_answer([-abs(literal) for literal in model]))
    with pytest.raises(pzc.PzError, match=r"E0724.*no verdict"):
        pzc.decode(puzzle, "hello")


def test_backends():
    default = pzc.list_backends()[0]
    assert (default.name, default.available, default.install) == ("auto", True, None)


def test_genres():
    sudoku = pzc.describe_genre("sudoku")
    assert sudoku in pzc.list_genres()
    assert sudoku.family == "numbers" and "digit" in sudoku.answers
