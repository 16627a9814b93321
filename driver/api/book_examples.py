"""An example for rules that have none: from pzc's corpus, or else generated."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from pzc.analysis.editing import data_of, layers_of, with_data, with_genres
from pzc.analysis.fingerprints import digest
from pzc.analysis.generate import Plan, generate
from pzc.analysis.generate.plan import read_blank
from pzc.analysis.incremental import Effort
from pzc.analysis.keys.parts import is_marked, usual_key
from pzc.api.book_likeness import (
    is_option,
    options_of,
    rules_identity,
    shares_most_clues,
    usual_value,
)
from pzc.api.book_proofs import Manner, Proved, prove, rules_of
from pzc.api.samples import corpus_puzzles
from pzc.compiler.model.genre import Contest, Entry, KeyLine, Puzzle
from pzc.grammar.diagnostics import PzError
from pzc.grammar.recursion import room_to_recurse
from pzc.grammar.source import Source, Span
from pzc.publish.book.settings import OwnWords

_SMALL = 6
_MOST_CELLS = 150
_SEEDS = (1, 2, 3)
_CONFLICTS = 20_000

Supply = Callable[[Puzzle, Manner], Iterator[Puzzle]]


class Secrets(NamedTuple):
    puzzles: list[Puzzle]  # of the contest
    digests: set[str]  # their `copies`


@room_to_recurse()
def find_example(
    supply: Supply, manner: Manner, secrets: Secrets, like: Puzzle, words: OwnWords
) -> Proved | None:
    """One that has the rules of `like`, and gives no puzzle of the contest away."""
    rules = rules_of(like, words)
    kin = [puzzle for puzzle in secrets.puzzles if puzzle.genre.name == like.genre.name]
    for candidate in supply(like, manner):
        if any(shares_most_clues(candidate, puzzle) for puzzle in kin):
            continue
        with suppress(PzError):  # no fault of the editor's, and the next may do
            if not rules_of(candidate, words).is_like(rules):
                continue
            proved = prove(marked_as(_as_example(candidate, like), like), words, manner)
            if proved.copies.isdisjoint(secrets.digests):
                return proved
    return None


def marked_as(example: Puzzle, like: Puzzle) -> Puzzle:
    """With lines marked as the puzzle has them, to show its key. It keeps any marks of its own."""
    keys = [[usual_key((grid.genre,)) for _, grid in x.with_grids()] for x in (example, like)]
    if is_marked(example) or digest(keys[0]) != digest(keys[1]):
        return example
    sizes = {"row": example.board.height, "column": example.board.width}
    lines = dict.fromkeys(KeyLine(x.kind, min(x.number, sizes[x.kind])) for x in like.key_lines)
    return replace(
        example,
        grids={name: marked_as(grid, like.grids[name]) for name, grid in example.grids.items()},
        key_lines=tuple(line for line in lines if line.cells(example.board)),
    )


def _as_example(candidate: Puzzle, like: Puzzle) -> Puzzle:
    """With the puzzle's own looks, sentences and key."""
    grids = {name: _as_example(grid, like.grids[name]) for name, grid in candidate.grids.items()}
    contest = Contest(example=True)
    return Puzzle("", like.genre, candidate.board, candidate.data, grids, contest=contest)


def from_corpus(like: Puzzle, _: Manner) -> Iterator[Puzzle]:
    found = corpus_puzzles(like.genre.name.removesuffix(" (variant)"))
    return (puzzle for puzzle in found if rules_identity(puzzle) == rules_identity(like))


def generated(like: Puzzle, manner: Manner) -> Iterator[Puzzle]:
    effort, written = Effort(_CONFLICTS, manner.backend, manner.budget), data_of(like)
    for blank in _blanks(like):
        with suppress(PzError):
            plan = Plan(blank)
            plan.clues = {name: clue for name, clue in plan.clues.items() if written.get(name)}
            for seed in _SEEDS:
                yield generate(plan, seed, effort)


def _blanks(like: Puzzle) -> Iterator[Puzzle]:
    """A small board, and then the puzzle's own, with its options and nothing else."""
    options = options_of(like)
    design = layers_of(with_genres(like, lambda _, genre: genre.generating or genre), "given")
    for name, given in layers_of(like, "given").items():
        # The generator would choose another value.
        if is_option(given) and (name not in design or design[name].span != given.span):
            options.setdefault(name, usual_value(like, name))
    if like.board.kind == "square" and len(like.board.cells) > _SMALL**2 and not like.grids:
        text = Source("<example>", f"board: {_SMALL}x{_SMALL}")
        board = Entry("board", "", Span(text, 0, 5), Span(text, 6, len(text.text)))
        with suppress(PzError):
            yield with_data(read_blank(like.genre, (board,)), options)
    if sum(len(grid.board.cells) for _, grid in like.with_grids()) <= _MOST_CELLS:
        yield with_data(_emptied(like), options)


def _emptied(puzzle: Puzzle) -> Puzzle:
    grids = {name: _emptied(grid) for name, grid in puzzle.grids.items()}
    return Puzzle("", puzzle.genre, puzzle.board, {}, grids)
