"""One self-contained HTML page for stepping through the solve of a puzzle."""

from collections.abc import Sequence
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Value
from pzc.grammar.escaping import escaped
from pzc.pictures.layout.film import CITED, NEW, lay_out_film, spans_of
from pzc.pictures.pencil import Possible, grid_pencils
from pzc.pictures.pencil.frames import Recorder
from pzc.pictures.scene import scene_of
from pzc.pictures.svg.film import spans_text, write_film


class PathStep(NamedTuple):
    """`cited` has rules and clues, each with its places. A grid's are named "grid.name".

    `narrowed` has the values that are left at the keys that this step changes.
    """

    text: str
    cited: Sequence[tuple[str, Sequence[Value]]]
    narrowed: Possible


def path_html(puzzle: Puzzle, start: Possible, steps: Sequence[PathStep], remark: str = "") -> str:
    """Frame 0 is the start, and frame N the board after step N. `remark` closes the list."""
    recorders = _record(puzzle, start, steps)
    reels = [recorder.reel() for recorder in recorders]
    panels = [reel.panel for reel in reels if reel.panel.grid or reel.panel.captions()]
    page, boards = lay_out_film(scene_of(puzzle, [panels or [reels[-1].panel]]), reels)
    loader = PackageLoader("pzc.publish", ".")
    jinja = Environment(loader=loader, autoescape=True, trim_blocks=True, undefined=StrictUndefined)
    return jinja.get_template("path.html").render(
        title=escaped(puzzle.title or puzzle.genre.name),
        svg=write_film(page, boards, len(steps) + 1),
        captions=[
            (recorder.grid.prefix + caption.name, caption.text, spans_text(spans_of(frames)))
            for recorder in recorders
            for caption, frames in recorder.captions.items()
        ],
        legend=dict.fromkeys((x.name, x.text) for each in recorders for x in each.legend()),
        steps=[escaped(step.text) for step in steps],
        remark=escaped(remark),
        cited=CITED,
        new=NEW,
    )


def _record(puzzle: Puzzle, start: Possible, steps: Sequence[PathStep]) -> list[Recorder]:
    recorders = {grid.prefix: Recorder(grid) for grid in grid_pencils(puzzle, start)}
    possible = {name: dict(table) for name, table in start.items()}
    for step in (PathStep("", (), {}), *steps):
        before = {}
        for name, table in step.narrowed.items():
            if name in possible:
                before[name] = {key: possible[name].get(key, ()) for key in table}
                possible[name].update(table)
        cited: dict[str, list[tuple[str, Value]]] = {}
        for name, places in step.cited:
            home = max(filter(name.startswith, recorders), key=len)
            cited.setdefault(home, []).append((name.removeprefix(home), tuple(places)))
        for prefix, recorder in recorders.items():
            recorder.record(possible, before, cited.get(prefix, ()))
    return list(recorders.values())
