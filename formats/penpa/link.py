"""Puts a puzzle's picture, its rules and its answer check together as a link."""

import base64
import html
import json
import zlib
from itertools import pairwise
from typing import NamedTuple

from pzc.compiler.load import library_genre, library_path
from pzc.compiler.model.genre import Genre, Puzzle
from pzc.compiler.model.styles import read_looks
from pzc.compiler.model.values import Assignment
from pzc.formats.penpa.answers import Entering, plan_answers, restates
from pzc.formats.penpa.check import Check, Checked
from pzc.formats.penpa.facts import Facts, facts_of
from pzc.formats.penpa.givens import waive
from pzc.formats.penpa.layout import Layout, check_size, lay_out
from pzc.formats.penpa.legends import legend_of, line_names, with_host_board
from pzc.formats.penpa.modes import offered, settings
from pzc.formats.penpa.printing import Printer, Solver, losses
from pzc.formats.penpa.rules import rules_text
from pzc.formats.penpa.sheet import cannot_hold
from pzc.formats.penpa.tools import NUMBERS, SHADING
from pzc.grammar.escaping import escaped
from pzc.pictures.marks import Entry, Panel
from pzc.pictures.printed import printed_scope
from pzc.pictures.scene import build_scene

SITE = "https://swaroopg92.github.io/penpa-edit/"
_VERSION = [3, 2, 3]  # Penpa+ reads a link as the version that wrote it would
_CELL_PIXELS = 38
# Lines, dots at vertices, frame.
_GRIDS = {"solid": "121", "dashed": "221", "dots": "312", "plain": "321"}
# Tags that change what the check looks at, and so cannot name a genre.
_SWITCH_TAGS = ("alphabet", "tightfit", "non-alphanumeric", "noconflict")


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
    panels = with_host_board(puzzle, build_scene(puzzle).panels)
    for panel in (panel for panel in panels if panel.title in parts):
        panel.legend = legend_of(panel, parts[panel.title])
    facts = {} if solution is None else facts_of(puzzle)
    grids = [_grid(puzzle, panel, facts) for panel in panels if panel.grid]
    layout = lay_out(
        panels,
        {x.panel.title: x.panel.captions(losses(x.panel, x.solver)) for x in grids},
        {x.panel.title: [spot for plan in x.plans.values() for spot in plan.spots] for x in grids},
        puzzle.genre.name,
        {title: line_names(part.genre) for title, part in parts.items()},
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
    if sum(bool(plan.tools) for plan in plans.values()) > 1:
        plans = {name: plan._replace(other=None) for name, plan in plans.items()}
    if solution is None:
        return f"{SITE}#m=solve&p={_pack(_puzzle_text(puzzle, layout, grids, style, plans, None))}"
    _refuse_unchecked(plans)
    layers = {}
    for panel, own, _ in grids:
        window = layout.windows[panel.title]
        for name in (name for name in own if plans[name].tools):
            given = waive(window, panel, plans[name], facts.get(name, Facts()))
            layers[name] = Checked(plans[name], window, given)
    check = Check(layers, _is_lettered(plans))
    text = _puzzle_text(puzzle, layout, grids, style, plans, check)
    return f"{SITE}#m=solve&p={_pack(text)}&a={_pack(_json(check.expected(solution)))}"


def _full_name(title: str, name: str) -> str:
    return f"{title}.{name}" if title else name


def _grid(puzzle: Puzzle, panel: Panel, facts: dict[str, Facts]) -> _Grid:
    scope = printed_scope(puzzle, _full_name(panel.title, ""))
    genre = scope.genre
    plans = plan_answers(scope, panel, read_looks(genre))
    solver = Solver(
        any(SHADING in plan.tools for plan in plans.values()),
        any(plan.tracing for plan in plans.values()),
        _in_the_way(panel, genre, plans, facts),
    )
    return _Grid(panel, {_full_name(panel.title, name): x for name, x in plans.items()}, solver)


def _in_the_way(
    panel: Panel, genre: Genre, plans: dict[str, Entering], facts: dict[str, Facts]
) -> set[Entry]:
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
                if known := facts.get(_full_name(panel.title, name)):
                    apart = apart and mark.place not in known.open_keys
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


def _tags(genre: Genre, lettered: bool) -> list[str]:
    """The genre's name comes first, unless it would stand for other rules than these."""
    name = genre.name
    shadows = library_path(name) is not None and genre.span != library_genre(name).span
    named = "(" not in name and name not in _SWITCH_TAGS and not shadows  # "akari (variant)"
    # Without `noconflict`, Penpa+ applies its own rules for the tag, or for words in the title.
    return [name] * named + ["noconflict"] + ["alphabet"] * lettered


def _puzzle_text(
    puzzle: Puzzle,
    layout: Layout,
    grids: list[_Grid],
    style: str,
    plans: dict[str, Entering],
    check: Check | None,
) -> str:
    sheet = layout.sheet
    centre = sheet.point(sheet.height, sheet.width)
    canvas = (sheet.width + 1) * _CELL_PIXELS, (sheet.height + 1) * _CELL_PIXELS
    title, author = _field(puzzle.title or puzzle.genre.name), _field(puzzle.contest.author)
    rules = rules_text(puzzle, plans if check else {}, bool(check and check.retraced()))
    ways = [way for plan in plans.values() for way in (plan, plan.other) if way]
    modes = offered([mode for way in ways for mode in way.modes])
    kinds = {place.kind for plan in plans.values() for place, _ in plan.spots}
    off_centre = not kinds <= {"cell", "side"}
    header = [
        *("square", sheet.width, sheet.height, _CELL_PIXELS, 0, 1, 1, *canvas, centre, centre),
        *(0, 0, 0, 0, f"Title: {title}", f"Author: {author}", "", rules),
        *("ON" if off_centre else "OFF", _json(bool(check and check.either))),
    ]
    panels = [grid.panel for grid in grids]
    cells = sorted(layout.windows[p.title].point(cell) for p in panels for cell in p.board.cells)
    lines = [
        ",".join(map(str, header)),
        _json([0, 0, 0, 0]),
        "~".join(map(_json, (list(style), modes[0].name, modes[0].setting))),
        _json(sheet.printed),
        "",
        _json([b - a for a, b in pairwise([0, *cells])]),
        # Penpa+ hides the modes that are not listed, and one alone needs no Tab key.
        _json(list(dict.fromkeys(mode.tab for mode in modes if len(modes) > 1))),
        _json(check.all_of() if check else {}),
        *map(_json, ("x", "x", _VERSION)),
        _json(settings(modes, style)),
        _json("x"),
        _json(int(any(map(any, sheet.colours.values())))),
        _json(sheet.colours),
        "x",
        _json(check.any_of() if check else {}),
        _json(_tags(puzzle.genre, _is_lettered(plans))),
    ]
    # Penpa+ shortens common words to `z` and a letter, and so a plain `z` is escaped.
    return "\n".join(lines).replace("z", "zZ")


def _field(text: str) -> str:
    return html.escape(escaped(" ".join(text.split())), quote=False).replace(",", "%2C")


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _pack(text: str) -> str:
    return base64.b64encode(zlib.compress(text.encode(), 9, wbits=-15)).decode()
