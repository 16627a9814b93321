"""Reads Penpa+ links. A link holds only a drawing, so the genre's looks say what it means.

unpacking    the link                  -> Penpa+'s tables of numbered points
placement    the cells of the sheet    -> a board
drawing      the tables                -> marks at the board's places
printed      the marks and the legend  -> a puzzle, through `pictures.reading`
answers      a solver's marks          -> an assignment
"""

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
from pzc.formats.penpa.reading.points import Points
from pzc.formats.penpa.reading.printed import read_printed
from pzc.formats.penpa.reading.solving import entered_layer, expected_layer
from pzc.formats.penpa.reading.tags import tagged_genre
from pzc.formats.penpa.reading.unpacking import Layer, Link, unpack
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.escaping import escaped

__all__ = ["read_answer", "read_entered", "read_link"]


def read_link(url: str, genre: Genre | None = None) -> Puzzle:
    """The puzzle, with the link's answer as its pinned solution."""
    link = unpack(url)
    points = Points(link)
    puzzle, drawing = read_printed(link, points, genre or tagged_genre(link.tags))
    puzzle.contest = Contest(" ".join(escaped(link.author[:200]).split()))
    if link.check:
        try:
            answer = _answer(puzzle, expected_layer(link, points), drawing)
        except PzError as problem:
            advice = "to read the puzzle alone, cut the link off before `&a=`"
            raise PzError(*(x._replace(help=(advice,)) for x in problem.diagnostics)) from None
        puzzle.solution = _certain(puzzle, answer) or None
    elif any(entered_layer(link).tables.values()):
        puzzle.solution = _finished(puzzle, link, drawing)
    return puzzle


def read_answer(url: str, puzzle: Puzzle) -> Assignment:
    """What a solver has entered for this puzzle, right or wrong. The check is never looked at."""
    link, _, drawing = _solved_sheet(url, puzzle)
    return _answer(puzzle, entered_layer(link), drawing)


def read_entered(url: str, puzzle: Puzzle) -> tuple[Puzzle, Attempt]:
    """The puzzle that the link shows, and its answer with any empty cells and misplaced marks."""
    link, own, printed = _solved_sheet(url, puzzle)
    drawing = Drawing(entered_layer(link), printed.points, printed.placement, "3")
    return own, attempt_of(puzzle, drawing.marks, printed.marks)


def _solved_sheet(url: str, puzzle: Puzzle) -> tuple[Link, Puzzle, Drawing]:
    link = unpack(url)
    own, drawing = read_printed(link, Points(link), puzzle.genre)
    if own.board.cells != puzzle.board.cells:
        raise error(MEANINGLESS, "this Penpa+ link has another board than the puzzle")
    if not link.entered.tables:
        advice = "in Penpa+, press Clone, and take the link of the page that opens"
        raise error(
            MEANINGLESS, "this Penpa+ link holds nothing that a solver entered", None, advice
        )
    return link, own, drawing


def _answer(puzzle: Puzzle, layer: Layer, printed: Drawing) -> Assignment:
    drawing = Drawing(layer, printed.points, printed.placement, "3")
    for point, mark in drawing.strays[:1]:
        where = f"{described(mark)} {printed.placement.name(point)}"
        raise error(MEANINGLESS, f"the answer in this Penpa+ link cannot have {where}")
    return answer_of(puzzle, drawing.marks, printed.marks)


def _certain(puzzle: Puzzle, answer: Assignment) -> Assignment:
    """Leaves out lines that are only guessed to cross, if a rule says otherwise."""
    guessed = [name for name, x in answer.items() if isinstance(x, values.Drawing) and x.joins]
    for rule in puzzle.genre.rules.values() if guessed else ():
        with suppress(PzError):  # it needs a layer that is not drawn
            if not Scope(puzzle, answer).holds(rule):
                return {name: value for name, value in answer.items() if name not in guessed}
    return answer


def _finished(puzzle: Puzzle, link: Link, drawing: Drawing) -> Assignment | None:
    """An author's working is often partial, so it is pinned only if it obeys the rules."""
    with suppress(PzError):
        answer = _answer(puzzle, entered_layer(link), drawing)
        return answer if Evaluation(puzzle, answer).holds() else None
    return None
