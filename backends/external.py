"""Any program that reads DIMACS and prints an answer."""

import os
import subprocess
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack

from pzc.backends.dimacs_text import UnreadableAnswer, last_variable, read_answer, write_formula
from pzc.backends.protocol import solver_failure

# Exit statuses. With 30, clasp adds that the model is the last one.
_SATISFIABLE, _UNSATISFIABLE = (0, 10, 30), (0, 20)


def run_program(command: Sequence[str], clauses: Sequence[Sequence[int]]) -> list[int] | None:
    """Use standard input and output, or files where the command says `{cnf}` and `{result}`.

    Only a printed verdict counts, and the exit status must not contradict it: programs exit with
    0 after a syntax error or a time limit of their own.
    """
    name = os.path.basename(command[0])
    try:
        status, output, complaint = _run(command, write_formula(clauses, last_variable(clauses)))
    except OSError as problem:
        raise solver_failure(name, f"it could not be run ({problem.strerror})") from None
    if status < 0:
        raise solver_failure(name, f"it was stopped by signal {-status}")
    try:
        literals = read_answer(output)
    except UnreadableAnswer as problem:
        said = [f"it said: {line[:200]}" for line in complaint.strip().splitlines()[-1:]]
        raise solver_failure(name, f"exit status {status}, and {problem}", *said) from None
    if status not in (_UNSATISFIABLE if literals is None else _SATISFIABLE):
        raise solver_failure(name, f"exit status {status} does not fit the verdict it printed")
    if literals is not None:
        mentioned = set(literals)
        literals += [
            -variable
            for variable in range(1, last_variable(clauses) + 1)
            if variable not in mentioned and -variable not in mentioned
        ]
        if any(map(set(literals).isdisjoint, clauses)):
            raise solver_failure(name, "its model does not satisfy the formula")
    return literals


def _run(command: Sequence[str], formula: str) -> tuple[int, str, str]:
    with ExitStack() as stack:
        files = {}
        for mark, content in (("{cnf}", formula), ("{result}", "")):
            if any(mark in word for word in command):
                files[mark] = path = _scratch_file(stack)
                command = [word.replace(mark, path) for word in command]
                with open(path, "w", encoding="ascii") as file:
                    file.write(content)
        piped = "" if "{cnf}" in files else formula
        done = subprocess.run(
            command, input=piped, capture_output=True, encoding="utf-8", errors="replace"
        )
        output = done.stdout
        if "{result}" in files:
            with open(files["{result}"], encoding="ascii", errors="replace") as file:
                output = file.read()
        return done.returncode, output, done.stderr


def _scratch_file(stack: ExitStack) -> str:
    """Without a name in any folder where that is possible, so that a killed worker leaves none."""
    descriptors = f"/proc/{os.getpid()}/fd"
    if os.path.isdir(descriptors):
        file = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        return f"{descriptors}/{file.fileno()}"
    return os.path.join(stack.enter_context(tempfile.TemporaryDirectory(prefix="pzc-")), "query")
