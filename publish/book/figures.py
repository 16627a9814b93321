"""A puzzle as pictures for a page: whole, and grid by grid in case that is too large."""

from collections.abc import Mapping
from typing import NamedTuple

from pzc.pictures.layout import lay_out
from pzc.pictures.layout.metrics import UNIT
from pzc.pictures.marks import Scene
from pzc.pictures.svg.writer import write_svg
from pzc.publish.book.labels import Labels


class Picture(NamedTuple):
    """Its size is in cells."""

    svg: str
    width: float
    height: float
    caption: str = ""
    starts_line: bool = False
    grid: tuple[str, ...] = ()  # the names of the one grid that it shows


class Figure(NamedTuple):
    """`pieces` show all that `whole` does, and may go on several pages. There may be none."""

    whole: tuple[Picture, ...] = ()
    pieces: tuple[Picture, ...] = ()
    is_linked: bool = False


def figure_of(scene: Scene, labels: Mapping[str, str]) -> Figure:
    """`labels` are the editor's words for those in the picture."""
    names = {x.title: tuple(filter(None, (x.title, x.label))) for x in scene.panels}
    own = Labels(labels)
    for panel in scene.panels:
        own.reword_panel(panel)
    whole, is_linked = (_picture(scene, own),), sum(bool(panel.grid) for panel in scene.panels) > 1
    # Where the rules lay the grids out, their places are part of the puzzle.
    if scene.aligned or not is_linked:
        return Figure(whole, (), is_linked)
    # What all the grids share comes first, with the rules.
    panels = sorted(scene.panels, key=lambda panel: bool(panel.title))
    pieces = []
    for panel in panels:
        # The editor's rules may call a grid by its new name.
        grid = (*names[panel.title], *filter(None, [panel.label]))
        pieces.append(_picture(Scene("", [[panel]]), own)._replace(grid=grid))
    return Figure(whole, tuple(pieces), is_linked)


def side_by_side(figures: list[tuple[str, Figure]]) -> Figure:
    """Several figures as one, each under its caption."""
    whole: list[Picture] = []
    pieces: list[Picture] = []
    for caption, figure in (pair for pair in figures if pair[1].whole):
        whole += [picture._replace(caption=caption) for picture in figure.whole[:1]]
        whole += figure.whole[1:]
        first, *others = figure.pieces or figure.whole
        pieces += [first._replace(caption=caption, starts_line=bool(others)), *others]
    return Figure(tuple(whole), tuple(pieces), any(x.is_linked for _, x in figures))


def _picture(scene: Scene, labels: Labels) -> Picture:
    page = lay_out(scene._replace(title=""))
    labels.reword_page(page)
    return Picture(write_svg(page), page.width / UNIT, page.height / UNIT)
