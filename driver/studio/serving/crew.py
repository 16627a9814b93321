"""Warm worker processes that the event loop can wait for, listen to and call off."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from itertools import count
from typing import Any

from pzc.grammar.diagnostics import PzError
from pzc.startup import warm_up
from pzc.workers import Failure, Limits, Worker
from pzc.workers.runner import Result

Listener = Callable[[Any], object]  # of whatever the work passes to `note`

# Work that ends this soon after it is called off is let finish: a new process would cost more.
_GRACE_SECONDS = 0.4
_TASKS = ("catalogue", "jobs", "showing.view")


class Crew:
    """Up to `most` workers. One is kept ready, so new work never waits for old work to stop."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._workers: list[Worker] = []
        # The one that worked last comes first, since it has the genre loaded; a new one comes last.
        self._idle: asyncio.PriorityQueue[tuple[int, Worker]] = asyncio.PriorityQueue()
        self._ranks = count(1)
        self._starting = 0
        self._threads = ThreadPoolExecutor(most)
        self._chores: set[asyncio.Task[None]] = set()
        self._is_closed = False
        self._hire()

    async def attempt(
        self, work: Callable[[], Result], limits: Limits, listener: Listener = id
    ) -> Result | Failure:
        """Cancelling this stops the work, and `listener` hears no more of it."""
        if self._idle.qsize() + self._starting < 2:
            self._hire()
        _, worker = await self._idle.get()
        loop, listeners = asyncio.get_running_loop(), [listener]

        def hear(note: object) -> None:
            for each in listeners:
                each(note)

        worker.limits = limits
        worker.on_note = lambda note: loop.call_soon_threadsafe(hear, note)
        running = self._started(worker, work)
        try:
            return await asyncio.shield(running)
        finally:
            listeners.clear()
            if running.done() and not isinstance(running.result(), Failure):
                self._idle.put_nowait((-next(self._ranks), worker))
            else:
                self._later(self._recover(worker, running))

    async def close(self) -> None:
        self._is_closed = True
        while self._idle.qsize() < len(self._workers):
            for worker in self._workers:
                worker.abort()
            await asyncio.sleep(0.02)
        for worker in self._workers:
            worker.close()
        self._threads.shutdown()

    def _hire(self) -> None:
        if len(self._workers) < self._most:
            self._workers.append(worker := Worker(Limits(), _prepare, fork=False))
            self._starting += 1
            self._later(self._warm(worker, is_new=True))

    def _started(
        self, worker: Worker, work: Callable[[], Result]
    ) -> asyncio.Future[Result | Failure]:
        def attempt() -> Result | Failure:
            try:
                return worker.attempt(work)
            except PzError as problem:  # no process could be started
                return Failure(problem)

        return asyncio.wrap_future(self._threads.submit(attempt))

    async def _recover(self, worker: Worker, running: asyncio.Future[Any]) -> None:
        is_killed = False
        while not (await asyncio.wait([running], timeout=_GRACE_SECONDS))[0]:
            worker.abort()
            is_killed = True
        if is_killed:  # perhaps just after its result, so that it would pass for idle
            worker.close()
        self._starting += 1
        await self._warm(worker, is_killed)

    async def _warm(self, worker: Worker, is_new: bool) -> None:
        if not self._is_closed:
            await self._started(worker, int)
        self._starting -= 1
        self._idle.put_nowait((next(self._ranks) * (1 if is_new else -1), worker))

    def _later(self, chore: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(chore)
        self._chores.add(task)
        task.add_done_callback(self._chores.discard)


def _prepare() -> None:
    for name in _TASKS:
        import_module(f"pzc.studio.{name}")
    warm_up()
