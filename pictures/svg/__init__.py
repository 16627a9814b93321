"""Pictures as SVG, and as PNG with the `png` extra."""

from collections.abc import Iterable

from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Assignment, Value
from pzc.pictures.layout import lay_out
from pzc.pictures.marks import Scene
from pzc.pictures.scene import build_scene
from pzc.pictures.svg.png import to_png
from pzc.pictures.svg.writer import write_svg

__all__ = ["render", "render_scene", "to_png"]


def render(
    puzzle: Puzzle,
    solution: Assignment | None = None,
    other: Assignment | None = None,
    marked: Iterable[tuple[str, Value]] = (),
) -> str:
    """`other` is a second solution, drawn beside the first; `marked` holds (name, key) pairs."""
    return render_scene(build_scene(puzzle, solution, other, marked))


def render_scene(scene: Scene) -> str:
    return write_svg(lay_out(scene))
