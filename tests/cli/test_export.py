"""compile, decode and --proof, each judged by a tool that is no part of pzc."""

import json
import os
import re
import subprocess
from xml.etree import ElementTree

import pytest
from commands import LINK, MULTIPLE, NONE, UNIQUE, UNIQUE_LAYERS, document, run, tally, write
from needs import need_module, need_program
from pysat.formula import CNF
from pysat.solvers import Solver

# Its uniqueness takes search, so its proof has steps.
SEARCHING = """pz 1
puzzle:
    board: 6x5
    answer sits: cell -> bool
    rule housed: not any(sits[cells]) or all(any(sits[row]) for row in rows)
    rule alone: for column in columns: count(sits[column]) <= 1
"""


def projected_count(text):
    show_lines = [line.split() for line in text.splitlines() if line.startswith("c p show")]
    assert show_lines and all(words[-1] == "0" for words in show_lines)
    shown = [int(word) for words in show_lines for word in words[3:-1]]
    clauses = CNF(from_string=text).clauses
    (header,) = [line.split() for line in text.splitlines() if line.startswith("p ")]
    assert len(clauses) == int(header[3])
    found = 0
    with Solver("glucose4", bootstrap_with=clauses) as solver:
        while solver.solve():
            found += 1
            true = set(solver.get_model())
            solver.add_clause([-n if n in true else n for n in shown])
    return found


@pytest.mark.parametrize(
    ("genre", "size", "expected"),
    [
        ("slitherlink", "3x3", 213),
        ("sudoku", "4x4", 288),
        ("skyscrapers", "4x4", 576),
        ("fillomino", "3x3", 445),
    ],
)
def test_projected_models_are_the_solutions(pzc, tmp_path, genre, size, expected):
    write(tmp_path / "a.pz", f"pz 1\npuzzle is {genre}:\n    board: {size}\n")
    assert pzc("count", "a.pz").stdout == f"{expected}\n"
    assert projected_count(pzc("compile", "a.pz").stdout) == expected
    assert projected_count(pzc("compile", "a.pz", "--second-solution").stdout) == expected - 1


@pytest.mark.parametrize(("puzzle", "first", "second"), [(UNIQUE, 10, 20), (MULTIPLE, 10, 10)])
def test_cadical_agrees_on_both_queries(pzc, tmp_path, puzzle, first, second):
    cadical = need_program("cadical")
    write(tmp_path / "a.pz", document(puzzle))
    for flags, expected in (([], first), (["--second-solution"], second)):
        pzc("compile", "a.pz", "-o", "a.cnf", *flags)
        assert subprocess.run([cadical, "-q", "a.cnf"], capture_output=True).returncode == expected


def test_no_solution_never_looks_like_a_proof_of_uniqueness(pzc, tmp_path):
    write(tmp_path / "a.pz", document(NONE))
    assert projected_count(pzc("compile", "a.pz").stdout) == 0
    done = pzc("compile", "a.pz", "--second-solution", "-o", "a.cnf")
    assert done.returncode == 1 and "E0723" in done.stderr and not (tmp_path / "a.cnf").exists()


def test_the_formula_is_the_same_in_every_process(tmp_path):
    path = write(tmp_path / "a.pz", 'pz 1\npuzzle "é" is fillomino:\n    board: 3x3\n')
    first, second = (
        run("compile", path, "--second-solution", env={**os.environ, "PYTHONHASHSEED": seed}).stdout
        for seed in "12"
    )
    assert first == second and first.isascii() and "\nc var " in first


def test_statistics_add_up(pzc, tmp_path):
    write(tmp_path / "a.pz", SEARCHING)
    lines = pzc("compile", "a.pz", "--stats").stdout.splitlines()
    _, *rows, total = (re.split(" {2,}", line) for line in lines)
    assert {"housed", "alone"} <= {row[0] for row in rows}
    assert [sum(int(row[n]) for row in rows) for n in (1, 2)] == [int(n) for n in total[1:3]]
    assert f"p cnf {total[1]} {total[2]}\n" in pzc("compile", "a.pz").stdout


def test_the_graph_in_three_forms(pzc, tmp_path):
    write(tmp_path / "a.pz", SEARCHING)
    text, dot, xml = (
        pzc("compile", "a.pz", "--graph", f).stdout for f in ("text", "dot", "graphml")
    )
    assert "housed" in text and "digraph" in dot
    assert ElementTree.fromstring(xml).tag.endswith("graphml")


@pytest.mark.parametrize(
    "command",
    ["cadical a.cnf > answer", "cryptominisat5 a.cnf > answer", "minisat a.cnf answer > log"],
)
def test_decode(pzc, command):
    need_program(command.split()[0])
    pzc("compile", LINK, "-o", "a.cnf")
    subprocess.run(command, shell=True)
    assert pzc("decode", LINK, "answer").stdout == pzc("solve", LINK).stdout


def test_decode_refuses_what_is_no_solution(pzc, tmp_path):
    write(tmp_path / "a.pz", document(MULTIPLE))

    def decode(answer):
        done = pzc("decode", "a.pz", write(tmp_path / "answer", answer))
        assert done.stdout == ""
        return done.returncode, done.stderr

    status, said = decode("s SATISFIABLE\nv -1 0\n")
    assert status == 1 and "this is no solution: it breaks `across`" in said
    assert decode("s UNSATISFIABLE\n")[0] == 1
    for answer in ("s UNKNOWN\n", "s SATISFIABLE\nv 1 2", "SAT\n99999 0\n", "sat\n(", "unknown"):
        status, said = decode(answer)
        assert status == 2 and "E0724" in said


def test_smtlib(pzc, tmp_path):
    need_module("pysmt")
    z3 = need_module("z3") and __import__("z3")

    def answer(*words):
        pzc("compile", *words, "-o", "a.smt2")
        solver = z3.Solver()
        solver.from_file(str(tmp_path / "a.smt2"))
        return f"sat\n({solver.model().sexpr()})" if solver.check() == z3.sat else "unsat"

    write(tmp_path / "answer", answer(LINK))
    assert pzc("decode", LINK, "answer").stdout == pzc("solve", LINK).stdout
    assert answer(LINK, "--second-solution") == "unsat"
    assert answer(write(tmp_path / "a.pz", document(MULTIPLE)), "--second-solution") != "unsat"


def verified(folder, name, proof=None):
    import dratify

    formula = dratify.parse_dimacs((folder / f"{name}.cnf").read_text())
    return dratify.check_proof(formula, proof or (folder / f"{name}.drat").read_text()).ok


def test_an_outside_checker_accepts_the_proof_and_not_a_part_of_it(pzc, tmp_path):
    need_module("dratify")
    write(tmp_path / "hard.pz", SEARCHING)
    assert pzc("check", "hard.pz", LINK, "--proof", "proofs").returncode == 0
    hard, link = sorted((tmp_path / "proofs").iterdir())
    assert verified(hard, "second") and verified(link, "second")
    assert not verified(hard, "second", "0\n")
    assert not verified(hard, "puzzle", (hard / "second.drat").read_text())
    first, second = (CNF(from_file=link / name).clauses for name in ("puzzle.cnf", "second.cnf"))
    assert second[:-1] == first
    assert pzc("decode", LINK, link / "solution.txt").stdout == pzc("solve", LINK).stdout


def test_a_proof_follows_its_puzzle_as_it_changes(pzc, tmp_path):
    need_module("dratify")

    def proved(puzzle):
        write(tmp_path / "a.pz", document(puzzle))
        pzc("check", "a.pz", "--proof", "proofs")
        return list((tmp_path / "proofs").iterdir())

    (folder,) = proved(UNIQUE)
    assert json.loads((folder / "solution.json").read_text()) == UNIQUE_LAYERS
    assert verified(folder, "second")
    assert proved(tally("zero", "1 1 1", "1 1 0")) == [folder]
    assert sorted(os.listdir(folder)) == ["puzzle.cnf", "puzzle.drat"] and verified(
        folder, "puzzle"
    )
    assert proved(MULTIPLE) == []


def test_a_rule_about_all_solutions_is_refused_and_not_dropped(pzc, tmp_path):
    extra = "    answer lit: cell -> bool\n    rule settled: determined(lit, by: shaded)\n"
    write(tmp_path / "a.pz", document(UNIQUE + extra))
    done = pzc("compile", "a.pz")
    assert (done.returncode, done.stdout) == (2, "") and "E0725]: `settled`" in done.stderr
