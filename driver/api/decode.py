"""`decode`: another solver's answer to a compiled puzzle, as a checked solution."""

from functools import partial
from typing import NamedTuple

from pzc.analysis.verdict import refuse_wrong_pin
from pzc.api.compile import Export
from pzc.api.limits import within
from pzc.api.load import PuzzleLike, as_puzzle
from pzc.api.objects import Solution
from pzc.backends.dimacs_text import UnreadableAnswer, read_answer
from pzc.compiler.evaluate import Violation
from pzc.compiler.model import genre as model
from pzc.compiler.model.values import Assignment
from pzc.formats.smtlib import is_smt_answer, read_smt_answer
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.recursion import room_to_recurse
from pzc.pictures.wording import text_of

_MOST_SHOWN = 10


class Decoded(NamedTuple):
    solution: Assignment | None  # None if the solver found none, or its answer breaks a rule
    broken: tuple[str, ...] = ()  # the first few rules that it breaks, in words


@room_to_recurse()
def decode(
    puzzle: PuzzleLike,
    answer: str,
    *,
    timeout: float | None = None,
    memory: int | None = None,
    budget: int | None = None,
) -> Solution | None:
    """The solution in what a solver printed for `compile(puzzle)`; None if it found none."""
    puzzle = as_puzzle(puzzle)
    work = partial(read_solution, puzzle._model, answer, "<answer>", budget)
    solution, broken = within(timeout, memory, work)
    if broken:
        raise error("E0724", "\n".join(broken))
    return None if solution is None else Solution(puzzle, solution)


def read_solution(puzzle: model.Puzzle, answer: str, name: str, budget: int | None) -> Decoded:
    """`name` is what to call the answer in messages."""
    try:
        literals = read_smt_answer(answer) if is_smt_answer(answer) else read_answer(answer)
    except UnreadableAnswer as problem:
        raise error("E0724", f"`{name}` is not a solver's answer: {problem}") from None
    if literals is None:
        return Decoded(None)
    export = Export(puzzle, budget)
    if max(map(abs, literals), default=0) > export.encoding.variable_count:
        raise _not_a_model(name)
    literals = export.whole(literals)
    try:
        solution, broken = export.read(literals)
    except Exception:
        # Only a model of the formula is sure to give each layer a value. So the answer is blamed
        # only if a clause shows that it is no model.
        if export.satisfied_by(literals):
            raise
        raise _not_a_model(name) from None
    if broken:
        return Decoded(None, tuple(map(_in_words, broken[:_MOST_SHOWN])))
    refuse_wrong_pin(puzzle, solution, None, budget)
    return Decoded(solution)


def _in_words(violation: Violation) -> str:
    place = "" if violation.key is None else f" at {text_of(violation.key)}"
    sentence = f": {violation.sentence}" if violation.sentence else ""
    return f"this is no solution: it breaks `{violation.name}`{place}{sentence}"


def _not_a_model(name: str) -> PzError:
    advice = "decode with the puzzle, and the version of pzc, that the formula was compiled from"
    return error("E0724", f"`{name}` is not a model of this puzzle's formula", None, advice)
