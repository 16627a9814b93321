"""Runs tasks in other processes, under limits of time and memory, so that each can fail alone."""

from pzc.workers.pool import Pool, Worker, attempt_alone, run_alone
from pzc.workers.runner import Failure, Limits, Runner, unless_failed
from pzc.workers.worker import note

__all__ = [
    "Failure",
    "Limits",
    "Pool",
    "Runner",
    "Worker",
    "attempt_alone",
    "note",
    "run_alone",
    "unless_failed",
]
