"""A puzzle and up to two solutions as a picture. Two solutions have their differences marked."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Assignment, Value

if TYPE_CHECKING:
    from pzc.pictures.marks import Scene

PICTURES = ("txt", "svg", "png")
Marked = Sequence[tuple[str, Value]]  # the clues or rules to highlight, each with its place


def draw(
    puzzle: Puzzle, solutions: Sequence[Assignment], form: str, marked: Marked = ()
) -> str | bytes:
    if form == "txt":
        return draw_text(puzzle, solutions, marked)
    from pzc.pictures.svg import to_png

    svg = draw_svg(puzzle, solutions, marked)
    return svg if form == "svg" else to_png(svg)


def draw_scene(scene: "Scene", form: str) -> str | bytes:
    if form == "txt":
        from pzc.pictures.terminal import scene_text

        return scene_text(scene)
    from pzc.pictures.svg import render_scene, to_png

    svg = render_scene(scene)
    return svg if form == "svg" else to_png(svg)


def draw_text(puzzle: Puzzle, solutions: Sequence[Assignment], marked: Marked = ()) -> str:
    from pzc.pictures.terminal import picture

    first, second = [*solutions, None, None][:2]
    return picture(puzzle, first, second, marked)


def draw_svg(puzzle: Puzzle, solutions: Sequence[Assignment], marked: Marked = ()) -> str:
    from pzc.pictures.svg import render

    first, second = [*solutions, None, None][:2]
    return render(puzzle, first, second, marked)
