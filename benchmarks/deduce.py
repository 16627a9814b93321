"""Times `deduce` on drafts: contest-size puzzles from which half the clues are dropped."""

import argparse
import random
import sys
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path
from statistics import median
from time import process_time

from measuring import Case, find_cases

from pzc.analysis import editing
from pzc.analysis.deduction import deduce
from pzc.analysis.incremental import Effort
from pzc.batch.tasks import Contents, read_origin
from pzc.startup import warm_up
from pzc.workers import Failure, Limits, Pool


def time_draft(seed: int, case: Case) -> tuple[str, float]:
    """The status is "" for a puzzle that has no clues to drop, such as one with only rooms."""
    reading = read_origin(case.origin)
    assert not isinstance(reading, Contents)
    known, puzzle = reading
    clues = list(editing.printed(puzzle))
    dropped = random.Random(f"{seed} {case.name}").sample(clues, len(clues) // 2)
    if not dropped:
        return "", 0.0
    draft = editing.edited(puzzle, {}, dropped)
    start = process_time()
    return deduce(draft, Effort()).status, known.cpu_s + process_time() - start


def table_line(name: str, times: list[float]) -> str:
    late = sorted(times)[(95 * len(times) - 1) // 100]
    quick = 100 * sum(seconds <= 3 for seconds in times) / len(times)
    line = f"{name:<26}{len(times):>7}{median(times):>9.3f}{late:>9.2f}{max(times):>9.2f}"
    return f"{line}{quick:>9.0f}%{sum(times):>9.1f}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, help=".jsonl case files, or their folders")
    parser.add_argument("--each", type=int, metavar="N", help="only the N largest of each genre")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--timeout", type=float, default=10, metavar="SECONDS")
    args = parser.parse_args()
    by_genre = defaultdict(list)
    for case in sorted(find_cases(args.paths), key=lambda case: -case.cells):
        if case.size == "contest" and case.expected == "unique":
            by_genre[case.genre].append(case)
    cases = [case for alike in by_genre.values() for case in alike[: args.each]]
    times, statuses = defaultdict(list), Counter[str]()
    with Pool(partial(time_draft, args.seed), 1, Limits(args.timeout), warm_up) as pool:
        for case, result in pool.run(cases):
            if isinstance(result, Failure):  # charged the whole limit
                result = "timeout" if result.timed_out else "error", args.timeout
            status, seconds = result
            statuses[status or "no clues"] += 1
            if status not in ("", "none"):
                times[case.genre].append(seconds)
    heading = f"{'CPU seconds':<26}{'drafts':>7}{'median':>9}{'95%':>9}{'slowest':>9}"
    print(f"{heading}{'in 3 s':>10}{'total':>9}")
    for genre in sorted(times):
        print(table_line(genre, times[genre]))
    print(table_line("all", [seconds for each in times.values() for seconds in each]))
    print(", ".join(f"{status}: {count}" for status, count in sorted(statuses.items())))
    print("The table leaves out drafts with no solution, and puzzles with no clues.")
    return statuses["error"] > 0


if __name__ == "__main__":
    sys.exit(main())
