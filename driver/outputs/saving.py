"""Puzzles as the content of a .pz file: a new one, or their own with only the changes made."""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from pzc.analysis.search import answers_only
from pzc.compiler.data import write_puzzles
from pzc.compiler.data.readback import NOT_WRITABLE
from pzc.compiler.data.revising import Change, extended, revised
from pzc.compiler.load import open_file
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Assignment
from pzc.formats.json import solution_json
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.text import read_text
from pzc.inputs.origins import read_bytes
from pzc.outputs.drawing import draw
from pzc.outputs.files import folder_of, is_same


def with_pin(puzzle: Puzzle, solution: Assignment) -> Puzzle:
    """The puzzle with this solution pinned: its answer, and any hidden layers pinned before."""
    hidden = {name: solution[name] for name in puzzle.solution or {} if name in solution}
    return replace(puzzle, solution=hidden | answers_only(puzzle, solution))


def write_solution(
    puzzle: Puzzle, solutions: Sequence[Assignment], form: str, output: str | None = None
) -> str | bytes:
    """A picture; or the first solution, as JSON or pinned in the .pz file `output`."""
    if form == "json":
        return json.dumps(solution_json(puzzle, solutions[0]))
    if form == "pz":
        return saved([(puzzle, with_pin(puzzle, solutions[0]))], output)
    return draw(puzzle, solutions, form)


def saved(changes: Sequence[Change], output: str | None, tidy: bool = False) -> str | bytes:
    """What to write to `output`, or to print. In place, `tidy` rewrites unchanged entries too."""
    own = [old for old, _ in changes if output and comes_from(old, output)]
    if not own:
        return _new_file([new for _, new in changes], output)
    assert output and own[0].span
    if len(own) < len(changes):
        message = f"`{output}` is one of the files to be joined, and would lose its comments"
        raise error("E0706", message, None, "choose a name outside the input")
    return revised(read_bytes(output), own[0].span.source, changes, folder_of(output), tidy)


def saved_beside(puzzles: Sequence[Puzzle], rule_file: str | None, output: str) -> str | bytes:
    """The content of `output` for new puzzles. If it is their rule file, they are appended."""
    if rule_file and is_same(output, rule_file):
        source = open_file(rule_file).source
        return extended(read_bytes(output), source, puzzles, folder_of(output))
    return _new_file(puzzles, output)


def _new_file(puzzles: Sequence[Puzzle], output: str | None) -> str:
    folder = folder_of(output)
    try:
        return write_puzzles(puzzles, folder, "" if output in (None, "-") else output or "")
    except PzError as problem:
        by_file: dict[str, list[Puzzle]] = {}
        for puzzle in puzzles:
            by_file.setdefault(puzzle.span.source.path if puzzle.span else "", []).append(puzzle)
        codes = {each.code for each in problem.diagnostics}
        if len(by_file) == 1 or NOT_WRITABLE not in codes or "E0102" in codes:
            raise
        clash = problem.diagnostics[-1].message
    for group in by_file.values():  # one of them may be at fault alone
        write_puzzles(group, folder)
    message = "these puzzles cannot share a file, since they give one name different meanings"
    raise error("E0708", message, None, clash, "convert their files one at a time")


def comes_from(puzzle: Puzzle, path: str) -> bool:
    """Whether the puzzle was read from the .pz text in this file."""
    source = puzzle.span.source if puzzle.span else None
    if source is None or not source.folder or not os.path.isfile(path):
        return False
    if source.path:
        return is_same(path, source.path)
    with suppress(PzError):  # it was piped in
        return read_text(path) == source.text
    return False
