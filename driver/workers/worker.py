"""The inside of a worker process, and the messages between it and its parent.

A message is a length and a pickle. For each task, the parent sends its time limit and then the
task. The worker sends one READY, then for each task any number of NOTEs and one DONE or SPENT.
"""

import gc
import os
import pickle
import signal
import sys
import time
from collections.abc import Callable
from io import RawIOBase
from typing import Any, BinaryIO, NamedTuple

from pzc.faults import as_pz_error, debugging
from pzc.grammar.recursion import room_to_recurse
from pzc.workers.runner import Failure

READY, NOTE, DONE, SPENT = range(4)  # SPENT: done, and this worker should be replaced
HEADER_BYTES = 8
_GRACE_SECONDS = 2.0
_FULL_COLLECTION_EVERY = 200

_to_parent: RawIOBase | None = None


class Duty(NamedTuple):
    """What a worker does with each task, and once before the first."""

    work: Callable[[Any], object]  # a task may be of any type, which only the pool knows
    prepare: Callable[[], object] | None


class Message(NamedTuple):
    kind: int
    value: object = None
    cpu_s: float = 0.0  # all that the worker has used so far


def note(value: object) -> None:
    """Sends a value to the parent, which puts it in the Failure if this task never finishes."""
    if _to_parent is not None:
        send(_to_parent, Message(NOTE, value))


def cpu_seconds(clock: Callable[[], float] = time.process_time) -> float:
    """The CPU time of this process, and of the programs that it has waited for."""
    times = os.times()
    return clock() + times.children_user + times.children_system


def send(stream: RawIOBase, message: object) -> None:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    rest = memoryview(len(data).to_bytes(HEADER_BYTES) + data)
    while rest:  # a signal can cut a write short
        rest = rest[stream.write(rest) :]


def serve(tasks: BinaryIO, results: RawIOBase, duty: Duty) -> None:
    global _to_parent
    _to_parent = results
    if duty.prepare:
        duty.prepare()
    gc.disable()
    gc.freeze()
    send(results, Message(READY, None, cpu_seconds()))
    finished = 0
    while limit := _receive(tasks):
        seconds, task = pickle.loads(limit), _receive(tasks)
        # The parent keeps the limit; the alarm is for when the parent is stopped or gone.
        _set_alarm(seconds + _GRACE_SECONDS if seconds else 0)
        kind, outcome = _attempt(duty.work, task)
        _set_alarm(0)
        try:
            send(results, Message(kind, outcome, cpu_seconds()))
        except Exception as problem:  # the result does not pickle, or is too large to
            send(results, Message(SPENT, Failure(as_pz_error(problem)), cpu_seconds()))
        del task, outcome
        finished += 1
        gc.collect(0 if finished % _FULL_COLLECTION_EVERY else 2)


def detach(lifeline: int | None) -> None:
    """Lets go of the terminal, and arranges to end, with any solver program, with the parent."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    nothing = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1) if debugging() else (0, 1, 2):
        os.dup2(nothing, stream)
    if sys.platform != "win32":
        os.setpgid(0, 0)
        fatal = (signal.SIGALRM, signal.SIGTERM, signal.SIGHUP, signal.SIGIO)
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, fatal)
    if sys.platform == "linux" and lifeline is not None:
        import fcntl

        # When the other end of the pipe closes, the kernel sends SIGIO to this process group.
        # Unlike a handler or a thread, that works while a solver holds the interpreter.
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)


def serve_standard_streams(lifeline: int | None) -> None:
    """The main function of a worker that was started afresh."""
    tasks, results = open(os.dup(0), "rb"), open(os.dup(1), "wb", 0)  # noqa: SIM115
    detach(lifeline)
    with room_to_recurse():
        serve(tasks, results, pickle.loads(_receive(tasks)))


def _receive(stream: BinaryIO) -> bytes:
    return stream.read(int.from_bytes(stream.read(HEADER_BYTES)))


def _attempt(work: Callable[[object], object], task: bytes) -> tuple[int, object]:
    try:
        return DONE, work(pickle.loads(task))
    except MemoryError:
        pass  # reported below, once the traceback has let go of the memory
    except Exception as problem:
        return DONE, Failure(as_pz_error(problem))
    return SPENT, Failure(as_pz_error(MemoryError()))


def _set_alarm(seconds: float) -> None:
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_REAL, min(seconds, 1e8))
    else:  # its watchdog is a thread in C, which runs while a solver holds the interpreter
        import faulthandler

        faulthandler.cancel_dump_traceback_later()
        if seconds:
            faulthandler.dump_traceback_later(min(seconds, 1e6), file=2, exit=True)
