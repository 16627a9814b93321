"""Ends a worker, and the programs that it started, when its parent has gone.

Linux does that by a signal. Elsewhere this file runs as a small process beside the worker, since
a solver holds the worker's interpreter. Its standard input closes when the parent dies.
"""

import os
import signal
import sys
from contextlib import suppress


def kill_tree(pid: int) -> None:
    if sys.platform == "win32":
        import subprocess

        with suppress(OSError):
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True)
        with suppress(OSError):
            os.kill(pid, signal.SIGTERM)  # here this cannot be caught
    else:
        for target in (pid, -pid):  # it may not have made its group yet
            with suppress(OSError):
                os.kill(target, signal.SIGKILL)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdin.buffer.read()
    kill_tree(int(sys.argv[1]))
