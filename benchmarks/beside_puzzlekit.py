"""Times pzc's proof of uniqueness against puzzlekit's finding one solution, on case files."""

import argparse
import json
import subprocess
from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean

from measuring import SIZES, Case, find_cases, time_cases

from pzc.compiler.model.values import UNKNOWN
from pzc.inputs.reading import read_link

# It runs in a Python of its own, and reads one request a line.
PEER = """
import json, sys, time, puzzlekit
for line in sys.stdin:
    genre, text, limit = json.loads(line)
    puzzlekit.get_solver_class(genre)
    options = {"time_limit_sec": limit, "num_search_workers": 1}
    start = time.process_time()
    try:
        puzzlekit.solve(text, genre, options)
        print("spent", min(limit, time.process_time() - start))
    except Exception:
        print("spent", -1)
"""


def as_text(case: Case) -> str | None:
    """None for a puzzle with `?` clues, which its format lacks."""
    puzzle = read_link(case.origin.input)
    [clues] = [value for value in puzzle.data.values() if isinstance(value, dict)]
    if UNKNOWN in clues.values():
        return None
    rows = [" ".join(str(clues.get(cell, "-")) for cell in row) for row in puzzle.board.rows]
    return "\n".join([f"{puzzle.board.height} {puzzle.board.width}", *rows])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="a Python that has puzzlekit")
    parser.add_argument("paths", nargs="+", type=Path, help="Shikaku, Sudoku or Slitherlink cases")
    parser.add_argument("--timeout", type=float, default=10, metavar="SECONDS")
    args = parser.parse_args()
    unique = [case for case in find_cases(args.paths) if case.expected == "unique"]
    texts = {case: text for case in unique if (text := as_text(case))}
    requests = [json.dumps([case.genre, text, args.timeout]) for case, text in texts.items()]
    output = subprocess.check_output(
        [args.python, "-c", PEER], input="\n".join(requests), text=True
    )
    theirs = [float(line.split()[1]) for line in output.splitlines() if line.startswith("spent ")]
    groups = defaultdict(list)
    for timing, peer in zip(time_cases(texts, args.timeout), theirs, strict=True):
        if peer > 0:
            groups[timing.case.genre, SIZES.index(timing.case.size)].append((timing.seconds, peer))
    print(f"{'CPU seconds':<22}{'cases':>6}{'pzc':>8}{'puzzlekit':>10}{'x total':>9}{'x mean':>8}")
    for (genre, size), pairs in sorted(groups.items()):
        ours, peer = sum(a for a, _ in pairs), sum(b for _, b in pairs)
        typical = geometric_mean(a / b for a, b in pairs)
        name = f"{genre}, {SIZES[size]}"
        print(
            f"{name:<22}{len(pairs):>6}{ours:>8.2f}{peer:>10.2f}{ours / peer:>9.2f}{typical:>8.2f}"
        )


if __name__ == "__main__":
    main()
