"""Exported formulas in the hands of real solvers, and what those print."""

import subprocess

import pytest
from needs import need_module, need_program

import pzc
from pzc.formats.dimacs import Query, write_dimacs
from pzc.formats.smtlib import is_smt_answer, read_smt_answer

LINK = "https://puzz.link/p?slither/2/1/3d"


def output(tmp_path, text, program, *options):
    (tmp_path / "formula").write_text(text)
    command = [need_program(program), *options, tmp_path / "formula"]
    return subprocess.run(command, capture_output=True, text=True)


def test_a_counter_counts_solutions_and_not_models(tmp_path):
    def count(text):
        return output(tmp_path, text, "cryptominisat5", "--maxsol", "99").stdout.count("s SATIS")

    assert count(pzc.compile(LINK)) == 1
    assert count(write_dimacs(Query([[1], [2, 3]], 3, [], {}))) == 1


def test_an_smt_script_runs_cleanly_whatever_the_verdict(tmp_path):
    need_module("pysmt")
    done = output(tmp_path, pzc.compile(LINK, format="smtlib", second_solution=True), "z3")
    assert (done.returncode, done.stdout) == (0, "unsat\n")
    script = "(set-option :print-success true)\n" + pzc.compile(LINK, format="smtlib")
    done = output(tmp_path, script, "z3")
    assert done.returncode == 0 and 1 in read_smt_answer(done.stdout)


@pytest.mark.parametrize(
    ("text", "literals"),
    [
        ('success\nunsupported\nunsat\n(error "no model")\n', None),
        ("success\rsat\r((define-fun x2 () Bool\r false) (define-fun x1 () Bool true))", [1, -2]),
        ("sat ((x1 true) (|x2| false))\nsuccess", [1, -2]),
    ],
)
def test_an_smt_verdict_is_found_among_other_lines(text, literals):
    assert is_smt_answer(text) and read_smt_answer(text) == literals


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("success\nunknown", "no verdict"),
        ("sat\n((x1 true))\nunsat", "two verdicts"),
        ('sat\n(error "no model")', "missing"),
        ("sat\n((x1 true) (x2", "cut short"),
        ("sat\n((x1 true))\nsat\n((x1 false))", "more than one model"),
    ],
)
def test_a_doubtful_smt_answer_is_refused(text, complaint):
    with pytest.raises(ValueError, match=complaint):
        read_smt_answer(text)
