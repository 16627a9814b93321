"""A puzzle as a puzz.link URL or a Penpa+ link."""

from dataclasses import replace

from pzc.compiler.model.genre import Puzzle
from pzc.grammar.diagnostics import error

TARGETS = ("pz", "puzzlink", "penpa")


def link_to(
    puzzle: Puzzle,
    site: str,
    answer_check: bool = False,
    backend: str | None = None,
    budget: int | None = None,
) -> str:
    """Only with `answer_check` is the puzzle solved, and its answer put into the link."""
    if site == "puzzlink":
        from pzc.formats.puzzlink import write_url

        return write_url(puzzle)
    from pzc.analysis.verdict import decide, refuse_wrong_pin
    from pzc.formats.penpa import write_link

    if not answer_check:
        return write_link(replace(puzzle, solution=None), None)
    verdict = decide(puzzle, backend, budget)
    if verdict.status != "unique":
        amount = "several" if verdict.solutions else "none"
        message = f"a Penpa+ answer check needs exactly one solution, and this puzzle has {amount}"
        raise error("E0709", message, None, "`pzc explain` says why")
    refuse_wrong_pin(puzzle, verdict.solutions[0], backend, budget)
    return write_link(puzzle, verdict.solutions[0])
