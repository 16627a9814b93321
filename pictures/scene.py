"""Turns a puzzle and its solutions into a `Scene`, from which every kind of picture is drawn."""

from collections.abc import Iterable, Iterator

from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.styles import Style, read_looks
from pzc.compiler.model.values import Assignment, Drawing, Partition, Place, Value
from pzc.grammar.escaping import escaped
from pzc.pictures.contents import Contents, abreast, parts
from pzc.pictures.layer_marks import borders
from pzc.pictures.marks import Caption, Mark, Panel, Scene
from pzc.pictures.panels import draw_panel
from pzc.pictures.plane import Plane
from pzc.pictures.wording import place_list, places_in

__all__ = ["Caption", "Mark", "Panel", "Scene", "build_scene", "scene_of"]


def build_scene(
    puzzle: Puzzle,
    solution: Assignment | None = None,
    other: Assignment | None = None,
    marked: Iterable[tuple[str, Value]] = (),
) -> Scene:
    """The picture of a puzzle, with up to two solutions.

    It flags where the solutions differ, and each (name, key) in `marked`.
    """
    solutions = [solution] if solution is None or other is None else [solution, other]
    flagged = list(marked)
    moving = not flagged  # a conflict names places as they are printed
    if solution is not None and other is not None:
        flagged += _differences(puzzle, solution, other)
    rows = []
    for each in solutions:
        contents = Contents(puzzle, each, moving)
        rows.append(list(_panels(contents, flagged)))
        _assemble(rows[-1], contents.assembly())
    if len(rows) == 2:
        for number, row in enumerate(rows, 1):
            for panel in row:
                panel.title = ", ".join(filter(None, (panel.title, f"solution {number}")))
    return scene_of(puzzle, rows)


def scene_of(puzzle: Puzzle, rows: list[list[Panel]]) -> Scene:
    """Each of `rows` has the panels of all the puzzle's grids, in one state."""
    if not puzzle.grids:
        return Scene(escaped(puzzle.title), [[row[0] for row in rows]])
    assembled = any(panel.offset for row in rows for panel in row)
    if wide := abreast(puzzle):
        rows = [row[i : i + wide] for row in rows for i in range(0, len(row), wide)]
    linked = Style("linked") in read_looks(puzzle.genre).get("grids", ())
    return Scene(escaped(puzzle.title), rows, bool(wide) or assembled, linked)


def _assemble(panels: list[Panel], offsets: dict[str, tuple[int, int]]) -> None:
    """The pieces stay apart if one would hide a part of another, as in a wrong solution."""
    pieces = [panel for panel in panels if panel.title and panel.grid]
    if not offsets or offsets.keys() != {piece.title for piece in pieces}:
        return
    laid = [
        (cell.row + offsets[piece.title][0], cell.column + offsets[piece.title][1])
        for piece in pieces
        for cell in piece.board.cells
    ]
    marks = (mark for piece in pieces for mark in piece.marks if mark.kind != "link")
    is_bare = all(mark.place.kind != "side" for mark in marks)
    is_near = all(abs(x) <= len(laid) for spot in laid for x in spot)
    if is_bare and is_near and len(set(laid)) == len(laid):
        boards = [panel for panel in panels if panel.grid]
        for panel in boards if all(Plane(x.board).square for x in boards) else ():
            panel.offset = offsets.get(panel.title, (0, 0))


def _panels(contents: Contents, flagged: list[tuple[str, Value]]) -> Iterator[Panel]:
    for prefix, part in parts(contents.puzzle):
        panel = draw_panel(contents, prefix, part)
        named = [
            (name.removeprefix(prefix), key) for name, key in flagged if name.startswith(prefix)
        ]
        _flag(panel, [pair for pair in named if pair[0].partition(".")[0] not in part.grids])
        if panel.grid or panel.captions() or not part.grids:
            yield panel


def _differences(puzzle: Puzzle, one: Assignment, two: Assignment) -> Iterator[tuple[str, Value]]:
    for prefix, part in parts(puzzle):
        for layer in part.genre.layers.values():
            name = prefix + layer.name
            a, b = one.get(name), two.get(name)
            if layer.role != "answer" or a == b:
                continue
            keys: Iterable[Value] = [None]
            if isinstance(a, Partition) and isinstance(b, Partition):
                edges = Plane(part.board).tiled
                keys = set(borders(part.board, a)) ^ set(borders(part.board, b)) if edges else ()
                keys = keys or set(a.parts) ^ set(b.parts)
            elif isinstance(a, Drawing) and isinstance(b, Drawing):
                keys = [*(a.links ^ b.links), *(place for place, _ in a.joins ^ b.joins)]
            elif layer.domain and isinstance(a, frozenset) and isinstance(b, frozenset):
                keys = a ^ b
            elif isinstance(a, dict) and isinstance(b, dict):
                keys = [key for key in a | b if a.get(key) != b.get(key)]
            links = isinstance(a, Drawing)
            yield from (
                (name, _Link(place_list(k)) if links and type(k) is tuple else k) for k in keys
            )


class _Link(tuple[Place, ...]):
    """A key that stands for the line between two places, and not for the places."""


def _flag(panel: Panel, flagged: list[tuple[str, Value]]) -> None:
    drawn: dict[tuple[str, Value], list[Mark]] = {}
    for mark in panel.marks if flagged else ():
        drawn.setdefault((mark.name, mark.key), []).append(mark)
    for name, key in flagged:
        outside = {m.place for m in drawn.get((name, key), ()) if m.place.kind == "side"}
        if isinstance(key, _Link):
            panel.flagged_links.add((key[0], key[1]))
        else:
            panel.flagged |= outside or set(places_in(key))
        panel.legend = [c._replace(flagged=True) if c.name == name else c for c in panel.legend]
