"""Grading puzzles in a batch: the task that a worker runs."""

from typing import NamedTuple

from pzc.analysis.incremental import Effort
from pzc.api.deduce_json import Json
from pzc.api.steps_json import Walkthrough
from pzc.batch.outcome import Outcome
from pzc.batch.tasks import Contents, read_origin
from pzc.inputs.origins import Origin
from pzc.workers import note
from pzc.workers.worker import cpu_seconds


class Graded(NamedTuple):
    outcome: Outcome
    summary: Json  # empty after an error or a time-out

    def to_json(self) -> Json:
        fields = {
            name: value for name, value in self.outcome.to_json().items() if name != "solutions"
        }
        return fields | {"grade": None} | self.summary


def grade_origin(effort: Effort, origin: Origin) -> Graded | Contents:
    loaded = read_origin(origin)
    if isinstance(loaded, Contents):
        return loaded
    known, puzzle = loaded
    note(known)
    start = cpu_seconds()
    summary = Walkthrough(puzzle, effort).summary()
    spent = known.cpu_s + cpu_seconds() - start
    return Graded(known._replace(status=summary["status"], cpu_s=spent), summary)
