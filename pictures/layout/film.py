"""Lays out a run of frames as one page, in which each path or text shows in some of the frames.

What several frames share is there once, so the size grows with the changes and not with the frames.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from pzc.compiler.model.values import Place
from pzc.pictures.layout import Block, Page, lay_out
from pzc.pictures.layout.canvas import Canvas, Path, Pen, Text
from pzc.pictures.layout.inks import FLAGS, LINE, TINT
from pzc.pictures.layout.panel import PanelDrawing, plane_of
from pzc.pictures.marks import Mark, Panel, Scene
from pzc.pictures.plane import Plane

CITED, NEW = "#fb0", "#c0c"
Span = tuple[int, int]  # the first and last frame
Shot = tuple[Mark, ...]  # marks that are drawn together, since they share a place


class Reel(NamedTuple):
    """The frames of one panel, whose own marks are those that never change.

    `cited` and `new` are two kinds of highlight, each on a place or on a link between two.
    """

    panel: Panel
    shots: dict[Shot, list[int]]
    cited: dict[tuple[Place, ...], list[int]]
    new: dict[tuple[Place, ...], list[int]]


class Timed(NamedTuple):
    """A path with its pen, or a text, and when it shows."""

    pen: Pen | None
    figure: Path | Text
    spans: tuple[Span, ...]


def lay_out_film(scene: Scene, reels: list[Reel]) -> tuple[Page, list[tuple[Block, list[Timed]]]]:
    """The scene has the reels' panels. Gives the page, and what comes and goes on each board."""
    by_title = {reel.panel.title: reel for reel in reels}
    rows = [[_widest(by_title[panel.title]) for panel in row] for row in scene.rows]
    page, boards = lay_out(scene._replace(rows=rows)), []
    for block in page.blocks:
        if block.kind == "board":
            reel, canvas = by_title[block.panel.title], Canvas()
            PanelDrawing(canvas, reel.panel).draw()
            block.paths, block.texts = canvas.paths(), canvas.texts
            boards.append((block, list(_timed(reel))))
    return page, boards


def _widest(reel: Reel) -> Panel:
    """With all that is ever drawn outside the board, so that it gets the room."""
    outside = [m for shot in reel.shots for m in shot if "side" in (p.kind for p in m.places)]
    return replace(reel.panel, marks=reel.panel.marks + outside)


def _timed(reel: Reel) -> Iterator[Timed]:
    plane, found = plane_of(reel.panel), dict[str, tuple[Timed, set[int]]]()
    draw_shot = _shot_drawer(reel, plane)

    def record(canvas: Canvas, frames: list[int]) -> None:
        drawn = [Timed(pen, path, ()) for pen, paths in canvas.paths().items() for path in paths]
        for timed in (*drawn, *(Timed(None, text, ()) for text in canvas.texts)):
            found.setdefault(repr(timed), (timed, set()))[1].update(frames)

    for shot, frames in reel.shots.items():
        record(draw_shot(shot), frames)
    for places, frames in reel.cited.items():
        record(_cited(plane, places), frames)
    for places, frames in reel.new.items():
        record(_new(plane, places), frames)
    return (timed._replace(spans=spans_of(frames)) for timed, frames in found.values())


def _shot_drawer(reel: Reel, plane: Plane) -> Callable[[Shot], Canvas]:
    """A text makes way for the lines and cages at its place, so it is drawn knowing of them."""
    near: dict[Place, list[Mark]] = {}
    for mark in (*reel.panel.marks, *(mark for shot in reel.shots for mark in shot)):
        for place in mark.places if mark.kind in ("path", "link", "cage") else ():
            near.setdefault(place, []).append(mark)
    cornered = [m for m in reel.panel.marks if m.kind == "text" and m.slot == "nw"][:1]

    def draw(shot: Shot) -> Canvas:
        canvas, marks = Canvas(), [*shot, *near.get(shot[0].place, ()), *cornered]
        drawn = [mark for mark in shot if mark.kind != "bend" or mark is shot[0]]
        PanelDrawing(canvas, replace(reel.panel, marks=marks), plane).draw_marks(drawn)
        return canvas

    return draw


def _cited(plane: Plane, places: tuple[Place, ...]) -> Canvas:
    """An amber wash."""
    canvas, place = Canvas(), places[0]
    wash = Pen(TINT + 0.1, CITED, opacity=0.4)
    if place.kind in ("cell", "side"):
        canvas.polygon(plane.outline(place), wash)
    else:
        for spot in plane.spots(place):
            canvas.circle(spot, 0.26, wash._replace(level=TINT + 0.2, opacity=0.6))
    return canvas


def _new(plane: Plane, places: tuple[Place, ...]) -> Canvas:
    """A purple frame or glow, which differs from the wash in shape as well as in colour."""
    canvas, place = Canvas(), places[0]
    frame = Pen(FLAGS + 1, stroke=NEW, width=2.5)
    if len(places) == 2 or place.kind == "edge":
        for trace in plane.route(*places) if len(places) == 2 else plane.traces(place):
            canvas.line(trace, Pen(LINE - 0.5, stroke=NEW, width=13, opacity=0.35))
    elif place.kind == "vertex":
        for spot in plane.spots(place):
            canvas.circle(spot, 0.24, frame)
    else:
        canvas.polygon(plane.outline(place, 0.92), frame)
    return canvas


def spans_of(frames: Iterable[int]) -> tuple[Span, ...]:
    spans: list[Span] = []
    for frame in sorted(frames):
        if spans and spans[-1][1] == frame - 1:
            spans[-1] = spans[-1][0], frame
        else:
            spans.append((frame, frame))
    return tuple(spans)
