"""One call, with a time limit if there is one."""

from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")


def within(seconds: float | None, work: Callable[[], Result]) -> Result:
    """Only a separate process can be stopped in the middle of a solve."""
    if not seconds:
        return work()
    if not seconds > 0:
        raise ValueError("a time limit must not be negative")
    from pzc.batch import Limits, run_alone

    return run_alone(work, Limits(seconds))
