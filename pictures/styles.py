"""Turns one value at one place into marks, by a look and then by the defaults."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from pzc.compiler.model.boards.board import COMPASS, Board
from pzc.compiler.model.sorts import ANY, Sort
from pzc.compiler.model.styles import COLOURS, OUTLINES, SHAPES, Look, Style
from pzc.compiler.model.values import UNKNOWN, Place, Value
from pzc.pictures.marks import Mark
from pzc.pictures.plane import compass_between
from pzc.pictures.wording import ARROWS, members, text_of

TINTS = ("blue", "yellow", "green", "red", "purple", "orange", "light", "pink", "brown")
SMALL = 0.55
_PLAIN = Style("")
_CORNERS = ("nw", "ne", "se", "sw")
SIGNS = {"x": "×", "*": "×", "/": "÷", "-": "−"}
_BARS = {"h": "e", "v": "n", "+": "en"}
_SHIP_PARTS = {"o": "single", "single": "single", "m": "middle", "middle": "middle"}

T = TypeVar("T", bound=Value)


class Piece(NamedTuple):
    """A value, or one item of a tuple, that no style has drawn yet."""

    value: Value
    sort: Sort = ANY
    position: int = 0


def _pieces(value: Value, sort: Sort) -> list[Piece]:
    if sort.parts and type(value) is tuple:
        return [Piece(x, part, i) for i, (x, part) in enumerate(zip(value, sort.parts), 1)]
    return [] if value is True else [Piece(value, sort)]


class Painter:
    """Draws one value at the place of `base`, a mark that also supplies the name, role and key.

    Each style takes the pieces of the value that it can show from `left`. What is left at the end
    is drawn by the defaults. `aim` is a direction that is still to be shown, such as a key's.
    """

    def __init__(self, board: Board, base: Mark, aim: str = "", slot: str = "") -> None:
        self.board = board
        self.base = base
        self.aim = aim
        self.slot = slot  # where text goes unless a style says otherwise
        self.marks: list[Mark] = []
        self.left: list[Piece] = []
        self.matched = False  # inside a `when`, whose styles stand for the whole value

    def paint(self, value: Value, sort: Sort, look: Look) -> list[Mark]:
        self.left = _pieces(value, sort)
        self._apply(value, sort, look)
        self._draw_the_rest()
        return self.marks

    def _add(self, kind: str, form: str, style: Style = _PLAIN, *items: str, way: str = "") -> None:
        """The style gives the colour and size, and its direction the slot."""
        mark = self.base._replace(kind=kind, form=form, way=way, items=items)
        self.marks.append(mark._replace(colour=style.colour, size=style.size, slot=style.way))

    def _symbol(self, form: str, style: Style, *items: str, way: str = "") -> None:
        self._add("symbol", form, style._replace(way=""), *items, way=way)

    def _take(self, among: Sequence[T]) -> T | None:
        """Takes the first piece left that is one of `among`."""
        for piece in self.left:
            for option in among:
                if type(option) is type(piece.value) and option == piece.value:
                    self.left.remove(piece)
                    return option
        return None

    def _apply(self, value: Value, sort: Sort, look: Look) -> None:
        for style in look:
            if style.name == "when":
                if any(type(value) is type(x) and value == x for x in style.values):
                    self.left = _pieces(value, sort)
                    self.matched = True
                    self._apply(value, sort, style.inner)
                    self.left, self.matched = [], False
            elif style.name == "item":
                self._item(value, style)
            elif style.name in SHAPES:
                self._shape(style)
            elif style.name in _HANDLERS:
                _HANDLERS[style.name](self, style)

    def _item(self, value: Value, style: Style) -> None:
        if len(self.left) == 1 and not self.left[0].position and members(value):
            self.left = [Piece(x, ANY, i) for i, x in enumerate(members(value) or (), 1)]
        chosen = [piece for piece in self.left if piece.position == style.values[0]]
        others = [piece for piece in self.left if piece.position != style.values[0]]
        if chosen:
            self.left = chosen[:]
            self._apply(chosen[0].value, chosen[0].sort, style.inner)
            self.left = sorted(others + self.left, key=lambda piece: piece.position)

    def _shape(self, style: Style) -> None:
        named = self._take(COLOURS) if not style.colour and style.name in OUTLINES else None
        style = style._replace(colour=style.colour or named or "")
        if style.name == "triangle":
            self._symbol("triangle", style, way=style.way)
        else:
            self._add("symbol", style.name, style)

    def _fill(self, style: Style) -> None:
        usual = "light" if self.base.role == "given" else "dark"
        self._add("fill", "", Style("", style.colour or self._take(COLOURS) or usual, style.size))

    def _block(self, style: Style) -> None:
        self._add("fill", "", Style("", style.colour or "black"))

    def _tints(self, style: Style) -> None:
        value = self.left[0].value if self.left else 0
        number = value if isinstance(value, int) else sum(map(ord, text_of(value)))
        self._add("fill", "", Style("", TINTS[number % len(TINTS)]))

    def _hidden(self, style: Style) -> None:
        self.left, self.aim = [], ""

    def _ship(self, style: Style) -> None:
        value = self.left[0].value if self.left else UNKNOWN
        self.left = []
        if value == "water":
            self._symbol("waves", style)
        elif style.way or value in COMPASS:
            self._symbol("ship", style, way=style.way or str(value))
        else:
            self._symbol("ship", style, _SHIP_PARTS.get(str(value), "unknown"))

    def _take_ways(self) -> tuple[str, ...] | None:
        for piece in self.left:
            ways = members(piece.value)
            if ways and all(way in COMPASS for way in ways):
                self.left.remove(piece)
                return tuple(map(str, ways))
        return None

    def _arrow(self, style: Style) -> None:
        if (ways := self._take_ways()) is not None:
            self._symbol("arrows", style, *ways)
            return
        self.aim = style.way or self._take(COMPASS) or self.aim
        if self.aim and (self.matched or not self.left):
            self._symbol("arrow", style, way=self.aim)
            self.aim = ""

    def _spoke(self, style: Style) -> None:
        way = style.way or self._take(COMPASS) or self.aim
        if ways := (way,) if way else self._take_ways():
            self._symbol("spoke", style, *ways)
            self.aim = ""

    def _sketch(self, style: Style) -> None:
        items = members(self.left[0].value) if len(self.left) == 1 else None
        strokes = list(map(_stroke_text, items or ()))
        if strokes and all(strokes):
            self.left = []
            self._symbol("sketch", style, *strokes)

    def _inequality(self, style: Style) -> None:
        place = self.base.place
        cells = self.board.cells_at_edge.get(place, ())
        way = style.way or self._take(COMPASS) or self.aim
        if not way and len(cells) == 2 and self.left:
            value = self.left[0].value
            lesser = cells[0] if value == "<" else cells[1] if value == ">" else value
            if isinstance(lesser, Place) and lesser in cells:
                greater = cells[1] if lesser == cells[0] else cells[0]
                way = compass_between(self.board, greater, lesser)
                del self.left[0]
        if way:
            self._symbol("inequality", style, way=way)
            self.aim = ""

    def _half(self, style: Style) -> None:
        if corner := style.way or self._take(_CORNERS):
            self._symbol("half", style, way=corner)
        elif number := self._take(range(1, 5)):
            self._symbol("half", style, way=_CORNERS[number - 1])

    def _slash(self, style: Style) -> None:
        if towards := style.way or self._take((*_CORNERS, "/", "\\")):
            self._symbol("slash", style, way="ne" if towards in ("ne", "sw", "/") else "nw")

    def _bar(self, style: Style) -> None:
        for way in [style.way] if style.way else _BARS.get(self._take(tuple(_BARS)) or "", ""):
            self._symbol("bar", style, way=COMPASS[COMPASS.index(way) % 4])

    def _wedge(self, style: Style) -> None:
        way = style.way or self._take(COMPASS) or self.aim
        for each in (way,) if way else self._take_ways() or ():
            self._symbol("wedge", style, way=each)
        self.aim = ""

    def _arrowhead(self, style: Style) -> None:
        if way := style.way or self._take(COMPASS) or self.aim:
            self._symbol("arrowhead", style, way=way)
            self.aim = ""

    def _pips(self, style: Style) -> None:
        if (number := self._take(range(1, 10))) is not None:
            self._symbol("pips", style, str(number))

    def _in_slots(self, way: str, slots: dict[str, str]) -> None:
        """Writes the value in the slot for its direction, or its items one to a slot."""
        values = [piece.value for piece in self.left]
        if way in slots and values:
            found = {slots[way]: "".join(map(text_of, values))}
        elif not way and values:
            items = (members(values[0]) if len(values) == 1 else values) or ()
            if len(items) != len(slots):
                return
            found = {s: text_of(x) for s, x in zip(slots.values(), items) if x is not UNKNOWN}
        else:
            return
        for slot, text in found.items():
            self._add("text", text, Style("", size=0.62, way=slot))
        self.left, self.aim = [], ""

    def _diagonal(self, style: Style) -> None:
        place = self.base.place
        self._block(style)
        self._add("symbol", "diagonal")
        facing = self.board.outside[place][0] if place.kind == "side" else ""
        self._in_slots(style.way or self.aim or facing, {"e": "ne", "s": "sw"})
        self._in_slots(style.way or self.aim or facing, {"w": "sw", "n": "ne"})

    def _compass(self, style: Style) -> None:
        self._add("symbol", "quarters")
        self._in_slots(self.aim, {way: way for way in "nesw"})

    def _letters(self, style: Style) -> None:
        self._respell(dict(enumerate(style.text or "ABCDEFGHIJKLMNOPQRSTUVWXYZ", 1)))

    def _zero(self, style: Style) -> None:
        self._respell({0: style.text or "0"})

    def _respell(self, spellings: dict[int, str]) -> None:
        def spelled(value: Value) -> Value:
            if (items := members(value)) is not None:
                return tuple(map(spelled, items))
            return spellings.get(value, value) if type(value) is int else value

        self.left = [piece._replace(value=spelled(piece.value)) for piece in self.left]

    def _joined(self, style: Style) -> None:
        values = [x for piece in self.left for x in members(piece.value) or (piece.value,)]
        if values:
            self.left = [Piece((style.text or "").join(map(text_of, values)))]

    def _text(self, style: Style) -> None:
        if style.text is not None:
            self.left = [Piece(style.text)]
        slot = style.way or ("nw" if style.name == "corner" else self.slot)
        self._write(style._replace(way=slot))

    def _write(self, style: Style) -> None:
        pieces, self.left = self.left, []
        if not pieces:
            return
        if style.way and style.size == 1:
            style = style._replace(size=SMALL)
        items = members(pieces[0].value) if len(pieces) == 1 else None
        if items and len(items) > 1 and not style.way and not self.aim:
            self._add("list", "", style, *(text_of(x, True) for x in items))
        else:
            self._add("text", _run_together(pieces, self.board), style, way=self.aim)
        self.aim = ""

    def _next_cells(self) -> tuple[Place, ...]:
        return self.board.surrounding.get(self.base.place, ()) if self.board.directions else ()

    def _draw_the_rest(self) -> None:
        in_cell = self.base.place.kind in ("cell", "side")
        for piece in self.left[:]:
            value = piece.value
            if type(value) is str and (value in COLOURS or value in SHAPES):
                self.left.remove(piece)
                outline = Style("circle" if in_cell else "dot", value)
                self._shape(outline if value in COLOURS else Style(value))
            elif isinstance(value, Place) and value in self._next_cells() and not self.aim:
                self.left.remove(piece)
                self.aim = compass_between(self.board, self.base.place, value)
            elif piece.sort.holds_directions and value is not UNKNOWN:
                self._arrow(Style("arrow"))
        if len(self.left) == 1 and is_blank(self.left[0].value):
            self.left = []
            self._add("symbol", "cross", Style("", size=0.5, way=self.slot and "nw"))
        self._write(Style("text", way=self.slot))
        if self.aim:
            self._add("symbol", "arrow", way=self.aim)


def _stroke_text(value: Value) -> str:
    """A unit line of a sketch as "row,column,way", or "" for any other value."""
    match value:
        case (int(row), int(column), "e" | "s" as way):
            return f"{row},{column},{way}"
    return ""


def ship_part(bare: Sequence[str]) -> str:
    """From the sides, in the order n, s, e, w, on which the ship does not go on."""
    if len(bare) == 3:
        return next(way for way, back in zip("nsew", "snwe") if back not in bare)
    corner = "".join(bare)
    return "single" if len(bare) == 4 else corner if corner in COMPASS[1::2] else "middle"


def is_blank(value: Value) -> bool:
    return value is None or value is False or members(value) == ()


def _run_together(pieces: list[Piece], board: Board) -> str:
    text = ""
    for piece in pieces:
        part = text_of(piece.value, False, board).replace(", ", ",")
        if len(pieces) > 1:
            is_number = piece.sort.kind in ("any", "number")
            if piece.value is None or (piece.value is UNKNOWN and not is_number and text):
                continue
            part = (ARROWS if piece.sort.holds_directions else SIGNS).get(part, part)
        apart = text and text[-1] in "?0123456789" and part[:1] in "?0123456789"
        text += " " + part if apart else part
    return text


_HANDLERS = {
    "fill": Painter._fill,
    "block": Painter._block,
    "tints": Painter._tints,
    "hidden": Painter._hidden,
    "ship": Painter._ship,
    "arrow": Painter._arrow,
    "spoke": Painter._spoke,
    "sketch": Painter._sketch,
    "inequality": Painter._inequality,
    "half": Painter._half,
    "slash": Painter._slash,
    "bar": Painter._bar,
    "wedge": Painter._wedge,
    "arrowhead": Painter._arrowhead,
    "pips": Painter._pips,
    "diagonal": Painter._diagonal,
    "compass": Painter._compass,
    "letters": Painter._letters,
    "zero": Painter._zero,
    "joined": Painter._joined,
    "text": Painter._text,
    "corner": Painter._text,
}
