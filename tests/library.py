"""The library's genres, and the files that go with each."""

from pathlib import Path

from pzc.analysis.search import Search, answers_only
from pzc.backends import open_solver
from pzc.compiler.data import read_puzzle
from pzc.compiler.load import open_file

ROOT = Path(__file__).parent.parent
FAMILY = {path.stem: path.parent.name for path in sorted(ROOT.glob("genres/*/*.pz"))}
GENRES = [name for name, family in FAMILY.items() if family != "common"]


def puzzles_in(path):
    document = open_file(path)
    return [read_puzzle(document.draft(i)) for i in range(len(document.titles))]


def corpus_of(name):
    return puzzles_in(ROOT / "corpus" / FAMILY[name] / f"{name}.pz")


def answers(puzzle, limit=2, lazy=True):
    search, found = Search(puzzle, open_solver(), lazy), []
    while len(found) < limit and (solution := search.next()) is not None:
        found.append(answers_only(puzzle, solution))
    return found
