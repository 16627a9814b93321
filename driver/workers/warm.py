"""Workers that wait between calls, for a program with threads, which cannot safely fork.

A new interpreter takes some tenths of a second to start, and a call to a waiting one a few
milliseconds.
"""

import atexit
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from pzc.workers.pool import Worker
from pzc.workers.runner import Failure, Limits, Result

_MOST_IDLE = max(os.cpu_count() or 1, 4)


class _Inherited(NamedTuple):
    """What a worker takes from its parent as it starts."""

    environment: dict[str, str]
    module_path: list[str]


class WarmWorkers:
    """Any thread may make a call. It gets a worker to itself: an idle one, or else a new one.

    A call runs in the caller's present working directory and environment. Workers end when the
    caller's process does.
    """

    def __init__(self, prepare: Callable[[], object] | None = None) -> None:
        self._prepare = prepare
        # No lock is needed: `pop` and `append` are atomic, and whoever pops a worker owns it.
        self._idle: list[tuple[Worker, _Inherited]] = []
        atexit.register(self.close)
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._idle.clear)

    def attempt(self, work: Callable[[], Result], limits: Limits) -> Result | Failure:
        """`work` and its result must pickle."""
        try:
            folder = os.getcwd()
        except FileNotFoundError:  # it was deleted, so only a new worker can be in it
            with Worker(limits, self._prepare, fork=False) as worker:
                return worker.attempt(work)
        inherited = _Inherited(os.environ.copy(), sys.path.copy())
        worker = self._take(inherited) or Worker(limits, self._prepare, fork=False)
        worker.limits = limits
        try:
            outcome = worker.attempt(partial(_in_folder, folder, work))
        except BaseException:  # such as Ctrl-C, which leaves it at work
            worker.close()
            raise
        if len(self._idle) < _MOST_IDLE:
            self._idle.append((worker, inherited))
        else:
            worker.close()
        return outcome

    def close(self) -> None:
        """Stops the idle workers. A later call starts a new one."""
        self._take(None)

    def _take(self, wanted: _Inherited | None) -> Worker | None:
        """An idle worker that inherited what is wanted. Others that are met are stopped."""
        while True:
            try:
                worker, inherited = self._idle.pop()
            except IndexError:
                return None
            if inherited == wanted:
                return worker
            worker.close()


def _in_folder(folder: str, work: Callable[[], Result]) -> Result:
    os.chdir(folder)
    try:
        return work()
    finally:
        with suppress(OSError):
            os.chdir(os.sep)  # an idle worker must not keep a folder from being removed
