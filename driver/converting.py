"""A puzzle as .pz text, a puzz.link URL or a Penpa+ link."""

import re
from collections.abc import Sequence

from pzc.compiler.model import Puzzle
from pzc.grammar.diagnostics import error

TARGETS = ("pz", "puzzlink", "penpa")


def convert(puzzle: Puzzle, to: str, backend: str | None = None, budget: int | None = None) -> str:
    if to == "pz":
        from pzc.compiler.data import write_puzzle

        return write_puzzle(puzzle)
    if to == "puzzlink":
        from pzc.formats.puzzlink import write_url

        return write_url(puzzle)
    if to != "penpa":
        raise ValueError(f"`to` must be one of {TARGETS}, not {to!r}")
    from pzc.analysis.verdict import decide
    from pzc.formats.penpa import write_link

    verdict = decide(puzzle, backend, budget)
    if verdict.status != "unique":
        amount = "several" if verdict.solutions else "none"
        message = f"a Penpa+ answer check needs exactly one solution, and this puzzle has {amount}"
        raise error("E0709", message, None, "`pzc explain` says why")
    return write_link(puzzle, verdict.solutions[0])


def join_pz(texts: Sequence[str]) -> str:
    """One file, in which a header, import, def or genre that several share stands once."""
    blocks = [block.strip() for text in texts for block in re.split(r"\n\n(?=\S)", text)]
    puzzles = [block for block in blocks if block.startswith("puzzle")]
    shared = dict.fromkeys(block for block in blocks if not block.startswith("puzzle"))
    return "\n\n".join([*shared, *puzzles]) + "\n"
