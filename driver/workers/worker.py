"""The inside of a worker process, and the messages between it and its parent.

A message is a length and a pickle. The parent sends tasks. The worker sends (kind, CPU seconds so
far, value): one READY, then for each task any number of NOTEs and one DONE or SPENT.
"""

import gc
import os
import pickle
import signal
import sys
import time
from collections.abc import Callable
from typing import Any, BinaryIO, NamedTuple

from pzc.faults import as_pz_error, debugging
from pzc.grammar.recursion import room_to_recurse
from pzc.workers.runner import Failure, Limits

READY, NOTE, DONE, SPENT = range(4)  # SPENT: done, and this worker should be replaced
HEADER_BYTES = 8
_GRACE_SECONDS = 2.0
_FULL_COLLECTION_EVERY = 200

_to_parent: BinaryIO | None = None


class Duty(NamedTuple):
    work: Callable[[Any], Any]
    prepare: Callable[[], object] | None
    limits: Limits


def note(value: object) -> None:
    """Leave word with the parent, which returns it in the Failure if this task never finishes."""
    if _to_parent is not None:
        send(_to_parent, (NOTE, 0.0, value))


def cpu_seconds(clock: Callable[[], float] = time.process_time) -> float:
    """Used by this process, and by the programs it has waited for."""
    times = os.times()
    return clock() + times.children_user + times.children_system


def send(stream: BinaryIO, message: object) -> None:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    stream.write(len(data).to_bytes(HEADER_BYTES) + data)
    stream.flush()


def serve(tasks: BinaryIO, results: BinaryIO, duty: Duty) -> None:
    global _to_parent
    _to_parent = results
    if duty.prepare:
        duty.prepare()
    gc.disable()
    gc.freeze()
    send(results, (READY, cpu_seconds(), None))
    finished = 0
    while message := _receive(tasks):
        # The parent keeps the limit; the alarm is for when the parent is stopped or gone.
        _set_alarm(duty.limits.seconds + _GRACE_SECONDS if duty.limits.seconds else 0)
        kind, outcome = _attempt(duty.work, message)
        _set_alarm(0)
        try:
            send(results, (kind, cpu_seconds(), outcome))
        except (pickle.PicklingError, TypeError, AttributeError, RecursionError) as problem:
            send(results, (kind, cpu_seconds(), Failure(as_pz_error(problem))))
        del outcome
        finished += 1
        gc.collect(0 if finished % _FULL_COLLECTION_EVERY else 2)


def detach(lifeline: int | None) -> None:
    """Leave the terminal to the parent, and end, with any solver program, when the parent does."""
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
    tasks, results = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    detach(lifeline)
    with room_to_recurse():
        serve(tasks, results, pickle.loads(_receive(tasks)))


def _receive(stream: BinaryIO) -> bytes:
    return stream.read(int.from_bytes(stream.read(HEADER_BYTES)))


def _attempt(work: Callable[[Any], Any], message: bytes) -> tuple[int, Any]:
    try:
        return DONE, work(pickle.loads(message))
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
