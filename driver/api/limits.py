"""Runs one call of the API under the caller's `timeout` and `memory`, if any."""

import math
from collections.abc import Callable
from importlib import import_module

from pzc.startup import warm_up
from pzc.workers import Failure, Limits, attempt_alone, unless_failed
from pzc.workers.process import can_fork
from pzc.workers.runner import Result
from pzc.workers.warm import WarmWorkers


def within(seconds: float | None, megabytes: float | None, work: Callable[[], Result]) -> Result:
    return unless_failed(attempt(seconds, megabytes, work))


def attempt(
    seconds: float | None, megabytes: float | None, work: Callable[[], Result]
) -> Result | Failure:
    """With a limit, the work is done in another process: nothing else can stop a solver."""
    if not (seconds or megabytes):
        return work()
    if not all(limit >= 0 for limit in (seconds or 0, megabytes or 0)):
        raise ValueError("a limit must not be negative")
    limits = Limits(seconds or None, math.ceil(megabytes or 0) or None)
    # A fork starts at once, and leaves no process behind.
    return attempt_alone(work, limits) if can_fork() else WORKERS.attempt(work, limits)


def _prepare_worker() -> None:
    import_module("pzc.api.public")
    warm_up()


WORKERS = WarmWorkers(_prepare_worker)
