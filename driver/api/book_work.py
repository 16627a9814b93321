"""Runs a list of calls in workers, each under the limits."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from pzc.startup import warm_up
from pzc.workers import Failure, Limits, Pool, unless_failed
from pzc.workers.runner import Result


class Crew(NamedTuple):
    jobs: int
    limits: Limits
    backend: str | None = None

    def run(
        self, calls: Sequence[Callable[[], Result]], until: float | None = None
    ) -> list[Result | Failure]:
        """In order. All work ends at the time `until`, so the last results may be missing."""
        start_up = partial(warm_up, self.backend)
        # A forked worker has the calls already, so no puzzle is copied.
        with Pool(partial(_call, calls), self.jobs, self.limits, start_up) as pool:

            def numbers() -> Iterator[int]:
                for number in range(len(calls)):
                    if until is not None:
                        if (left := until - time.monotonic()) <= 0:
                            return
                        seconds = min(left, self.limits.seconds or left)
                        pool.limits = self.limits._replace(seconds=seconds)
                    yield number

            results = dict(pool.run(numbers()))
        return [results[number] for number in sorted(results)]


def with_typst(calls: Sequence[Callable[[], Result]], jobs: int = 1) -> list[Result]:
    """In new processes. Typst leaves threads behind, and would hang in a fork that lacks them."""
    with Pool(partial(_call, calls), jobs, fork=False) as pool:
        results = dict(pool.run(range(len(calls))))
    return [unless_failed(results[number]) for number in range(len(calls))]


def _call(calls: Sequence[Callable[[], Result]], number: int) -> Result:
    return calls[number]()
