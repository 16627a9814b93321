"""`make check-unique` proves the corpus unique; these say that it is complete and to the point."""

from dataclasses import replace

import pytest
from library import FAMILY, GENRES, answers, corpus_of

from pzc.compiler.loader import library_genre
from pzc.formats.svg import render


@pytest.mark.parametrize("name", GENRES)
def test_has_a_pinned_puzzle_that_can_be_drawn(name):
    puzzles = corpus_of(name)
    assert puzzles
    for puzzle in puzzles:
        assert name in (puzzle.genre.name, *puzzle.genre.parents)
        assert puzzle.solution
        assert render(puzzle, puzzle.solution) != render(puzzle)


def bases(name):
    return [parent for parent in library_genre(name).parents if FAMILY[parent] != "common"]


def adds_rules(name):
    genre, [base, *others] = library_genre(name), map(library_genre, bases(name))
    parts = ("rules", "clues", "layers", "defs")
    return bool(others) or any(getattr(genre, part) != getattr(base, part) for part in parts)


@pytest.mark.parametrize("name", [name for name in GENRES if bases(name) and adds_rules(name)])
def test_variant_needs_its_own_rules(name):
    puzzle = corpus_of(name)[0]
    for base in map(library_genre, bases(name)):
        printed = {**base.layers, **base.clues}
        own = {**puzzle.genre.layers, **puzzle.genre.clues}
        if any(
            key not in own or own[key].type.span.text != printed[key].type.span.text
            for key in printed
        ):
            continue  # what is printed or asked for is of another kind, so the base cannot read it
        if any(layer.role == "given" != own[key].role for key, layer in base.layers.items()):
            continue
        found = answers(replace(puzzle, genre=base, solution=None))
        assert len(found) != 1 or found[0] != puzzle.solution, f"also solved as {base.name}"
