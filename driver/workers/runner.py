"""What local and distributed batches have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Generic, NamedTuple, Self, TypeVar

from pzc.grammar.diagnostics import PzError

Task = TypeVar("Task")
Result = TypeVar("Result")


class Limits(NamedTuple):
    """For one task: seconds on the clock, and memory beyond what an idle worker holds."""

    seconds: float | None = None
    megabytes: int | None = None

    def for_tasks(self, count: int) -> "Limits":
        """For one call that does the work of this many tasks."""
        return self._replace(seconds=self.seconds and self.seconds * count)


class Failure(NamedTuple):
    """Stands in for the result of a task that raised, ran out of something, or lost its worker."""

    error: PzError
    timed_out: bool = False
    cpu_s: float = 0.0
    note: object = None  # the last thing that the task passed to `note`


def unless_failed(outcome: Result | Failure) -> Result:
    if isinstance(outcome, Failure):
        raise outcome.error
    return outcome


class Runner(ABC, Generic[Task, Result]):
    """Runs a batch of tasks. Use it in a `with` block, which stops all work when it is left."""

    def __init__(self) -> None:
        self._backlog: list[Iterator[Task]] = []

    @abstractmethod
    def run(self, tasks: Iterable[Task]) -> Iterator[tuple[Task, Result | Failure]]:
        """Yields each task once, as it finishes. Tasks are drawn only as they are needed."""

    @abstractmethod
    def close(self) -> None: ...

    def add(self, tasks: Iterable[Task]) -> None:
        """More tasks for the run in progress, to be started before the rest."""
        self._backlog.append(iter(tasks))

    def _draw(self) -> list[Task]:
        """The next task, or nothing."""
        while self._backlog:
            for task in self._backlog[-1]:
                return [task]
            self._backlog.pop()
        return []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
