"""The same batch on a Dask cluster.

Dask can neither stop a task nor survive one that aborts. So each of its worker threads is the
parent of a `Pool` of one, which keeps the limits.
"""

from __future__ import annotations

import logging
import pickle
import sys
import threading
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, cast

from pzc.faults import WORKER_DIED, as_pz_error, debugging
from pzc.grammar.diagnostics import error
from pzc.version import VERSION
from pzc.workers.pool import Pool
from pzc.workers.runner import Failure, Limits, Result, Runner, Task

if TYPE_CHECKING:
    from distributed import Client, Future

_CONNECT_SECONDS = 10
_POLL_SECONDS = 2.0
_TASKS_FOR_EACH_THREAD = 4


class Cluster(Runner[Task, Result]):
    """As `Pool`. The functions, tasks and results must all pickle."""

    def __init__(
        self,
        address: str,
        work: Callable[[Task], Result],
        limits: Limits,
        prepare: Callable[[], object] | None = None,
    ) -> None:
        super().__init__()
        self._address = address
        self._client = _connect(address)
        self._batch = uuid.uuid4().hex
        self._perform = partial(
            _perform, self._batch, VERSION, pickle.dumps((work, limits, prepare))
        )
        self._pending: dict[Future[object], Task] = {}

    def share(self, value: object) -> Future[object]:
        """Stands for `value` as a field of tasks, so that it crosses the network only once."""
        # Not `scatter`: what was scattered is lost with its worker.
        return self._client.submit(pickle.loads, pickle.dumps(value), pure=False)

    def run(self, tasks: Iterable[Task]) -> Iterator[tuple[Task, Result | Failure]]:
        self.add(tasks)
        finished: SimpleQueue[Future[object]] = SimpleQueue()
        threads = self.count_threads()
        if not threads:
            print(f"Waiting for a Dask worker to join {self._address}", file=sys.stderr)
        count = 0
        while True:
            window = _TASKS_FOR_EACH_THREAD * (threads + 1)
            while len(self._pending) < window and (drawn := self._draw()):
                future = self._client.submit(self._perform, drawn[0], key=f"pzc-{uuid.uuid4().hex}")
                self._pending[future] = drawn[0]
                future.add_done_callback(finished.put)
            if not self._pending:
                return
            try:
                future = finished.get(timeout=_POLL_SECONDS)
            except Empty:
                threads = self.count_threads()
                continue
            yield self._pending.pop(future), self._result(future)
            future.release()
            count += 1
            if count % window == 0:
                threads = self.count_threads()

    def close(self) -> None:
        self._backlog.clear()
        with suppress(Exception):  # the scheduler may be what failed
            if self._client.status == "running":
                self._client.cancel(list(self._pending))
                self._client.run(_dismiss, self._batch, on_error="ignore")
        with suppress(Exception):
            self._client.close(timeout=_CONNECT_SECONDS)

    def _result(self, future: Future[object]) -> Result | Failure:
        try:
            return cast("Result | Failure", future.result())
        except Exception as problem:
            self.count_threads()  # raises if it is the whole cluster that has gone
            message = f"Dask could not run the task: {type(problem).__name__}: {problem}"
            return Failure(error(WORKER_DIED, message))

    def count_threads(self) -> int:
        try:
            if self._client.status == "running":
                return sum(self._client.nthreads().values())
        except Exception:  # how a lost connection shows depends on the moment
            pass
        raise error("E0713", f"lost the connection to the Dask scheduler at {self._address}")


def _connect(address: str) -> Client:
    try:
        import distributed
    except ImportError:
        advice = "install the `dask` extra, or `pip install distributed`"
        raise error("E0713", "--scheduler needs Dask", None, advice) from None
    if not debugging():  # it logs tracebacks, for failures that are reported anyway
        for name in ("distributed", "tornado", "asyncio"):
            logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    try:
        return distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as problem:
        message = f"cannot reach a Dask scheduler at {address}: {problem}"
        advice = "start one with `dask scheduler`, and workers with `dask worker ADDRESS`"
        raise error("E0713", message, None, advice) from None


# What follows runs in a Dask worker.
_lock = threading.Lock()
_pools: dict[Pool[object, object], str] = {}  # to its batch
_in_use: set[Pool[object, object]] = set()


def _perform(batch: str, version: str, duty: bytes, task: object) -> object:
    if version != VERSION:
        message = f"a Dask worker has pzc {VERSION}, and this machine has {version}"
        return Failure(error("E0713", message))
    try:
        return _run_in_pool(batch, duty, task)
    except Exception as problem:  # or it would be taken for a failure of Dask's
        return Failure(as_pz_error(problem))


def _run_in_pool(batch: str, duty: bytes, task: object) -> object:
    with _lock:
        idle = [pool for pool in _pools if pool not in _in_use]
        pool = next((pool for pool in idle if _pools[pool] == batch), None)
        if pool is None:
            for other in idle:  # perhaps of a client that was killed
                del _pools[other]
                other.close()
            work, limits, prepare = pickle.loads(duty)
            pool = Pool(work, 1, limits, prepare, fork=False)
            _pools[pool] = batch
        _in_use.add(pool)
    try:
        ((_, result),) = pool.run([task])
        return result
    finally:
        with _lock:
            _in_use.remove(pool)
            if pool not in _pools:
                pool.close()


def _dismiss(batch: str) -> None:
    with _lock:
        for pool in [pool for pool, owner in _pools.items() if owner == batch]:
            del _pools[pool]
            if pool in _in_use:
                pool.abort()  # its own thread will close it
            else:
                pool.close()
