"""Reads one word as a value of a declared type."""

import re
from collections.abc import Collection
from itertools import zip_longest
from unicodedata import normalize

from pzc.compiler.data.declared import COLLECTIONS, collect, is_compound, literal_options, motions
from pzc.compiler.data.limits import MAX_ITEMS
from pzc.compiler.data.places import (
    PLACE_KINDS,
    find_place,
    read_place,
    with_numbered_places,
)
from pzc.compiler.data.spelling import options_text
from pzc.compiler.data.words import (
    NUMBER,
    OPENERS,
    QUOTES,
    Word,
    Words,
    inside,
    joined,
    split,
    unquoted,
)
from pzc.compiler.model.boards.board import COMPASS, Board
from pzc.compiler.model.boards.lattice import UNDER, polyforms
from pzc.compiler.model.genre import Type
from pzc.compiler.model.geometry import piece
from pzc.compiler.model.values import UNKNOWN, Bag, Partition, Place, Shape, Value
from pzc.grammar.diagnostics import PzError

ARROWS = {"^": "n", ">": "e", "v": "s", "<": "w"} | dict(zip("↑↗→↘↓↙←↖", COMPASS))
SIGNS = {"×": "x", "*": "x", "÷": "/", "−": "-", "–": "-"}
TRUTHS = {"#": True, "true": True, "-": False, "false": False}
SHAPE_SETS = {"tetrominoes": 4, "pentominoes": 5}
_REPEAT = re.compile(r'([0-9]{1,9})(?: [x×*] | ?[×*] ?| ?x(?=["“]))(.+)', re.DOTALL)
_SINGLY_QUOTED = re.compile(r"['‘]\w+['’]")
_CALL = re.compile(r"(bag|shape)(\(.*\))", re.DOTALL)


def _is_plain_piece(picture: str) -> bool:
    """False for a picture that is easily misread: `"11/10"`, `"L"`, `"4"`, `"# # / # ."`."""
    signs = set(picture) - set("./_ ")
    if len(signs) > 1 or (len(picture.strip()) == 1 and picture.strip().isalnum()):
        return False
    columns = zip_longest(*picture.split("/"), fillvalue=" ")
    is_spaced = "." in picture or " / " in picture or any(set(each) == {" "} for each in columns)
    return " " not in picture or not is_spaced


class ValueReader:
    """Reads the values of one layer or clue.

    `printed` is false in a solution, where a value may be out of range but cannot be `?`.
    """

    def __init__(self, board: Board, name: str, printed: bool) -> None:
        self.board = board
        self.name = name
        self.printed = printed

    def expected(self, wanted: str, word: Word, *help: str) -> PzError:
        found = word.text[:60] + "..." * (len(word.text) > 60)
        message = f"`{self.name}` takes {wanted}, but found `{found}`"
        return word.refused("E0205", message, *help)

    def phrase(self, kind: Type, words: Words) -> Value:
        """The value after a key in a list, where spaces may stand for commas."""
        words = with_numbered_places(words)
        if len(words) > 1 and not is_compound(kind):
            raise self.expected("one value", joined(words, " "), "put `;` between items")
        return self.value(kind, joined(words))

    def value(self, kind: Type, word: Word) -> Value:
        text = word.text
        options = literal_options(kind.source) if kind.kind == "among" else None
        if isinstance(options, list) and text != "?" and text in options:
            return text
        if text == "?":
            if not self.printed:
                raise word.refused("E0205", f"a solution cannot leave `{self.name}` open with `?`")
            return collect(kind, [UNKNOWN]) if kind.kind in ("list", "bag") else UNKNOWN
        if SIGNS.get(text, text) == "-":
            if isinstance(options, list) and "-" in options:
                return "-"
            if kind.optional or kind.kind not in (*COLLECTIONS, "bool"):
                return None
            return False if kind.kind == "bool" else collect(kind, [])
        if text == "none" and kind.optional:
            return None
        if kind.kind in COLLECTIONS:
            return collect(kind, self._members(kind.parts[0], word))
        if kind.kind == "among":
            return self._among(options, word)
        if kind.kind in PLACE_KINDS:
            return read_place(self.board, word, kind.kind)
        if kind.kind == "tuple":
            return self._tuple(kind, word)
        if kind.kind == "shape":
            return self._shape(word, motions(kind))
        if kind.kind == "partition":
            return self.partition(self._parts(word, inside(text) or text))
        if kind.capitals:
            return normalize("NFC", self._symbol(word).upper())
        return self._plain(kind.kind, word)

    def _plain(self, kind: str, word: Word) -> Value:
        text = word.text
        if kind == "int":
            if NUMBER.fullmatch(text):
                return int(SIGNS.get(text[0], text[0]) + text[1:])
            raise self.expected("a whole number", word)
        if kind == "bool":
            if text.lower() in TRUTHS:
                return TRUTHS[text.lower()]
            raise self.expected("`#` or `true`, or `-` or `false`", word)
        if kind == "dir":
            return self.direction(word)
        if kind == "symbol":
            return self._symbol(word)
        raise word.refused("E0209", f"`{self.name}` holds {kind}, which one word cannot give")

    def _symbol(self, word: Word) -> str:
        text = unquoted(word.text)
        if text is not None:
            return normalize("NFC", text)
        if not word.text or any(sign in word.text for sign in "," + OPENERS + QUOTES):
            raise self.expected("one symbol", word, "put it in quotes if it is one")
        if _SINGLY_QUOTED.fullmatch(word.text):
            raise self.expected("a symbol", word, f'write it as `"{word.text[1:-1]}"`')
        return normalize("NFC", SIGNS.get(word.text, word.text))

    def direction(self, word: Word) -> str:
        text = (unquoted(word.text) or word.text).lower()
        way = ARROWS.get(text, text)
        ways = self.board.all_directions or COMPASS
        if way not in ways:
            raise self.expected(f"a direction ({', '.join(ways)})", word)
        return way

    def _among(self, options: Collection[Value] | None, word: Word) -> Value:
        value = self.untyped(word)
        if options is None:
            return value
        if isinstance(options, range):
            fits = type(value) is int and value in options
        else:
            fits = value in options
            if not fits:
                spellings = (word.text.lower(), str(value).lower(), ARROWS.get(word.text))
                near = [o for o in options if isinstance(o, str) and o.lower() in spellings]
                if len(near) == 1:
                    return near[0]
        if self.printed and not fits:
            message = f"`{self.name}` takes {options_text(options)}, but found `{word.text}`"
            raise word.refused("E0214", message)
        return value

    def untyped(self, word: Word) -> Value:
        """Reads a value that has no declared type, by its form."""
        text = word.text
        if NUMBER.fullmatch(text):
            return self._plain("int", word)
        if text in ("true", "false", "none"):
            return TRUTHS.get(text)
        if text == "?" and self.printed:
            return UNKNOWN
        if (place := find_place(self.board, word)) is not None:
            return place
        if len(split(text)) > 1:
            return tuple(map(self.untyped, self._parts(word, text)))
        if (inner := inside(text)) is not None:
            items = map(self.untyped, self._parts(word, inner))
            return frozenset(items) if text[0] == "{" else tuple(items)
        if call := _CALL.fullmatch(text):
            parts = self._parts(word, call[2][1:-1])
            if call[1] == "bag":
                return Bag.of(map(self.untyped, parts))
            under = parts[1].text if len(parts) == 2 else "all"
            if len(parts) not in (1, 2) or under not in UNDER:
                raise self.expected('a shape, such as `shape("##/#.",turns)`', word)
            return self._shape(parts[0], under)
        return self._symbol(word)

    def _parts(self, word: Word, text: str) -> Words:
        return [Word(part, word.span) for part in split(text)]

    def _members(self, member: Type, word: Word) -> list[Value]:
        text = word.text
        inner = inside(text)
        if inner is not None:
            is_one = text[0] == "(" and is_compound(member) and inner and inner[0] not in OPENERS
            text = text if is_one else inner
        if member.kind == "dir" and all(sign in ARROWS for sign in text):
            text = ",".join(text)
        return [self.value(member, part) for part in self._parts(word, text)]

    def _tuple(self, kind: Type, word: Word) -> Value:
        inner = inside(word.text)
        parts = self._parts(word, word.text if inner is None else inner)
        if inner is None and len(parts) == 1 and len(kind.parts) > 1:
            head = NUMBER.match(word.text) or re.match(r"\?", word.text)
            if head and head.end() < len(word.text):
                parts = [Word(text, word.span) for text in (head[0], word.text[head.end() :])]
        missing = len(kind.parts) - len(parts)
        if missing < 0 or not parts or (missing and not self.printed):
            raise self.expected(f"{len(kind.parts)} values together", word)
        return (*map(self.value, kind.parts, parts), *[UNKNOWN] * missing)

    def _shape(self, word: Word, under: str) -> Shape:
        picture = unquoted(word.text)
        if picture is None and set(word.text) <= set("#./"):
            picture = word.text
        if picture is None or not picture.strip("./_ "):
            raise self.expected('a piece, such as `"##/#."`', word)
        if len(picture) > MAX_ITEMS:
            raise word.refused("E0212", f"a piece may span {MAX_ITEMS} cells at most")
        if not _is_plain_piece(picture):
            advice = "write `#` for each cell and `.` for each gap, with `/` between the rows"
            raise self.expected('a piece, such as `"##/#."`', word, advice)
        return piece(self.board, picture.replace("_", ".").replace(" ", "."), under)

    def partition(self, words: Words) -> Partition:
        """Reads a partition from its parts, each in brackets."""
        seen: set[Value] = set()
        parts = []
        for word in words:
            inner = inside(word.text)
            if not inner or not split(inner):
                raise self.expected("a picture of labels, or parts such as `[r1c1 r1c2]`", word)
            part = frozenset(read_place(self.board, each) for each in self._parts(word, inner))
            if not all(isinstance(member, Place) for member in part):
                raise self.expected("parts made of places", word)
            if not part.isdisjoint(seen):
                raise word.refused("E0208", f"this part of `{self.name}` overlaps another")
            seen |= part
            parts.append(part)
        return Partition.of(parts)

    def bank(self, kind: Type, items: list[Words]) -> Value:
        """Reads a whole entry as one list, bag or set."""
        member = kind.parts[0]
        of_places = member.kind in ("side", "among")
        found: list[Value] = []
        for item in items:
            word, times = joined(with_numbered_places(item) if of_places else item, " "), 1
            if repeat := _REPEAT.fullmatch(word.text):
                word, times = Word(repeat[2].strip(), word.span), int(repeat[1])
            if member.kind == "shape" and word.text.lower() in SHAPE_SETS:
                values = self._all_shapes(SHAPE_SETS[word.text.lower()], motions(member))
            elif is_compound(member) or (member.kind == "among" and inside(word.text) is not None):
                values = [self.value(member, word)]
            elif word.text == "-" and len(items) == 1:
                values = []
            else:
                values = self._members(member, word)
            if len(found) + times * len(values) > MAX_ITEMS:
                raise word.refused("E0212", f"`{self.name}` may hold {MAX_ITEMS} items at most")
            found += values * times
        return collect(kind, found)

    def _all_shapes(self, size: int, under: str) -> list[Value]:
        lattice = self.board.lattice
        if lattice is None:
            raise self.board.lacks("shapes")
        forms = [form for free in polyforms(lattice, size) for form in lattice.orientations(free)]
        return [*sorted({lattice.shape(form, under) for form in forms})]

    def aimed(self, kind: Type, word: Word) -> list[tuple[str, Value]]:
        """The direction and value of each clue in a word such as `2^,1v` or `3:ne`."""
        found = []
        for text in split(word.text):
            head, colon, way = text.rpartition(":")
            if not colon or way.lower() not in COMPASS:
                head, way = text[:-1], text[-1]
                if way.lower() not in ARROWS:
                    raise self.expected("a value and its direction, such as `3>` or `3:ne`", word)
            if not head:
                head = "#" if kind.kind == "bool" else "?"
            direction = self.direction(Word(way, word.span))
            found.append((direction, self.value(kind, Word(head, word.span))))
        return found
