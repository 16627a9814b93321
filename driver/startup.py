"""Loads what every puzzle needs, so that it counts against no puzzle's limits or time."""

from contextlib import suppress
from importlib import import_module

from pzc.backends import open_solver
from pzc.compiler.load import open_text, prelude_defs
from pzc.grammar.diagnostics import PzError


def warm_up(backend: str | None = None, parser: bool = True) -> None:
    import_module("pzc.analysis.verdict")
    if parser:
        import_module("pzc.compiler.data")
        open_text("pz 1\n")
    prelude_defs()
    with suppress(PzError):  # a Dask worker may lack the backend; each puzzle will then say so
        open_solver(backend).close()
