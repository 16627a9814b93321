"""A worker process as its parent sees it: forked where that is safe, or else started afresh."""

import os
import pickle
import signal
import sys
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import Any, BinaryIO, cast

from pzc.workers import guardian, worker
from pzc.workers.worker import HEADER_BYTES, Duty

_CHUNK = 1 << 16
_START = (
    "import sys; sys.path[:] = sys.argv[2:]; from pzc.workers import worker; "
    "worker.serve_standard_streams(int(sys.argv[1]) or None)"
)


def can_fork() -> bool:
    """A fork copies the locks of other threads in whatever state they are."""
    threading = sys.modules.get("threading")
    return hasattr(os, "fork") and (threading is None or threading.active_count() == 1)


class Process(ABC):
    pid: int
    _tasks: BinaryIO

    def __init__(self) -> None:
        self._received = bytearray()
        self._idle_bytes = 0
        self._guardian: Any = None

    @abstractmethod
    def fileno(self) -> int:
        """Readable when `receive` will not block."""

    @abstractmethod
    def stop(self) -> int:
        """Kill it and its children. Gives its exit status, or minus the signal that ended it."""

    @abstractmethod
    def _read(self) -> bytes: ...

    def send(self, message: object) -> None:
        with suppress(OSError):  # a dead worker is noticed by `receive`
            worker.send(self._tasks, message)

    def receive(self) -> list[Any] | None:
        """The messages that are now complete, or None when the worker has gone."""
        chunk = self._read()
        if not chunk:
            return None
        buffer, messages = self._received, []
        buffer += chunk
        while len(buffer) >= (end := HEADER_BYTES + int.from_bytes(buffer[:HEADER_BYTES])):
            messages.append(pickle.loads(buffer[HEADER_BYTES:end]))
            del buffer[:end]
        return messages

    def limit_memory(self, megabytes: int) -> None:
        """Have the kernel refuse it more than this, beyond what it holds now."""
        if sys.platform == "linux":
            import resource

            self._idle_bytes = self._address_space()
            limit = self._idle_bytes + (megabytes << 20)
            # This fails if it has died, or is under a lower limit already.
            with suppress(OSError, ValueError, OverflowError):
                resource.prlimit(self.pid, resource.RLIMIT_AS, (limit, limit))

    def megabytes_kept(self) -> int:
        """How much of its limit it did not give back after earlier tasks."""
        return (self._address_space() - self._idle_bytes) >> 20 if self._idle_bytes else 0

    def _address_space(self) -> int:
        try:
            with open(f"/proc/{self.pid}/statm", "rb") as file:
                return int(file.read().split()[0]) * os.sysconf("SC_PAGE_SIZE")
        except OSError:
            return 0

    def kill(self) -> None:
        guardian.kill_tree(self.pid)

    def _guard(self) -> None:
        """Where no signal tells a worker that its parent has died."""
        if sys.platform != "linux":
            import subprocess

            self._guardian = subprocess.Popen(
                [sys.executable, "-I", "-S", guardian.__file__, str(self.pid)],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )

    def _end(self) -> None:
        self.kill()
        if self._guardian:
            self._guardian.kill()
            self._guardian.communicate()
        with suppress(OSError):
            self._tasks.close()


# A forked worker must close these, or its siblings would not notice the parent's death.
_parent_ends: set[int] = set()


class ForkedProcess(Process):
    def __init__(self, duty: Duty) -> None:
        super().__init__()
        (tasks, to_tasks), (self._results, to_results) = os.pipe(), os.pipe()
        lifeline, self._lifeline = os.pipe()
        self._ends = {to_tasks, self._results, self._lifeline}
        _parent_ends.update(self._ends)
        self.pid = os.fork()
        if self.pid == 0:
            try:
                worker.detach(lifeline)
                while _parent_ends:
                    os.close(_parent_ends.pop())
                worker.serve(open(tasks, "rb"), open(to_results, "wb"), duty)  # noqa: SIM115
            finally:
                os._exit(1)  # never return into the parent's code
        for end in (tasks, to_results, lifeline):
            os.close(end)
        self._tasks = open(to_tasks, "wb")  # noqa: SIM115
        self._guard()
        if self._guardian:
            self._ends.add(self._guardian.stdin.fileno())
            _parent_ends.update(self._ends)

    def fileno(self) -> int:
        return self._results

    def stop(self) -> int:
        self._end()
        _parent_ends.difference_update(self._ends)
        try:
            return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        except ChildProcessError:  # the host program ignores SIGCHLD
            return -signal.SIGKILL
        finally:
            os.close(self._results)
            os.close(self._lifeline)

    def _read(self) -> bytes:
        return os.read(self._results, _CHUNK)


class FreshProcess(Process):
    """Not `multiprocessing`, which re-runs the host's main module and is barred in Dask workers."""

    def __init__(self, duty: Duty) -> None:
        import socket
        import subprocess
        import threading

        super().__init__()
        lifeline, self._lifeline = os.pipe()
        inherited = [lifeline] if sys.platform == "linux" else []
        command = [sys.executable, "-c", _START, str(lifeline if inherited else 0), *sys.path]
        pipe = subprocess.PIPE
        self._child = subprocess.Popen(command, stdin=pipe, stdout=pipe, pass_fds=inherited)
        os.close(lifeline)
        self.pid = self._child.pid
        self._guard()
        self._tasks = cast(BinaryIO, self._child.stdin)
        # Windows can wait on sockets but not on pipes.
        self._results, self._relay_end = socket.socketpair()
        self._relay = threading.Thread(target=self._relay_results, daemon=True)
        self._relay.start()
        self.send(duty)

    def fileno(self) -> int:
        return self._results.fileno()

    def stop(self) -> int:
        self._end()
        status = self._child.wait()
        self._results.close()
        os.close(self._lifeline)
        self._relay.join(1)
        return status

    def _read(self) -> bytes:
        return self._results.recv(_CHUNK)

    def _relay_results(self) -> None:
        with suppress(OSError), self._relay_end, cast(BinaryIO, self._child.stdout) as results:
            while chunk := os.read(results.fileno(), _CHUNK):
                self._relay_end.sendall(chunk)
