"""The pencil marks of one grid, fitted round what is printed and round one another."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.styles import Style, read_looks
from pzc.compiler.model.values import Place, Value
from pzc.grammar.escaping import escaped
from pzc.pictures.colours import is_dark
from pzc.pictures.contents import Contents, content_of, parts
from pzc.pictures.layer_marks import LayerMarks
from pzc.pictures.likeness import tell_names_apart
from pzc.pictures.marks import AT_A_PLACE, Caption, Entry, Mark, Panel
from pzc.pictures.panels import FOUND, arrange, escaped_mark, gather_panel
from pzc.pictures.pencil.layer import LayerPencil, Table, links_at
from pzc.pictures.pencil.legend import explain_marks
from pzc.pictures.plane import Plane
from pzc.pictures.printed import printed_scope
from pzc.pictures.wording import place_list

Possible = Mapping[str, Table]
_DOT_COLOURS = ("green", "purple", "brown", "pink")
_DOT_SLOTS = ("se", "sw", "ne", "s")


def grid_pencils(puzzle: Puzzle, start: Possible) -> list["GridPencil"]:
    """One for each grid, and then its host's."""
    contents = Contents(puzzle, None, moving=False)
    return [GridPencil(contents, prefix, part, start) for prefix, part in parts(puzzle)]


class GridPencil:
    """Draws `start`, and any `Possible` that has fewer values, in one manner."""

    def __init__(self, contents: Contents, prefix: str, part: Puzzle, start: Possible) -> None:
        self.prefix, self.genre, self.plane = prefix, part.genre, Plane(part.board)
        self.printed, self.own = gather_panel(contents, prefix, part)
        self.layers: list[LayerPencil] = []
        self.keys: list[Caption] = []  # that tell the layers apart
        self._add_layers(contents.puzzle, start)
        marks = self.arranged([]).marks
        self._dark = {m.place for m in marks if m.kind == "fill" and is_dark(m.colour, True)}
        self._taken = set(filter(None, map(_centre_of, marks)))
        self._cornered = {m.place for m in marks if m.slot.startswith("n")}
        self.in_cells = [layer.name for layer in self.layers if layer.in_cells]
        # Where no clue's cell can hold anything, the legend says so once, in place of marks.
        self._clued = self._dark | self._taken
        self.bare_clues = {x.name for x in self.layers if self._avoids_clues(x, start)}

    def _avoids_clues(self, layer: LayerPencil, start: Possible) -> bool:
        table = self._table(layer, start)
        at = links_at(table) if layer.kind == "lines" else {k: [x] for k, x in table.items()}
        values = [x for place in self._clued for left in at.get(place, ()) for x in left]
        return bool(values) and all(value is None or value is False for value in values)

    def _add_layers(self, puzzle: Puzzle, start: Possible) -> None:
        scope, looks = printed_scope(puzzle, self.prefix), read_looks(self.genre)
        plain: list[Caption] = []
        for name, layer in self.genre.layers.items():
            if layer.role == "answer" and self.prefix + name in start:
                # A hidden answer shows through defs, which only a whole solution gives a value.
                look = tuple(style for style in looks.get(name, ()) if style != Style("hidden"))
                usual = FOUND[len(plain) % len(FOUND)]
                blank = LayerMarks(
                    self.plane, content_of(scope, layer, "answer", None), look, usual
                )
                self.layers.append(pencil := LayerPencil(blank, start[self.prefix + name]))
                if pencil.is_set and pencil.in_cells and not look:
                    words = f"{usual.colour} cells" if usual.colour else f"{usual.name}s"
                    plain.append(Caption(name, words, role="answer"))
        self.keys += plain if len(plain) > 1 else []
        if len(self.layers) > 1:
            keys = tell_names_apart([x.sample(self._table(x, start)) for x in self.layers])
            self.keys += keys
            for pencil in self.layers:
                pencil.key = next((key for key in keys if key.name == pencil.name), None)

    def _table(self, layer: LayerPencil, possible: Possible) -> Table:
        return possible.get(self.prefix + layer.name, {})

    def _keys(self, layer: LayerPencil, entries: Collection[Entry]) -> set[Value]:
        return {key for name, key in entries if name == self.prefix + layer.name}

    def marks(self, possible: Possible, undecided: Collection[Entry] = ()) -> list[Mark]:
        """Each has the `name` of its layer within this grid, and its `key`."""
        found: list[Mark] = []
        for layer in self.layers:
            table = self._table(layer, possible)
            marks = layer.marks(table, self._keys(layer, undecided))
            if layer.kind == "lines":
                marks = list(self._fewer_crosses(marks, table, layer.name in self.bare_clues))
            found += marks
        return list(self._fitted(found))

    def captions(self, possible: Possible, undecided: Collection[Entry] = ()) -> list[Caption]:
        """What is left of the keys that have no place on the board."""
        labels = self.printed.labels
        return [
            Caption(layer.name, escaped(text), role="answer", label=labels.get(layer.name))
            for layer in self.layers
            if (text := layer.caption(self._table(layer, possible), self._keys(layer, undecided)))
        ]

    def arranged(self, marks: list[Mark]) -> Panel:
        """What is printed, with these marks."""
        panel = self.printed
        panel = replace(panel, marks=panel.marks + marks, listed=set(panel.listed))
        panel.legend, panel.values = list(panel.legend), dict(panel.values)
        panel.flagged, panel.flagged_links = set(), set()
        arrange(panel, self.own, self.genre)
        return panel

    def panel(
        self, possible: Possible, undecided: Collection[Entry], flagged: Collection[Entry]
    ) -> Panel:
        marks = self.marks(possible, undecided)
        panel = self.arranged(marks)
        for layer in self.layers:
            table = self._table(layer, possible)
            sure = {key: left[0] for key, left in table.items() if len(left) == 1}
            drawn = {m.key for m in marks if m.name == layer.name and m.kind != "pencil"}
            values = {key: value for key, value in sure.items() if key in drawn}
            panel.values[layer.name] = "answer", values
        panel.legend += [*self.captions(possible, undecided), *self.legend(marks)]
        marked = {mark.entry for mark in marks}
        if any(
            len(left) > 1 and layer.spot_of(key) and (layer.name, key) not in marked
            for layer in self.layers
            for key, left in self._table(layer, possible).items()
        ):
            panel.legend.append(Caption("unmarked", "nothing is ruled out", role="shown"))
        self._flag(panel, flagged)
        return panel

    def _flag(self, panel: Panel, flagged: Collection[Entry]) -> None:
        for layer in self.layers:
            for key in self._keys(layer, flagged):
                pair, spot = place_list(key), layer.spot_of(key)
                if layer.is_linked and pair and (layer.kind == "lines" or len(spot) == 2):
                    panel.flagged_links.add((pair[0], pair[1]))
                else:
                    panel.flagged.update(spot)
        if panel.flagged or panel.flagged_links:
            panel.legend.append(Caption("red", "solutions differ here", role="shown"))

    def legend(self, marks: list[Mark]) -> list[Caption]:
        moved = Caption("clues", "as printed, before anything moves", role="shown")
        keys = [*self.keys, *explain_marks(marks, self.layers, self.bare_clues)]
        return keys + [moved] * bool(self.genre.move)

    def _fewer_crosses(self, marks: list[Mark], table: Table, bare: bool) -> Iterator[Mark]:
        """A cell that no line can reach gets one cross, and not one on each side."""
        unreached: set[Value] = set()
        finished: set[Value] = set()
        for place, links in links_at(table).items():
            if sum(False not in left for left in links) >= 2 and place not in table:
                finished.add(place)
            elif place in self.plane.board.cell_set and not any(True in left for left in links):
                unreached.add(place)
        unreached -= set() if bare else self._taken - self._dark
        crossed = set(self._clued)
        for mark in marks:
            ends = place_list(mark.key) if mark.form == "cross" else ()
            if unreached.isdisjoint(ends):
                # Slanting links are many, so their crosses go once a line has passed.
                if len(mark.places) == 1 or not self.plane.tiled or finished.isdisjoint(ends):
                    yield mark
                continue
            for cell in ends:
                if cell in unreached and cell not in crossed:
                    crossed.add(cell)
                    yield mark._replace(places=(cell,))

    def _fitted(self, marks: list[Mark]) -> Iterator[Mark]:
        """Dots and candidates give way to whatever else is in their cell."""
        taken = self._taken | set(filter(None, map(_centre_of, marks)))
        lined = {place for mark in marks if mark.kind == "link" for place in mark.places}
        filled = {m.place for m in marks if m.kind == "fill" and is_dark(m.colour, True)}
        crossed = {m.place for m in marks if m.form == "cross" and len(m.places) == 1}
        for mark in marks:
            place = mark.place
            if mark.kind != "pencil":
                yield escaped_mark(mark)
                continue
            if mark.form == "notes" and place.kind != "cell":  # no walls tell the positions
                mark = mark._replace(items=tuple(map(escaped, filter(None, mark.items))))
            if len(mark.places) > 1 or place.kind == "edge" or mark.form == "ring":
                yield mark
                continue
            number = self.in_cells.index(mark.name) if mark.name in self.in_cells else 0
            shared = len(self.in_cells) > 1 and place.kind == "cell"
            if place in filled or place in self._dark:
                mark = mark._replace(inverse=True)
            if mark.form == "notes":
                yield self._notes(mark, place in taken or place in lined, number if shared else -1)
            elif mark.form == "cross":
                if place not in filled:
                    yield mark._replace(slot="s" * (place in taken))
            elif mark.form == "query":
                yield mark._replace(slot="ne" * (shared or place in taken or place in lined))
            elif mark.name not in self.bare_clues or place not in self._clued:
                aside = shared or place in taken or place in crossed
                slot, colour = _DOT_SLOTS[number % 4], _DOT_COLOURS[number % 4]
                yield mark._replace(slot=slot * aside, colour=colour)

    def _notes(self, mark: Mark, taken: bool, number: int) -> Mark:
        """Each of several layers has its own `number`, and so its own part of the cell."""
        items = tuple(map(escaped, mark.items))
        if not (taken or number >= 0 or mark.place in self._cornered):
            return mark._replace(items=items)
        slot = "n" if number == 0 and mark.place not in self._cornered else "s"
        size = 0.26 if taken else 0.5 if number >= 0 else 0.7
        return mark._replace(items=tuple(filter(None, items)), slot=slot, size=size)


def _centre_of(mark: Mark) -> Place | None:
    """The place whose centre the mark takes."""
    return mark.place if mark.kind in AT_A_PLACE and mark.kind != "fill" and not mark.slot else None
