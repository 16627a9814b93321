"""What a genre's types say that a plain grid may hold, and which name takes each word."""

import re
from collections.abc import Sequence
from contextlib import suppress

from pzc.compiler.data.declared import COLLECTIONS, Target, literal_options
from pzc.compiler.data.literals import ValueReader
from pzc.compiler.data.reader import printed_targets
from pzc.compiler.data.words import Word
from pzc.compiler.model.boards import make_board
from pzc.compiler.model.genre import Genre, Layer
from pzc.compiler.model.styles import has_style, read_looks
from pzc.compiler.model.usage import reached
from pzc.formats.plain.rows import two_readings
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.expressions import Call, Const, Name

FILLED = ("#", "x", "X", "*", "■", "█")
_COLOURS = dict.fromkeys("○◯⚪", "white") | dict.fromkeys("●⬤⚫", "black")
_SUMS = re.compile(r"([0-9]*|[-.])\\([0-9]*|[-.])")


class Vocabulary:
    def __init__(self, genre: Genre) -> None:
        self.genre = genre
        self.targets = printed_targets(genre)
        supplied = {entry.name for entry in genre.entries}
        free = [target for name, target in self.targets.items() if name not in supplied]
        self.rooms = next(
            (x for x in free if isinstance(x, Layer) and x.type.kind == "partition"), None
        )
        self.inside = _at(free, "cell", "room")
        self.on_vertices = not self.inside and not self.rooms and bool(_at(free, "vertex"))
        if self.on_vertices:
            self.inside = _at(free, "vertex")
        self.beside_rows, self.beside_columns = (
            _at(free, "side", "row"),
            _at(free, "side", "column"),
        )
        self.outside = _at(free, "side", "row", "column")
        singles = [x for x in free if isinstance(x, Layer) and x.domain is None]
        self.counts = [x for x in singles if x.type.kind == "int" and not self._is_hidden(x)]
        self.banks = [x for x in singles if x.type.kind in COLLECTIONS and x.default is None]
        placed = [*self.inside, *self.outside]
        self.has_free_text = bool(self.rooms) or any(x.type.kind == "symbol" for x in placed)
        listed = reached([x.type.source for x in placed if x.type.source], [genre])
        values = [x.value for x in listed if isinstance(x, Const) and isinstance(x.value, str)]
        self.words = {word.lower() for word in (*values, *(x.name for x in placed)) if word}
        self.fits = bool(placed or self.rooms) and not genre.grids and "│" not in values
        self.is_square = _is_sized_by_side(genre)
        self._board = make_board("square", 1, 1)
        self._known: dict[tuple[str, str], list[tuple[Target, str]]] = {}
        self.takes_zero: dict[tuple[str, int, int], bool] = {}  # by name and size

    def _is_hidden(self, target: Target) -> bool:
        return has_style(self.genre, target.name, "hidden")

    @property
    def needs_rooms(self) -> bool:
        rooms = self.rooms
        return rooms is not None and rooms.default is None and not rooms.type.optional

    def is_value(self, word: Word) -> bool:
        """Whether a sign that is often a blank stands for something here."""
        if word.text in FILLED and self._walls(self.inside):
            return True
        is_letter = word.text.isalpha() and any(x.type.kind == "symbol" for x in self.inside)
        return is_letter or any(word.text in _options(x) for x in self.inside)

    def meanings(self, word: Word, where: str) -> list[tuple[Target, str]]:
        """What the word writes, as .pz spells it. `where` is "inside", or a margin."""
        if (word.text, where) not in self._known:
            among = {"inside": self.inside, "left": self.beside_rows, "right": self.beside_rows}
            targets = among.get(where, self.beside_columns)
            self._known[word.text, where] = self._sums(word, targets) or self._one(word, targets)
        return self._known[word.text, where]

    def _walls(self, targets: Sequence[Target]) -> list[Target]:
        """The truths that `#` may stand for: the only name, or those that are drawn black."""
        truths = [x for x in targets if x.type.kind == "bool" and x.domain and not x.domain.aimed]
        if len(targets) == 1:
            return truths
        return [x for x in truths if has_style(self.genre, x.name, "block")]

    def _halves(self, targets: Sequence[Target]) -> dict[str, Target]:
        """The clues that are drawn in one half of a cell, by the way in which they look."""
        halved = [x for x in targets if has_style(self.genre, x.name, "diagonal")]
        looks = read_looks(self.genre) if halved else {}
        return {s.way: x for x in halved for s in looks[x.name] if s.name == "diagonal" and s.way}

    def _sums(self, word: Word, targets: Sequence[Target]) -> list[tuple[Target, str]]:
        found, halves = _SUMS.fullmatch(word.text), self._halves(targets)
        if not found or set(halves) != {"s", "e"}:
            return []
        sums = [(halves[way], text) for way, text in zip("se", found.groups()) if text.strip("0.-")]
        return sums or [(wall, "#") for wall in self._walls(targets)[:1]]

    def _one(self, word: Word, targets: Sequence[Target]) -> list[tuple[Target, str]]:
        halves = self._halves(targets).values()
        spelt = [(x, self._spelling(x, word, targets)) for x in targets if x not in halves]
        found = [(target, text) for target, text in spelt if text]
        if len(found) > 1:
            one, other = (f"`{target.name}`" for target, _ in found[:2])
            raise two_readings(f"`{word.text}`", one, other, word.span, "type a .pz file instead")
        if not found:
            takes = [f"`{x.name}` takes {', '.join(_options(x)) or x.type.kind}" for x in targets]
            message = f"`{word.text[:40]}` means nothing here in {self.genre.name}"
            raise error("E0641", message, word.span, *takes[:4], "write `.` for an empty cell")
        return found

    def _spelling(self, target: Target, word: Word, targets: Sequence[Target]) -> str:
        text, kind, is_aimed = word.text, target.type.kind, target.domain and target.domain.aimed
        if kind == "bool" and not is_aimed:
            is_sign = text in FILLED or (text == "1" and len(targets) == 1 and not self.outside)
            is_mark = is_sign and target in self._walls(targets)
            return "#" * (is_mark or text.lower() == target.name)
        if kind in COLLECTIONS:
            text = ",".join(text.replace(",", " ").split())
        short = _COLOURS.get(text, text.lower())
        named = [x for x in _options(target) if short in (x, x[:1]) and x.isalpha()]
        if len(named) == 1 and text not in _options(target):
            return named[0]
        if not re.fullmatch(r'[^\s;"|#@_\\]+', text) or (text == "?" and isinstance(target, Layer)):
            return ""
        if kind == "symbol" and not (text.isalnum() or text == "?"):
            return ""
        with suppress(PzError):
            reader = ValueReader(self._board, target.name, True)
            (reader.aimed if is_aimed else reader.value)(target.type, Word(text, word.span))
            return text
        return ""


def _at(targets: Sequence[Target], *kinds: str) -> list[Target]:
    return [target for target in targets if target.domain and target.domain.kind in kinds]


def _options(target: Target) -> list[str]:
    listed = literal_options(target.type.source) if target.type.kind == "among" else None
    return [x for x in listed if isinstance(x, str)] if isinstance(listed, list) else []


def _is_sized_by_side(genre: Genre) -> bool:
    """Whether an answer's values run up to the board's side, as in a Latin square."""
    types = [x.type.source for x in genre.layers.values() if x.role == "answer" and x.type.source]
    used = (x.function if isinstance(x, Call) else x for x in reached(types, [genre]))
    return {"max", "height", "width"} <= {x.name for x in used if isinstance(x, Name)}
