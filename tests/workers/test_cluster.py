"""A real scheduler and workers, on the loopback interface."""

import json
import os
import signal
import socket
import subprocess
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest
from batch_tasks import perform
from commands import (
    LINK,
    MALFORMED,
    MULTIPLE,
    RULES,
    UNIQUE,
    UNIQUE_LAYERS,
    is_running,
    results,
    run,
    wait_until,
    write,
)
from needs import need_module

from pzc.workers import Failure, Limits

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="needs Linux"),
    pytest.mark.xdist_group("cluster"),
]


class Loopback:
    def __init__(self, folder):
        self.folder = folder
        self.processes = []
        contact = folder / "scheduler.json"
        self.start("scheduler", "--port", "0", "--scheduler-file", contact)
        wait_until(lambda: contact.exists() and contact.read_text().rstrip().endswith("}"))
        self.address = json.loads(contact.read_text())["address"]

    def add_worker(self, *options):
        return self.start("worker", self.address, "--nthreads", "2", *options)

    def start(self, *words):
        local = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]
        process = subprocess.Popen(
            [sys.executable, "-m", "dask", *words, *local],
            cwd=self.folder,
            env={**os.environ, "PYTHONPATH": str(Path(__file__).parents[1])},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self.processes.append(process)
        return process

    def close(self):
        for process in self.processes:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


@pytest.fixture(autouse=True)
def _patience(monkeypatch):
    monkeypatch.setattr("pzc.workers.cluster._CONNECT_SECONDS", 600)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    need_module("distributed")
    loopback = Loopback(tmp_path_factory.mktemp("cluster"))
    try:
        loopback.add_worker()
        yield loopback
    finally:
        loopback.close()


def test_a_batch_gives_what_it_gives_locally(cluster, tmp_path):
    write(tmp_path / "rules/tally.pz", "pz 1\n" + RULES)
    opening = 'pz 1\nimport "../rules/tally.pz"\n'
    write(tmp_path / "set/alone.pz", opening + UNIQUE)
    write(tmp_path / "set/many.pz", opening + MULTIPLE + MALFORMED + UNIQUE)
    write(tmp_path / "set/broken.pz", "pz 1\npuzzle (")
    words = ["check", "--json", "--scheduler", cluster.address, "set", LINK]
    done = run(*words, cwd=tmp_path)
    found = results(done.stdout)
    assert Counter((r["input"], r.get("title"), r["status"]) for r in found) == Counter(
        [
            ("set/alone.pz", "one", "unique"),
            ("set/many.pz", "two", "multiple"),
            ("set/many.pz", "bad", "error"),
            ("set/many.pz", "one", "unique"),
            ("set/broken.pz", None, "error"),
            (LINK, None, "unique"),
        ]
    )
    assert [r["solutions"] for r in found if r.get("title") == "one"] == [[UNIQUE_LAYERS]] * 2
    assert done.returncode == 2


def test_the_time_limit_holds_on_the_cluster(cluster):
    from pzc.workers.cluster import Cluster

    with Cluster(cluster.address, perform, Limits(0.2)) as runner:
        ((_, failure),) = runner.run([("hang", 0)])
    assert failure.timed_out


def test_a_worker_killed_midway_loses_nothing_and_limits_hold(cluster):
    from pzc.workers.cluster import Cluster

    victim = cluster.add_worker("--no-nanny")
    bad = {("signal", 6): "E0712", ("signal", signal.SIGALRM): "E0710", ("allocate", 900): "E0711"}
    tasks = [("sleep", 0.05 + n / 1e4) for n in range(40)] + list(bad)
    finished = []
    with Cluster(cluster.address, perform, Limits(600, 300)) as runner:
        wait_until(lambda: runner.count_threads() == 4)
        for pair in runner.run(tasks):
            finished.append(pair)
            if len(finished) == 8:
                victim.kill()
    assert Counter(task for task, _ in finished) == Counter(tasks)
    for task, result in finished:
        found = result.error.diagnostics[0].code if isinstance(result, Failure) else result
        assert found == bad.get(task, task[1])


def test_leaving_a_batch_stops_its_tasks_on_the_cluster(cluster, tmp_path):
    from pzc.workers.cluster import Cluster

    record = tmp_path / "pids"
    with Cluster(cluster.address, perform, Limits()) as runner:
        assert next(runner.run([("spawn", str(record)), ("echo", 1)]))[1] == 1
        wait_until(record.exists)
    wait_until(lambda: not any(map(is_running, record.read_text().split())))


def test_losing_the_scheduler_ends_the_batch_with_an_error(tmp_path):
    need_module("distributed")
    from pzc.grammar.diagnostics import PzError
    from pzc.workers import cluster

    with closing(Loopback(tmp_path)) as doomed:
        doomed.add_worker("--no-nanny")
        with cluster.Cluster(doomed.address, perform, Limits()) as runner:
            running = runner.run([("echo", 1), ("sleep", 1000)])
            assert next(running)[1] == 1
            runner._client._timeout = 1  # how long Dask tries to reach the dead scheduler
            doomed.processes[0].kill()
            with pytest.raises(PzError, match=r"E0713.*lost the connection"):
                next(running)


def test_an_unreachable_scheduler_is_an_error(monkeypatch):
    need_module("distributed")
    from pzc.grammar.diagnostics import PzError
    from pzc.workers import cluster

    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:  # ours, and not listening
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(PzError, match=r"E0713.*cannot reach"):
            cluster.Cluster(f"tcp://127.0.0.1:{deaf.getsockname()[1]}", perform, Limits())
