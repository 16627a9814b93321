"""`generate`: a new puzzle with one solution."""

import os
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pzc.analysis.generate import LEVELS, SYMMETRIES, Plan
from pzc.analysis.generate import generate as search_for_puzzle
from pzc.analysis.generate.plan import read_blank
from pzc.analysis.incremental import Effort
from pzc.api.limits import within
from pzc.api.objects import Path, Puzzle
from pzc.compiler.load import library_names, open_text
from pzc.compiler.model import genre as model
from pzc.grammar.diagnostics import did_you_mean, error
from pzc.grammar.recursion import room_to_recurse
from pzc.grammar.text import clean
from pzc.inputs.genres import find_genres, rule_file


class Order(NamedTuple):
    """What to generate, whatever the seed."""

    genre: str  # a library name, `FILE.pz` or `FILE.pz:NAME`
    size: str | None = None
    data: tuple[str, ...] = ()
    symmetry: str | None = None
    keep: tuple[str, ...] = ()
    effort: Effort = Effort()
    difficulty: str | None = None


@room_to_recurse()
def generate(
    genre: Path,
    size: str | None = None,
    seed: int = 1,
    *,
    symmetry: str | None = None,
    difficulty: str | None = None,
    data: Iterable[str] = (),
    keep: Iterable[str] = (),
    conflicts: int | None = None,
    backend: str | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    budget: int | None = None,
) -> Puzzle:
    """A unique puzzle with no removable clue, and with its solution pinned."""
    check_symmetry(symmetry)
    check_difficulty(difficulty)
    effort = Effort(conflicts, backend, budget)
    order = Order(os.fspath(genre), size, tuple(data), symmetry, tuple(keep), effort, difficulty)
    return Puzzle(within(timeout, memory, partial(make, order, seed)))


def make(order: Order, seed: int) -> model.Puzzle:
    plan = plan_for(order)
    title = " ".join([plan.genre.name, *clean(order.size or "").split()]) + f", seed {seed}"
    made = search_for_puzzle(plan, seed, order.effort, order.keep, order.difficulty)
    return replace(made, title=title)


def plan_for(order: Order) -> Plan:
    lines = [f"board: {order.size}"] * bool(order.size) + list(order.data)
    genre = _find_genre(order.genre)
    known = any(entry.name == "board" for entry in (genre.generating or genre).entries)
    if not (lines or known):
        raise error("E0804", "the size of the board is not given", None, "add --size ROWSxCOLS")
    return Plan(read_blank(genre, _entries(lines)), order.symmetry)


def check_symmetry(symmetry: str | None) -> None:
    if symmetry not in (None, *SYMMETRIES):
        raise ValueError(f"`symmetry` must be one of {tuple(SYMMETRIES)}, not {symmetry!r}")


def check_difficulty(difficulty: str | None) -> None:
    if difficulty not in (None, *LEVELS):
        raise ValueError(f"`difficulty` must be one of {LEVELS}, not {difficulty!r}")


def _find_genre(wanted: str) -> model.Genre:
    if rule_file(wanted) is None and wanted.lower() not in library_names():
        advice = did_you_mean(wanted, library_names()) or ("`pzc genres` lists them",)
        raise error("E0804", f"there is no genre called `{wanted}`", None, *advice)
    return find_genres(wanted)[-1]


def _entries(lines: list[str]) -> tuple[model.Entry, ...]:
    """Parses lines of data, as the block of a puzzle. Its one rule spares it a genre."""
    block = "".join(f"    {line}\n" for entry in lines for line in entry.split("\n"))
    document = open_text(f"pz 1\npuzzle:\n    rule data: true\n{block}", "<options>")
    return document.draft(0).entries
