"""Writes a SudokuPad link, and reads it back."""

import json

from pzc.analysis.idle import is_idle
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Assignment, expect_map
from pzc.formats.fpuzzles.document import document_of
from pzc.formats.fpuzzles.extraction import implied_switches, is_same, refusal, sheet_of
from pzc.formats.fpuzzles.packing import pack
from pzc.formats.fpuzzles.reader import read_link, rules_lines
from pzc.formats.fpuzzles.sheet import Sheet
from pzc.formats.fpuzzles.typesetting import puzzle_of
from pzc.grammar.diagnostics import PzError

_LARGEST_CHECKED = 9  # SudokuPad takes any entry as right where the answer has two digits


def write_link(puzzle: Puzzle, answer: Assignment | None) -> str:
    """The link holds nothing of the solution, unless `answer` is given."""
    sheet = sheet_of(puzzle)
    document = document_of(sheet)
    pinned = answer and {"digit": answer["digit"]}
    if pinned:
        if sheet.size > _LARGEST_CHECKED:
            raise refusal(f"an answer check for numbers above {_LARGEST_CHECKED}")
        digits = expect_map(pinned["digit"])
        document["solution"] = [digits[cell] for cell in sorted(puzzle.board.cells)]
    try:
        document["ruleset"] = "\n".join(rules_lines(puzzle_of(sheet)))
        text = json.dumps(document, separators=(",", ":"))
        link = f"https://sudokupad.app/fpuzzles{pack(text)}"
        found = read_link(link)
    except PzError as problem:
        unread = refusal("this puzzle, since the link would not open:")
        raise PzError(*unread.diagnostics, *problem.diagnostics) from None
    _check_rules(puzzle, found)
    if differing := _content(sheet) ^ _content(sheet_of(found)):
        raise refusal(f"this puzzle: read back, it differs in `{min(n for n, _ in differing)}`")
    if found.solution != pinned:
        raise refusal("this puzzle: read back, it differs in its solution")
    return link


def _check_rules(puzzle: Puzzle, found: Puzzle) -> None:
    """The link must not bring back a rule that the puzzle has dropped."""
    implied = {name for names in implied_switches(puzzle.genre).values() for name in names}
    for name, rule in found.genre.rules.items():
        if not (is_idle(rule, found) or name in implied) and not is_same(
            rule, puzzle.genre.rules.get(name)
        ):
            raise refusal(f"a Sudoku without the rule `{name}`")


def _content(sheet: Sheet) -> set[tuple[str, object]]:
    return {
        *((each.name, each) for each in sheet.constraints),
        *(("clone", frozenset(group)) for group in sheet.clones),
        ("regions", sheet.boxes),
    }
