"""How long the classic genres take to generate, as a Markdown table of CPU seconds."""

from argparse import ArgumentParser
from statistics import median
from time import process_time

import pzc

CONTEST_SIZES = {
    "akari": "10x10",
    "battleships": "10x10",
    "cave": "10x10",
    "easy-as-abc": "6x6",
    "fillomino": "10x10",
    "futoshiki": "7x7",
    "heyawake": "10x10",
    "hitori": "10x10",
    "kakuro": "10x10",
    "lits": "10x10",
    "masyu": "10x10",
    "minesweeper": "10x10",
    "numberlink": "10x10",
    "numberlink-full": "10x10",
    "nurikabe": "10x10",
    "pentominous": "10x10",
    "shikaku": "10x10",
    "skyscrapers": "6x6",
    "slitherlink": "10x10",
    "spiral-galaxies": "10x10",
    "star-battle": "10x10",
    "sudoku": "9x9",
    "tapa": "10x10",
    "tomtom": "6x6",
    "yajilin": "10x10",
}


def seconds_to_generate(genre: str, size: str, seed: int) -> float:
    """The puzzle is then checked, off the clock."""
    start = process_time()
    puzzle = pzc.generate(genre, size, seed)
    spent = process_time() - start
    if not pzc.check(pzc.loads(pzc.convert(puzzle, "pz"))).ok:
        raise SystemExit(f"{puzzle.title} does not pass `pzc check`")
    return spent


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("genres", nargs="*", metavar="GENRE", help="by default, all 25")
    parser.add_argument("--seeds", type=int, default=3, metavar="N", help="use seeds 1 to N")
    args = parser.parse_args()
    if unknown := [genre for genre in args.genres if genre not in CONTEST_SIZES]:
        parser.error(f"no contest size is listed for {', '.join(unknown)}")
    if args.seeds < 1:
        parser.error("--seeds must be at least 1")
    print("| Genre | Size | Median | Slowest |\n|---|---|--:|--:|")
    for genre in args.genres or CONTEST_SIZES:
        size = CONTEST_SIZES[genre]
        times = [seconds_to_generate(genre, size, seed) for seed in range(1, args.seeds + 1)]
        print(f"| {genre} | {size} | {median(times):.1f} | {max(times):.1f} |", flush=True)


if __name__ == "__main__":
    main()
