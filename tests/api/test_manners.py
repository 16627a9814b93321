"""The API works from threads, and leaves the caller's process as it found it."""

import subprocess
import sys

import pytest
from commands import ENDLESS, LINK, RULES, UNIQUE, document, write
from needs import need_backend

import pzc

# Each script runs in a new process, where nothing has been imported or read yet.
CALLS = """
import pzc
LINK = "https://puzz.link/p?nurikabe/5/5/j2g2o6h3k"
DEEP = "pz 1\\npuzzle is masyu:\\n board: 2x2\\n rule r: 0 < " + "abs(" * 190 + "1" + ")" * 190

def calls(**limits):
    return [
        lambda: pzc.check(LINK, **limits).status,
        lambda: pzc.check(pzc.loads(DEEP), **limits).status,
        lambda: pzc.solve(LINK, **limits).layers,
        lambda: pzc.count(LINK, **limits),
        lambda: pzc.explain(LINK, **limits).data,
        lambda: str(pzc.generate("akari", "4x4", **limits)),
        lambda: str(pzc.minimize(LINK, **limits)),
        lambda: pzc.compile(LINK, second_solution=True, **limits),
        lambda: pzc.convert(LINK, "pz", **limits),
        lambda: pzc.convert(LINK, "puzzlink", **limits),
        lambda: pzc.convert(LINK, "penpa", answer_check=True, **limits),
        lambda: pzc.render(LINK, **limits),
        lambda: pzc.render(LINK, "text", **limits),
        lambda: pzc.describe_genre("sudoku"),
    ]
"""
STATE = """
import gc, glob, logging, os, random, signal, sys, threading, warnings

def state():
    return {
        "collector": (gc.isenabled(), gc.get_threshold(), gc.get_freeze_count()),
        "recursion": sys.getrecursionlimit(),
        "handlers": [signal.getsignal(number) for number in sorted(signal.valid_signals())],
        "mask": signal.pthread_sigmask(signal.SIG_BLOCK, []),
        "timer": signal.getitimer(signal.ITIMER_REAL),
        "environment": dict(os.environ),
        "folder": os.getcwd(),
        "path": list(sys.path),
        "random": random.getstate(),
        "warnings": list(warnings.filters),
        "logging": (logging.root.level, list(logging.root.handlers)),
        "descriptors": sorted(os.listdir("/proc/self/fd")),
        "threads": threading.active_count(),
    }

def assert_as(before):
    now = state()
    assert now == before, [(key, now[key]) for key in now if now[key] != before[key]]
    try:
        raise AssertionError(os.waitpid(-1, os.WNOHANG))
    except ChildProcessError:
        pass
"""
THREADS = """
from concurrent.futures import ThreadPoolExecutor
sys.setswitchinterval(1e-5)

def in_threads(work):
    with ThreadPoolExecutor(4) as pool:
        return list(pool.map(lambda call: call(), work))
"""

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


def succeeds(script):
    code = STATE + THREADS + "before = state()\n" + CALLS + script + "\nassert_as(before)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=500)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("limits", ["", "timeout=400"])
def test_every_function_gives_the_same_in_threads_and_leaves_no_trace(limits):
    succeeds(f"""
together = in_threads(calls({limits}) * 2)
from pzc.api.limits import WORKERS
WORKERS.close()  # the waiting workers and their pipes are all that is left
assert_as(before)
assert together == [call() for call in calls({limits})] * 2
assert together[:2] == ["unique"] * 2
""")


@pytest.mark.parametrize("backend", ["auto", "cadical195", "kissat404", "cadical"])
def test_every_kind_of_backend_works_in_threads(backend):
    need_backend(backend)
    succeeds(f"""
found = in_threads([lambda: pzc.check(LINK, backend={backend!r}).status] * 16)
assert found == ["unique"] * 16
""")


def test_a_failure_leaves_no_trace():
    succeeds(f"""
gc.disable()
before = state()
assert pzc.check(pzc.loads({document(ENDLESS)!r}), timeout=0.2).status == "timeout"
for call in (lambda: pzc.loads("pz 1\\n("), lambda: pzc.check(LINK, budget=1)):
    try:
        call()
    except pzc.PzError:
        continue
    raise AssertionError
""")


def test_a_memory_limit():
    with pytest.raises(pzc.PzError, match=r"E071[12]"):
        pzc.compile(pzc.loads("pz 1\npuzzle is fillomino:\n    board: 99x99\n"), memory=20)
    assert pzc.check(LINK, memory=500).ok


def test_imports_in_written_text_lead_to_the_rules_that_were_loaded(tmp_path, monkeypatch):
    write(tmp_path / "set/rules.pz", "pz 1\n" + RULES)
    write(tmp_path / "rules.pz", "pz 1\n" + RULES + "    rule never: false\n")
    text = 'pz 1\nimport "rules.pz"\n' + UNIQUE
    write(tmp_path / "set/a.pz", text)
    monkeypatch.chdir(tmp_path / "set")
    loaded = [pzc.load("a.pz"), pzc.loads(text), pzc.generate("rules.pz", "2x2")]
    monkeypatch.chdir(tmp_path)
    for puzzle in [*loaded, pzc.loads(text, folder="set")]:
        assert pzc.check(pzc.loads(pzc.convert(puzzle, "pz"))).ok
        assert 'import "rules.pz"' in pzc.convert(puzzle, "pz", folder="set")
    write(tmp_path / "set/rules.pz", "pz 1\n" + RULES + "    rule later: true\n")
    with pytest.raises(pzc.PzError, match=r"E0714.*rules"):
        pzc.convert(loaded[0], "pz")
