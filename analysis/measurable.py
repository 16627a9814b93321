"""Tells a slip in typing from a real contradiction, when a puzzle has no solution.

A Sudoku typed with 0 for its blanks has none, but only because no cell can ever hold a 0. So a
value is refused when it is proved false at every place of the board, in every answer that the
layers' types allow. A value that looks like a blank, and is typed often, is also refused when the
rules forbid it everywhere, or when the puzzle is unique without it.
"""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import islice
from typing import NamedTuple

from pzc.analysis import editing
from pzc.analysis.incremental import Effort, IncrementalSolver, Undecided
from pzc.analysis.pipeline import build_graph
from pzc.backends import open_solver
from pzc.compiler.data import value_text
from pzc.compiler.ground import ClueTrial, Switches
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.usage import reached
from pzc.compiler.model.values import UNKNOWN, Bag, Value, expect_map
from pzc.encoders import Encoding
from pzc.grammar.diagnostics import Diagnostic, PzError, raise_any
from pzc.grammar.expressions import Name
from pzc.grammar.source import Span

# Past these, the question stays open, and so the verdict "none" stands.
_STEPS, _CONFLICTS, _ROUNDS = 500_000, 2_000, 30
_BLANKS = (0, "0", None, (), Bag(()), Bag((0,)), (0,))
_OFTEN = 3
_BLANK_ADVICE = "write `.` where there is no clue"


class _Typed(NamedTuple):
    """The first place where a clue is typed with a value, and how often it is."""

    trial: ClueTrial
    span: Span
    times: int


def check_measurable(puzzle: Puzzle) -> None:
    """Raises E0217 for a typed clue that no answer could measure. A link's clues are not typed."""
    typed = {each.trial[:2]: each for each in _typed(puzzle)}
    bare = editing.relaxed(puzzle, editing.rules_of(puzzle))
    misplaced = _impossible(bare, [each.trial for each in typed.values()])
    refused = _impossible(bare, [trial._replace(key=None) for trial in misplaced])
    raise_any(_refusal(puzzle, typed[trial[:2]]) for trial in refused)
    raise_any(_typed_as_blanks(puzzle, list(typed.values())))


def could_measure(puzzle: Puzzle, name: str, value: Value) -> bool:
    """False if the layers' types alone prove that the clue has this value nowhere."""
    bare = editing.relaxed(puzzle, editing.rules_of(puzzle))
    return not _impossible(bare, [ClueTrial(name, value, None)])


def _typed_as_blanks(puzzle: Puzzle, typed: list[_Typed]) -> Iterator[Diagnostic]:
    suspects = [each for each in typed if _is_blank(each.trial.value) and each.times >= _OFTEN]
    if not suspects:
        return
    values = {each.trial[:2] for each in suspects}
    sites = [site for site, v in editing.printed(puzzle).items() if (site.name, v) in values]
    erased = editing.edited(puzzle, {}, sites)
    forbidden = _impossible(erased, [each.trial._replace(key=None) for each in suspects])
    if forbidden:
        yield from (
            _refusal(puzzle, s) for s in suspects if s.trial._replace(key=None) in forbidden
        )
    elif all(_fills_its_row(each.span) for each in suspects) and _is_unique(erased):
        name, text = suspects[0].trial.name, suspects[0].span.text
        message = f"`{name}` has no `.`, so `{text}` may be meant as an empty cell"
        advice = f"with `{text}` as a clue the puzzle has no solution; with it empty, exactly one"
        yield Diagnostic("E0211", message, suspects[0].span, help=(advice, _BLANK_ADVICE))


def _is_blank(value: Value) -> bool:
    return value in _BLANKS and value is not False


def _fills_its_row(entry: Span) -> bool:
    """Whether it is a token of a picture or outside line, in a row that has no `.`."""
    row = entry.source.text.split("\n")[entry.line - 1]
    return " " not in entry.text and "." not in row.split()


def _is_unique(puzzle: Puzzle) -> bool:
    effort = Effort(_CONFLICTS, steps=_STEPS)
    with suppress(Undecided, PzError), IncrementalSolver(puzzle, effort) as solver:
        return len(list(islice(solver.solutions(), 2))) == 1
    return False


def _typed(root: Puzzle) -> Iterator[_Typed]:
    for prefix, puzzle in root.with_grids():
        for name, clue in puzzle.genre.clues.items():
            written = expect_map(puzzle.data.get(name, {})) if clue.enforced else {}
            times = Counter(written.values())
            for key, value in written.items():
                if value is not UNKNOWN and value in times and (name, key) in puzzle.spans:
                    trial = ClueTrial(prefix + name, value, key)
                    yield _Typed(trial, puzzle.spans[name, key], times.pop(value))


def _impossible(puzzle: Puzzle, trials: list[ClueTrial]) -> list[ClueTrial]:
    """Those that are proved false, though the puzzle's rules alone are not."""
    if not trials:
        return []
    try:
        graph = build_graph(puzzle, _STEPS, Switches(trials=trials))
    except PzError:
        return []  # too much work, or a clue that cannot be worked out where none is written
    encoding = Encoding(graph, lazy=True)
    switches = [encoding.cnf.literals[lit] for lit in graph.layers[""].variables]
    with closing(open_solver()) as solver:
        solver.add(encoding.clauses)

        def is_false(assumptions: list[int]) -> bool:
            for _ in range(_ROUNDS if puzzle.genre.rules else 1):
                outcome = solver.solve(assumptions, _CONFLICTS)
                if not outcome:
                    return outcome is False
                if not (cuts := encoding.cuts(encoding.true_literals(solver.model()))):
                    break
                solver.add(cuts)
            return False

        false = [trial for trial, switch in zip(trials, switches) if is_false([switch])]
        return [] if false and is_false([]) else false


def _refusal(root: Puzzle, typed: _Typed) -> Diagnostic:
    name, value, _ = typed.trial
    puzzle, own = editing.home_of(root, name)
    clue = puzzle.genre.clues[own]
    text = "-" if value in (None, (), Bag(())) else value_text(value, puzzle.board)
    advice = [each.sentence for each in (clue, clue.read) if each and each.sentence]
    if _is_blank(value) or (isinstance(value, str) and not value.isupper()):
        advice.append(_BLANK_ADVICE)
    if clue.type.kind in ("bag", "list") and re.search(r"\b[0-9]{2,}$", typed.span.text):
        advice.append("put commas between the numbers of a list, as in `1,3`")
    advice += [f"if the default of `{n}` is not meant, add `{n}:`" for n in _defaults(puzzle)]
    message = f"`{own}` cannot be `{text}`: no answer on this board could measure that"
    if value is True:
        message = f"no answer on this board could satisfy this `{own}`"
    return Diagnostic("E0217", message, typed.span, help=tuple(advice))


def _defaults(puzzle: Puzzle) -> list[str]:
    """The unwritten givens that bound an answer's values, as `kinds` does in Easy as ABC."""
    layers = puzzle.genre.layers
    types = [e.type.source for e in layers.values() if e.role == "answer" and e.type.source]
    used = {e.name for e in reached(types, [puzzle.genre]) if isinstance(e, Name)}
    unwritten = [name for name in layers if name in used and name not in puzzle.data]
    return [name for name in unwritten if layers[name].default and not layers[name].domain]
