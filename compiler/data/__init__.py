"""Reads and writes what is printed in a puzzle."""

from pzc.compiler.data.reader import read_puzzle
from pzc.compiler.data.spelling import place_name, value_text
from pzc.compiler.data.writer import write_entries, write_puzzle, write_puzzles
from pzc.compiler.load import open_text
from pzc.compiler.model.genre import Puzzle

__all__ = [
    "load_puzzles",
    "place_name",
    "read_puzzle",
    "value_text",
    "write_entries",
    "write_puzzle",
    "write_puzzles",
]


def load_puzzles(text: str) -> list[Puzzle]:
    document = open_text(text)
    return [read_puzzle(document.draft(index)) for index in range(len(document.titles))]
