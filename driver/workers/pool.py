"""Reused worker processes on this machine. The parent keeps the limits, and runs no task."""

import math
import operator
import os
import selectors
import signal
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Generic, cast

from pzc.faults import TIMED_OUT, WORKER_DIED
from pzc.grammar.diagnostics import PzError, error
from pzc.workers.process import ForkedProcess, FreshProcess, Process, can_fork
from pzc.workers.runner import Failure, Limits, Result, Runner, Task, unless_failed
from pzc.workers.worker import NOTE, READY, SPENT, Duty

_START_UP_SECONDS = 120.0
_LONGEST_WAIT = 3600.0
_MOST_MEGABYTES_KEPT = 512


class _Slot(Generic[Task]):
    """A worker, and the task it has or will get once it is ready."""

    task: Task

    def __init__(self, process: Process) -> None:
        self.process = process
        self.ready = False
        self.deadline = time.monotonic() + _START_UP_SECONDS
        self.cpu_before = 0.0
        self.note: object = None


class Pool(Runner[Task, Result]):
    """Runs `work(task)` in up to `jobs` workers; `prepare()` runs before any task is timed.

    Tasks and results must pickle. Without `fork`, so must the two functions.
    `limits` may be changed between runs, and so may `on_note`, which gets each note as it comes.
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
        self._duty = Duty(work, prepare)
        self._jobs = jobs
        self.limits = limits
        self.on_note: Callable[[object], object] = lambda note: None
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
                    finished += self._read_messages(slot)
                elif now >= slot.deadline:
                    finished.append((slot.task, self._stop_busy(slot, late=True)))
            yield from finished

    def close(self) -> None:
        self._backlog.clear()
        for slots in (self._busy, self._idle):
            while slots:
                slots.pop().process.stop()

    def abort(self) -> None:
        """Makes the tasks in progress fail now. Another thread may call this."""
        for slot in list(self._busy):
            slot.process.kill()

    def _assign(self, task: Task) -> None:
        while self._idle and not self._is_reusable(self._idle[-1].process):
            self._idle.pop().process.stop()
        slot = self._idle.pop() if self._idle else _Slot(self._start())
        slot.task, slot.note = task, None
        self._busy.append(slot)
        if slot.ready:
            self._dispatch(slot)

    def _start(self) -> Process:
        if self._fork and self._duty.prepare:
            self._duty.prepare()  # once, for every worker that will be forked
            self._duty = self._duty._replace(prepare=None)
        try:
            return ForkedProcess(self._duty) if self._fork else FreshProcess(self._duty)
        except OSError as problem:
            message = f"a worker process could not start: {problem.strerror}"
            raise error(WORKER_DIED, message) from None

    def _dispatch(self, slot: _Slot[Task]) -> None:
        slot.process.limit_memory(self.limits.megabytes)
        slot.process.send(self.limits.seconds)
        slot.process.send(slot.task)
        slot.deadline = time.monotonic() + (self.limits.seconds or math.inf)

    def _wait(self) -> tuple[float, list[Process]]:
        patience = min(slot.deadline for slot in self._busy) - time.monotonic()
        processes = [slot.process for slot in self._busy]
        readable = _readable(processes, min(max(patience, 0), _LONGEST_WAIT))
        return time.monotonic(), readable

    def _read_messages(self, slot: _Slot[Task]) -> list[tuple[Task, Result | Failure]]:
        messages = slot.process.receive()
        if messages is None:
            return [(slot.task, self._stop_busy(slot, late=False))]
        for kind, value, cpu in messages:
            if kind == READY:
                slot.ready, slot.cpu_before = True, cpu
                self._dispatch(slot)
            elif kind == NOTE:
                slot.note = value
                self.on_note(value)
            else:
                if isinstance(value, Failure):
                    value = value._replace(cpu_s=cpu - slot.cpu_before, note=slot.note)
                slot.cpu_before = cpu
                self._release(slot, spent=kind == SPENT)
                return [(slot.task, cast("Result | Failure", value))]
        return []

    def _release(self, slot: _Slot[Task], spent: bool) -> None:
        self._busy.remove(slot)
        if not spent and self._is_reusable(slot.process):
            self._idle.append(slot)
        else:
            slot.process.stop()

    def _is_reusable(self, process: Process) -> bool:
        # Memory that one task leaves behind must not count against the next.
        most = min((self.limits.megabytes or math.inf) / 4, _MOST_MEGABYTES_KEPT)
        # An idle worker has nothing to say, so one that is readable has died.
        return process.megabytes_kept() <= most and not _readable([process], 0)

    def _stop_busy(self, slot: _Slot[Task], late: bool) -> Failure:
        """Stops a worker that has died or is `late`, and says why its task failed."""
        self._busy.remove(slot)
        before = _children_cpu()
        status = slot.process.stop()
        cpu = max(_children_cpu() - before - slot.cpu_before, 0.0)
        if not slot.ready:
            advice = "PZC_DEBUG=1 shows what it printed"
            return Failure(error(WORKER_DIED, "a worker process could not start", None, advice))
        if self.limits.seconds and (late or -status == getattr(signal, "SIGALRM", None)):
            message = f"no result within {self.limits.seconds:g} s"
            problem = error(TIMED_OUT, message, None, "--timeout raises the limit")
            return Failure(problem, True, cpu, slot.note)
        return Failure(_died(status), False, cpu, slot.note)


class Worker(Pool[Callable[[], object], object]):
    """One call after another, each under the limits. A process that is lost is replaced."""

    def __init__(
        self, limits: Limits, prepare: Callable[[], object] | None = None, fork: bool | None = None
    ) -> None:
        super().__init__(operator.call, 1, limits, prepare, fork)

    def attempt(self, work: Callable[[], Result]) -> Result | Failure:
        """`work` and its result must pickle."""
        ((_, outcome),) = self.run([work])
        return cast("Result | Failure", outcome)

    def call(self, work: Callable[[], Result]) -> Result:
        """As `attempt`, but a failure is raised as a PzError."""
        return unless_failed(self.attempt(work))


def attempt_alone(work: Callable[[], Result], limits: Limits) -> Result | Failure:
    """One call in a worker of its own. If that is forked, `work` is not copied."""
    pool: Pool[tuple[()], Result]
    with Pool(partial(_call, work), limits=limits) as pool:
        ((_, outcome),) = pool.run([()])
    return outcome


def run_alone(work: Callable[[], Result], limits: Limits) -> Result:
    return unless_failed(attempt_alone(work, limits))


def _call(work: Callable[[], Result], _: object) -> Result:
    return work()


def _readable(processes: list[Process], patience: float) -> list[Process]:
    with getattr(selectors, "PollSelector", selectors.SelectSelector)() as selector:
        for process in processes:
            selector.register(process, selectors.EVENT_READ, process)
        return [key.data for key, _ in selector.select(patience)]


def _children_cpu() -> float:
    times = os.times()
    return times.children_user + times.children_system


def _died(status: int) -> PzError:
    if status >= 0:
        return error(WORKER_DIED, f"the worker process exited with status {status}")
    names = {number.value: number.name for number in signal.Signals}
    name = names.get(-status, f"signal {-status}")
    hints = ["some solvers abort when memory runs out; --memory raises the limit"]
    message = f"the worker process was ended by {name}"
    return error(WORKER_DIED, message, None, *(hints if name == "SIGABRT" else []))
