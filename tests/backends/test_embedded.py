"""python-sat's private extension module, as pzc calls it, against its public interface."""

import random
from contextlib import closing
from pathlib import Path

import pytest
from pysat.solvers import Solver

import pzc
from pzc.backends import all_backends, open_solver

EMBEDDED = [
    name
    for name, backend in all_backends().items()
    if "python-sat" in backend.description and name != "auto"
]


def random_formula(chance, variables=40):
    """About half of these are satisfiable."""
    return [
        [chance.choice((n, -n)) for n in chance.sample(range(1, variables + 1), 3)]
        for _ in range(170)
    ]


def holds(name, clauses, literals):
    with Solver(name=name, bootstrap_with=clauses + [[literal] for literal in literals]) as public:
        return public.solve()


@pytest.mark.parametrize("name", EMBEDDED)
def test_verdicts_models_and_cores_agree(name):
    chance, answers = random.Random(1), set()
    for _ in range(30):
        clauses, assumed = random_formula(chance), chance.sample(range(1, 41), 2)
        with closing(open_solver(name)) as solver:
            solver.add(clauses)
            answer = solver.solve(assumed)
            assert answer is holds(name, clauses, assumed)
            assert answer is holds(name, clauses, solver.model() if answer else solver.core())
        answers.add(answer)
    assert answers == {True, False}


@pytest.mark.parametrize("name", sorted(set(EMBEDDED) - {"kissat404"}))
def test_a_budget_runs_out_in_both(name):
    chance = random.Random(2)
    clauses = [
        [chance.choice((n, -n)) for n in chance.sample(range(1, 401), 3)] for _ in range(1720)
    ]
    with closing(open_solver(name)) as solver, Solver(name=name, bootstrap_with=clauses) as public:
        solver.add(clauses)
        public.conf_budget(1)
        assert solver.solve(conflicts=1) is public.solve_limited() is None


def test_one_module_alone_uses_the_private_interface():
    root = Path(pzc.__file__).parents[1]
    sources = [path for init in root.glob("*/__init__.py") for path in init.parent.rglob("*.py")]
    users = [path.name for path in sources if "pysolvers" in path.read_text(encoding="utf-8")]
    assert users == ["embedded.py"]
