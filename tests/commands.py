"""Running the command line, and small puzzles to run it on."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

PZC = [sys.executable, "-m", "pzc"]

RULES = """\
genre tally "Shade cells to fit the totals.":
    answer shaded: cell -> bool
    clue across "A number counts the shaded cells of its row" at row = count(shaded[row])
    clue down "A number counts the shaded cells of its column" at column = count(shaded[column])
"""


def tally(title, across, down, extra=""):
    return f'puzzle "{title}" is tally:\n    across.left: {across}\n    down.top: {down}\n{extra}'


def pinning(*rows):
    return "    solution:\n        shaded:\n" + "".join(f"            | {row}\n" for row in rows)


def document(*puzzles):
    return "\n".join(["pz 1\n", RULES, *puzzles])


UNIQUE = tally("one", "2 1", "2 1")
UNIQUE_LAYERS = {"shaded": {"kind": "cells", "cells": [[0, 0], [0, 1], [1, 0]]}}
MULTIPLE = tally("two", "1 1", "1 1")
NONE = tally("zero", "2 0", "2 0")
MALFORMED = tally("bad", "2 what", "2 1")
# More pigeons than holes: resolution needs far longer than any test lasts.
ENDLESS = """\
puzzle "endless":
    board: 21x20
    answer sits: cell -> bool
    rule housed: for row in rows: any(sits[row])
    rule alone: for column in columns for a in column for b in column if a < b:
        not (sits[a] and sits[b])
"""
# Slitherlink on two cells, each with a 3: the loop goes round both.
LINK = "https://puzz.link/p?slither/2/1/3d"


def run(*words, program=PZC, **options):
    done = subprocess.run(
        [*program, *map(str, words)], capture_output=True, encoding="utf-8", timeout=600, **options
    )
    assert "Traceback" not in done.stderr + done.stdout
    return done


_HURRIED = """
import signal, pzc.api.generate, pzc.compiler.data
from pzc.cli.main import main

def time_out(*_):
    signal.raise_signal(signal.SIGALRM)

def read_puzzle(draft, read=pzc.compiler.data.read_puzzle):
    return time_out() if draft.title == "endless" else read(draft)

pzc.compiler.data.read_puzzle = read_puzzle
pzc.api.generate.search_for_puzzle = time_out
main()
"""


def run_hurried(*words, **options):
    """As `run`, but ENDLESS and generating set off the worker's time-out alarm at once.

    So one batch can hold a time-out and real work, and the real work needs no tight limit.
    """
    return run(*words, program=[sys.executable, "-c", _HURRIED], **options)


def start(*words, **options):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.Popen([*PZC, *map(str, words)], encoding="utf-8", **streams)


def results(text):
    return [json.loads(line) for line in text.splitlines()]


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def wait_until(condition, seconds=600):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return value


def _status(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return ["Z", "0"]


def is_running(pid):
    """Linux only, like `descendants`."""
    return _status(pid)[0] != "Z"


def cpu_ticks(pid):
    return int(_status(pid)[11])


def descendants(pid):
    everyone = (int(name) for name in os.listdir("/proc") if name.isdigit())
    children = [other for other in everyone if int(_status(other)[1]) == pid and is_running(other)]
    return children + [further for child in children for further in descendants(child)]
