"""How grounding and encoding grow with 9 times the cells: a corpus puzzle, repeated like tiles.

The clauses are those that a search starts with, and the memory is the whole process's peak.
"""

import argparse
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from time import process_time

from measuring import peak_mb

from pzc.analysis.pipeline import build_graph
from pzc.analysis.verdict import collector_off
from pzc.compiler.data import read_puzzle
from pzc.compiler.load import open_file
from pzc.compiler.model.boards import make_board
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Partition, Place, Value, expect
from pzc.encoders import Encoding
from pzc.workers import Failure, Pool

CORPUS = Path(__file__).parent.parent / "corpus"
# Those whose clues still make sense when repeated, and say nothing of a whole row.
LOCAL = ["fillomino", "lits", "masyu", "minesweeper", "nurikabe", "shikaku", "slitherlink", "tapa"]
# Their rules relate far-apart cells.
FAR = [
    "araf",
    "balance-loop",
    "compass",
    "double-choco",
    "nikoji",
    "pentominous",
    "spiral-galaxies",
]
GENRES = LOCAL + FAR


def tiled(puzzle: Puzzle, down: int, across: int) -> Puzzle:
    height, width = puzzle.board.height, puzzle.board.width
    shifts = [(i * height, j * width) for i in range(down) for j in range(across)]

    def moved(value: Value, shift: tuple[int, int]) -> Value:
        if type(value) is tuple:  # a place, and the way that its clue points
            return (moved(value[0], shift), *value[1:])
        place = expect(value, Place)
        return Place(place.row + shift[0], place.column + shift[1], place.part)

    def repeated(value: Value) -> Value:
        if isinstance(value, Partition):
            return Partition.of([moved(p, s) for p in part] for s in shifts for part in value.parts)
        if isinstance(value, frozenset):
            return frozenset(moved(place, shift) for shift in shifts for place in value)
        if isinstance(value, dict):
            return {moved(place, shift): x for shift in shifts for place, x in value.items()}
        return None  # a total for the whole board

    data = {name: repeated(value) for name, value in puzzle.data.items()}
    board = make_board("square", down * height, across * width)
    return replace(puzzle, board=board, data=data, solution=None)


def corpus_puzzle(genre: str) -> Puzzle:
    """The first on a plain square board."""
    document = open_file(next(CORPUS.glob(f"*/{genre}.pz")))
    puzzles = (read_puzzle(document.draft(number)) for number in count())
    return next(puzzle for puzzle in puzzles if puzzle.board.kind == "square")


def measure(genre: str, lazy: bool, tiles: tuple[int, int]) -> tuple[float, ...]:
    small = corpus_puzzle(genre)
    with collector_off():
        Encoding(build_graph(small), lazy)  # what is done once is not the board's cost
        start = process_time()
        puzzle = tiled(small, *tiles)
        clauses = Encoding(build_graph(puzzle), lazy).clauses
    return len(puzzle.board.cells), len(clauses), process_time() - start, peak_mb()


def in_new_process(genre: str, lazy: bool, tiles: tuple[int, int]) -> tuple[float, ...]:
    with Pool(partial(measure, genre, lazy)) as pool:
        [(_, result)] = pool.run([tiles])
    if isinstance(result, Failure):
        raise result.error
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("genres", nargs="*", default=GENRES, metavar="GENRE")
    parser.add_argument("--side", type=int, default=0, help="tile the small board to about this")
    parser.add_argument("--static", action="store_true", help="the formula that `compile` writes")
    args = parser.parse_args()
    print(f"{'large / small':<16}{'cells':>8}{'clauses':>8}{'time':>8}{'memory':>8}   large")
    for genre in args.genres:
        board = corpus_puzzle(genre).board
        down, across = (max(1, round(args.side / side)) for side in (board.height, board.width))
        small, large = (
            in_new_process(genre, not args.static, (times * down, times * across))
            for times in (1, 3)
        )
        ratios = "".join(f"{b / a:>8.1f}" for a, b in zip(small, large))
        print(f"{genre:<16}{ratios}   {large[1]:,} clauses, {large[2]:.2f} s, {large[3]:.0f} MB")


if __name__ == "__main__":
    main()
