"""Runs many tasks under limits of time and memory, so that each can fail alone."""

from pzc.workers.pool import Pool, Worker, run_alone
from pzc.workers.runner import Failure, Limits, Runner
from pzc.workers.worker import note

__all__ = ["Failure", "Limits", "Pool", "Runner", "Worker", "note", "run_alone"]
