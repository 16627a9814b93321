"""Puts a puzzle's picture, its rules and its answer check together as a link."""

import base64
import html
import json
import zlib
from collections.abc import Iterator
from itertools import pairwise

from pzc.compiler.model import Clue, Genre, Puzzle, Reading, Rule
from pzc.compiler.values import Assignment, Drawing, Value
from pzc.formats.marks import Mark, Panel
from pzc.formats.penpa.answers import EDGES, LINES, NUMBERS, SHADING, Entering, Planner, Stroke
from pzc.formats.penpa.layout import Layout, lay_out
from pzc.formats.penpa.printing import THICK, UNCHECKED_SURFACES, Printer
from pzc.formats.penpa.sheet import Sheet, Window, cannot_hold
from pzc.formats.scene import build_scene

SITE = "https://swaroopg92.github.io/penpa-edit/"
_VERSION = [3, 2, 3]  # Penpa+ reads a link as the version that wrote it would
_CELL_PIXELS = 38
# Lines, dots at vertices, frame.
_GRIDS = {"solid": "121", "dashed": "221", "dots": "312", "plain": "321"}
# Where each tool's entries go among the check's six lists; symbols go last.
_SECTIONS = {SHADING: 0, LINES: 1, EDGES: 2, NUMBERS: 4}


def write_link(puzzle: Puzzle, solution: Assignment | None = None) -> str:
    """A link that opens the puzzle for solving. With `solution`, it holds an answer check."""
    parts = {**puzzle.grids, "": puzzle}
    for part in parts.values():
        if part.board.kind != "square":
            raise cannot_hold(f"a {part.board.kind} board")
    # The picture comes from the unsolved puzzle, since a solved one moves clues to make room.
    blank = {panel.title: panel for panel in build_scene(puzzle).panels}
    solved = build_scene(puzzle, solution).panels
    layout = lay_out(solved)
    panels = [panel for panel in solved if panel.grid]
    tracing = any(
        isinstance(value, Drawing) and any(a.kind == "vertex" for a, _ in value.links)
        for value in (solution or {}).values()
    )
    style = _GRIDS[panels[0].grid if panels else "solid"]
    if tracing:
        style = style[:2] + "2"

    plans: dict[str, Entering] = {}
    expected: list[Stroke] = []
    for panel in panels:
        window = layout.windows[panel.title]
        genre = parts[panel.title].genre
        own = {} if solution is None else _plan(window, panel, genre, solution)
        strokes = [stroke for entering in own.values() for stroke in entering.strokes]
        shading = any(SHADING in entering.tools for entering in own.values())
        if panel.title in blank:
            _print(window, blank[panel.title], strokes, shading, tracing)
        frame = _frame(window, panel) if style[2] == "1" else set()
        expected += [s for s in strokes if _is_checked(s, layout.sheet, frame)]
        plans |= own
    if solution is None:
        return f"{SITE}#m=solve&p={_pack(_puzzle_text(puzzle, layout, panels, style, {}, False))}"
    for title, part in parts.items():
        for name in _answers(title, part.genre):
            plans.setdefault(name, Entering())
    if not any(entering.tools for entering in plans.values()):
        names = ", ".join(f"`{name}`" for name in plans) or "a puzzle without an answer"
        raise cannot_hold(f"a check of {names}: nothing of it is entered on the board")

    letters = [stroke.code.isalpha() for stroke in expected if stroke.tool is NUMBERS]
    alphabet = bool(letters) and all(letters)
    text = _puzzle_text(puzzle, layout, panels, style, plans, alphabet)
    return f"{SITE}#m=solve&p={_pack(text)}&a={_pack(_check_text(expected, alphabet))}"


def _answers(title: str, genre: Genre) -> dict[str, str]:
    """The name of each answer layer in an assignment, and in its grid."""
    names = (name for name, layer in genre.layers.items() if layer.role == "answer")
    return {f"{title}.{name}" if title else name: name for name in names}


def _plan(window: Window, panel: Panel, genre: Genre, solution: Assignment) -> dict[str, Entering]:
    planner, plans = Planner(window, panel.board), {}
    names = _answers(panel.title, genre)
    # Sets can be entered in the most ways, so they choose last.
    for full in sorted(names, key=lambda full: isinstance(solution.get(full), frozenset)):
        marks = [m for m in panel.marks if m.role == "answer" and m.name in (full, names[full])]
        marks += _told(panel, solution.get(full), marks)
        plans[full] = planner.plan(full, genre.layers[names[full]], solution.get(full), marks)
    return {full: plans[full] for full in names}


def _told(panel: Panel, value: Value, marks: list[Mark]) -> list[Mark]:
    """The scene draws no answer where a printed text already says it. That text then stands in."""
    undrawn = value.keys() - {mark.key for mark in marks} if isinstance(value, dict) else set()
    return [
        mark._replace(key=mark.place)
        for mark in panel.marks
        if mark.kind == "text" and mark.place in undrawn and mark.form == str(value[mark.place])
    ]


def _print(
    window: Window, panel: Panel, strokes: list[Stroke], shading: bool, tracing: bool
) -> None:
    numbers = {stroke.key: stroke.code for stroke in strokes if stroke.tool is NUMBERS}
    aside = {
        mark.name
        for mark in panel.marks
        if mark.kind in ("text", "list")
        and numbers.get(str(window.point(mark.place, mark.rank)), mark.form) != mark.form
    }
    printer = Printer(window, shading, tracing, aside)
    for mark in panel.marks:
        printer.print(mark)
    if panel.diagonals:
        corners = sorted(panel.board.vertex_set)
        top_left, bottom_right = corners[0], corners[-1]
        top_right = top_left._replace(column=bottom_right.column)
        bottom_left = bottom_right._replace(column=top_left.column)
        for ends in ((top_left, bottom_right), (top_right, bottom_left)):
            window.sheet.printed["lineE"].update(dict.fromkeys(window.segments(*ends), 12))


def _frame(window: Window, panel: Panel) -> set[str]:
    beside = panel.board.cells_at_edge.items()
    return {window.along(edge) for edge, cells in beside if len(cells) == 1}


def _is_checked(stroke: Stroke, sheet: Sheet, frame: set[str]) -> bool:
    """Penpa+ passes over what a solver enters on top of a printed mark of the same sort."""
    printed = sheet.printed[stroke.tool.mode].get(stroke.key)
    if stroke.tool is SHADING:
        return printed not in UNCHECKED_SURFACES
    if stroke.tool is EDGES:
        return printed != THICK and stroke.key not in frame
    if stroke.tool is NUMBERS:
        return printed is None or (printed[1:] != [1, "1"] and printed[0] != stroke.code)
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
    panels: list[Panel],
    style: str,
    plans: dict[str, Entering],
    alphabet: bool,
) -> str:
    sheet = layout.sheet
    centre = sheet.point(sheet.height, sheet.width)
    canvas = (sheet.width + 1) * _CELL_PIXELS, (sheet.height + 1) * _CELL_PIXELS
    title = html.escape(" ".join((puzzle.title or puzzle.genre.name).split()), quote=False)
    rules = html.escape("\n".join([*_rules(puzzle), *_instructions(plans)]), quote=False)
    for character, escape in (("\n", "%2D"), (",", "%2C"), ("&", "%2E"), ("=", "%2F")):
        rules = rules.replace(character, escape)
    tools = [tool for entering in plans.values() for tool in entering.tools]
    first = tools[0] if tools else SHADING
    strokes = (stroke for entering in plans.values() for stroke in entering.strokes)
    off_centre = any(s.key.isdigit() and not sheet.is_centre(int(s.key)) for s in strokes)
    header = [
        *("square", sheet.width, sheet.height, _CELL_PIXELS, 0, 1, 1, *canvas, centre, centre),
        *(0, 0, 0, 0, f"Title: {title.replace(',', '%2C')}", "Author: ", "", rules),
        *("ON" if off_centre else "OFF", "false"),
    ]
    cells = sorted(layout.windows[p.title].point(cell) for p in panels for cell in p.board.cells)
    lines = [
        ",".join(map(str, header)),
        _json([0, 0, 0, 0]),
        "~".join(map(_json, (list(style), first.mode, first.setting))),
        _json(sheet.printed),
        "",
        _json([b - a for a, b in pairwise([0, *cells])]),
        _json([]),
        _json({f"sol_{tool.switch}": True for tool in tools}),
        *map(_json, ("x", "x", _VERSION)),
        "",
        _json("x"),
        _json(int(any(sheet.colours.values()))),
        _json(sheet.colours),
        "x",
        _json({}),
        # Some tag is needed, or Penpa+ guesses one from the title and applies that genre's rules.
        _json(["noconflict", "alphabet"] if alphabet else ["noconflict"]),
    ]
    # Penpa+ shortens common words to `z` and a letter, and so a plain `z` is escaped.
    return "\n".join(lines).replace("z", "zZ")


def _rules(puzzle: Puzzle) -> Iterator[str]:
    for name, part in {"": puzzle, **puzzle.grids}.items():
        genre = part.genre
        sentences = [_sentence(rule) for rule in genre.rules.values()]
        for clue in genre.clues.values():
            if part.data.get(clue.name) or clue.blank:
                sentences += [_sentence(x) for x in (clue, clue.decode, clue.read, clue.blank) if x]
        givens = (x for x in genre.layers.values() if x.sentence and part.data.get(x.name))
        sentences += [f"{layer.name.replace('_', ' ')}: {layer.sentence}" for layer in givens]
        if name or genre.description:
            yield ": ".join(filter(None, (name, genre.description)))
        yield from (f"• {sentence}" for sentence in sentences)


def _sentence(item: Rule | Clue | Reading) -> str:
    return item.sentence or " ".join(item.span.text.split())


def _instructions(plans: dict[str, Entering]) -> Iterator[str]:
    if plans:
        yield from ("", "The answer check looks for:")
    for name, entering in plans.items():
        words = " and ".join(tool.words for tool in entering.tools) or "not checked"
        yield f"• {name.replace('_', ' ')}: {words}{entering.remark and f' ({entering.remark})'}"


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _pack(text: str) -> str:
    return base64.b64encode(zlib.compress(text.encode(), 9, wbits=-15)).decode()
