"""Reads the printed layer of a link as a puzzle of one genre."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from pzc.compiler.data import place_name
from pzc.compiler.data.reader import printed_targets
from pzc.compiler.model.boards import KINDS
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.genre import Genre, Puzzle
from pzc.compiler.model.styles import Style, has_style, read_looks
from pzc.compiler.model.values import Place
from pzc.formats.penpa.legends import is_cage_list
from pzc.formats.penpa.reading.captions import check_derived, legend_data
from pzc.formats.penpa.reading.complaints import MEANINGLESS, complaints, placed
from pzc.formats.penpa.reading.drawing import Drawing
from pzc.formats.penpa.reading.entries import checked, data_of
from pzc.formats.penpa.reading.figures import caged_areas
from pzc.formats.penpa.reading.grids import host_board, shares, take_grids
from pzc.formats.penpa.reading.hidden import hidden_data, part_of, picture_of, with_data
from pzc.formats.penpa.reading.legend import Legend, read_legend
from pzc.formats.penpa.reading.numbers import (
    UnstatedError,
    drawn_number,
    printed_numbers,
    worded_number,
)
from pzc.formats.penpa.reading.placement import Placement, placements
from pzc.formats.penpa.reading.points import Points
from pzc.formats.penpa.reading.unpacking import Layer, Link, unsupported
from pzc.grammar.diagnostics import Diagnostic, PzError, error
from pzc.pictures.likeness import nested_styles
from pzc.pictures.marks import Mark
from pzc.pictures.printed import line_places, printed_scope
from pzc.pictures.reading import MarksRead, read_marks
from pzc.pictures.reading.resemblance import shade_of


class Printed(NamedTuple):
    puzzle: Puzzle
    drawings: dict[str, Drawing]  # by grid, from left to right. The puzzle's own board is ""
    layer: Layer  # without the legend and the names of grids


class _OutlineError(PzError):
    """A line along the grid does not say on which side of it the figure lies."""

    def __init__(self, board: Board, cell: Place) -> None:
        area = f"the outlined area at {place_name(board, cell)}"
        message = f"in this Penpa+ link, {area} may be a figure, or a gap among figures"
        advice = "draw each figure with the Cage tool, which keeps its line inside it"
        super().__init__(Diagnostic(MEANINGLESS, message, None, help=(advice,)))


def read_printed(link: Link, points: Points, genre: Genre, numbers: Mapping[str, int]) -> Printed:
    """If no way to see the board accounts for every mark, the error is that of the likeliest.

    `numbers` serve where the link does not state them.
    """
    for part in (genre, *genre.grids.values()):
        if part.grids and part is not genre:
            raise unsupported(f"one drawing, which cannot show the grids within `{part.name}`")
        for entry in (entry for entry in part.entries if entry.name == "board"):
            if kinds := set(entry.body.text.split()[:2]) & KINDS.keys() - {link.kind}:
                message = f"a {link.kind} sheet, but `{part.name}` has a {min(kinds)} board"
                raise unsupported(message)
    refusals = []
    domains = [layer.domain for layer in genre.layers.values()]
    domains += [clue.domain for clue in genre.clues.values()]
    has_figures = any(domain and domain.kind == "figure" for domain in domains)
    for placement in placements(link, points, has_figures):
        try:
            return _read_on(link, points, placement, genre, numbers)
        except _OutlineError as refusal:  # or the outline would next be taken for the frame
            raise PzError(*refusal.diagnostics) from None
        except PzError as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _read_on(
    link: Link, points: Points, sheet: Placement, genre: Genre, numbers: Mapping[str, int]
) -> Printed:
    legend = read_legend(link.printed, points, sheet, genre)
    grids = take_grids(legend.rest, points, sheet, genre) if genre.grids else {"": sheet}
    puzzle = _draft(genre, host_board(grids, legend), legend.of(""))
    puzzle.title = "" if link.title == genre.name else link.title
    for name, part in genre.grids.items():
        puzzle.grids[name] = _draft(part, grids[name].board, legend.of(name))
    _add_numbers(puzzle, link, points, sheet, legend.rest, numbers)
    layers = shares(legend.rest, points, list(grids.values())) if genre.grids else [legend.rest]
    drawings = {}
    for (name, placement), layer in zip(grids.items(), layers):
        own = legend.of(name)._replace(rest=layer)
        found, drawing = _marks_read(link, points, placement, puzzle, name, own)
        if not genre.grids and (holes := _blacked_out(found, drawing)):
            gone = set(map(placement.spot_of, holes))
            cut = Placement(link.kind, placement.cells - gone)
            data = puzzle.data | _draft(genre, cut.board, own).data
            draft = replace(puzzle, board=cut.board, data=data)
            found, drawing = _marks_read(link, points, cut, draft, name, own, gone)
        if problems := list(complaints(found, drawing, name)):
            raise PzError(*problems)
        puzzle, drawings[name] = found.puzzle, drawing
    puzzle = checked(puzzle)
    for prefix, _ in puzzle.with_grids():
        check_derived(puzzle, prefix, legend.of(prefix[:-1]).derived)
    return Printed(puzzle, drawings, legend.rest)


def _draft(genre: Genre, board: Board, legend: Legend) -> Puzzle:
    data = data_of(genre, board, genre.entries) | legend_data(genre, board, legend.entries)
    return Puzzle("", genre, board, data)


def _add_numbers(
    draft: Puzzle,
    link: Link,
    points: Points,
    sheet: Placement,
    layer: Layer,
    numbers: Mapping[str, int],
) -> None:
    """A default could make it another puzzle than the author's, so none is used."""
    unstated = []
    for full_name, _ in list(printed_numbers(draft)):
        grid, _, name = full_name.rpartition(".")
        if name not in (data := part_of(draft, grid).data):
            drawn = drawn_number(full_name, layer, points, sheet)
            ways = drawn, numbers.get(full_name), worded_number(full_name, link, draft.genre)
            data[name] = next((value for value in ways if value is not None), None)
            unstated += [full_name] * (data[name] is None)
    if unstated:
        raise UnstatedError(unstated)


def _marks_read(
    link: Link,
    points: Points,
    placement: Placement,
    draft: Puzzle,
    grid: str,
    legend: Legend,
    gone: set[tuple[int, int]] | None = None,
) -> tuple[MarksRead, Drawing]:
    drawing = Drawing(legend.rest, points, placement, link.grid)
    holes = placement.holes | (gone or set())
    drawing.strays = [
        (point, mark)
        for point, mark in drawing.strays
        if mark.kind != "blank" and not (point.spot in holes and _is_blot(mark))
    ]
    blots = {x for spot in holes for x in placement.outside.get(spot, ())}
    marks = [m for m in drawing.marks if not ((m.place, m.rank) in blots and _is_blot(m))]
    marks = list(_without_grid(draft, grid, marks))
    found = read_marks(draft, marks, legend.keys, grid)
    for data in hidden_data(found.puzzle, grid, marks) if found.unread else ():
        draft = with_data(draft, grid, data)
        found = read_marks(draft, marks, legend.keys, grid)
    part = part_of(draft, grid)
    for form in _outline_forms(part.genre) if found.unread else ():
        caged, doubts = caged_areas(part.board, marks, form)
        if (other := read_marks(draft, caged, legend.keys, grid)).is_whole:
            if doubts:
                raise _OutlineError(part.board, min(doubts))
            found = other
            break
    _check_listed_cages(found.puzzle, grid, legend, marks)
    if any(mark.form == "…" for mark in found.unread):  # it stands for a line under the board
        texts = {x.places for x in picture_of(found.puzzle, grid) if x.kind in ("text", "list")}
        unread = [x for x in found.unread if x.form != "…" or x.places not in texts]
        found = found._replace(unread=unread)
    return found, drawing


def _outline_forms(genre: Genre) -> list[str]:
    """The forms of border that may run round a figure."""
    targets = printed_targets(genre).values()
    names = [x.name for x in targets if x.domain and x.domain.kind == "figure"]
    forms = {"borders": "thick", "dashed": "dashed"}
    return [form for style, form in forms.items() if any(has_style(genre, x, style) for x in names)]


def _check_listed_cages(puzzle: Puzzle, grid: str, legend: Legend, marks: list[Mark]) -> None:
    """A line that gives the order of some cages must not outlive one of them."""
    targets = printed_targets(part_of(puzzle, grid).genre)
    names = {name for name, _ in legend.entries if is_cage_list(targets[name])}
    drawn = {mark.places for mark in marks if mark.kind == "cage"}
    for mark in picture_of(puzzle, grid) if names else ():
        if mark.kind == "cage" and mark.name in names and mark.places not in drawn:
            where = placed(part_of(puzzle, grid).board, mark)
            message = f"this Penpa+ link lists {where} in `{mark.name}`, but does not draw it"
            raise error(MEANINGLESS, message, None, "change the line under the board too")


def _is_blot(mark: Mark) -> bool:
    """Whether it is how a cell is shown to be no part of the board."""
    return mark.kind == "fill" or (mark.kind == "symbol" and mark.form in ("quarters", "cross"))


def _without_grid(draft: Puzzle, grid: str, marks: list[Mark]) -> Iterator[Mark]:
    """Leaves out the frame, and the diagonals of a genre that always has them."""
    part = part_of(draft, grid)
    board, looks = part.board, read_looks(part.genre)
    rim = {edge for edge, cells in board.cells_at_edge.items() if len(cells) == 1}
    thick = {mark.place for mark in marks if mark.kind == "border" and mark.form == "thick"}
    if not rim <= thick and (_is_traced(draft, grid) or _has_loose_borders(part.genre)):
        rim = set()
    diagonals: set[tuple[Place, str]] = set()
    if Style("diagonals") in looks.get("board", ()):
        diagonals = {(Place(i, i), "nw") for i in range(board.height)}
        diagonals |= {(Place(i, board.width - 1 - i), "ne") for i in range(board.height)}
    for mark in marks:
        if mark.kind == "border" and mark.place in rim:
            continue
        if not (mark.form == "slash" and (mark.place, mark.way) in diagonals):
            yield mark


def _has_loose_borders(genre: Genre) -> bool:
    """Whether edges are printed one by one, and not as the walls of rooms."""
    targets = printed_targets(genre).values()
    edges = any(x.domain and x.domain.kind == "edge" and x.type.kind == "bool" for x in targets)
    return edges and all(x.type.kind != "partition" for x in targets)


def _is_traced(puzzle: Puzzle, grid: str = "") -> bool:
    """Whether the solver draws along edges, so that a line on the rim may be a clue."""
    lines = [x for x in part_of(puzzle, grid).genre.layers.values() if x.type.kind == "lines"]
    with suppress(PzError):  # its type needs a name that is not read yet
        scope = printed_scope(puzzle, grid and f"{grid}.")
        return any(line_places(scope, layer)[0] == "vertex" for layer in lines)
    return False


def _blacked_out(found: MarksRead, drawing: Drawing) -> set[Place]:
    """Black cells are holes if the genre has no other use for them, in the answer either."""
    genre, board = found.puzzle.genre, drawing.board
    looks = read_looks(genre)
    for layer in (x for x in genre.layers.values() if x.role == "answer"):
        styles = {style.name for style in nested_styles(looks.get(layer.name, ()))}
        if styles & {"fill", "block"} or (layer.type.kind == "bool" and not styles):
            return set()
    black = {m.place for m in found.unread if m.kind == "fill" and shade_of(m) in ("black", "dark")}
    black -= {mark.place for mark in drawing.marks if mark.kind not in ("fill", "blank")}
    return set() if black >= board.cell_set or _is_traced(found.puzzle) else black & board.cell_set
