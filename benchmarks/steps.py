"""Times `steps`, counts what its steps cite, and with --recheck has each step proved again."""

import argparse
import runpy
import sys
from collections import defaultdict
from functools import partial
from pathlib import Path
from statistics import median
from time import process_time
from typing import NamedTuple

from measuring import Case, find_cases

from pzc.analysis.incremental import Effort, Undecided
from pzc.api.steps_json import Walkthrough
from pzc.inputs.reading import read_at
from pzc.startup import warm_up
from pzc.workers import Failure, Limits, Pool

_CHECKER = Path(__file__).parents[1] / "tests" / "step_checker.py"
_CHECK_CONFLICTS = 200_000
_FEW = 4
_PATIENCE = 4  # the limit is on CPU time, but only the clock can stop a worker


class Row(NamedTuple):
    seconds: float
    steps: int = 0
    short: int = 0  # those that cite few instances
    unproved: int | None = None  # None if they were not all rechecked


def measure(recheck: bool, case: Case) -> Row:
    puzzle = read_at(case.origin if case.origin.is_link else case.origin.stamped())
    start = process_time()
    walkthrough = Walkthrough(puzzle, Effort())
    steps = walkthrough.json()["steps"]
    row = Row(process_time() - start, len(steps), sum(len(x["uses"]) <= _FEW for x in steps))
    if not recheck or not walkthrough.path:
        return row
    checker = runpy.run_path(str(_CHECKER))
    try:
        with checker["SolverCheck"](puzzle, _CHECK_CONFLICTS) as check:
            claims = checker["claims_of"](walkthrough.narration)
            return row._replace(unproved=len(checker["unproved"](check, claims)))
    except Undecided:
        return row


def line(name: str, rows: list[Row], limit: float) -> str:
    seconds = [row.seconds for row in rows]
    steps = sum(row.steps for row in rows)
    short = sum(row.short for row in rows) / max(steps, 1)
    proved = sum(row.steps for row in rows if row.unproved == 0)
    wrong = sum(row.unproved or 0 for row in rows)
    return (
        f"{name:<32}{len(rows):>6}{median(seconds):>8.2f}{max(seconds):>8.2f}"
        f"{sum(x >= limit for x in seconds):>6}{steps:>8}{short:>8.1%}{proved:>8}{wrong:>6}"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, help="case files, or what `check` takes")
    parser.add_argument("--each", type=int, metavar="N", help="at most N puzzles of each genre")
    parser.add_argument("--timeout", type=float, default=10, metavar="SECONDS")
    parser.add_argument("--recheck", action="store_true")
    args = parser.parse_args()
    genres: dict[str, list[Case]] = defaultdict(list)
    for case in find_cases(args.paths):
        if case.size == "contest" and case.expected in (None, "unique"):
            genres[case.genre or Path(case.name).stem].append(case)
    cases = [case._replace(genre=name) for name, own in genres.items() for case in own[: args.each]]
    rows: dict[str, list[Row]] = defaultdict(list)
    limits = Limits(args.timeout * _PATIENCE)
    with Pool(partial(measure, args.recheck), 1, limits, warm_up) as pool:
        for case, result in pool.run(cases):
            if isinstance(result, Failure) and not result.timed_out:
                print(f"FAILED: {case.name}: {result.error}", flush=True)
            rows[case.genre].append(Row(args.timeout) if isinstance(result, Failure) else result)
    print(f"{'CPU seconds':<32} cases  median   worst  late   steps    <= 4  proved wrong")
    for genre in sorted(rows):
        print(line(genre, rows[genre], args.timeout))
    everything = [row for own in rows.values() for row in own]
    print(line("all", everything, args.timeout))
    return any(row.unproved for row in everything)


if __name__ == "__main__":
    sys.exit(main())
