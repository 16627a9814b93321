"""How grounding and encoding grow from 30x30 to 95x95: a corpus puzzle, repeated like tiles."""

import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from time import process_time

from measuring import peak_mb

from pzc.analysis.pipeline import build_graph
from pzc.compiler.data import read_puzzle
from pzc.compiler.load import open_file
from pzc.compiler.model.boards import make_board
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Partition, Place, Value, expect
from pzc.encoders import Encoding
from pzc.workers import Failure, Pool

CORPUS = Path(__file__).parent.parent / "corpus"
# Those whose clues still make sense when repeated, and say nothing of a whole row.
GENRES = ("fillomino", "lits", "masyu", "minesweeper", "nurikabe", "shikaku", "slitherlink", "tapa")
SIDES = (30, 95)


def tiled(puzzle: Puzzle, side: int) -> Puzzle:
    """The board is cut to whole tiles, since a part of a puzzle may be plainly unsolvable."""
    height, width = puzzle.board.height, puzzle.board.width
    down, across = round(side / height), round(side / width)
    shifts = [(i * height, j * width) for i in range(down) for j in range(across)]

    def moved(value: Value, shift: tuple[int, int]) -> Place:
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


def measure(genre: str, side: int) -> tuple[float, ...]:
    small = read_puzzle(open_file(next(CORPUS.glob(f"*/{genre}.pz"))).draft(0))
    Encoding(build_graph(small), lazy=True)  # what is done once is not the board's cost
    start, memory = process_time(), peak_mb()
    puzzle = tiled(small, side)
    clauses = Encoding(build_graph(puzzle), lazy=True).clauses
    return len(puzzle.board.cells), len(clauses), process_time() - start, peak_mb() - memory


def in_new_process(genre: str, side: int) -> tuple[float, ...]:
    with Pool(partial(measure, genre)) as pool:
        [(_, result)] = pool.run([side])
    if isinstance(result, Failure):
        raise result.error
    return result


def main() -> None:
    print(f"{'large / small':<14}{'cells':>8}{'clauses':>8}{'time':>8}{'memory':>8}   large")
    for genre in sys.argv[1:] or GENRES:
        small, large = (min(in_new_process(genre, side) for _ in range(3)) for side in SIDES)
        ratios = "".join(f"{b / a if a else float('nan'):>8.1f}" for a, b in zip(small, large))
        print(f"{genre:<14}{ratios}   {large[2]:.2f} s, {large[3]:.0f} MB")


if __name__ == "__main__":
    main()
