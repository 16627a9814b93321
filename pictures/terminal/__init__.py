"""Pictures as plain text, with no colour."""

import textwrap
from collections.abc import Iterable
from itertools import zip_longest

from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Assignment, Value
from pzc.grammar.width import display_width
from pzc.pictures.marks import Panel, Scene
from pzc.pictures.plane import FlatPlane, Plane
from pzc.pictures.scene import build_scene
from pzc.pictures.terminal.losses import losses
from pzc.pictures.terminal.pencil import in_characters
from pzc.pictures.terminal.scatter import listed, scattered
from pzc.pictures.terminal.squares import SquarePicture
from pzc.pictures.terminal.tokens import pale_grounds
from pzc.pictures.wording import text_of

_PAGE = 100
_GAP = 4


def picture(
    puzzle: Puzzle,
    solution: Assignment | None = None,
    other: Assignment | None = None,
    marked: Iterable[tuple[str, Value]] = (),
) -> str:
    """`other` is a second solution, drawn beside the first. There is no final line feed."""
    scene = build_scene(puzzle, solution, other, marked)
    text = scene_text(scene)
    if solution is not None and other is not None:
        text += "\n" + _key(scene.panels)
    return text


def scene_text(scene: Scene) -> str:
    bands = [band for row in scene.rows for band in _bands(row)]
    return "\n\n".join("\n".join(band) for band in bands)


def _plane(board: Board) -> Plane:
    plane = Plane(board)
    flat = plane.tiled and not plane.square and all(len(c) == 4 for c in board.corners.values())
    return FlatPlane(board) if flat else plane


def _key(panels: list[Panel]) -> str:
    hints = []
    if any(place.kind in ("cell", "side") for panel in panels for place in panel.flagged):
        hints.append("[ ] marks a cell that differs")
    for panel in panels:
        if panel.flagged_links or any(p.kind in ("edge", "vertex") for p in panel.flagged):
            square = _plane(panel.board).square
            signs = "═ and ║ are" if square else "# is"
            hints.append(f"{signs} only in this solution" + ", x only in the other" * square)
    return "; ".join(dict.fromkeys(hints)) or "the solutions differ in what is listed"


def _bands(panels: list[Panel]) -> list[list[str]]:
    """Panels side by side, as far as the page allows."""
    bands: list[list[str]] = []
    for panel in panels:
        block = _block(panel)
        used = max(map(display_width, bands[-1]), default=0) + _GAP if bands else _PAGE
        if not panel.grid or used + max(map(display_width, block), default=0) > _PAGE:
            bands.append(block)
            continue
        pairs = zip_longest(bands[-1], block, fillvalue="")
        bands[-1] = [
            (left + " " * (used - display_width(left)) + right).rstrip() for left, right in pairs
        ]
    return bands


def _block(panel: Panel) -> list[str]:
    plane = _plane(panel.board)
    panel = in_characters(panel, plane)
    lines = [panel.title] if panel.title else []
    lost = losses(panel, plane) if panel.grid else set()
    if panel.grid and plane.square:
        lines += SquarePicture(panel, plane).lines()
    elif panel.grid and plane.tiled:
        drawn, crowded = scattered(panel, plane)
        lines += drawn
        lost.update(mark.entry for mark in panel.marks if crowded)
    elif panel.grid:
        lines += listed(panel, plane)
    if panel.key_lines and not plane.square:
        lines.append("answer key: " + ", ".join(map(str, panel.key_lines)))
    if panel.grid and panel.diagonals:
        lines.append("both long diagonals are marked")
    if panel.grid and panel.board.faces:
        lines.append("faces, in reading order: " + ", ".join(panel.board.faces))
    width = max([44, *map(display_width, lines)])
    for caption in panel.captions(lost):
        shapes = (
            f"{count}×" * (count > 1) + text_of(shape, False, panel.board)
            for shape, count in caption.shapes
        )
        name = f"[{caption.name}]" if caption.flagged else caption.name
        text = f"{name}: {caption.text}{' '.join(shapes)}"
        lines += textwrap.wrap(text, width, subsequent_indent="  ", break_on_hyphens=False)
    if len(grounds := pale_grounds(panel.marks)) > 1:
        lines.append("  ".join(f"{sign * 2} {colour}" for colour, sign in grounds.items()))
    return lines
