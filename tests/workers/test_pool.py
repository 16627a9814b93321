import os
import signal
import subprocess
import sys
from collections import Counter
from functools import partial
from types import SimpleNamespace

import pytest
from batch_tasks import fail_to_prepare, perform, prepare
from commands import is_running, wait_until

from pzc.grammar.diagnostics import PzError
from pzc.workers import Failure, Limits, Pool, run_alone

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


@pytest.fixture(params=[True, False], ids=["forked", "fresh"])
def fork(request):
    return request.param


def outcomes(tasks, fork, jobs=1, limits=Limits(), prepare=None):  # noqa: B008
    with Pool(perform, jobs, limits, prepare, fork) as pool:
        return [result for _, result in pool.run(tasks)]


def stop_clock(monkeypatch, until):
    """The pool's clock stands still, and jumps by an hour when the file `until` appears."""
    clock = SimpleNamespace(monotonic=lambda: 3600.0 * until.exists())
    monkeypatch.setattr("pzc.workers.pool.time", clock)
    monkeypatch.setattr("pzc.workers.pool._LONGEST_WAIT", 0.01)


def code_of(failure):
    return failure.error.diagnostics[0].code


def test_workers_are_reused_and_then_ended(fork):
    pids = outcomes([("pid", 0)] * 50, fork, jobs=2)
    assert len(pids) == 50 and len(set(pids)) <= 2 and os.getpid() not in pids
    for pid in set(pids):
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)


def test_each_kind_of_failure_affects_its_own_task_alone(fork):
    bad = {
        ("signal", signal.SIGALRM): "E0710",
        ("signal", signal.SIGABRT): "E0712",
        ("signal", signal.SIGKILL): "E0712",
        ("exit", 0): "E0712",
        ("raise", "key"): "E0799",
        ("refuse", "no"): "E0201",
        ("unpicklable", 0): "E0799",
    }
    tasks = [task for n, each in enumerate(bad) for task in (each, ("print", str(n)))]
    with Pool(perform, 2, Limits(600), fork=fork) as pool:
        finished = list(pool.run(tasks))
    assert Counter(task for task, _ in finished) == Counter(tasks)
    for task, result in finished:
        if task in bad:
            assert result.note == task[1]
            assert code_of(result) == bad[task] and result.timed_out == (bad[task] == "E0710")
        else:
            assert result == task[1]


@linux_only
def test_the_memory_limit_is_for_each_task(fork):
    tasks = [("allocate", 400), ("allocate", 150), ("keep", 150), ("allocate", 150)]
    first, *others = outcomes(tasks, fork, limits=Limits(megabytes=200))
    assert code_of(first) == "E0711" and not first.timed_out
    assert others == [150 << 20, 150, 150 << 20]


def test_large_tasks_and_results_arrive_whole(fork):
    text = "0123456789" * 300_000
    assert outcomes([("echo", text)] * 3, fork, jobs=2) == [text] * 3


def test_prepare_runs_before_any_task(fork):
    assert outcomes([("prepared", 0)], fork, prepare=prepare) == [True]


def test_a_worker_that_cannot_start_fails_its_task():
    (failure,) = outcomes([("echo", 1)], False, prepare=fail_to_prepare)
    assert "could not start" in str(failure.error)


def test_tasks_are_drawn_as_needed_and_may_be_added():
    drawn = []

    def endless():
        while True:
            drawn.append(True)
            yield "echo", "first"

    with Pool(perform, 1) as pool:
        running = pool.run(endless())
        assert next(running)[1] == "first"
        pool.add([("echo", "added")])
        assert next(running)[1] == "added"
    assert len(drawn) == 1


def test_a_slow_consumer_does_not_turn_a_result_into_a_time_out(tmp_path, monkeypatch):
    stop_clock(monkeypatch, until=tmp_path / "late")
    with Pool(perform, 2, Limits(600)) as pool:
        running = pool.run([("meet", (tmp_path / "a", tmp_path / "started")), ("linger", tmp_path)])
        next(running)
        (tmp_path / "go").touch()
        wait_until((tmp_path / "sent").exists)
        (tmp_path / "late").touch()
        assert next(running)[1] == 0


@linux_only
def test_a_worker_killed_while_idle_costs_no_task():
    with Pool(perform) as pool:
        ((_, pid),) = pool.run([("pid", 0)])
        os.kill(pid, signal.SIGKILL)
        wait_until(lambda: not is_running(pid))
        assert [result for _, result in pool.run([("echo", 5)])] == [5]


@linux_only
def test_a_time_out_ends_the_task_and_its_programs_alone(fork, tmp_path, monkeypatch):
    stop_clock(monkeypatch, until=tmp_path / "pids")
    tasks = [("spawn", str(tmp_path / "pids")), ("echo", 5)]
    failure, after = outcomes(tasks, fork, limits=Limits(600))
    assert isinstance(failure, Failure) and failure.timed_out and after == 5
    assert failure.note == tasks[0][1]
    pids = (tmp_path / "pids").read_text().split()
    wait_until(lambda: not any(map(is_running, pids)))


@linux_only
def test_workers_and_their_programs_do_not_outlive_a_killed_parent(fork, tmp_path):
    files = [tmp_path / "a", tmp_path / "b"]
    code = (
        f"import sys; sys.path[:] = {sys.path!r}; import batch_tasks, pzc.workers;"
        f"pool = pzc.workers.Pool(batch_tasks.perform, 2, fork={fork});"
        "list(pool.run(('spawn', path) for path in sys.argv[1:]))"
    )
    with subprocess.Popen([sys.executable, "-c", code, *files]) as parent:
        try:
            wait_until(lambda: all(file.exists() for file in files))
        finally:
            parent.kill()
    pids = [pid for file in files for pid in file.read_text().split()]
    wait_until(lambda: not any(map(is_running, pids)))


def test_run_alone_returns_or_raises():
    assert run_alone(partial(perform, ("echo", 3)), Limits(600)) == 3
    with pytest.raises(PzError, match=r"E0710.*0\.2 s"):
        run_alone(partial(perform, ("hang", 0)), Limits(0.2))
