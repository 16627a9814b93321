"""Tasks that misbehave on request. Workers that start afresh import them from here."""

import os
import signal
import subprocess
import sys
import time

from pzc.grammar.diagnostics import error
from pzc.workers import note

kept = []
prepared = []


def prepare():
    prepared.append(True)


def fail_to_prepare():
    raise RuntimeError("no start")


def _wait_for(path):
    while not path.exists():
        time.sleep(0.01)


class _Receipt:
    """Arrives as 0, and makes a file once the worker has sent it."""

    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return int, ()

    def __del__(self):
        self.path.touch()


def perform(task):
    kind, value = task
    note(value)
    if kind == "hang":
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM, signal.SIGALRM])
        time.sleep(1000)
    elif kind == "spawn":
        child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(1000)"])
        with open(value + ".part", "w") as file:
            file.write(f"{os.getpid()} {child.pid}")
        os.rename(value + ".part", value)
        child.wait()
    elif kind == "signal":
        import faulthandler
        import resource

        faulthandler.disable()
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        os.kill(os.getpid(), value)
    elif kind == "exit":
        os._exit(value)
    elif kind == "raise":
        raise KeyError(value)
    elif kind == "refuse":
        raise error("E0201", value)
    elif kind == "allocate":
        return len(bytes(value << 20))
    elif kind == "keep":
        kept.append(bytes(value << 20))
    elif kind == "unpicklable":
        return lambda: None
    elif kind == "sleep":
        time.sleep(value)
    elif kind == "meet":
        mine, other = value
        mine.touch()
        _wait_for(other)
        return os.getpid()
    elif kind == "linger":
        (value / "started").touch()
        _wait_for(value / "go")
        return _Receipt(value / "sent")
    elif kind == "print":
        print(value, flush=True)
    elif kind == "prepared":
        return bool(prepared)
    return os.getpid() if kind == "pid" else value
