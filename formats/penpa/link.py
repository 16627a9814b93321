"""Puts a puzzle's picture, its rules and its answer check together as a link."""

import base64
import html
import json
import zlib
from itertools import pairwise
from typing import NamedTuple

from pzc.compiler.model.genre import Genre, Puzzle
from pzc.compiler.model.styles import read_looks
from pzc.compiler.model.values import Assignment
from pzc.formats.penpa.answers import Entering, plan_answers, restates
from pzc.formats.penpa.layout import Layout, check_size, lay_out
from pzc.formats.penpa.printing import THICK, UNCHECKED_SURFACES, Printer, Solver, losses
from pzc.formats.penpa.rules import rules_text
from pzc.formats.penpa.sheet import Sheet, cannot_hold
from pzc.formats.penpa.tools import EDGES, LINES, NUMBERS, SHADING, Stroke
from pzc.grammar.escaping import escaped
from pzc.pictures.marks import Entry, Panel
from pzc.pictures.printed import printed_scope
from pzc.pictures.scene import build_scene

SITE = "https://swaroopg92.github.io/penpa-edit/"
_VERSION = [3, 2, 3]  # Penpa+ reads a link as the version that wrote it would
_CELL_PIXELS = 38
# Lines, dots at vertices, frame.
_GRIDS = {"solid": "121", "dashed": "221", "dots": "312", "plain": "321"}
# Where each tool's entries go among the check's six lists; symbols go last.
_SECTIONS = {SHADING: 0, LINES: 1, EDGES: 2, NUMBERS: 4}


class _Grid(NamedTuple):
    panel: Panel
    plans: dict[str, Entering]  # by the layer's name in an assignment
    solver: Solver


def write_link(puzzle: Puzzle, solution: Assignment | None = None) -> str:
    """A link that opens the puzzle for solving. With `solution`, it holds an answer check.

    Nothing else in the link depends on the solution.
    """
    parts = {**puzzle.grids, "": puzzle}
    for part in parts.values():
        if part.board.kind != "square":
            raise cannot_hold(f"a {part.board.kind} board")
        check_size(part.board.height, part.board.width)
    panels = build_scene(puzzle).panels
    grids = [_grid(puzzle, panel) for panel in panels if panel.grid]
    layout = lay_out(
        panels,
        {x.panel.title: x.panel.captions(losses(x.panel, x.solver)) for x in grids},
        {x.panel.title: [spot for plan in x.plans.values() for spot in plan.spots] for x in grids},
    )
    for grid in grids:
        Printer(layout.windows[grid.panel.title], grid.panel, grid.solver).print_all()
    style = _GRIDS[grids[0].panel.grid if grids else "solid"]
    if any(grid.solver.tracing for grid in grids):
        style = style[:2] + "2"

    plans = {name: plan for grid in grids for name, plan in grid.plans.items()}
    for title, part in parts.items():
        for name, layer in part.genre.layers.items():
            if layer.role == "answer":
                plans.setdefault(_full_name(title, name), Entering())
    text = _puzzle_text(puzzle, layout, grids, style, plans, solution is not None)
    link = f"{SITE}#m=solve&p={_pack(text)}"
    if solution is None:
        return link
    _refuse_unchecked(plans)
    expected = []
    for panel, own, _ in grids:
        window = layout.windows[panel.title]
        rim = (edge for edge, cells in panel.board.cells_at_edge.items() if len(cells) == 1)
        frame = set(map(window.along, rim)) if style[2] == "1" else set()
        for name in own.keys() & {name for name, value in solution.items() if value is not None}:
            strokes = own[name].strokes(window, solution[name])
            expected += [x for x in strokes if _is_checked(x, layout.sheet, frame)]
    return f"{link}&a={_pack(_check_text(expected, _is_lettered(plans)))}"


def _full_name(title: str, name: str) -> str:
    return f"{title}.{name}" if title else name


def _grid(puzzle: Puzzle, panel: Panel) -> _Grid:
    scope = printed_scope(puzzle, _full_name(panel.title, ""))
    genre = scope.genre
    plans = plan_answers(scope, panel, read_looks(genre))
    solver = Solver(
        any(SHADING in plan.tools for plan in plans.values()),
        any(EDGES in x.tools and genre.layers[n].type.kind == "lines" for n, x in plans.items()),
        _in_the_way(panel, genre, plans),
    )
    return _Grid(panel, {_full_name(panel.title, name): x for name, x in plans.items()}, solver)


def _in_the_way(panel: Panel, genre: Genre, plans: dict[str, Entering]) -> set[Entry]:
    """The printed texts in whose cells the solver may have to write something else."""
    found = set()
    for name, plan in plans.items():
        spots = set(plan.spots) if NUMBERS in plan.tools else set()
        for mark in panel.marks:
            if mark.kind in ("text", "list") and (mark.place, mark.rank) in spots:
                clue = genre.clues.get(mark.name)
                told = restates(clue, name) and not plan.remark and mark.form != "?"
                # Where cells may stay empty, a clue with a `when` is taken to stand in those.
                apart = clue and clue.when and genre.layers[name].type.optional
                if not (mark.inverse or told or (apart and not restates(clue, name))):
                    found.add(mark.entry)
    return found


def _refuse_unchecked(plans: dict[str, Entering]) -> None:
    for name, plan in plans.items():
        if plan.taken_tool:
            raise cannot_hold(
                f"a check of `{name}`: another layer is already entered as {plan.taken_tool}"
            )
    if not any(plan.tools for plan in plans.values()):
        names = ", ".join(f"`{name}`" for name in plans) or "a puzzle without an answer"
        raise cannot_hold(f"a check of {names}: nothing of it is entered on the board")


def _is_lettered(plans: dict[str, Entering]) -> bool:
    written = [plan.lettered for plan in plans.values() if NUMBERS in plan.tools]
    return bool(written) and all(written)


def _is_checked(stroke: Stroke, sheet: Sheet, frame: set[str]) -> bool:
    """Penpa+ passes over what a solver enters on top of a printed mark of the same sort."""
    printed = sheet.printed[stroke.tool.mode].get(stroke.key)
    if stroke.tool is SHADING:
        return printed not in UNCHECKED_SURFACES
    if stroke.tool is EDGES:
        return printed != THICK and stroke.key not in frame
    if stroke.tool is NUMBERS:
        return printed is None or (printed[1:] != [1, "1"] and printed[0] != stroke.code)
    if stroke.tool.mode == "symbol" and printed:
        return bool(printed[:2] != [int(stroke.code), stroke.tool.setting[0]])
    return True


def _check_text(strokes: list[Stroke], alphabet: bool) -> str:
    sections: list[set[str]] = [set() for _ in range(6)]
    for tool, key, code in strokes:
        code = code.lower() if alphabet else code
        sections[_SECTIONS.get(tool, 5)].add(f"{key},{code}{tool.suffix}" if code else key)
    return _json([sorted(section) for section in sections])


def _puzzle_text(
    puzzle: Puzzle,
    layout: Layout,
    grids: list[_Grid],
    style: str,
    plans: dict[str, Entering],
    checked: bool,
) -> str:
    sheet = layout.sheet
    centre = sheet.point(sheet.height, sheet.width)
    canvas = (sheet.width + 1) * _CELL_PIXELS, (sheet.height + 1) * _CELL_PIXELS
    title = escaped(" ".join((puzzle.title or puzzle.genre.name).split()))
    title, rules = html.escape(title, quote=False), rules_text(puzzle, plans if checked else {})
    tools = [tool for plan in plans.values() for tool in plan.tools]
    first = tools[0] if tools else SHADING
    kinds = {place.kind for plan in plans.values() for place, _ in plan.spots}
    off_centre = not kinds <= {"cell", "side"}
    header = [
        *("square", sheet.width, sheet.height, _CELL_PIXELS, 0, 1, 1, *canvas, centre, centre),
        *(0, 0, 0, 0, f"Title: {title.replace(',', '%2C')}", "Author: ", "", rules),
        *("ON" if off_centre else "OFF", "false"),
    ]
    panels = [grid.panel for grid in grids]
    cells = sorted(layout.windows[p.title].point(cell) for p in panels for cell in p.board.cells)
    lines = [
        ",".join(map(str, header)),
        _json([0, 0, 0, 0]),
        "~".join(map(_json, (list(style), first.mode, first.setting))),
        _json(sheet.printed),
        "",
        _json([b - a for a, b in pairwise([0, *cells])]),
        _json([]),
        _json({f"sol_{tool.switch}": True for tool in tools if checked}),
        *map(_json, ("x", "x", _VERSION)),
        "",
        _json("x"),
        _json(int(any(map(any, sheet.colours.values())))),
        _json(sheet.colours),
        "x",
        _json({}),
        # Some tag is needed, or Penpa+ guesses one from the title and applies that genre's rules.
        _json(["noconflict", "alphabet"] if _is_lettered(plans) else ["noconflict"]),
    ]
    # Penpa+ shortens common words to `z` and a letter, and so a plain `z` is escaped.
    return "\n".join(lines).replace("z", "zZ")


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _pack(text: str) -> str:
    return base64.b64encode(zlib.compress(text.encode(), 9, wbits=-15)).decode()
