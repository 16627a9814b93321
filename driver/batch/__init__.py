"""Runs many tasks under limits of time and memory, so that each can fail alone."""

from pzc.batch.pool import Pool, Worker, run_alone
from pzc.batch.runner import Failure, Limits, Runner
from pzc.batch.worker import note

__all__ = ["Failure", "Limits", "Pool", "Runner", "Worker", "note", "run_alone"]
