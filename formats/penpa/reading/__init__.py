"""Reads Penpa+ links. A link holds only a drawing, so the genre's looks say what it means.

unpacking    the link                  -> Penpa+'s tables of numbered points
placement    the cells of the sheet    -> a board
grids        the names on the sheet    -> linked grids
drawing      the tables                -> marks at the board's places
printed      the marks and the legend  -> a puzzle, through `pictures.reading`
answers      a solver's marks          -> an assignment
"""

from collections.abc import Iterator
from contextlib import suppress

from pzc.compiler.data.attempts import Attempt
from pzc.compiler.evaluate import Evaluation
from pzc.compiler.evaluate.scope import Scope
from pzc.compiler.model import values
from pzc.compiler.model.genre import Contest, Genre, Puzzle
from pzc.compiler.model.values import Assignment
from pzc.formats.penpa.reading.answers import answer_of, attempt_of
from pzc.formats.penpa.reading.complaints import MEANINGLESS, described
from pzc.formats.penpa.reading.drawing import Drawing
from pzc.formats.penpa.reading.grids import shares
from pzc.formats.penpa.reading.hidden import part_of
from pzc.formats.penpa.reading.numbers import UnstatedError, printed_numbers
from pzc.formats.penpa.reading.points import Points
from pzc.formats.penpa.reading.printed import Printed, read_printed
from pzc.formats.penpa.reading.solving import entered_layer, expected_layer
from pzc.formats.penpa.reading.tags import tagged_genre
from pzc.formats.penpa.reading.unpacking import Layer, Link, unpack
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.escaping import escaped
from pzc.pictures.marks import Mark

__all__ = ["read_answer", "read_entered", "read_link"]

_LARGEST_TRIED = 30


def read_link(url: str, genre: Genre | None = None) -> Puzzle:
    """The puzzle, with the link's answer as its pinned solution."""
    link = unpack(url)
    points = Points(link)
    genre = genre or tagged_genre(link.tags)
    try:
        printed = read_printed(link, points, genre, {})
    except UnstatedError as problem:
        if not (fitting := _fitted(link, points, genre, problem.names)):
            raise
        printed = fitting
    puzzle = printed.puzzle
    puzzle.contest = Contest(" ".join(escaped(link.author[:200]).split()))
    if link.check:
        try:
            answer = _answer(puzzle, expected_layer(link, points), printed)
        except PzError as problem:
            advice = "to read the puzzle alone, cut the link off before `&a=`"
            raise PzError(*(x._replace(help=(advice,)) for x in problem.diagnostics)) from None
        puzzle.solution = _certain(puzzle, answer) or None
    elif any(entered_layer(link).tables.values()):
        puzzle.solution = _finished(printed, entered_layer(link))
    return puzzle


def read_answer(url: str, puzzle: Puzzle) -> Assignment:
    """What a solver has entered for this puzzle, right or wrong. The check is never looked at."""
    link, printed = _solved_sheet(url, puzzle)
    return _answer(puzzle, entered_layer(link), printed)


def read_entered(url: str, puzzle: Puzzle) -> tuple[Puzzle, Attempt]:
    """The puzzle that the link shows, and its answer with any empty cells and misplaced marks."""
    link, printed = _solved_sheet(url, puzzle)
    answer: Assignment = {}
    flaws = []
    for prefix, drawing, under in _drawings(entered_layer(link), printed):
        found, own = attempt_of(puzzle, prefix, drawing.marks, under)
        answer |= found
        flaws += own
    return printed.puzzle, Attempt(answer, flaws)


def _solved_sheet(url: str, puzzle: Puzzle) -> tuple[Link, Printed]:
    link = unpack(url)
    numbers = {name: value for name, value in printed_numbers(puzzle) if value is not None}
    printed = read_printed(link, Points(link), puzzle.genre, numbers)
    if any(
        part_of(puzzle, grid).board.cells != x.board.cells for grid, x in printed.drawings.items()
    ):
        raise error(MEANINGLESS, "this Penpa+ link has another board than the puzzle")
    if not link.entered.tables:
        advice = "in Penpa+, press Clone, and take the link of the page that opens"
        raise error(
            MEANINGLESS, "this Penpa+ link holds nothing that a solver entered", None, advice
        )
    return link, printed


def _drawings(layer: Layer, printed: Printed) -> Iterator[tuple[str, Drawing, list[Mark]]]:
    """For each grid: the prefix of its names, its part of the layer, and what is printed on it."""
    drawings = printed.drawings
    points, grids = next(iter(drawings.values())).points, [x.placement for x in drawings.values()]
    layers = shares(layer, points, grids, printed.layer) if printed.puzzle.grids else [layer]
    for (grid, under), own in zip(drawings.items(), layers):
        yield grid and f"{grid}.", Drawing(own, points, under.placement, "3"), under.marks


def _answer(puzzle: Puzzle, layer: Layer, printed: Printed) -> Assignment:
    answer: Assignment = {}
    for prefix, drawing, under in _drawings(layer, printed):
        for point, mark in drawing.strays[:1]:
            where = f"{described(mark)} {drawing.placement.name(point)}"
            raise error(MEANINGLESS, f"the answer in this Penpa+ link cannot have {where}")
        answer |= answer_of(puzzle, prefix, drawing.marks, under)
    return answer


def _fitted(link: Link, points: Points, genre: Genre, names: list[str]) -> Printed | None:
    """The puzzle with the one number under which the link's answer obeys the rules."""
    layer = expected_layer(link, points) if link.check else entered_layer(link)
    if len(names) > 1 or not any(layer.tables.values()):
        return None
    fits, beyond = {}, min(max(link.height, link.width), _LARGEST_TRIED) + 1
    for number in range(beyond + 1):
        with suppress(PzError):
            printed = read_printed(link, points, genre, {names[0]: number})
            if _finished(printed, layer):
                fits[number] = printed
        if len(fits) > 1:
            break
    # If the last one fits, so may others that were not tried.
    return fits.popitem()[1] if len(fits) == 1 and beyond not in fits else None


def _certain(puzzle: Puzzle, answer: Assignment) -> Assignment:
    """Leaves out lines that are only guessed to cross, if a rule says otherwise."""
    guessed = [name for name, x in answer.items() if isinstance(x, values.Drawing) and x.joins]
    for rule in puzzle.genre.rules.values() if guessed else ():
        with suppress(PzError):  # it needs a layer that is not drawn
            if not Scope(puzzle, answer).holds(rule):
                return {name: value for name, value in answer.items() if name not in guessed}
    return answer


def _finished(printed: Printed, layer: Layer) -> Assignment | None:
    """An author's working is often partial, so it is pinned only if it obeys the rules."""
    with suppress(PzError):
        answer = _answer(printed.puzzle, layer, printed)
        return answer if Evaluation(printed.puzzle, answer).holds() else None
    return None
