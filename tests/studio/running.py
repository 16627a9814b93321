"""The real command, in a process of its own."""

import subprocess
import sys
from contextlib import contextmanager
from typing import NamedTuple


class Running(NamedTuple):
    url: str
    process: subprocess.Popen


@contextmanager
def studio_on(path, *options, env=None):
    command = [sys.executable, "-m", "pzc", "studio", str(path), *(options or ["--no-browser"])]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as process:
        try:
            yield Running(process.stdout.readline().strip(), process)
        finally:
            process.terminate()
