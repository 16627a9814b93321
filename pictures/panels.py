"""Draws one grid of a puzzle as a `Panel`, in which every printed entry is seen or listed."""

from contextlib import suppress

from pzc.compiler.model.genre import Genre, KeyLine, Puzzle
from pzc.compiler.model.styles import GRIDS, Look, Style, read_looks
from pzc.compiler.model.values import Place, Value
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.escaping import escaped
from pzc.pictures.captions import caption_of, finished_caption, grid_label, labelled, labels_of
from pzc.pictures.colours import contrast, paint
from pzc.pictures.contents import Content, Contents, content_of
from pzc.pictures.crowding import settle
from pzc.pictures.key_arrows import key_arrow
from pzc.pictures.layer_marks import LayerMarks
from pzc.pictures.likeness import printed_colour, tell_names_apart, tell_values_apart
from pzc.pictures.marks import Caption, Entry, Margin, Mark, Panel
from pzc.pictures.overlaps import separate
from pzc.pictures.plane import Plane
from pzc.pictures.printed import keys_of, line_places, printed_scope
from pzc.pictures.repeats import merge_repeats
from pzc.pictures.wording import places_in, text_of

MOST_PLACES = 200_000  # in one def or show; the largest board has 131,584 edges
PRINTED = Style("fill", "light")
# How the first, second, ... answer that is a set of cells is drawn when it has no look.
FOUND = [Style("fill", "dark"), *map(Style, ("circle", "cross", "triangle", "diamond", "square"))]


def draw_panel(contents: Contents, prefix: str, part: Puzzle) -> Panel:
    panel, own = gather_panel(contents, prefix, part)
    arrange(panel, own, part.genre)
    return panel


def _mark_key(panel: Panel, lines: tuple[KeyLine, ...]) -> None:
    """Where no arrow can point along a line, the legend names them all."""
    plane = Plane(panel.board)
    panel.key_lines = tuple(line for line in lines if panel.grid and key_arrow(plane, line))
    if panel.key_lines != lines:
        panel.legend.append(Caption("answer key", ", ".join(map(str, lines))))


def arrange(panel: Panel, own: set[Entry], genre: Genre) -> None:
    """Keeps the marks from hiding one another."""
    if backdrops := panel.styled("backdrop") & genre.defs.keys():
        fills = [mark for mark in panel.marks if mark.kind == "fill"]
        covered = {mark.place for mark in fills if mark.name not in backdrops}
        gone = {mark for mark in fills if mark.name in backdrops and mark.place in covered}
        panel.marks = [mark for mark in panel.marks if mark not in gone]
    panel.marks = merge_repeats(panel.marks, own, genre)
    separate(panel)
    settle(panel)


def gather_panel(contents: Contents, prefix: str, part: Puzzle) -> tuple[Panel, set[Entry]]:
    """The panel before it is arranged, and the entries that must stay visible."""
    looks, plane = read_looks(part.genre), Plane(part.board)
    asked = [style.name for style in looks.get("board", ())]
    usual = _usual_grid(contents, prefix)
    grid = next((name for name in asked if name in GRIDS), usual)
    panel = Panel(prefix[:-1], part.board, grid, "diagonals" in asked, looks=looks)
    panel.framed, panel.margins = usual != "dots", _margins(contents, prefix, looks)
    panel.label = grid_label(contents.puzzle.genre, prefix[:-1]) if prefix else None
    panel.labels, lanes = labels_of(part.genre), lanes_of(looks)
    found = labelled(part.genre, contents.of(prefix, part, looks))
    layers, keys = _layers(plane, found, looks, lanes)
    for layer in layers:
        tell_values_apart(layer)
    keys += tell_names_apart(layers)
    panel.has_lanes = len(lanes) > 1 and any(x.marks for x in layers if x.name in lanes)
    if panel.has_lanes:
        keys.append(_lanes_key(panel, lanes))

    for layer in layers:
        panel.marks += layer.marks
        panel.legend += layer.legend
        panel.values[layer.name] = layer.role, layer.values
        panel.listed.update((layer.name, key) for key in layer.unclear)
        _list_unseen(panel, layer, layers)
    panel.legend = [finished_caption(x, panel.labels) for x in panel.legend + keys]
    own = {(layer.name, key) for layer in layers for key in layer.content.own}
    panel.marks = list(map(escaped_mark, panel.marks))
    if not part.board.cells or (part.grids and not (panel.marks or _is_answered(contents, part))):
        panel.grid = ""
    _mark_key(panel, part.key_lines)
    return panel, own


def lanes_of(looks: dict[str, Look]) -> list[str]:
    """The names that keep their own distance outside the board, from the nearest outwards."""
    return [name for name, look in looks.items() if any(x.name == "lane" for x in look)]


def _lanes_key(panel: Panel, lanes: list[str]) -> Caption:
    key = Caption("outwards", ", ".join(lanes).replace("_", " "))
    words = (panel.labels.get(name) or name.replace("_", " ") for name in lanes)
    return key._replace(label="From the grid outwards", words=", ".join(words))


def _margins(contents: Contents, prefix: str, looks: dict[str, Look]) -> tuple[Margin, ...]:
    scope, found = printed_scope(contents.puzzle, prefix), []
    for name, layer in scope.genre.layers.items():
        is_drawn = not {"hidden", "legend"} & {style.name for style in looks.get(name, ())}
        if layer.role == "answer" and layer.domain and layer.domain.kind != "cell" and is_drawn:
            with suppress(PzError):  # the grounder says what is wrong with a domain
                keys = keys_of(scope, layer)
                if sides := tuple(x for x in keys if isinstance(x, Place) and x.kind == "side"):
                    content = content_of(scope, layer, "answer", None)
                    words = [x for x in content.options if type(x) is str]
                    is_written = not (content.sort.holds_directions or looks.get(name))
                    longest = max(words, key=len, default="") * is_written
                    found.append(Margin(name, sides, longest))
    return tuple(found)


def _layers(
    plane: Plane, found: list[Content], looks: dict[str, Look], lanes: list[str]
) -> tuple[list[LayerMarks], list[Caption]]:
    """Each name's marks, and a key if several answers are sets of cells with no look."""
    layers, keys = [], list[Caption]()
    for content in found:
        look, printed = looks.get(content.name, ()), content.role == "given"
        if content.type is None and len(places_in(content.value)) > MOST_PLACES:
            message = f"`{content.name}` has over {MOST_PLACES:,} places, which is too many to draw"
            raise error("E0792", message, content.span, "draw less of it, or remove its `look`")
        usual = PRINTED if printed else FOUND[len(keys) % len(FOUND)]
        lane = lanes.index(content.name) if content.name in lanes else 0
        layers.append(layer := LayerMarks(plane, content, look, usual, lane))
        layer.draw(content.value)
        in_cells = (m.kind in ("fill", "symbol") and m.place.kind == "cell" for m in layer.marks)
        if not (printed or look) and content.is_bool and any(in_cells):
            words = f"{usual.colour} cells" if usual.colour else f"{usual.name}s"
            keys.append(Caption(content.name, words, role=content.role))
    return layers, keys if len(keys) > 1 else []


def _usual_grid(contents: Contents, prefix: str) -> str:
    scope = printed_scope(contents.puzzle, prefix)
    answers = [layer for layer in scope.genre.layers.values() if layer.role == "answer"]
    if any(x.type.kind == "lines" and line_places(scope, x)[0] == "vertex" for x in answers):
        return "dots"
    return "dashed" if any(layer.type.kind == "partition" for layer in answers) else "solid"


def _is_answered(contents: Contents, host: Puzzle) -> bool:
    """Whether the solver writes on the board of a puzzle that also holds grids."""
    scope = printed_scope(contents.puzzle)
    return any(
        layer.type.kind in ("lines", "partition")
        or any(isinstance(key, Place) for key in keys_of(scope, layer))
        for layer in host.genre.layers.values()
        if layer.role == "answer"
    )


def escaped_mark(mark: Mark) -> Mark:
    if mark.kind not in ("text", "list"):
        return mark
    return mark._replace(form=escaped(mark.form), items=tuple(map(escaped, mark.items)))


def _list_unseen(panel: Panel, layer: LayerMarks, layers: list[LayerMarks]) -> None:
    """Lists what the puzzle says but no mark shows: what a look hides, or draws in white."""
    content = layer.content
    if not content.own:
        return
    followers = [other for other in layers if other.name in content.drawn_by]
    inked = list(filter(_has_ink, layer.marks))
    if content.domain is None:
        if not (inked or layer.legend or followers or (layer.values and not layer.marks)):
            text = text_of(content.value, False, layer.board)
            words = caption_of(layer.plane, content, layer.whole_look, content.value).words
            panel.legend.append(Caption(layer.name, text, words=words))
        return
    seen: set[Value] = {mark.key for mark in inked}
    seen.update(place for mark in inked if mark.kind == "cage" for place in mark.places)
    shown = {place for other in followers for mark in other.marks for place in _reach(mark)}
    for key in (content.own & layer.values.keys()) - seen:
        cells = {cell for place in places_in(key) for cell in _cells_at(layer, place)}
        if not (followers and (cells <= shown or set(places_in(key)) <= shown)):
            panel.listed.add((layer.name, key))
    if Style("hidden") in layer.look:  # where a default was cleared
        cleared = content.own - layer.values.keys() if not followers else set()
        layer.values = layer.values | dict.fromkeys(cleared)
        panel.values[layer.name] = layer.role, layer.values
        panel.listed.update((layer.name, key) for key in cleared)


def _has_ink(mark: Mark) -> bool:
    if mark.kind in ("symbol", "text", "list"):
        return mark.kind != "text" or bool(mark.form.strip('" '))
    if mark.kind == "path" and len(set(mark.places)) == 1 and mark.form in ("line", "pointer"):
        return False
    if mark.kind == "cage" and mark.place.kind not in ("cell", "side"):
        return False
    return contrast(paint(printed_colour(mark), mark.kind == "fill"), "#fff") > 24


def _cells_at(layer: LayerMarks, place: Place) -> tuple[Place, ...]:
    if place.kind == "edge":
        return layer.board.cells_at_edge[place]
    return layer.board.cells_at_vertex[place] if place.kind == "vertex" else (place,)


def _reach(mark: Mark) -> list[Place]:
    """The places of a mark and of its key."""
    return [*mark.places, *places_in(mark.key)]
