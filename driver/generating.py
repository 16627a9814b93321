"""From what an author asks for to a generator's plan, and on to .pz text."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from pzc.analysis.generate import Plan, generate, minimize
from pzc.analysis.inquiry import Effort
from pzc.analysis.verdict import find_solutions
from pzc.catalogue import find_genres, rule_file
from pzc.compiler.load import library_names, open_text
from pzc.compiler.model.genre import Entry, Genre, Puzzle
from pzc.grammar.diagnostics import did_you_mean, error
from pzc.grammar.text import clean
from pzc.saving import with_pin


class Order(NamedTuple):
    """All but the seed. `genre` is a library name, `FILE.pz` or `FILE.pz:NAME`."""

    genre: str
    size: str | None = None
    data: tuple[str, ...] = ()
    symmetry: str | None = None
    keep: tuple[str, ...] = ()
    effort: Effort = Effort()


def make(order: Order, seed: int) -> Puzzle:
    plan = plan_for(order)
    title = " ".join([plan.genre.name, *clean(order.size or "").split()]) + f", seed {seed}"
    return replace(generate(plan, seed, order.effort, order.keep), title=title)


def plan_for(order: Order) -> Plan:
    lines = [f"board: {order.size}"] * bool(order.size) + list(order.data)
    genre = _find_genre(order.genre)
    known = any(entry.name == "board" for entry in (genre.generating or genre).entries)
    if not (lines or known):
        raise error("E0804", "the size of the board is not given", None, "add --size ROWSxCOLS")
    return Plan(genre, _entries(lines), order.symmetry)


def thin(
    puzzle: Puzzle, seed: int, effort: Effort, symmetry: str | None, keep: Collection[str]
) -> tuple[Puzzle, int]:
    """The puzzle with fewer clues and its solution pinned, and how many were left undecided."""
    thinned, _, undecided = minimize(puzzle, seed, effort, symmetry, keep)
    pins = (puzzle.solution or {}) | (thinned.solution or {})
    if pins != thinned.solution:  # hidden layers were pinned, and fewer clues may change them
        thinned = replace(thinned, solution=pins)
        thinned = with_pin(thinned, find_solutions(thinned, 1, effort.backend, effort.steps)[0])
    return thinned, sum(map(len, undecided))


def _find_genre(wanted: str) -> Genre:
    if rule_file(wanted) is None and wanted.lower() not in library_names():
        advice = did_you_mean(wanted, library_names()) or ("`pzc genres` lists them",)
        raise error("E0804", f"there is no genre called `{wanted}`", None, *advice)
    return find_genres(wanted)[-1]


def _entries(lines: list[str]) -> tuple[Entry, ...]:
    """Read as the block of a puzzle, whose one rule spares it a genre."""
    block = "".join(f"    {line}\n" for entry in lines for line in entry.split("\n"))
    document = open_text(f"pz 1\npuzzle:\n    rule data: true\n{block}", "<options>")
    return document.draft(0).entries
