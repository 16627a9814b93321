"""`make check-unique` proves the corpus unique; these say that it is complete and to the point."""

from dataclasses import replace

import pytest
from library import FAMILY, GENRES, ROOT, answers, corpus_of

from pzc.analysis.incremental import Effort
from pzc.analysis.verify import judge
from pzc.compiler.data.reader import printed_targets, read_puzzle
from pzc.compiler.load import library_genre, open_file
from pzc.grammar.diagnostics import PzError
from pzc.pictures.svg import render

# The only variants whose corpus puzzle is no puzzle of the base at all.
UNREADABLE = {
    ("firefly-loop", "firefly"): "the fireflies are on vertices",
    ("kropki-pairs-consecutive-quads", "kropki-pairs"): "some dots are grey",
    ("snake-cipher", "snake"): "the totals are letters",
    ("spiral-galaxies-double", "spiral-galaxies"): "the dots have colours",
    ("spiral-galaxies-two-part", "spiral-galaxies"): "the dots have colours",
    ("star-battle-builder", "star-battle"): "no rooms are printed",
    ("suguru-dice-builder", "suguru"): "no rooms are printed",
    ("tapa-dots", "tapa"): "the clues are directions",
    ("tredoku", "sudoku"): "no boxes tile the board",
}


@pytest.mark.parametrize("name", GENRES)
def test_has_a_pinned_puzzle_that_can_be_drawn(name):
    puzzles = corpus_of(name)
    assert puzzles
    for puzzle in puzzles:
        assert name in (puzzle.genre.name, *puzzle.genre.parents)
        assert puzzle.solution
        assert render(puzzle, puzzle.solution) != render(puzzle)
        assert judge(puzzle, puzzle.solution, Effort()).violations == []


def bases(name):
    return [parent for parent in library_genre(name).parents if FAMILY[parent] != "common"]


def adds_rules(name):
    genre, [base, *others] = library_genre(name), map(library_genre, bases(name))
    parts = ("rules", "clues", "layers", "defs")
    return bool(others) or any(getattr(genre, part) != getattr(base, part) for part in parts)


def read_as(draft, base):
    """The same printed text as a puzzle of the base, less the entries that it has no name for."""
    own = {entry.name for entry in draft.entries} - {"board"}
    defaults = [entry for entry in draft.genre.entries if entry.name not in own]
    known = {*printed_targets(base), "board"}
    entries = tuple(entry for entry in [*defaults, *draft.entries] if entry.name in known)
    return read_puzzle(replace(draft, genre=base, entries=entries, solution=None))


@pytest.mark.parametrize(
    ("name", "base"), [(name, base) for name in GENRES for base in bases(name) if adds_rules(name)]
)
def test_variant_needs_its_own_rules(name, base):
    draft = open_file(ROOT / "corpus" / FAMILY[name] / f"{name}.pz").draft(0)
    if (name, base) in UNREADABLE:
        with pytest.raises(PzError):
            answers(read_as(draft, library_genre(base)))
        pytest.skip(f"{base} cannot read {name}: {UNREADABLE[name, base]}")
    puzzle, plain = read_puzzle(draft), read_as(draft, library_genre(base))
    assert set(plain.board.cells) == set(puzzle.board.cells)
    found = answers(plain)
    if len(found) == 1:
        # A layer that only one of the two has would make any two answers differ.
        shared = found[0].keys() & puzzle.solution.keys()
        assert any(found[0][layer] != puzzle.solution[layer] for layer in shared), (
            f"also solved as {base}"
        )
