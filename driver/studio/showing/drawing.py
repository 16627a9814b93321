"""Scenes for the page, drawn as they are printed, but each grid apart and in its own coordinates.

So a result can take the place of the plain board, and nothing moves.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from pzc.analysis.editing import with_genres
from pzc.compiler.model.genre import Genre, Puzzle
from pzc.grammar.diagnostics import PzError
from pzc.pictures.layout import Block, Page, lay_out
from pzc.pictures.marks import Panel, Scene
from pzc.pictures.scene import build_scene
from pzc.pictures.svg.writer import write_svg
from pzc.studio.sketches import Json

Box = tuple[int, int, int, int]  # left, top, width and height, in pixels
_RIM = 6  # of paper round a block, for the width of its outermost lines


def picture(block: Block, box: Box | None = None) -> Json:
    """What lies in the box, or else all of the block."""
    whole = block.left - _RIM, block.top - _RIM, block.width + 2 * _RIM, block.height + 2 * _RIM
    left, top, width, height = box = box or whole
    shifted = replace(block, x=block.left - left, y=block.top - top)
    return {"svg": write_svg(Page("", width, height, [shifted])), "box": box}


def blocks_of(panel: Panel) -> dict[str, Block]:
    """Its "board" and its "legend", if it has them."""
    page = lay_out(Scene("", [[replace(panel, title="")]]))
    return {block.kind: block for block in page.blocks if block.width}


def prefix_of(panel: Panel) -> str:
    return f"{panel.title}." if panel.title else ""


def result_pictures(panels: Sequence[Panel]) -> Json:
    """The boards by their grids, and in words what the solver's marks mean or leave out."""
    boards = {prefix_of(x): blocks_of(x).get("board") for x in panels}
    captions = [
        [f"{prefix_of(panel) * (caption.role == 'answer')}{caption.name}", caption.text]
        for panel in panels
        for caption in panel.captions()
        if caption.role != "given" and caption.text
    ]
    drawn = {prefix: picture(block) for prefix, block in boards.items() if block}
    return {"boards": drawn, "captions": captions}


def printed_panels(sketch: Puzzle) -> dict[str, Panel]:
    """A look may fail on unfinished data. The marks are then drawn without it, so none is lost."""
    for plainer in (_as_it_is, _without_drawn_defs, _without_looks):
        with suppress(PzError):
            scene = build_scene(with_genres(sketch, plainer))
            return {prefix_of(panel): panel for panel in scene.panels}
    return {}


def _as_it_is(_: str, genre: Genre) -> Genre:
    return genre


def _without_drawn_defs(_: str, genre: Genre) -> Genre:
    kept = (x for x in genre.annotations if all(h.span.text not in genre.defs for h in x.heads))
    return replace(genre, annotations=tuple(kept))


def _without_looks(_: str, genre: Genre) -> Genre:
    return replace(genre, annotations=())
