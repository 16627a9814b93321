"""A puzzle as .pz text, a puzz.link URL or a Penpa+ link."""

import re
from collections.abc import Sequence
from contextlib import suppress

from pzc.compiler.model import Puzzle
from pzc.grammar.diagnostics import PzError, error

TARGETS = ("pz", "puzzlink", "penpa")


def convert(
    puzzle: Puzzle, to: str, backend: str | None = None, budget: int | None = None, folder: str = ""
) -> str:
    if to == "pz":
        from pzc.compiler.data import write_puzzle

        return write_puzzle(puzzle, folder)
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


def join_pz(texts: Sequence[str], folder: str = "") -> str:
    """One file, in which a header, import, def or genre that several share stands once."""
    blocks = [block.strip() for text in texts for block in re.split(r"\n\n(?=\S)", text)]
    puzzles = [block for block in blocks if block.startswith("puzzle")]
    shared = dict.fromkeys(block for block in blocks if not block.startswith("puzzle"))
    joined = "\n\n".join([*shared, *puzzles]) + "\n"
    if len({text.partition("\n\npuzzle")[0] for text in texts}) > 1:
        _check_same_rules(texts, joined, folder)
    return joined


def _check_same_rules(texts: Sequence[str], joined: str, folder: str) -> None:
    """One file's genre or def may clash with another's, or hide the library's from it."""
    from pzc.compiler import vocabulary
    from pzc.compiler.loader import library_names, open_text, prelude_defs

    standard = {*library_names(), *prelude_defs(), *vocabulary.FUNCTIONS, *vocabulary.VALUES}
    with suppress(PzError):
        hiding = open_text(joined, folder=folder).names & standard
        if not hiding or all(hiding <= open_text(text, folder=folder).names for text in texts):
            return
    message = "these puzzles cannot share a file, since they give one name different meanings"
    raise error("E0708", message, None, "convert their files one at a time")
