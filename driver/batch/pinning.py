"""Pinning in a batch. Each puzzle is solved as a task, and then each file is revised as one."""

from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from pzc.batch.outcome import IMPORTS, RULES, Outcome
from pzc.batch.tasks import Contents, Options, decided, failed, read_origin
from pzc.compiler.model.values import Assignment
from pzc.grammar.diagnostics import PzError
from pzc.inputs.origins import Origin
from pzc.inputs.reading import open_stamped
from pzc.outputs.pins import each_once, replace_origin
from pzc.outputs.saving import saved, with_pin
from pzc.workers import Failure, Runner, unless_failed


class Solved(NamedTuple):
    outcome: Outcome
    solution: Assignment | None = None  # if there is something to write


class Revision(NamedTuple):
    origin: Origin  # stamped before any of its puzzles was read
    solutions: dict[int, Assignment]  # by position


class Revised(NamedTuple):
    content: str | bytes


Task: TypeAlias = Origin | Revision
Done: TypeAlias = Solved | Contents | Revised


@dataclass
class _File:
    origin: Origin
    unsolved: int = 1
    waiting: list[Outcome] = field(default_factory=list)  # for the file to be written
    solutions: dict[int, Assignment] = field(default_factory=dict)


def pin_task(options: Options, task: Task) -> Done:
    """What a worker runs. It writes nothing, since it may be killed at any moment."""
    if isinstance(task, Revision):
        read = open_stamped(task.origin).read
        pairs = [(read(position), task.solutions[position]) for position in sorted(task.solutions)]
        return Revised(saved([(p, with_pin(p, found)) for p, found in pairs], task.origin.input))
    loaded = read_origin(task)
    if isinstance(loaded, Contents):
        return loaded
    outcome, verdict = decided(options._replace(require_pins=True), loaded)
    is_due = outcome.standing == "unpinned" and outcome.can_hold_pin
    return Solved(outcome, verdict.solutions[0] if is_due else None)


def pin_all(
    runner: Runner[Task, Done], origins: Iterable[Origin], on_contents: Callable[[int], None]
) -> Generator[Outcome, None, None]:
    """As `check_all`. A puzzle is reported as pinned only once its file is written."""
    files: dict[str, _File] = {}

    def begun() -> Iterator[Origin]:
        for origin in each_once(origins):
            files[origin.input] = _File(origin)
            yield origin

    for task, result in runner.run(begun()):
        if isinstance(task, Revision):
            assert isinstance(result, Revised | Failure)
            yield from _written(files.pop(task.origin.input), result)
            continue
        file = files[task.input]
        file.unsolved -= 1
        if isinstance(result, Contents):
            on_contents(result.size)
            runner.add(result.origins())
            file.unsolved = result.size
            if not result.size:
                yield Outcome(task.input, RULES if result.has_rules else IMPORTS)
        elif isinstance(result, Failure):
            yield failed(Outcome(task.input, "error", number=task.number), result)
        else:
            assert isinstance(result, Solved)
            if result.solution is None:
                yield result.outcome
            else:
                file.waiting.append(result.outcome)
                file.solutions[task.position or 0] = result.solution
        if not file.unsolved and file.solutions:
            runner.add([Revision(file.origin, file.solutions)])
        elif not file.unsolved:
            del files[task.input]


def _written(file: _File, result: Revised | Failure) -> list[Outcome]:
    try:
        replace_origin(file.origin, unless_failed(result).content)
    except PzError as problem:
        complaint = f"the puzzle has one solution, but it could not be pinned\n{problem}"
        return [outcome._replace(error=complaint) for outcome in file.waiting]
    return [outcome._replace(unpinned=(), written=outcome.unpinned) for outcome in file.waiting]
