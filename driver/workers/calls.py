"""One call of the API, under the limits that the caller gave, if any."""

import math
from collections.abc import Callable
from typing import TypeVar

from pzc.workers import Limits, run_alone

Result = TypeVar("Result")


def within(seconds: float | None, megabytes: float | None, work: Callable[[], Result]) -> Result:
    """Only a separate process can be stopped in the middle of a solve."""
    if not (seconds or megabytes):
        return work()
    if not all(limit >= 0 for limit in (seconds or 0, megabytes or 0)):
        raise ValueError("a limit must not be negative")
    return run_alone(work, Limits(seconds or None, math.ceil(megabytes or 0) or None))
