"""`keys`: the answer key that an online contest asks for."""

from dataclasses import dataclass
from functools import partial

from pzc.analysis.keys.giveaways import is_given_away
from pzc.analysis.keys.parts import NO_KEY, KeyPart, is_marked, key_parts
from pzc.analysis.verdict import decide, unlike_pin
from pzc.api.limits import within
from pzc.api.load import PuzzleLike, as_puzzle
from pzc.compiler.evaluate import Evaluation
from pzc.compiler.model import genre as model
from pzc.compiler.model.values import Assignment
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.recursion import room_to_recurse
from pzc.publish.keys import instruction, key_text


@dataclass(frozen=True, kw_only=True)
class AnswerKey:
    """`key` is None unless the puzzle has one solution, which agrees with any pinned one."""

    status: str
    instruction: str
    key: str | None = None
    parts: tuple[tuple[str, str], ...] = ()  # such as ("row 2", "3142")
    given_away: tuple[str, ...] = ()  # the names of parts
    warnings: tuple[str, ...] = ()
    unlike_pin: tuple[str, ...] = ()  # the pinned layers that the solution does not have


@room_to_recurse()
def keys(
    puzzle: PuzzleLike,
    *,
    backend: str | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    budget: int | None = None,
) -> AnswerKey:
    """The puzzle's answer key, and a sentence that tells solvers how to enter it."""
    return within(timeout, memory, partial(answer_key, as_puzzle(puzzle)._model, backend, budget))


def answer_key(puzzle: model.Puzzle, backend: str | None, budget: int | None) -> AnswerKey:
    parts = key_parts(puzzle)
    asked = instruction(parts, is_marked(puzzle))
    status, solutions = decide(puzzle, backend, budget)
    unlike = tuple(unlike_pin(puzzle, solutions[0])) if solutions else ()
    if status != "unique" or unlike:
        return AnswerKey(status=status, instruction=asked, unlike_pin=unlike)
    return key_of(puzzle, solutions[0], budget)


def key_of(puzzle: model.Puzzle, solution: Assignment, budget: int | None) -> AnswerKey:
    """For a puzzle that has been proved to have this one solution."""
    parts = key_parts(puzzle)
    texts = [_text(puzzle, part, solution, budget) for part in parts]
    given_away, warnings = _giveaways(puzzle, parts, solution, budget)
    return AnswerKey(
        status="unique",
        instruction=instruction(parts, is_marked(puzzle)),
        key=",".join(texts),
        parts=tuple((part.name, text) for part, text in zip(parts, texts)),
        given_away=given_away,
        warnings=warnings,
    )


def _text(puzzle: model.Puzzle, part: KeyPart, solution: Assignment, budget: int | None) -> str:
    """A hidden layer can be filled in many ways, so a key that reads one is not proved unique."""
    if name := part.hidden_layer():
        message = f"this key reads the hidden layer `{name}`, which may have several values"
        advice = f"use only answers and givens, or make `{name}` an `answer`"
        raise error(NO_KEY, message, part.key.value.span, advice)
    return key_text(part.value(Evaluation(puzzle, solution, budget)), part.grid.board)


def _giveaways(
    puzzle: model.Puzzle, parts: list[KeyPart], solution: Assignment, budget: int | None
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The parts that are given away, and warnings. A key of every row counts only as a whole."""
    tests = (is_given_away(puzzle, part, solution, budget) for part in parts)
    try:
        found = list(tests) if is_marked(puzzle) else [all(tests)] * len(parts)
    except PzError as problem:
        reason = problem.diagnostics[0].message
        return (), (f"it is not known whether the clues give the key away: {reason}",)
    names = tuple(part.name for part, given in zip(parts, found) if given)
    what = "the whole key" if all(found) else ", ".join(names)
    return names, (f"the clues alone give away {what}",) * bool(names)
