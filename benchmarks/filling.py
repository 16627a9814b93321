"""How long `fill` takes on symmetric themes, as a Markdown table of CPU seconds.

A theme is a puzzle from `generate --symmetry half-turn` with `@` for each clue. So it can be
filled, and it is sparse: with the values that it had, no pair of its clues could go.
"""

import re
from argparse import ArgumentParser
from dataclasses import replace
from math import inf
from statistics import median
from time import process_time

import pzc
from pzc.compiler.data import write_puzzle

SIZES = {
    "akari": "10x10",
    "cave": "10x10",
    "fillomino": "10x10",
    "kuromasu": "10x10",
    "masyu": "10x10",
    "minesweeper": "10x10",
    "nurikabe": "10x10",
    "shikaku": "10x10",
    "slitherlink": "10x10",
    "sudoku": "9x9",
    "tapa": "10x10",
    "yajilin": "10x10",
}


def theme_of(genre: str, seed: int) -> str:
    puzzle = pzc.generate(genre, SIZES[genre], seed, symmetry="half-turn")._model
    lines, entry = [], ""
    for line in write_puzzle(replace(puzzle, solution=None)).split("\n"):
        entry = entry if "|" in line else line.strip().removesuffix(":")
        lines.append(
            re.sub(r"(?<= )[^.|\s]\S*", "@", line)
            if entry in puzzle.genre.clues and "|" in line
            else line
        )
    return "\n".join(lines)


def seconds_to_fill(theme: str) -> float:
    """Infinite if no puzzle is found. The puzzle is then checked, off the clock."""
    start = process_time()
    try:
        puzzle = pzc.fill(theme)
    except pzc.PzError as problem:
        if problem.diagnostics[0].code != "E0803":
            raise
        return inf
    spent = process_time() - start
    if not pzc.check(pzc.loads(pzc.convert(puzzle, "pz"))).ok:
        raise SystemExit(f"{puzzle.title} does not pass `pzc check`")
    return spent


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("genres", nargs="*", metavar="GENRE", help="by default, all 12")
    parser.add_argument("--themes", type=int, default=5, metavar="N", help="from seeds 1 to N")
    args = parser.parse_args()
    if unknown := [genre for genre in args.genres if genre not in SIZES]:
        parser.error(f"no size is listed for {', '.join(unknown)}")
    if args.themes < 1:
        parser.error("--themes must be at least 1")
    print("| Genre | Places | Filled | Median | Slowest |\n|---|--:|--:|--:|--:|")
    every: list[float] = []
    for genre in args.genres or SIZES:
        themes = [theme_of(genre, seed) for seed in range(1, args.themes + 1)]
        times, places = list(map(seconds_to_fill, themes)), [text.count("@") for text in themes]
        done = f"{sum(time < inf for time in times)} of {len(times)}"
        row = f"{min(places)}-{max(places)} | {done} | {median(times):.1f} | {max(times):.1f}"
        print(f"| {genre} | {row} |", flush=True)
        every += times
    print(f"\nThe median of all is {median(every):.1f} s.")


if __name__ == "__main__":
    main()
