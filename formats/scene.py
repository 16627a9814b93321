"""Turns a puzzle and its solutions into a `Scene`, from which every kind of picture is drawn."""

from collections import Counter
from collections.abc import Iterable, Iterator

from pzc.compiler.model import Genre, Puzzle
from pzc.compiler.values import Assignment, Drawing, Partition, Place, Value
from pzc.formats.contents import Content, Contents, parts
from pzc.formats.layer_marks import LayerMarks, borders
from pzc.formats.looks import GRIDS, Look, Style, is_dark, read_looks
from pzc.formats.marks import Caption, Mark, Panel, Scene
from pzc.formats.plane import Plane
from pzc.formats.styles import SMALL
from pzc.formats.wording import places_in

__all__ = ["Caption", "Mark", "Panel", "Scene", "build_scene"]

# How the first, second, ... bool layer of cells is drawn when it has no look.
_PRINTED = [Style("fill", tint) for tint in ("light", "blue", "yellow", "green", "red", "purple")]
_FOUND = [Style("fill", "dark"), *map(Style, ("circle", "cross", "triangle", "diamond", "square"))]
_SOLID = ("circle", "square", "diamond", "hexagon", "triangle", "ship", "star", "mine")
_BACKDROPS = (*_SOLID[:6], "diagonal", "quarters", "half", "slash", "spoke")
_WRITTEN = ("text", "list")


def build_scene(
    puzzle: Puzzle,
    solution: Assignment | None = None,
    other: Assignment | None = None,
    marked: Iterable[tuple[str, Value]] = (),
) -> Scene:
    """With `other`, both solutions are drawn and their differences flagged; so is all `marked`."""
    solutions = [solution] if solution is None or other is None else [solution, other]
    flagged = list(marked)
    moving = not flagged  # a conflict names places as they are printed
    if solution is not None and other is not None:
        flagged += _differences(puzzle, solution, other)
    rows = [list(_panels(Contents(puzzle, each, moving), flagged)) for each in solutions]
    if len(rows) == 2:
        for number, row in enumerate(rows, 1):
            for panel in row:
                panel.title = ", ".join(filter(None, (panel.title, f"solution {number}")))
    if not puzzle.grids:
        return Scene(puzzle.title, [[row[0] for row in rows]])
    if abreast := Contents(puzzle, None, False).abreast():
        rows = [row[i : i + abreast] for row in rows for i in range(0, len(row), abreast)]
    return Scene(puzzle.title, rows, aligned=bool(abreast))


def _panels(contents: Contents, flagged: list[tuple[str, Value]]) -> Iterator[Panel]:
    for prefix, part in parts(contents.puzzle):
        looks = read_looks(part.genre)
        panel = _panel(prefix[:-1], part, contents.of(prefix, part, looks), looks)
        named = [
            (name.removeprefix(prefix), key) for name, key in flagged if name.startswith(prefix)
        ]
        _flag(panel, [pair for pair in named if pair[0].partition(".")[0] not in part.grids])
        if not part.board.cells or (part.grids and not panel.marks):
            panel.grid = ""
        if panel.grid or panel.legend or not part.grids:
            yield panel


def _panel(title: str, puzzle: Puzzle, found: list[Content], looks: dict[str, Look]) -> Panel:
    asked = [style.name for style in looks.get("board", ())]
    grid = next((name for name in asked if name in GRIDS), _usual_grid(puzzle.genre))
    panel = Panel(title, puzzle.board, grid, "diagonals" in asked)
    plane = Plane(puzzle.board)
    plain: Counter[bool] = Counter()
    keys = []
    lanes = [name for name, look in looks.items() if Style("lane") in look]
    for content in found:
        look, printed = looks.get(content.name, ()), content.role == "given"
        choices = _PRINTED if printed else _FOUND
        usual = choices[plain[printed] % len(choices)]
        layer = LayerMarks(plane, content.name, content.role, look, usual)
        layer.draw(content.value, content.domain, content.type)
        in_cells = (m.kind in ("fill", "symbol") and m.place.kind == "cell" for m in layer.marks)
        if not look and content.is_bool and any(in_cells):
            plain[printed] += 1
            words = f"{usual.colour} cells" if usual.colour else f"{usual.name}s"
            keys.append(Caption(content.name, words, role=content.role))
        lane = lanes.index(content.name) if content.name in lanes else 0
        panel.marks += [m._replace(rank=lane) if m.place.kind == "side" else m for m in layer.marks]
        panel.legend += layer.legend
    panel.legend += [key for key in keys if plain[key.role == "given"] > 1]
    if len(lanes) > 1 and any(mark.name in lanes for mark in panel.marks):
        panel.legend.append(Caption("outwards", ", ".join(lanes).replace("_", " ")))
    panel.marks = _settle(panel.marks)
    return panel


def _usual_grid(genre: Genre) -> str:
    types = [layer.type for layer in genre.layers.values() if layer.role == "answer"]
    if any(t.kind == "lines" and t.source and "vertices" in t.source.span.text for t in types):
        return "dots"
    return "dashed" if any(t.kind == "partition" for t in types) else "solid"


def _settle(marks: list[Mark]) -> list[Mark]:
    """Keeps the marks at each place from hiding one another. Printed ones come first."""
    settled: list[Mark] = []
    shared: dict[Place, list[Mark]] = {}
    for mark in marks:
        if mark.kind in ("fill", "symbol", *_WRITTEN):
            shared.setdefault(mark.place, []).append(mark)
        else:
            settled.append(mark)
    for place, here in shared.items():
        here = _without_repeats(here)
        if place.kind == "side":
            settled += _stacked(here)
        else:
            settled += _contrasted(_spread(sorted(here, key=lambda m: not _is_pale_ground(m))))
    return settled


def _is_pale_ground(mark: Mark) -> bool:
    return mark.kind == "fill" and mark.role == "given" and not is_dark(mark.colour, True)


def _without_repeats(marks: list[Mark]) -> list[Mark]:
    kept: dict[Mark, Mark] = {}
    for mark in marks:
        kept.setdefault(mark._replace(role="", name="", key=None), mark)
    return list(kept.values())


def _stacked(marks: list[Mark]) -> Iterator[Mark]:
    """Each name takes its own stretch outside the board, and a list reads in its usual order."""
    rank, marks = 0, sorted(marks, key=lambda mark: mark.rank)
    for owner in dict.fromkeys((mark.name, mark.key) for mark in marks):
        own = _contrasted([mark for mark in marks if (mark.name, mark.key) == owner])
        rank = max(rank, own[0].rank)
        for mark in own:
            if mark.kind != "list":
                yield mark._replace(rank=rank)
                continue
            before = mark.place.row < 0 or mark.place.column < 0
            for i, text in enumerate(mark.items[::-1] if before else mark.items):
                yield mark._replace(kind="text", form=text, items=(), rank=rank + i)
        rank += max(len(mark.items) if mark.kind == "list" else 1 for mark in own)


def _spread(marks: list[Mark]) -> list[Mark]:
    """The last text keeps the centre and the others move aside; an upper fill shrinks."""
    central = [m for m in marks if m.kind in _WRITTEN and not m.slot]
    fills = [m for m in marks if m.kind == "fill"]
    covering = [m for m in marks if m.kind == "symbol" and m.role != "given" and not m.slot]
    aimed = all(m.way for m in central)
    printed = all(m.role == "given" for m in central)
    stays = central[-1:] if len(central) < 2 or not aimed else []
    if printed and any(m.form not in _SOLID[:4] for m in covering):
        stays = []
    taken: set[str] = set()
    spread = []
    for mark in marks:
        if mark.kind in _WRITTEN and mark not in stays:
            free = [s for s in ("nw", "ne", "sw", "se", "n", "s", "w", "e") if s not in taken]
            wanted = mark.slot or (mark.way if aimed and len(central) > 1 else "")
            slot = wanted if wanted in free or not free else free[0]
            taken.add(slot)
            if not mark.slot:
                text = ",".join(mark.items) if mark.kind == "list" else mark.form
                mark = mark._replace(kind="text", form=text, items=(), size=mark.size * SMALL)
            mark = mark._replace(slot=slot)
        elif _is_in_the_way(mark, stays):
            mark = mark._replace(slot=next((s for s in ("ne", "nw") if s not in taken), "se"))
            taken.add(mark.slot)
        elif mark in fills[1:] and fills[0].name != mark.name:
            mark = mark._replace(size=min(mark.size, 0.72))
        spread.append(mark)
    return spread


def _is_in_the_way(mark: Mark, texts: list[Mark]) -> bool:
    if mark.kind != "symbol" or mark.slot or mark.form in _BACKDROPS:
        return False
    return mark.colour != "light" and any(text.name != mark.name for text in texts)


def _contrasted(marks: list[Mark]) -> list[Mark]:
    fills = [mark for mark in marks if mark.kind == "fill"]
    ground = centre = bool(fills) and is_dark(fills[-1].colour, True)
    if fills and fills[-1].size < 1:
        ground = fills[0].size >= 1 and is_dark(fills[0].colour, True)
    for mark in marks:
        if mark.kind == "symbol" and mark.form in _SOLID and not mark.slot and mark.size > 0.7:
            unpainted = mark.form in _SOLID[5:]
            centre = is_dark(mark.colour, False) if mark.colour else unpainted
    return [
        mark._replace(inverse=centre if mark.kind in _WRITTEN and not mark.slot else ground)
        for mark in marks
    ]


def _differences(puzzle: Puzzle, one: Assignment, two: Assignment) -> Iterator[tuple[str, Value]]:
    for prefix, part in parts(puzzle):
        for layer in part.genre.layers.values():
            name = prefix + layer.name
            a, b = one.get(name), two.get(name)
            if layer.role != "answer" or a == b:
                continue
            keys: Iterable[Value] = [None]
            if isinstance(a, Partition) and isinstance(b, Partition):
                edges = Plane(part.board).tiled
                keys = set(borders(part.board, a)) ^ set(borders(part.board, b)) if edges else ()
                keys = keys or set(a.parts) ^ set(b.parts)
            elif isinstance(a, Drawing) and isinstance(b, Drawing):
                keys = [*(a.links ^ b.links), *(place for place, _ in a.joins ^ b.joins)]
            elif layer.domain and isinstance(a, frozenset) and isinstance(b, frozenset):
                keys = a ^ b
            elif isinstance(a, dict) and isinstance(b, dict):
                keys = [key for key in a | b if a.get(key) != b.get(key)]
            links = isinstance(a, Drawing)
            yield from ((name, _Link(k) if links and type(k) is tuple else k) for k in keys)


class _Link(tuple[Place, ...]):
    """A key that stands for the line between two places, and not for the places."""


def _flag(panel: Panel, flagged: list[tuple[str, Value]]) -> None:
    drawn: dict[tuple[str, Value], list[Mark]] = {}
    for mark in panel.marks if flagged else ():
        drawn.setdefault((mark.name, mark.key), []).append(mark)
    for name, key in flagged:
        outside = {m.place for m in drawn.get((name, key), ()) if m.place.kind == "side"}
        if isinstance(key, _Link):
            panel.flagged_links.add((key[0], key[1]))
        else:
            panel.flagged |= outside or set(places_in(key))
        panel.legend = [c._replace(flagged=True) if c.name == name else c for c in panel.legend]
