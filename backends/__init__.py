"""SAT solvers behind one protocol."""

from pzc.backends.protocol import Backend, Solver
from pzc.backends.registry import DEFAULT, all_backends, find_backend, open_solver

__all__ = ["DEFAULT", "Backend", "Solver", "all_backends", "find_backend", "open_solver"]
