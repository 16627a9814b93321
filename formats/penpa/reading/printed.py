"""Reads the printed layer of a link as a puzzle of one genre."""

from collections.abc import Iterator
from contextlib import suppress

from pzc.compiler.data.reader import printed_targets
from pzc.compiler.evaluate import Evaluation
from pzc.compiler.model.boards import KINDS
from pzc.compiler.model.genre import Genre, Puzzle
from pzc.compiler.model.styles import Style, read_looks
from pzc.compiler.model.values import Place
from pzc.formats.penpa.reading.captions import check_derived, legend_data
from pzc.formats.penpa.reading.complaints import complaints
from pzc.formats.penpa.reading.drawing import Drawing
from pzc.formats.penpa.reading.entries import checked, data_of
from pzc.formats.penpa.reading.legend import Legend, read_legend
from pzc.formats.penpa.reading.placement import Placement, placements
from pzc.formats.penpa.reading.points import Points
from pzc.formats.penpa.reading.unpacking import Link, unsupported
from pzc.grammar.diagnostics import PzError
from pzc.pictures.likeness import nested_styles
from pzc.pictures.marks import Mark
from pzc.pictures.printed import line_places, printed_scope
from pzc.pictures.reading import MarksRead, read_marks
from pzc.pictures.reading.resemblance import shade_of


def read_printed(link: Link, points: Points, genre: Genre) -> tuple[Puzzle, Drawing]:
    """If no way to see the board accounts for every mark, the error is that of the likeliest."""
    if genre.grids:
        message = f"one drawing, which pzc cannot part into the grids of `{genre.name}`"
        raise unsupported(message, "read each grid from a link of its own")
    for entry in genre.entries:
        kinds = set(entry.body.text.split()[:2]) & KINDS.keys() if entry.name == "board" else set()
        if kinds - {link.kind}:
            raise unsupported(f"a {link.kind} sheet, but `{genre.name}` has a {min(kinds)} board")
    refusals = []
    for placement in placements(link, points):
        try:
            return _read_on(link, points, placement, genre)
        except PzError as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _read_on(
    link: Link, points: Points, placement: Placement, genre: Genre
) -> tuple[Puzzle, Drawing]:
    legend = read_legend(link.printed, points, placement, genre)
    found, drawing = _marks_read(link, points, placement, genre, legend)
    if holes := _blacked_out(found, drawing):
        cut = Placement(link.kind, placement.cells - set(map(placement.spot_of, holes)))
        gone = set(map(placement.spot_of, holes))
        found, drawing = _marks_read(link, points, cut, genre, legend, gone)
    if problems := list(complaints(found, drawing)):
        raise PzError(*problems)
    puzzle = checked(found.puzzle)
    check_derived(puzzle, legend.derived)
    puzzle.warnings = tuple(_assumed(puzzle))
    return puzzle, drawing


def _assumed(puzzle: Puzzle) -> Iterator[str]:
    """A number such as Star Battle's is often told only in the rules, which pzc cannot read."""
    for name, layer in puzzle.genre.layers.items():
        is_number = layer.role == "given" and layer.type.kind == "int" and not layer.domain
        is_shown = Style("hidden") not in read_looks(puzzle.genre).get(name, ())
        if is_number and is_shown and layer.default and name not in puzzle.data:
            value = Evaluation(puzzle, {}).given(name)
            yield f"the link has no line `{name}:` under its board, so `{name}` is {value}"


def _marks_read(
    link: Link,
    points: Points,
    placement: Placement,
    genre: Genre,
    legend: Legend,
    gone: set[tuple[int, int]] | None = None,
) -> tuple[MarksRead, Drawing]:
    board = placement.board
    data = data_of(genre, board, genre.entries) | legend_data(genre, board, legend.entries)
    title = "" if link.title == genre.name else link.title
    draft = Puzzle(title, genre, board, data)
    drawing = Drawing(legend.rest, points, placement, link.grid)
    holes = placement.holes | (gone or set())
    drawing.strays = [
        (point, mark)
        for point, mark in drawing.strays
        if mark.kind != "blank" and not (point.spot in holes and _is_blot(mark))
    ]
    blots = {x for spot in holes for x in placement.outside.get(spot, ())}
    marks = [m for m in drawing.marks if not ((m.place, m.rank) in blots and _is_blot(m))]
    return read_marks(draft, list(_without_grid(draft, marks)), legend.keys), drawing


def _is_blot(mark: Mark) -> bool:
    """Whether it is how a cell is shown to be no part of the board."""
    return mark.kind == "fill" or (mark.kind == "symbol" and mark.form in ("quarters", "cross"))


def _without_grid(draft: Puzzle, marks: list[Mark]) -> Iterator[Mark]:
    """Leaves out the frame, and the diagonals of a genre that always has them."""
    board, looks = draft.board, read_looks(draft.genre)
    rim = {edge for edge, cells in board.cells_at_edge.items() if len(cells) == 1}
    thick = {mark.place for mark in marks if mark.kind == "border" and mark.form == "thick"}
    if not rim <= thick and (_is_traced(draft) or _has_loose_borders(draft.genre)):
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


def _is_traced(puzzle: Puzzle) -> bool:
    """Whether the solver draws along edges, so that a line on the rim may be a clue."""
    lines = [x for x in puzzle.genre.layers.values() if x.type.kind == "lines"]
    with suppress(PzError):  # its type needs a name that is not read yet
        return any(line_places(printed_scope(puzzle), layer)[0] == "vertex" for layer in lines)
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
