"""Reused worker processes on this machine. The parent keeps the limits, and runs no task."""

import math
import operator
import os
import selectors
import signal
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, Generic, cast

from pzc.faults import TIMED_OUT, WORKER_DIED
from pzc.grammar.diagnostics import PzError, error
from pzc.workers.process import ForkedProcess, FreshProcess, Process, can_fork
from pzc.workers.runner import Failure, Limits, Result, Runner, Task
from pzc.workers.worker import NOTE, READY, SPENT, Duty

_START_UP_SECONDS = 120.0
_LONGEST_WAIT = 3600.0


class _Slot(Generic[Task]):
    """A worker, and the task it has or will get once it is ready."""

    task: Task

    def __init__(self, process: Process) -> None:
        self.process = process
        self.ready = False
        self.deadline = time.monotonic() + _START_UP_SECONDS
        self.cpu_before = 0.0
        self.note: Any = None


class Pool(Runner[Task, Result]):
    """Runs `work(task)` in up to `jobs` workers; `prepare()` runs before any task is timed.

    Tasks and results must pickle. Without `fork`, so must the two functions.
    """

    def __init__(
        self,
        work: Callable[[Task], Result],
        jobs: int = 1,
        limits: Limits = Limits(),  # noqa: B008
        prepare: Callable[[], object] | None = None,
        fork: bool | None = None,
    ) -> None:
        super().__init__()
        self._duty = Duty(work, prepare, limits)
        self._jobs = jobs
        self._limits = limits
        self._fork = can_fork() if fork is None else fork
        self._idle: list[_Slot[Task]] = []
        self._busy: list[_Slot[Task]] = []

    def run(self, tasks: Iterable[Task]) -> Iterator[tuple[Task, Result | Failure]]:
        self.add(tasks)
        while True:
            while len(self._busy) < self._jobs and (drawn := self._draw()):
                self._assign(drawn[0])
            if not self._busy:
                return
            # What a worker has sent is read before its deadline is looked at, and nothing is
            # yielded in between, so a slow consumer cannot turn a result into a time-out.
            now, readable = self._wait()
            finished = []
            for slot in list(self._busy):
                if slot.process in readable:
                    finished += self._hear(slot)
                elif now >= slot.deadline:
                    finished.append((slot.task, self._bury(slot, late=True)))
            yield from finished

    def close(self) -> None:
        self._backlog.clear()
        for slots in (self._busy, self._idle):
            while slots:
                slots.pop().process.stop()

    def abort(self) -> None:
        """From another thread: make the tasks in progress fail now."""
        for slot in list(self._busy):
            slot.process.kill()

    def _assign(self, task: Task) -> None:
        # An idle worker has nothing to say, so one that is readable has died.
        while self._idle and _readable([self._idle[-1].process], 0):
            self._idle.pop().process.stop()
        slot = self._idle.pop() if self._idle else _Slot(self._start())
        slot.task, slot.note = task, None
        self._busy.append(slot)
        if slot.ready:
            self._dispatch(slot)

    def _start(self) -> Process:
        if not self._fork:
            return FreshProcess(self._duty)
        if self._duty.prepare:
            self._duty.prepare()  # once, for every worker that will be forked
            self._duty = self._duty._replace(prepare=None)
        return ForkedProcess(self._duty)

    def _dispatch(self, slot: _Slot[Task]) -> None:
        slot.process.send(slot.task)
        slot.deadline = time.monotonic() + (self._limits.seconds or math.inf)

    def _wait(self) -> tuple[float, list[Process]]:
        patience = min(slot.deadline for slot in self._busy) - time.monotonic()
        processes = [slot.process for slot in self._busy]
        readable = _readable(processes, min(max(patience, 0), _LONGEST_WAIT))
        return time.monotonic(), readable

    def _hear(self, slot: _Slot[Task]) -> list[tuple[Task, Result | Failure]]:
        messages = slot.process.receive()
        if messages is None:
            return [(slot.task, self._bury(slot, late=False))]
        for kind, cpu, value in messages:
            if kind == READY:
                slot.ready, slot.cpu_before = True, cpu
                if self._limits.megabytes:
                    slot.process.limit_memory(self._limits.megabytes)
                self._dispatch(slot)
            elif kind == NOTE:
                slot.note = value
            else:
                if isinstance(value, Failure):
                    value = value._replace(cpu_s=cpu - slot.cpu_before, note=slot.note)
                slot.cpu_before = cpu
                self._release(slot, spent=kind == SPENT)
                return [(slot.task, value)]
        return []

    def _release(self, slot: _Slot[Task], spent: bool) -> None:
        self._busy.remove(slot)
        # Memory that one task leaves behind must not count against the next.
        if spent or slot.process.megabytes_kept() * 4 > (self._limits.megabytes or math.inf):
            slot.process.stop()
        else:
            self._idle.append(slot)

    def _bury(self, slot: _Slot[Task], late: bool) -> Failure:
        self._busy.remove(slot)
        before = _children_cpu()
        status = slot.process.stop()
        cpu = max(_children_cpu() - before - slot.cpu_before, 0.0)
        if not slot.ready:
            advice = "PZC_DEBUG=1 shows what it printed"
            return Failure(error(WORKER_DIED, "a worker process could not start", None, advice))
        if self._limits.seconds and (late or -status == getattr(signal, "SIGALRM", None)):
            message = f"no result within {self._limits.seconds:g} s"
            problem = error(TIMED_OUT, message, None, "--timeout raises the limit")
            return Failure(problem, True, cpu, slot.note)
        return Failure(_death(status), False, cpu, slot.note)


class Worker(Pool[Callable[[], Any], Any]):
    """One call after another, each under the limits. A worker that is lost is replaced."""

    def __init__(self, limits: Limits, prepare: Callable[[], object] | None = None) -> None:
        super().__init__(operator.call, 1, limits, prepare)

    def call(self, work: Callable[[], Result]) -> Result:
        """`work` must pickle. Whatever goes wrong is raised as a PzError."""
        ((_, outcome),) = self.run([work])
        return cast(Result, _unless_failed(outcome))


def run_alone(work: Callable[[], Result], limits: Limits) -> Result:
    """One call in a worker of its own. Where that is forked, `work` is not copied."""
    pool: Pool[tuple[()], Result]
    with Pool(partial(_call, work), limits=limits) as pool:
        ((_, outcome),) = pool.run([()])
    return _unless_failed(outcome)


def _call(work: Callable[[], Result], _: object) -> Result:
    return work()


def _unless_failed(outcome: Result | Failure) -> Result:
    if isinstance(outcome, Failure):
        raise outcome.error
    return outcome


def _readable(processes: list[Process], patience: float) -> list[Process]:
    with getattr(selectors, "PollSelector", selectors.SelectSelector)() as selector:
        for process in processes:
            selector.register(process, selectors.EVENT_READ, process)
        return [key.data for key, _ in selector.select(patience)]


def _children_cpu() -> float:
    times = os.times()
    return times.children_user + times.children_system


def _death(status: int) -> PzError:
    if status >= 0:
        return error(WORKER_DIED, f"the worker process exited with status {status}")
    names = {number.value: number.name for number in signal.Signals}
    name = names.get(-status, f"signal {-status}")
    hints = ["some solvers abort when memory runs out; --memory raises the limit"]
    message = f"the worker process was ended by {name}"
    return error(WORKER_DIED, message, None, *(hints if name == "SIGABRT" else []))
