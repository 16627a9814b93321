"""The solvers compiled into python-sat.

They are called through `pysolvers`, its private extension module: the public `pysat.solvers` takes
ten times as long to import, and nearly twice as long to load clauses. No other module imports it,
pyproject.toml pins python-sat, and tests/backends/test_embedded.py compares the two.
"""

import signal
import sys
from collections import deque
from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import Any

import pysolvers


class _Handle:
    """One solver object, and the functions `PREFIX_name` that work on it."""

    def __init__(self, prefix: str) -> None:
        self._handle: object = None
        self._prefix = prefix
        self._is_cadical = prefix.startswith("cadical")
        self._handle = getattr(pysolvers, prefix + "_new")()

    def add(self, clauses: Iterable[Sequence[int]]) -> None:
        add_clause = getattr(pysolvers, self._prefix + "_add_cl")
        deque(map(add_clause, repeat(self._handle), clauses), maxlen=0)

    def model(self) -> list[int]:
        return self._call("model") or []

    def close(self) -> None:
        if self._handle is not None:
            self._call("del", *([None] if self._is_cadical else []))  # None: no proof file
            self._handle = None

    __del__ = close

    def _call(self, name: str, *arguments: object) -> Any:  # the extension has no types
        return getattr(pysolvers, f"{self._prefix}_{name}")(self._handle, *arguments)

    def _search(self, name: str, *arguments: object) -> int | None:
        try:
            status: int | None = self._call(name, *arguments)
            return status
        except pysolvers.error:
            # Ctrl-C jumped out of the search, so the solver is unsafe even to free.
            self._handle = None
            _restore_interrupts()
            raise KeyboardInterrupt from None


class IncrementalSolver(_Handle):
    incremental = True

    def __init__(self, prefix: str) -> None:
        super().__init__(prefix)
        self._assumptions: list[int] = []
        if self._is_cadical:
            self._call("set", "lucky", 0)  # its guesses at a model would override `prefer`
        if prefix == "cadical300":
            self._call("set", "factor", 0)  # it would number variables of its own among ours

    def solve(self, assumptions: Sequence[int] = (), conflicts: int | None = None) -> bool | None:
        self._assumptions = assumed = list(assumptions)
        if conflicts is None:
            return bool(self._search("solve", assumed, _interruptible()))
        self._call("cbudget", max(conflicts, 1))  # 0 would mean no budget
        if self._is_cadical:
            status = self._search("solve_lim", assumed, _interruptible())
            return status > 0 if status else None
        status = self._search("solve_lim", assumed, _interruptible(), 0)
        return None if status is None else bool(status)

    def core(self) -> list[int]:
        if not self._assumptions:
            return []
        return self._call("core", *([self._assumptions] if self._is_cadical else [])) or []

    def prefer(self, literals: Sequence[int]) -> None:
        self._call("setphases", list(literals))


class _Kissat(_Handle):
    def solve(self) -> bool:
        return bool(self._search("solve", _interruptible()))


def run_kissat(clauses: Sequence[Sequence[int]]) -> list[int] | None:
    """A fresh Kissat each time: it aborts on a clause added after a solve."""
    kissat = _Kissat("kissat404")
    try:
        kissat.add(clauses)
        return kissat.model() if kissat.solve() else None
    finally:
        kissat.close()


def _restore_interrupts() -> None:
    """After Ctrl-C, python-sat leaves its own handler in place and the signal blocked."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])


def _interruptible() -> int:
    """Whether the solver may take over Ctrl-C: only where it would raise KeyboardInterrupt."""
    if signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        return 0
    threading = sys.modules.get("threading")
    return int(threading is None or threading.current_thread() is threading.main_thread())
