"""Times the stages of checking puzzles, in a worker process and under a time limit."""

import json
import resource
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from time import process_time
from typing import NamedTuple

from pzc.analysis import search
from pzc.analysis.verdict import searching, solve_feeders
from pzc.batch.tasks import Contents, read_origin
from pzc.inputs.origins import Origin, find_origins, link_origin
from pzc.startup import warm_up
from pzc.workers import Failure, Limits, Pool

STAGES = ("parse", *search.STAGES)
SIZES = ("contest", "medium", "giant")


class Case(NamedTuple):
    name: str
    origin: Origin
    genre: str = ""
    cells: int = 0
    expected: str | None = None

    @property
    def size(self) -> str:
        return SIZES[(self.cells > 144) + (self.cells > 450)]


class Timing(NamedTuple):
    case: Case
    status: str
    seconds: float
    stages: dict[str, float]
    peak_mb: float  # of the worker, so far

    @property
    def wrong(self) -> bool:
        expected = self.case.expected or "unique"
        right = ("unique", "multiple") if expected == "solvable" else (expected,)
        return self.status not in ("timeout", *right)


def peak_mb() -> float:
    unit = 1 << 20 if sys.platform == "darwin" else 1 << 10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit


def find_cases(paths: Iterable[Path]) -> Iterator[Case]:
    """From `.jsonl` case files and folders of them, or from what `pzc check` takes."""
    for path in paths:
        files = [path] if path.suffix == ".jsonl" else sorted(path.glob("*.jsonl"))
        for file in files:
            for row in map(json.loads, file.read_text("utf-8").splitlines()):
                origin = link_origin(row["url"])
                cells = row.get("rows", 1) * row.get("cols", 1)
                yield Case(row["id"], origin, row["genre"], cells, row["status"])
        if not files:
            yield from (Case(origin.input, origin) for origin in find_origins([str(path)]))


def time_cases(cases: Iterable[Case], limit: float) -> Iterator[Timing]:
    """A puzzle that times out or fails is charged the limit."""
    with Pool(_time_case, 1, Limits(limit), warm_up) as pool:
        for case, result in pool.run(cases):
            if isinstance(result, Contents):
                pool.add(_puzzles_of(case, result))
            elif isinstance(result, Failure):
                yield Timing(case, "timeout" if result.timed_out else "error", limit, {}, 0)
            else:
                yield result


def _puzzles_of(case: Case, contents: Contents) -> Iterator[Case]:
    for origin in contents.origins():
        yield Case(f"{case.name} #{origin.number}", origin)


def _time_case(case: Case) -> Timing | Contents:
    reading = read_origin(case.origin)
    if isinstance(reading, Contents):
        return reading
    known, puzzle = reading
    start = process_time()
    with searching(puzzle) as running:
        solve_feeders(running, None, None)
        status = "none" if running.next() is None else "multiple" if running.next() else "unique"
        stages = {"parse": known.cpu_s, **running.seconds}
    seconds = known.cpu_s + process_time() - start
    if not case.genre:
        case = case._replace(genre=puzzle.genre.name, cells=len(puzzle.board.cells))
    return Timing(case, status, seconds, stages, peak_mb())
