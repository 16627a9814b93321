"""Programs that fail in the ways that real ones do, missing backends, and plug-ins."""

import os
import shlex
import signal
import subprocess
import sys

import pytest
from commands import LINK, results, run, write
from needs import need_backend, need_program

from pzc.backends import open_solver
from pzc.backends.dimacs_text import read_answer, write_answer, write_formula
from pzc.backends.registry import split_command
from pzc.grammar.diagnostics import PzError


def solver_running(code, *arguments):
    solver = open_solver("dimacs:" + shlex.join([sys.executable, "-Sc", code, *arguments]))
    solver.add([[1, 2], [-1]])
    return solver


@pytest.mark.parametrize(
    ("output", "status", "complaint"),
    [
        ("", 0, "no verdict"),
        ("s UNKNOWN", 0, "no verdict"),
        ("s INDETERMINATE", 15, "no verdict"),
        ("", 20, "no verdict"),
        ("c s UNSATISFIABLE", 0, "no verdict"),
        ("s UNSATISFIABLE", 1, "does not fit"),
        ("s UNSATISFIABLE", 10, "does not fit"),
        ("s SATISFIABLE\ns UNSATISFIABLE", 20, "both"),
        ("s SATISFIABLE", 10, "missing or cut short"),
        ("s UNSATISFIABLE", 30, "does not fit"),
        ("s SATISFIABLE\nv -1\nv 2", 10, "missing or cut short"),
        ("s SATISFIABLE\nv -1", 10, "does not satisfy"),
        ("s SATISFIABLE\nv -1 two 0", 10, "other than numbers"),
        ("s SATISFIABLE\nv -1 1 2 0", 10, "more than one model"),
        ("s SATISFIABLE\nv 1 2 0", 10, "does not satisfy"),
    ],
)
def test_doubtful_output_is_never_an_answer(output, status, complaint):
    solver = solver_running(f"import sys; print({output!r}); sys.exit({status})")
    with pytest.raises(PzError, match=f"E0722.*{complaint}"):
        solver.solve()


@pytest.mark.parametrize(
    ("output", "status"), [("v -1 2 0\ns SATISFIABLE", 30), ("s SATISFIABLE\nv -1 2 ", 0)]
)
def test_the_habits_of_clasp_and_z3_are_understood(output, status):
    solver = solver_running(f"import sys; print({output!r}); sys.exit({status})")
    assert solver.solve() and solver.model() == [-1, 2]


@pytest.mark.parametrize("command", ["clasp", "z3 -dimacs -in"])
def test_other_real_programs(command):
    need_program(command.split()[0])
    solver = open_solver("dimacs:" + command)
    solver.add([[1], [-2]])
    assert solver.solve() and solver.model() == [1, -2]
    assert not solver.solve([2])


def test_a_command_is_split_as_its_system_would(tmp_path):
    assert split_command(r""""C:\Program Files\sat.exe" -q C:\O'Neil""", windows=True) == [
        r"C:\Program Files\sat.exe",
        "-q",
        r"C:\O'Neil",
    ]
    assert split_command(r"my\ solver 'a b' #1", windows=False) == ["my solver", "a b", "#1"]
    program = tmp_path / "Program Files" / "sat"
    write(program, "")
    program.chmod(0o755)
    assert split_command(f"{program} -q", windows=False) == [str(program), "-q"]


def test_a_killed_program_is_no_answer_whatever_it_printed():
    code = "import os; print('s UNSATISFIABLE', flush=True); os.kill(os.getpid(), 9)"
    with pytest.raises(PzError, match="signal 9"):
        solver_running(code).solve()


def test_a_program_may_use_files_and_leave_variables_out():
    code = (
        "import sys; assert open(sys.argv[1]).read() == 'p cnf 2 2\\n1 2 0\\n-1 0\\n';"
        "open(sys.argv[2], 'w').write('SAT\\n2 0\\n')"
    )
    solver = solver_running(code, "{cnf}", "{result}")
    assert solver.solve()
    assert solver.model() == [-1, 2]


def test_dimacs_text():
    assert write_formula([[1, -2], [], (3,)], 4) == "p cnf 4 3\n1 -2 0\n0\n3 0\n"
    model = [n if n % 3 else -n for n in range(1, 50)]
    assert read_answer(write_answer(model)) == model
    assert read_answer("UNSAT\n") is None


def test_a_missing_program_says_how_to_install_it(tmp_path):
    bare = {**os.environ, "PATH": str(tmp_path)}
    done = run("check", "--backend", "cadical", LINK, env=bare)
    assert done.returncode == 2
    assert "E0721" in done.stderr and "apt install cadical" in done.stderr
    assert "missing: install it" in run("backends", env=bare).stdout


@pytest.mark.parametrize("name", ["minisat23", "dimacs:", 'dimacs:"open'])
def test_an_unknown_backend_is_refused(name):
    with pytest.raises(PzError, match="E0720"):
        open_solver(name)


def test_a_plug_in_is_found_by_its_entry_point(tmp_path):
    code = (
        "from pzc.backends import Backend, open_solver\n"
        "mine = Backend('my own solver', lambda: open_solver('glucose4'))\n"
    )
    write(tmp_path / "my_solver.py", code)
    info = tmp_path / "my_solver-1.dist-info"
    write(info / "METADATA", "Metadata-Version: 2.1\nName: my-solver\nVersion: 1\n")
    write(info / "entry_points.txt", "[pzc.backends]\nmine = my_solver:mine\nlost = nowhere:it\n")
    env = {**os.environ, "PYTHONPATH": str(tmp_path)}
    listing = run("backends", env=env).stdout
    assert "my own solver" in listing and "`nowhere:it` could not be loaded" in listing
    done = run("check", "--json", "--backend", "mine", LINK, env=env)
    assert [result["status"] for result in results(done.stdout)] == ["unique"]


@pytest.mark.parametrize("name", ["auto", "glucose4", "cadical195", "kissat404", "z3"])
def test_ctrl_c_in_a_solve_is_a_keyboard_interrupt_each_time(name):
    need_backend(name)
    code = f"""
import itertools, signal, time
from pzc.backends import open_solver
signal.signal(signal.SIGINT, signal.default_int_handler)
for _ in range(2):
    solver = open_solver({name!r})
    solver.add([range(20 * p + 1, 20 * p + 21) for p in range(21)])
    pairs = itertools.combinations(range(21), 2)
    solver.add([-20 * p - h, -20 * q - h] for p, q in pairs for h in range(1, 21))
    try:
        print("solving", flush=True)
        solver.solve()
    except KeyboardInterrupt:
        solver.close()
assert not signal.pthread_sigmask(signal.SIG_BLOCK, [])
try:
    signal.raise_signal(signal.SIGINT)
except KeyboardInterrupt:
    print("survived")
"""
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, text=True) as child:
        try:
            for _ in range(2):
                assert child.stdout.readline() == "solving\n"
                with pytest.raises(subprocess.TimeoutExpired):
                    child.wait(0.3)
                child.send_signal(signal.SIGINT)
            assert child.wait(60) == 0
            assert child.stdout.read() == "survived\n"
        finally:
            child.kill()
