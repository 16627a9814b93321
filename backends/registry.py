"""Backends by name. Nothing is imported for a backend until it is opened."""

import os
from functools import cache, partial

from pzc.backends.guard import GuardedSolver
from pzc.backends.protocol import Backend, Solver
from pzc.grammar.diagnostics import error

DEFAULT = "auto"
ENTRY_POINT_GROUP = "pzc.backends"
COMMAND_PREFIX = "dimacs:"


def open_solver(name: str | None = None) -> Solver:
    return GuardedSolver(find_backend(name or DEFAULT).open())


def find_backend(name: str) -> Backend:
    """The backend of this name. If it cannot run here, a PzError says what to do."""
    is_command = name.startswith(COMMAND_PREFIX)
    backend = _from_command(name.removeprefix(COMMAND_PREFIX)) if is_command else _named(name)
    if advice := backend.missing():
        raise error("E0721", f"the backend `{name}` is not installed", None, advice)
    return backend


def all_backends() -> dict[str, Backend]:
    return _BUILT_IN | {name: b for name, b in _third_party().items() if name not in _BUILT_IN}


@cache  # searching the entry points is slow
def _named(name: str) -> Backend:
    backend = _BUILT_IN.get(name) or _third_party(name).get(name)
    if backend is None:
        choices = "the backends are " + ", ".join(all_backends())
        other = f'for any other program, write "{COMMAND_PREFIX}COMMAND"'
        raise error("E0720", f"there is no backend called `{name}`", None, choices, other)
    return backend


def _open_embedded(prefix: str) -> Solver:
    from pzc.backends.embedded import IncrementalSolver

    return IncrementalSolver(prefix)


def _open_escalating() -> Solver:
    from pzc.backends.escalating import EscalatingSolver

    return EscalatingSolver(_open_embedded("minisat22"), partial(_open_embedded, "cadical195"))


def _open_kissat() -> Solver:
    from pzc.backends.embedded import run_kissat
    from pzc.backends.one_shot import OneShotSolver

    return OneShotSolver(run_kissat)


def _open_program(command: list[str]) -> Solver:
    from pzc.backends.external import run_program
    from pzc.backends.one_shot import OneShotSolver

    return OneShotSolver(partial(run_program, command))


def _open_z3() -> Solver:
    from pzc.backends.smt import Z3Solver

    return Z3Solver()


def _missing_z3() -> str | None:
    from importlib.util import find_spec

    present = find_spec("pysmt") and find_spec("z3")
    return None if present else "install the `smt` extra, or `pip install pysmt z3-solver`"


def _embedded(title: str, prefix: str) -> Backend:
    return Backend(f"{title}, in python-sat", partial(_open_embedded, prefix))


def _program(command: list[str], advice: str) -> Backend:
    def missing() -> str | None:
        from shutil import which

        return None if which(command[0]) else advice

    return Backend(f"the program `{command[0]}`", partial(_open_program, command), missing)


def _packaged(command: str, package: str) -> Backend:
    return _program(command.split(), f"install it; on Debian or Ubuntu, `apt install {package}`")


def split_command(text: str, windows: bool) -> list[str]:
    """The program and its arguments. A path with spaces may have lost its quotes to the shell."""
    from shlex import shlex
    from shutil import which

    lexer = shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if windows:
        lexer.escape, lexer.quotes = "", '"'
    words = list(lexer)
    for count in range(1, len(words) + 1):
        if which(program := " ".join(words[:count])):
            return [program, *words[count:]]
    return words


def _from_command(text: str) -> Backend:
    try:
        command = split_command(text, windows=os.name == "nt")
    except ValueError:
        command = []
    if not command:
        example = f'for example "{COMMAND_PREFIX}kissat -q"'
        raise error("E0720", f"`{COMMAND_PREFIX}{text}` holds no readable command", None, example)
    return _program(command, f"put `{command[0]}` on the PATH, or give its full path")


def _third_party(only: str | None = None) -> dict[str, Backend]:
    from importlib.metadata import entry_points

    found = {}
    for entry in entry_points(group=ENTRY_POINT_GROUP):
        if only in (None, entry.name):
            try:
                backend = entry.load()
                if not isinstance(backend, Backend):
                    raise TypeError("it is not a pzc.backends.Backend")
            except Exception as problem:  # one broken plug-in must not hide the others
                advice = f"`{entry.value}` could not be loaded: {problem}"
                backend = Backend("a plug-in", entry.load, partial(str, advice))
            found[entry.name] = backend
    return found


_BUILT_IN = {
    "auto": Backend("MiniSat, then CaDiCaL if the search is long, in python-sat", _open_escalating),
    "minisat22": _embedded("MiniSat 2.2", "minisat22"),
    "glucose4": _embedded("Glucose 4.1", "glucose41"),
    "glucose42": _embedded("Glucose 4.2.1", "glucose421"),
    "gluecard4": _embedded("Gluecard 4", "gluecard41"),
    "maplechrono": _embedded("MapleLCMDistChronoBT", "maplechrono"),
    "cadical153": _embedded("CaDiCaL 1.5.3", "cadical153"),
    "cadical195": _embedded("CaDiCaL 1.9.5", "cadical195"),
    "cadical300": _embedded("CaDiCaL 3.0.0", "cadical300"),
    "kissat404": Backend("Kissat 4.0.4, in python-sat", _open_kissat),
    "cadical": _packaged("cadical -q", "cadical"),
    "cryptominisat": _packaged("cryptominisat5 --verb 0", "cryptominisat"),
    "minisat": _packaged("minisat -verb=0 {cnf} {result}", "minisat"),
    "z3": Backend("Z3, through pysmt", _open_z3, _missing_z3),
}
