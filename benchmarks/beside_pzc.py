"""Runs this pzc and another build on the same puzzles, and compares verdicts, answers and times."""

import argparse
import json
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

from measuring import find_cases

_BATCH = 20  # the builds take turns this often, so that both meet the same load
_CLOCK_STEP = 1e-3


class Outcome(NamedTuple):
    genre: str
    status: str
    answer: object  # if it is unique
    seconds: float


def check(program: str, inputs: Sequence[str], limit: float) -> dict[str, Outcome]:
    """A puzzle that times out is charged the limit."""
    command = [program, "check", "--json", "--jobs", "1", "--timeout", str(limit), *inputs]
    lines = subprocess.run(command, capture_output=True, text=True).stdout.splitlines()
    return {
        f"{row['input']} {row.get('title', '')}".strip(): Outcome(
            row.get("genre") or "(unread)",
            row["status"],
            row["solutions"] if row["status"] == "unique" else None,
            limit if row["status"] == "timeout" else max(row.get("cpu_s", 0), _CLOCK_STEP),
        )
        for row in map(json.loads, lines)
    }


def paired(
    programs: tuple[str, str], inputs: list[str], limit: float, repeats: int
) -> Iterator[tuple[str, Outcome, Outcome]]:
    """Each puzzle's quickest run by each program."""
    for start in range(0, len(inputs), _BATCH):
        batch = inputs[start : start + _BATCH]
        runs = [[check(program, batch, limit) for program in programs] for _ in range(repeats)]
        for name in runs[0][0]:
            ours, theirs = (
                min((run[side][name] for run in runs), key=lambda outcome: outcome.seconds)
                for side in (0, 1)
            )
            yield name, ours, theirs


def table_line(name: str, times: list[tuple[float, float]]) -> str:
    ours, theirs = map(sum, zip(*times))
    typical = geometric_mean(a / b for a, b in times)
    return (
        f"{name:<36}{len(times):>6}{ours:>9.3f}{theirs:>9.3f}{ours / theirs:>8.2f}{typical:>8.2f}"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", metavar="PROGRAM", help="the other build's `pzc`")
    parser.add_argument("paths", nargs="+", type=Path, help="case files, or what `check` takes")
    parser.add_argument("--timeout", type=float, default=10, metavar="SECONDS")
    parser.add_argument("--repeats", type=int, default=1)
    args = parser.parse_args()
    programs = str(Path(sys.executable).with_name("pzc")), args.other
    inputs = list(dict.fromkeys(case.origin.input for case in find_cases(args.paths)))
    genres, differences = defaultdict(list), 0
    for name, ours, theirs in paired(programs, inputs, args.timeout, args.repeats):
        genres[ours.genre].append((ours.seconds, theirs.seconds))
        if (ours.status, ours.answer) != (theirs.status, theirs.answer):
            differences += "timeout" not in (ours.status, theirs.status)
            print(f"DIFFERENT: {ours.status} here, {theirs.status} there: {name}", flush=True)
    print(f"{'CPU seconds':<36}{'cases':>6}{'here':>9}{'there':>9}{'x total':>8}{'x mean':>8}")
    for genre in sorted(genres):
        print(table_line(genre, genres[genre]))
    print(table_line("all", [pair for times in genres.values() for pair in times]))
    return differences > 0


if __name__ == "__main__":
    sys.exit(main())
