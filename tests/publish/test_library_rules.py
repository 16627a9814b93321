"""Every genre of the library reads as a booklet does, on its puzzles in the corpus."""

import re

import pytest
from library import FAMILY, GENRES, corpus_of

from pzc.analysis.idle import is_idle
from pzc.compiler.data import read_puzzle
from pzc.compiler.load import library_genre, open_text
from pzc.publish.rules import genre_title, rule_paragraphs

CODE = re.compile(r"[_`{}|]|\bpuzz\.link|\b(by default|typed|the puzzle says)\b|r\dc\d", re.I)
HYPHENATED = re.compile(r"\w+(?:-\w+)+")

# Rules that print nothing. Each only defines a helper, or repeats the task or the picture.
SILENT = {
    "all_found",
    "first_part",
    "flow",
    "latest",
    "layout",
    "level",
    "load",
    "numbered",
    "on_board",
    "sized",
    "tally",
    "turn",
    "whole_board",
}


def words_for(genre, item):
    said = [wording.text for wording in genre.wordings if wording.about == item.span]
    return said[-1] if said else item.sentence


def is_told(words, text):
    """Whether the words are in the text, with anything in their blanks."""
    pieces = [piece.strip(" .") for piece in re.split(r"\{.*?\}", words)]
    return all(piece.lower() in text.lower() for piece in pieces)


@pytest.mark.parametrize("name", GENRES)
def test_the_paragraphs_tell_every_rule_and_no_name_from_the_code(name):
    for puzzle in corpus_of(name):
        text = " ".join(rule_paragraphs(puzzle))
        printed = f"{genre_title(puzzle.genre)}: {text}"
        assert not CODE.search(printed)
        assert not FAMILY.keys() & HYPHENATED.findall(printed)
        for _, part in puzzle.with_grids():
            genre = part.genre
            for rule in genre.rules.values():
                words = words_for(genre, rule)
                assert words or rule.name in SILENT, rule.name
                assert is_idle(rule, part) or is_told(words, text), rule.name
            for clue in genre.clues.values():
                if clue.enforced and (part.data.get(clue.name) or clue.blank):
                    for item in filter(None, [clue, clue.decode, clue.read, clue.blank]):
                        assert is_told(words_for(genre, item), text), clue.name


def test_options_and_clues_that_the_corpus_leaves_unused_read_well_too():
    for genre in map(library_genre, GENRES):
        for item in [*genre.rules.values(), *genre.clues.values()]:
            words = re.sub(r"\{\w+:?|[|}]", "", words_for(genre, item))
            assert not CODE.search(words), (genre.name, item.name)


def test_each_genre_has_a_title_of_its_own():
    titles = {name: genre_title(library_genre(name)) for name in GENRES}
    assert len(set(titles.values())) == len(GENRES)
    assert [titles[name] for name in ("castle-wall", "sudoku-killer", "lits")] == [
        "Castle Wall",
        "Killer Sudoku",
        "LITS",
    ]


@pytest.mark.parametrize(
    ("genre", "data", "expected"),
    [
        ("sudoku", "board: 6x6", "Write a number from 1 to 6 in every cell."),
        ("point-a-star", "board: 4x4", "Stars do not touch"),
        ("binary-stars", "board: 9x9\nstars: 2", "holds exactly 2 stars."),
        ("kropki", "board: 4x4", "All possible dots are given."),
        ("midloop", "board: 4x4\ntour: true", ". The loop visits every cell."),
        ("koburin", "board: 4x4\ndiagonal: true\nnumber: r1c1 1", "touch it, even at a corner."),
        ("minesweeper", "board: 4x4\nmines: 5", "The total number of mines is 5."),
        ("variant-sudoku", "board: 9x9\nknightmare: 5 15", "never add up to 5 or 15."),
        ("variant-sudoku", "board: 9x9\nanti_move: (1, 3)", "a leap of (1, 3) apart"),
    ],
)
def test_a_puzzles_own_values_are_worked_in(genre, data, expected):
    text = f"pz 1\npuzzle is {genre}:\n" + "".join(f"    {line}\n" for line in data.split("\n"))
    [said] = rule_paragraphs(read_puzzle(open_text(text).draft(0)))
    assert expected in said
