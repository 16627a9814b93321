"""One suite for every backend."""

import itertools
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from needs import need_backend

from pzc.backends import all_backends, open_solver
from pzc.backends.guard import SolverStateError


@pytest.fixture(params=list(all_backends()))
def backend(request):
    need_backend(request.param)
    return request.param


@pytest.fixture
def solver(backend):
    with closing(open_solver(backend)) as opened:
        yield opened


def pigeons(holes):
    def sits(pigeon, hole):
        return pigeon * holes + hole + 1

    birds = range(holes + 1)
    clauses = [[sits(p, h) for h in range(holes)] for p in birds]
    pairs = itertools.combinations(birds, 2)
    return clauses + [[-sits(p, h), -sits(q, h)] for p, q in pairs for h in range(holes)]


def satisfiable(clauses, count):
    models = itertools.product(*([n, -n] for n in range(1, count + 1)))
    return any(not any(map(set(model).isdisjoint, clauses)) for model in models)


def test_no_clauses_have_the_empty_model(solver):
    assert solver.solve() is True
    assert solver.model() == []


def test_an_empty_clause_is_unsatisfiable_for_good(solver):
    solver.add([[1], []])
    assert solver.solve() is False
    assert solver.core() == []
    solver.add([[2]])
    assert solver.solve([2]) is False


def test_a_model_covers_every_variable_up_to_the_last(solver):
    solver.add(clause for clause in [(7,), [-3, -3], [5, -5]])
    assert solver.solve()
    model = solver.model()
    assert [abs(literal) for literal in model] == [1, 2, 3, 4, 5, 6, 7]
    assert {7, -3} <= set(model)


def test_assumptions_last_for_one_solve(solver):
    solver.add([[-1, -2], [3, 4]])
    assert solver.solve([1, 3, 2]) is False
    assert {1, 2} <= set(solver.core()) <= {1, 2, 3}
    assert solver.solve([1, 9]) is True
    assert {1, -2, 9} <= set(solver.model())
    assert solver.solve([4, -4]) is False
    assert set(solver.core()) == {4, -4}


def test_blocking_finds_each_latin_square_once(solver):
    def holds(row, column, digit):
        return 9 * row + 3 * column + digit + 1

    for a, b in itertools.product(range(3), repeat=2):
        for group in zip(*([holds(a, b, k), holds(a, k, b), holds(k, a, b)] for k in range(3))):
            solver.add([group, *([-x, -y] for x, y in itertools.combinations(group, 2))])
    found = []
    while solver.solve():
        found.append(tuple(solver.model()))
        solver.add([[-literal for literal in found[-1]]])
    assert len(found) == len(set(found)) == 12


def test_a_budget_never_gives_a_wrong_answer_nor_outlasts_its_call(solver):
    solver.add(pigeons(6))
    assert solver.solve(conflicts=1) is (None if solver.incremental else False)
    assert solver.solve() is False


def test_a_budget_that_suffices_gives_the_answer(solver):
    solver.add([[1, 2], [-1, 2]])
    assert solver.solve(conflicts=1000) is True
    assert 2 in solver.model()
    assert solver.solve([-2], conflicts=1000) is False
    assert solver.core() == [-2]


def test_a_hint_never_overrides_a_clause(solver):
    solver.add([[1], [2, 3, 4, 5], [-2, -3, -4, -5]])
    solver.prefer([-1, 2, -3, 4, -5])
    assert solver.solve()
    assert 1 in solver.model()
    if solver.incremental:
        assert solver.model() == [1, 2, -3, 4, -5]


def test_calls_out_of_turn_are_refused_by_name(solver):
    solver.add([[1]])
    with pytest.raises(SolverStateError, match="`model`"):
        solver.model()
    solver.solve()
    with pytest.raises(SolverStateError, match="`core`"):
        solver.core()
    solver.prefer([1])
    with pytest.raises(SolverStateError, match="`model`"):
        solver.model()
    solver.solve([-1])
    solver.add([[2]])
    with pytest.raises(SolverStateError, match="`core`"):
        solver.core()
    solver.close()
    with pytest.raises(SolverStateError, match="closed"):
        solver.solve()


def test_a_solver_that_refused_a_clause_is_never_used_again(solver):
    with pytest.raises(ValueError):
        solver.add([[1, 0]])
    with pytest.raises(SolverStateError, match="broken"):
        solver.solve()


@pytest.mark.parametrize("seed", range(3))
def test_random_calls_agree_with_brute_force(solver, seed):
    chance, count, clauses = random.Random(seed), 7, []

    def literals(size):
        return [chance.choice((1, -1)) * chance.randint(1, count) for _ in range(size)]

    for _ in range(12):
        clauses += (added := [literals(chance.randint(2, 4)) for _ in range(3)])
        solver.add(added)
        solver.prefer(literals(chance.randrange(3)))
        assumed = literals(chance.randrange(4))
        whole = clauses + [[literal] for literal in assumed]
        answer = solver.solve(assumed, chance.choice((None, 10_000)))
        assert answer is satisfiable(whole, count)
        if answer:
            assert not any(map(set(solver.model()).isdisjoint, whole))
        else:
            assert set(solver.core()) <= set(assumed)
            assert not satisfiable(clauses + [[literal] for literal in solver.core()], count)


def test_variables_that_a_solver_invents_never_meet_new_ones(solver):
    holes = 7
    crowded = pigeons(holes)
    solver.add([*clause, 57] if clause[0] > 0 else clause for clause in crowded)
    assert solver.solve([-57]) is False
    solver.add([[n] for n in range(58, 100)])
    assert solver.solve() is True
    assert solver.model()[56:] == list(range(57, 100))


def test_the_default_keeps_its_clauses_when_it_changes_solver(monkeypatch):
    monkeypatch.setattr("pzc.backends.escalating.CONFLICTS_BEFORE_MOVING", 5)
    with closing(open_solver()) as solver:
        solver.add([*clause, 43] for clause in pigeons(6))
        assert solver.solve([-43]) is False
        assert solver.core() == [-43]
        solver.add([[-43, 44]])
        assert solver.solve() is True
        assert solver.model()[42:] == [43, 44]


def test_solvers_work_side_by_side_in_threads(backend):
    def decide(holes):
        with closing(open_solver(backend)) as solver:
            solver.add(pigeons(holes)[1:])
            first = solver.solve() and len(solver.model())
            solver.add(pigeons(holes)[:1])
            return first, solver.solve()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(decide, [3, 4, 5] * 4)) == [(12, False), (20, False), (30, False)] * 4
