"""From what an author asks for to a generator's plan, and on to .pz text."""

from dataclasses import replace
from typing import NamedTuple

from pzc.analysis.generation import Plan, generate
from pzc.analysis.inquiry import Effort
from pzc.compiler.loader import library_genre, library_names, open_file, open_text
from pzc.compiler.model import Entry, Genre, Puzzle
from pzc.grammar.diagnostics import did_you_mean, error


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
    title = " ".join(filter(None, (plan.genre.name, order.size))) + f", seed {seed}"
    return replace(generate(plan, seed, order.effort, order.keep), title=title)


def plan_for(order: Order) -> Plan:
    lines = [f"board: {order.size}"] * bool(order.size) + list(order.data)
    genre = find_genre(order.genre)
    known = any(entry.name == "board" for entry in (genre.generating or genre).entries)
    if not (lines or known):
        raise error("E0804", "the size of the board is not given", None, "add --size ROWSxCOLS")
    return Plan(genre, _entries(lines), order.symmetry)


def rule_file(genre: str) -> str | None:
    path = genre if genre.lower().endswith(".pz") else genre.rpartition(":")[0]
    return path if path.lower().endswith(".pz") else None


def find_genre(wanted: str) -> Genre:
    """A file stands for its last genre; if it has none, for the rules of its first puzzle."""
    path = rule_file(wanted)
    if path is None:
        if wanted.lower() not in library_names():
            advice = did_you_mean(wanted, library_names()) or ("`pzc genres` lists them",)
            raise error("E0804", f"there is no genre called `{wanted}`", None, *advice)
        return library_genre(wanted)
    document = open_file(path)
    if name := wanted[len(path) + 1 :]:
        return document.genre(name)
    if document.genres:
        return max(document.genres.values(), key=lambda genre: genre.span.start)
    if not document.titles:
        raise error("E0804", f"`{path}` holds no genre and no puzzle")
    return document.draft(0).genre


def _entries(lines: list[str]) -> tuple[Entry, ...]:
    """Read as the block of a puzzle, whose one rule spares it a genre."""
    block = "".join(f"    {line}\n" for entry in lines for line in entry.split("\n"))
    document = open_text(f"pz 1\npuzzle:\n    rule data: true\n{block}", "<options>")
    return document.draft(0).entries
