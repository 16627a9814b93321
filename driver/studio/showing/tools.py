"""The tools of a grid: one for each given and clue, worked out from its domain, type and look."""

from collections.abc import Sequence
from contextlib import suppress

from pzc.compiler.data.declared import COLLECTIONS, Target
from pzc.compiler.data.places import PLACE_KINDS, place_label
from pzc.compiler.data.reader import printed_targets
from pzc.compiler.data.spelling import members, word
from pzc.compiler.data.writer import bank_items, words_by_place
from pzc.compiler.evaluate.closures import compiled
from pzc.compiler.evaluate.plain import exported
from pzc.compiler.evaluate.scope import Scope
from pzc.compiler.model.genre import Clue, Layer, Puzzle, Type
from pzc.compiler.model.styles import Look, read_looks
from pzc.compiler.model.usage import reached
from pzc.compiler.model.values import Partition, Place, Shape, Value, expect_places
from pzc.grammar.diagnostics import PzError
from pzc.grammar.expressions import Call, Expr, Index, Name
from pzc.pictures.contents import Content, content_of
from pzc.pictures.plane import shape_polygons
from pzc.pictures.printed import NeedsAnswerError, keys_of, options_at, printed_scope
from pzc.studio.editing.entries import slot_name, slot_of
from pzc.studio.showing.icons import icon
from pzc.studio.showing.spots import pixels
from pzc.studio.sketches import Json

_MOST_CHOICES = 40
_POINT = ["cell", "edge", "vertex"]
_LISTS = (tuple, frozenset)
_SHARED_CELLS = ("compass", "diagonal")  # styles with room for a clue in each direction
_SAMPLES: dict[str, Value] = {"mark": True, "number": 3, "list": (1, 2), "letter": "A"}
_SAMPLES |= {"ways": frozenset("ne"), "sketch": frozenset([(0, 0, "e"), (0, 0, "s")])}


def tools_of(root: Puzzle, prefix: str, grid: Puzzle) -> list[Json]:
    """page/protocol.js describes the fields, as `Tool`. Clues come first, after any rooms."""
    try:
        looks = read_looks(grid.genre)
    except PzError:  # reported with the text
        looks = {}
    scope = printed_scope(root, prefix)
    targets = sorted(printed_targets(grid.genre).values(), key=_precedence)
    return [_Describer(scope, grid, x, looks.get(x.name, ())).tool() for x in targets]


def _precedence(target: Target) -> int:
    if target.type.kind == "partition":
        return 3 if target.type.optional or (isinstance(target, Layer) and target.default) else 0
    return 1 if isinstance(target, Clue) else 2


class _Describer:
    def __init__(self, scope: Scope, grid: Puzzle, target: Target, look: Look) -> None:
        self.scope, self.grid, self.target, self.look = scope, grid, target, look
        self.board, self.value = grid.board, grid.data.get(target.name)
        self.content = Content(target.name, "given", None, target.domain, target.type)
        with suppress(PzError):
            self.content = content_of(scope, target, "given", None)

    def tool(self) -> Json:
        target, kind = self.target, self.target.type
        found: Json = {"name": target.name, "sentence": target.sentence, "kinds": [], "words": {}}
        found |= {"input": self._input(kind), "choices": [], "icon": None}
        if target.domain:
            found |= self._keyed()
        elif kind.kind == "partition":
            found |= self._partition()
        elif kind.kind in COLLECTIONS:
            found |= self._bank()
        else:
            found |= self._single()
        return found

    def _input(self, kind: Type) -> str:
        member = kind.parts[0].kind if kind.kind in COLLECTIONS else ""
        if member == "tuple" and any(style.name == "sketch" for style in self.look):
            return "sketch" if self.target.domain else "text"
        if member:
            return "list" if member == "int" else "ways" if member == "dir" else "text"
        options = self.content.options if kind is self.target.type else ()
        if kind.kind == "int" or (options and all(type(option) is int for option in options)):
            return "number"
        if kind.kind == "dir" or 0 < len(options) <= _MOST_CHOICES:
            return "choice"
        return {"bool": "mark", "symbol": "letter", "shape": "piece"}.get(kind.kind, "text")

    def _options(self) -> Sequence[Value]:
        return self.board.all_directions if self.target.type.kind == "dir" else self.content.options

    def _choices(self, place: str) -> list[Json]:
        is_aimed = bool(self.target.domain and self.target.domain.aimed)
        return [
            {"word": word(self.board, self.target.type, x, is_aimed), "icon": self._icon(place, x)}
            for x in (self._options() if self._input(self.target.type) == "choice" else ())
        ]

    def _icon(self, place: str, value: Value) -> Json | None:
        return icon(self.grid.genre, self.content, self.look, place, value) if place else None

    def _keyed(self) -> Json:
        target, domain = self.target, self.target.domain
        assert domain
        held = words_by_place(self.board, target, self.value or {})
        found: Json = {"gesture": "place", "aimed": domain.aimed}
        found["words"] = {slot_name(self.board, target, slot): x for slot, x in held.items()}
        kinds = _POINT if domain.kind == "point" else [domain.kind]
        if domain.kind == "listed":
            keys = dict.fromkeys([*(slot_of(target, key) for key in self._keys()), *held])
            found["places"] = [slot_name(self.board, target, key) for key in keys]
            places = [key for key in keys if isinstance(key, Place)]
            kinds = sorted({place.kind for place in places}) if len(places) == len(keys) else []
            found["gesture"] = "place" if kinds else "table"
        pictured = kinds[0] if kinds else ""
        if domain.kind == "figure":
            styles = {style.name for style in self.look}
            is_area = styles & {"cage", "borders", "dashed", "fill", "block", "tints"}
            is_line = not is_area and (self.look or target.type.kind == "bool")
            found |= {"gesture": "path" if is_line else "area", "parts": self._parts(held)}
        elif domain.kind == "room":
            rooms = self.grid.data.get("rooms")
            found["parts"] = self._parts(rooms.parts if isinstance(rooms, Partition) else held)
        if domain.aimed:
            is_shared = any(style.name in _SHARED_CELLS for style in self.look)
            found["several"] = is_shared or target.type.kind == "bool"
        found["kinds"] = ["cell"] if domain.kind in ("figure", "room") else kinds
        found["choices"] = self._choices(pictured)
        found["icon"] = self._icon(pictured, self._sample(target.type))
        if not domain.aimed:
            found["half"] = next((x.way for x in self.look if x.name == "diagonal"), "")
        return found | {"most": self._largest() or self._most_counted()}

    def _keys(self) -> Sequence[Value]:
        with suppress(PzError):
            return keys_of(self.scope, self.target)
        return ()

    def _parts(self, slots: Sequence[Value] | dict[Value, str]) -> Json:
        """The cells of each room or figure."""
        cells = {slot_name(self.board, self.target, x): expect_places(x) for x in slots}
        return {name: [place_label(self.board, c) for c in each] for name, each in cells.items()}

    def _sample(self, kind: Type) -> Value:
        if kind.kind == "tuple":
            return tuple(12 if part.kind == "int" else "+" for part in kind.parts)
        if kind is self.target.type and self._options():
            return self._options()[0]
        return _SAMPLES.get(self._input(kind), "…")

    def _largest(self) -> int | None:
        """Of a number, where its type tells, or that of the answer layer that it gives away."""
        item, genre = self.target, self.grid.genre
        if isinstance(item, Clue) and item.type.kind == "int" and not (item.decode or item.read):
            base = item.measure.base if isinstance(item.measure, Index) else None
            item = genre.layers.get(base.name, item) if isinstance(base, Name) else item
        if item.type.kind != "among" or item.type.source is None or self._grows(item.type.source):
            return None
        with suppress(PzError):
            lists = (options_at(self.scope, item, key) for key in keys_of(self.scope, item))
            return max((x for each in lists for x in each or () if type(x) is int), default=None)
        return None

    def _most_counted(self) -> int | None:
        """Of a clue that is `count(layer[places])`: the most places that it looks at."""
        clue = self.target
        if not isinstance(clue, Clue) or clue.decode or clue.read:
            return None
        if clue.domain.aimed or clue.domain.kind not in _POINT:
            return None
        match clue.measure:
            case Call(function=Name(name="count"), arguments=(Index(key=places),)):
                if self._grows(places):
                    return None
            case _:
                return None
        scope, keys = self.scope, self._keys()
        with suppress(PzError, NeedsAnswerError), scope.work.on(clue.name, clue.span):
            frames = (scope.frame_at(clue.domain, clue.frame, key) for key in keys)
            lists = (exported(compiled(places)(scope, frame)) for frame in frames)
            return max((len(members(x)) for x in lists if type(x) in _LISTS), default=None)
        return None

    def _grows(self, expression: Expr) -> bool:
        """Whether it may change with what is still to be drawn."""
        genre = self.grid.genre
        names = {x.name for x in reached([expression], [genre]) if isinstance(x, Name)}
        return any(x.domain for name, x in printed_targets(genre).items() if name in names)

    def _partition(self) -> Json:
        parts = self.value.parts if isinstance(self.value, Partition) else ()
        names = [[place_label(self.board, cell) for cell in expect_places(x)] for x in parts]
        return {
            "gesture": "rooms",
            "kinds": ["cell", "edge", "vertex"],
            "parts": {cells[0]: cells for cells in names},
            "partial": self.target.type.source is not None,
            "icon": self._icon("room", None),
        }

    def _bank(self) -> Json:
        value = self._shown() or ()
        shapes = [item for item in members(value) if isinstance(item, Shape)]
        member = self.target.type.parts[0]
        outlines = {
            word(self.board, member, x, True): list(map(pixels, shape_polygons(self.board, x)))
            for x in dict.fromkeys(shapes)
        }
        items = bank_items(self.board, self.target, value)
        listed = [{"word": x, "count": count, "outlines": outlines.get(x)} for x, count in items]
        return {"gesture": "bank", "input": self._input(member), "items": listed}

    def _single(self) -> Json:
        kind, value = self.target.type, self._shown()
        is_place = kind.kind in PLACE_KINDS
        text = word(self.board, kind, value, nested=kind.kind == "bool")
        text = place_label(self.board, value) if isinstance(value, Place) else text
        return {
            "gesture": "pick" if is_place else "setting",
            "kinds": (_POINT if kind.kind == "point" else [kind.kind]) * is_place,
            "words": {"": text} if self.target.name in self.grid.data else {},
            "usual": "" if value is None else text,
            "choices": self._choices(""),
        }

    def _shown(self) -> Value:
        """Of a given without places: what is written, or else its default."""
        if self.target.name in self.grid.data or not getattr(self.target, "default", None):
            return self.value
        with suppress(PzError, NeedsAnswerError), self.scope.work.on("default", self.target.span):
            return exported(self.scope.member(self.target.name))
        return None
