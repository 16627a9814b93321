"""A worker process that the event loop can wait for, and whose task it can call off."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from pzc.grammar.diagnostics import PzError
from pzc.workers import Failure, Limits, Worker
from pzc.workers.runner import Result

# A task that ends this soon is let finish, which is cheaper than starting a new process.
_GRACE_SECONDS = 0.5


class Background:
    """Runs one task at a time, in the order in which they are asked for."""

    def __init__(self, limits: Limits, prepare: Callable[[], object]) -> None:
        self._worker = Worker(limits, prepare, fork=False)
        self._thread = ThreadPoolExecutor(1)
        self._turn = asyncio.Lock()
        self._is_outdated = False

    async def attempt(self, work: Callable[[], Result]) -> Result | Failure:
        async with self._turn:
            if self._is_outdated:
                self._is_outdated = False
                self._worker.close()
            running = asyncio.wrap_future(self._thread.submit(self._attempt, work))
            try:
                return await asyncio.shield(running)
            except asyncio.CancelledError:
                while not (await asyncio.wait([running], timeout=_GRACE_SECONDS))[0]:
                    self._worker.abort()
                    self.renew()  # the kill may have come just after the result
                raise

    def renew(self) -> None:
        """The next task gets a new process."""
        self._is_outdated = True

    def _attempt(self, work: Callable[[], Result]) -> Result | Failure:
        try:
            return self._worker.attempt(work)
        except PzError as problem:  # no process could be started
            return Failure(problem)
