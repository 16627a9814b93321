"""The errors for marks that a genre cannot account for."""

from collections.abc import Iterator

from pzc.compiler.data import place_name, value_text
from pzc.compiler.model.boards.board import Board
from pzc.formats.penpa.reading.drawing import Drawing
from pzc.grammar.diagnostics import Diagnostic
from pzc.grammar.escaping import escaped
from pzc.pictures.marks import Mark
from pzc.pictures.reading import MarksRead
from pzc.pictures.reading.resemblance import shade_of
from pzc.pictures.wording import ARROWS

MEANINGLESS = "E0624"
_MOST_NAMED = 5
_NOUNS = {"fill": "shading", "link": "line", "border": "border", "cage": "cage"}


def described(mark: Mark) -> str:
    if mark.kind == "other":
        return mark.form
    shade = f"{shade_of(mark)} " * bool(mark.colour)
    if mark.kind in ("text", "list"):
        text = escaped((mark.form or " ".join(mark.items))[:30]) + ARROWS.get(mark.way, "")
        return f"the {'small ' * bool(mark.slot)}{shade}text `{text}`"
    return f"the {shade}{_NOUNS.get(mark.kind, mark.form)}"


def placed(board: Board, mark: Mark) -> str:
    return f"{described(mark)} at {place_name(board, mark.place)}"


def listed(things: list[str]) -> str:
    more = len(things) - _MOST_NAMED
    return "; ".join(things[:_MOST_NAMED]) + f"; and {more} more" * (more > 0)


def complaints(found: MarksRead, drawing: Drawing, grid: str) -> Iterator[Diagnostic]:
    board, genre = drawing.board, f"`{found.puzzle.genre.name}`"
    genre = f"the grid `{grid}`" if grid else genre
    unread = [placed(board, mark) for mark in sorted(found.unread, key=lambda mark: mark.places)]
    # Finding the nearest cell is slow, so it is done only for those that are named.
    unread += [
        f"{described(mark)} {drawing.placement.name(point)}" if i < _MOST_NAMED else ""
        for i, (point, mark) in enumerate(drawing.strays)
    ]
    if unread:
        advice = "erase what is only decoration; for a variant, give the mark a clue and a `look`"
        message = f"this Penpa+ link has marks that mean nothing in {genre}: {listed(unread)}"
        yield Diagnostic(MEANINGLESS, message, None, help=(advice,))
    if found.odd:
        marks = listed([placed(board, mark) for mark in found.odd])
        message = f"this Penpa+ link draws some marks unlike the rest, but {genre} has one kind: "
        yield Diagnostic(MEANINGLESS, message + marks, None, help=("draw them all alike",))
    for mark, *meanings in found.unclear[:1]:
        one, two = (
            f"`{x.name}`" + f" {value_text(x.value, board)}" * (x.value is not True)
            for x in meanings
        )
        message = f"in this Penpa+ link, {placed(board, mark)} may be {one} or {two}"
        yield Diagnostic(MEANINGLESS, message, None, help=("draw it as `pzc render` does",))
    if found.missing:
        marks = listed([placed(board, mark) for mark in found.missing])
        message = f"this Penpa+ link lacks borders that {genre} always has: {marks}"
        yield Diagnostic(MEANINGLESS, message, None, help=("draw them, or name another genre",))
