"""A worker process as its parent sees it: forked, or started as a new interpreter."""

import os
import pickle
import signal
import sys
from abc import ABC, abstractmethod
from contextlib import suppress
from io import RawIOBase
from typing import TYPE_CHECKING

from pzc.workers import guardian, worker
from pzc.workers.worker import HEADER_BYTES, Duty, Message

if TYPE_CHECKING:
    from subprocess import Popen

_CHUNK = 1 << 16
_START = (
    "import sys; sys.path[:] = sys.argv[2:]; from pzc.workers import worker; "
    "worker.serve_standard_streams(int(sys.argv[1]) or None)"
)


def can_fork() -> bool:
    """Only with one thread: a fork copies the locks of others in whatever state they are."""
    threading = sys.modules.get("threading")
    return hasattr(os, "fork") and (threading is None or threading.active_count() == 1)


class Process(ABC):
    """Three pipes lead to it: tasks, results, and a lifeline that closes when the parent ends."""

    def __init__(self, duty: Duty) -> None:
        self._received = bytearray()
        self._idle_bytes = 0
        self._programs: list[Popen[bytes]] = []  # the worker unless it is forked, and its guardian
        (tasks, to_tasks), (results, to_results) = os.pipe(), os.pipe()
        lifeline, to_lifeline = os.pipe()
        # Unbuffered, so that a fork of this process can close them without writing anything.
        self._tasks = open(to_tasks, "wb", 0)  # noqa: SIM115
        self._results: RawIOBase = open(results, "rb", 0)  # noqa: SIM115
        self._lifeline = open(to_lifeline, "wb", 0)  # noqa: SIM115
        _running.add(self)
        try:
            self.pid = self._start(duty, tasks, to_results, lifeline)
            if sys.platform != "linux":
                self._start_guardian(lifeline)
        except BaseException:
            self._close_pipes()
            raise
        finally:
            for end in (tasks, to_results, lifeline):
                os.close(end)

    @abstractmethod
    def _start(self, duty: Duty, tasks: int, results: int, lifeline: int) -> int:
        """Starts the worker on its ends of the pipes, and returns its process id."""

    @abstractmethod
    def _wait(self) -> int: ...

    def fileno(self) -> int:
        """Readable when `receive` will not block."""
        return self._results.fileno()

    def send(self, message: object) -> None:
        with suppress(OSError):  # a dead worker is noticed by `receive`
            worker.send(self._tasks, message)

    def receive(self) -> list[Message] | None:
        """The messages that are now complete, or None when the worker has gone."""
        chunk = self._results.read(_CHUNK)
        if not chunk:
            return None
        buffer, messages = self._received, []
        buffer += chunk
        while len(buffer) >= (end := HEADER_BYTES + int.from_bytes(buffer[:HEADER_BYTES])):
            messages.append(pickle.loads(buffer[HEADER_BYTES:end]))
            del buffer[:end]
        return messages

    def limit_memory(self, megabytes: int | None) -> None:
        """Has the kernel refuse it more than this, beyond what it held before its first task."""
        if sys.platform == "linux":
            import resource

            self._idle_bytes = self._idle_bytes or self._address_space()
            soft, hard = resource.getrlimit(resource.RLIMIT_AS)  # never more than the parent has
            if megabytes:
                wanted = self._idle_bytes + (megabytes << 20)
                soft = wanted if soft == resource.RLIM_INFINITY else min(soft, wanted)
            with suppress(OSError, OverflowError):  # it has died, or the limit is beyond reach
                resource.prlimit(self.pid, resource.RLIMIT_AS, (soft, hard))

    def megabytes_kept(self) -> int:
        """The memory that it did not give back after earlier tasks."""
        return (self._address_space() - self._idle_bytes) >> 20 if self._idle_bytes else 0

    def kill(self) -> None:
        guardian.kill_tree(self.pid)

    def stop(self) -> int:
        """Kills it and its children. Returns its exit status, or minus the signal that ended it."""
        self.kill()
        for program in self._programs:
            program.kill()
            program.wait()
        self._close_pipes()
        return self._wait()

    def _close_pipes(self) -> None:
        _running.discard(self)
        for pipe in (self._tasks, self._results, self._lifeline):
            pipe.close()

    def _disown(self) -> None:
        """In a fork of the parent, whose copy of the lifeline would keep the worker alive."""
        self._close_pipes()
        for program in self._programs:
            program.returncode = 0  # it is no child of this process

    def _address_space(self) -> int:
        try:
            with open(f"/proc/{self.pid}/statm", "rb") as file:
                return int(file.read().split()[0]) * os.sysconf("SC_PAGE_SIZE")
        except OSError:
            return 0

    def _start_guardian(self, lifeline: int) -> None:
        """Only Linux can turn the closing of the lifeline into a signal."""
        from subprocess import DEVNULL, Popen

        command = [sys.executable, "-I", "-S", guardian.__file__, str(self.pid)]
        self._programs.append(
            Popen(command, stdin=lifeline, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True)
        )


class ForkedProcess(Process):
    def _start(self, duty: Duty, tasks: int, results: int, lifeline: int) -> int:
        if pid := os.fork():
            return pid
        try:
            worker.detach(lifeline)
            worker.serve(open(tasks, "rb"), open(results, "wb", 0), duty)  # noqa: SIM115
        finally:
            os._exit(1)  # never return into the parent's code

    def _wait(self) -> int:
        try:
            return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        except ChildProcessError:  # the host program ignores SIGCHLD
            return -signal.SIGKILL


class FreshProcess(Process):
    """Not `multiprocessing`, which re-runs the host's main module and is barred in Dask workers."""

    def __init__(self, duty: Duty) -> None:
        super().__init__(duty)
        self.send(duty)

    def _start(self, duty: Duty, tasks: int, results: int, lifeline: int) -> int:
        from subprocess import Popen

        inherited = [lifeline] if sys.platform == "linux" else []
        command = [sys.executable, "-c", _START, str(lifeline if inherited else 0), *sys.path]
        child = Popen(command, stdin=tasks, stdout=results, pass_fds=inherited, process_group=0)
        self._programs.append(child)
        if sys.platform == "win32":
            self._results = _as_socket(self._results)
        return child.pid

    def _wait(self) -> int:
        return self._programs[0].wait()


def _as_socket(pipe: RawIOBase) -> RawIOBase:
    """Windows can wait on sockets but not on pipes, so a thread copies from one to the other."""
    import socket
    import threading

    near, far = socket.socketpair()

    def relay() -> None:
        with suppress(OSError), far, pipe:
            while chunk := pipe.read(_CHUNK):
                far.sendall(chunk)

    threading.Thread(target=relay, daemon=True).start()
    with near:  # it stays open for as long as the file does
        return near.makefile("rb", 0)


def _disown_all() -> None:
    for process in list(_running):
        process._disown()


_running: set[Process] = set()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown_all)
