"""Workers that are kept between calls."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest
from batch_tasks import perform
from commands import LINK, RULES, UNIQUE, is_running, wait_until, write

import pzc
from pzc.api.limits import WORKERS
from pzc.batch.tasks import Options, check_origin
from pzc.inputs.origins import Origin
from pzc.workers import Limits
from pzc.workers.warm import WarmWorkers

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


@pytest.fixture
def call():
    with closing(WarmWorkers()) as workers:
        yield lambda work, **limits: workers.attempt(work, Limits(**limits))


def task(kind, value=0):
    return partial(perform, (kind, value))


def test_a_worker_is_reused_even_after_an_error_and_by_another_thread(call):
    with ThreadPoolExecutor(1) as pool:
        pid = pool.submit(call, os.getpid).result()
    assert "E0799" in str(call(task("raise")).error)
    assert call(os.getpid, seconds=600, megabytes=500) == pid != os.getpid()


def test_calls_at_the_same_time_get_a_worker_each(call, tmp_path):
    one, other = tmp_path / "one", tmp_path / "other"
    with ThreadPoolExecutor(2) as pool:
        pids = set(pool.map(call, [task("meet", (one, other)), task("meet", (other, one))]))
        assert len(pids) == 2
        assert list(pool.map(call, [task("echo", n) for n in range(200)])) == list(range(200))
        assert set(pool.map(call, [os.getpid] * 20)) <= pids


@pytest.mark.parametrize(
    ("work", "limits", "code"),
    [
        (task("hang"), {"seconds": 0.1}, "E0710"),
        (task("signal", signal.SIGABRT), {}, "E0712"),
        (task("allocate", 400), {"megabytes": 100}, "E0711"),
    ],
)
def test_a_worker_that_fails_is_replaced(call, work, limits, code):
    pid = call(os.getpid)
    assert code in str(call(work, **limits).error)
    assert not is_running(pid) and call(task("echo", 5)) == 5


def test_limits_last_for_one_call(call):
    pid = call(os.getpid, seconds=600, megabytes=100)
    assert call(partial(signal.getitimer, signal.ITIMER_REAL)) == (0, 0)
    assert call(task("allocate", 400)) == 400 << 20
    assert call(os.getpid) == pid


def test_memory_that_one_call_keeps_does_not_count_against_the_next(call):
    call(task("keep", 150))
    assert call(task("allocate", 150), megabytes=200) == 150 << 20


def test_an_interrupted_call_ends_its_worker(call, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    pid = call(os.getpid)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("pzc.workers.pool.Pool._wait", interrupt)
        call(task("hang"))
    assert not is_running(pid) and call(task("echo", 5)) == 5


def test_a_call_has_the_caller_s_present_folder_and_environment(call, tmp_path, monkeypatch):
    pid = call(os.getpid)
    monkeypatch.chdir(tmp_path)
    assert (call(os.getcwd), call(os.getpid)) == (str(tmp_path), pid)
    assert os.readlink(f"/proc/{pid}/cwd") == "/"
    monkeypatch.setenv("PZC_TEST", "new")
    assert call(partial(os.getenv, "PZC_TEST")) == "new" and not is_running(pid)
    tmp_path.rmdir()
    assert call(task("echo", 5)) == 5


def test_an_edited_import_is_read_again(call, tmp_path):
    path = write(tmp_path / "a.pz", 'pz 1\nimport "rules.pz"\n' + UNIQUE)
    for rule, status in (("true ", "unique"), ("false", "none"), ("true ", "unique")):
        write(tmp_path / "rules.pz", f"pz 1\n{RULES}    rule r: {rule}\n")
        assert call(partial(check_origin, Options(), Origin(str(path)))).status == status


def test_the_api_sees_edits_and_changes_of_folder(tmp_path, monkeypatch):
    with closing(WORKERS), ThreadPoolExecutor(1) as pool:
        for folder, name in (("a", "first"), ("a", "other"), ("b", "third")):
            write(tmp_path / folder / "base.pz", "pz 1\n" + RULES.replace("shaded", name))
            write(tmp_path / folder / "g.pz", 'pz 1\nimport "base.pz"\ngenre g extends tally\n')
            monkeypatch.chdir(tmp_path / folder)
            made = pool.submit(pzc.generate, "g.pz", "2x2", timeout=600).result()
            assert list(pzc.solve(made, timeout=600).layers) == [name]


HOST = f"""
import os, sys, threading
import pzc
from pzc.api.limits import within

def in_thread(work):
    found = []
    thread = threading.Thread(target=lambda: found.append(work()))
    thread.start()
    thread.join()
    return found[0]

def worker():
    return in_thread(lambda: within(600, None, os.getpid))

assert in_thread(lambda: pzc.check({LINK!r}, timeout=600)).ok
pid = worker()
print(pid, flush=True)
"""


@pytest.mark.parametrize("ending", ["", "os._exit(0)", "os.kill(os.getpid(), 9)"])
def test_a_worker_ends_with_its_caller(ending):
    command = [sys.executable, "-X", "dev", "-c", HOST + ending]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.stderr == ""
    wait_until(lambda: not is_running(int(done.stdout)))


def test_a_fork_of_the_caller_neither_uses_nor_ends_its_worker():
    script = """
if os.fork() == 0:
    sys.exit(worker() == pid)
assert os.wait()[1] == 0 and worker() == pid
"""
    command = [sys.executable, "-X", "dev", "-c", HOST + script]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
