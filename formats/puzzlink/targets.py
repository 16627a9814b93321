"""Where the codes of an array go: which given or clue takes each, and as what value."""

from collections.abc import Iterable, Iterator
from enum import Enum
from string import ascii_lowercase, ascii_uppercase

from pzc.compiler.model.genre import Clue, Genre
from pzc.compiler.model.values import (
    UNKNOWN,
    Bag,
    Place,
    Value,
    Wildcard,
    expect,
    expect_list,
    expect_map,
    ordered,
)
from pzc.formats.puzzlink.arguments import (
    any_option,
    as_call,
    check_call,
    constant,
    exactly,
    mistake,
    option,
    printed,
)
from pzc.formats.puzzlink.body import HOLES, BodyReader, BodyWriter
from pzc.formats.puzzlink.spellings import AIMS, DIRECTIONS, Code, Number
from pzc.grammar.expressions import Call, Expr, ListOf, Name

_PLACE_KINDS = {"cell": "c", "edge": "e", "vertex": "v", "side": "o", "point": "cev"}
_OPTIONS = ("from", "code", "codes", "minus", "plus", "bits", "implied", "unknown", "beside")
# From a cell to the edge on one of its sides.
_SIDES = {"e": (0, 1, "ev"), "s": (1, 0, "eh")}


class _Declined(Enum):
    """What decoding gives for a code that is not this target's. None would be a value."""

    DECLINED = 0


_DECLINED = _Declined.DECLINED


def collection(kind: str, items: Iterable[Value]) -> Value:
    if kind == "bag":
        return Bag.of(items)
    return frozenset(items) if kind == "set" else tuple(items)


def members(value: Value) -> tuple[Value, ...]:
    """The items of a list, bag or set. Any other value is its own only member."""
    if isinstance(value, Bag):
        return value.items
    if isinstance(value, frozenset):
        return ordered(value)
    return value if isinstance(value, tuple) else (value,)


def numbers_in(code: Code) -> tuple[Number, ...]:
    return code if isinstance(code, tuple) else () if isinstance(code, str) else (code,)


class Target:
    """Turns codes into the values of one given or clue, and back.

    It is written `NAME`, or `NAME(values..., options...)`.
    """

    def __init__(self, expr: Expr, genre: Genre, field: str = "", unknown: bool = True) -> None:
        call = as_call(expr)
        check_call(call, None, *_OPTIONS)
        self.field = field
        self._declare(call, genre)
        self.least = option(call, "from", 0)
        self.minus = option(call, "minus", 0) - option(call, "plus", 0)
        self.beside = option(call, "beside", "")
        if self.beside and (self.beside not in _SIDES or self.domain != "edge" or self.aimed):
            raise mistake('`beside` is "e" or "s", for a target on edges', call)
        self.bits = expect_list(any_option(call, "bits", tuple) or ())
        self.implied = option(call, "implied", False)
        self.takes_unknown = option(call, "unknown", unknown and self.is_clue)

        values = [value for argument in call.arguments for value in _values(argument)]
        code = any_option(call, "code", int, str)
        codes = option(call, "codes", "")
        self.only_listed = code is not None or bool(codes)
        self.values: dict[Code, Value]
        if codes:
            if len(codes) != len(values) or code is not None:
                raise mistake("`codes` has one character for each value", call)
            self.values = {UNKNOWN if c == "?" else c: x for c, x in zip(codes, values)}
        elif isinstance(code, int | str):
            if len(values) > 1 or (isinstance(code, str) and len(code) != 1):
                raise mistake("`code` is one number or character, for one value", call)
            self.values = {UNKNOWN if code == "?" else code: values[0] if values else True}
        else:
            if not values and self.type == "symbol":
                values = list(ascii_uppercase + ascii_lowercase)
            first = option(call, "from", 1) - option(call, "plus", 0)
            self.values = dict(enumerate(values, first))
        self.codes = {value: code for code, value in reversed(self.values.items())}

    def _declare(self, call: Call, genre: Genre) -> None:
        self.name = call.function.name
        self.domain, self.type, self.aimed, self.is_clue = "cell", "bool", False, False
        declared = self.name in genre.clues or self.name in genre.layers
        if self.name == "holes" and not declared:
            self.name = HOLES
        elif self.name == "nothing" and not declared:
            self.name, self.domain = "", "listed"
        else:
            item = printed(call.function, genre)
            if item.domain is None:
                raise mistake(f"`{self.name}` needs a domain to be filled place by place", call)
            self.domain, self.aimed = item.domain.kind, item.domain.aimed
            self.type, self.is_clue = item.type.kind, isinstance(item, Clue)
        self.is_set = self.type == "bool" and not self.is_clue
        self._place_kinds = _PLACE_KINDS.get(self.domain, "cevo")

    def take(self, link: BodyReader, place: Value, field: str, code: Code) -> bool:
        """Stores the code if it is one of this target's."""
        if not (field in DIRECTIONS if self.aimed else field == self.field):
            return False
        if self.beside and type(place) is Place:
            down, across, part = _SIDES[self.beside]
            place = Place(place.row + down, place.column + across, part)
            if place.row == link.height or place.column == link.width:
                return False
        if type(place) is Place and place.part[0] not in self._place_kinds:
            return False
        value = self.decode(code)
        if isinstance(value, _Declined):
            return False
        if not self.is_set:
            link.maps.setdefault(self.name, {})[(place, field) if self.aimed else place] = value
        elif self.name and value:
            link.sets.setdefault(self.name, set()).add(place)
        return True

    def decode(self, code: Code) -> Value | _Declined:
        if self.only_listed and code == (UNKNOWN,):
            code = UNKNOWN
        if self.only_listed or code in self.values:
            return self.values.get(code, _DECLINED)
        if UNKNOWN in numbers_in(code) and not self.takes_unknown:
            return _DECLINED
        if isinstance(code, Wildcard):
            return code
        if self.values or isinstance(code, str):
            return _DECLINED
        if any(isinstance(x, int) and x < self.least for x in numbers_in(code)):
            return _DECLINED
        if isinstance(code, tuple):
            return collection(self.type, code)
        if self.bits:
            chosen = (value for bit, value in enumerate(self.bits) if code >> bit & 1)
            return _DECLINED if code >> len(self.bits) else collection(self.type, chosen)
        return True if self.type == "bool" else code - self.minus

    def declines(self, code: Code) -> bool:
        return self.decode(code) is _DECLINED

    def encode(self, value: Value) -> Code | None:
        if self.only_listed or value in self.codes:
            return self.codes.get(value)
        code = self._code_of(value)
        return None if code is None or self.declines(code) else code

    def _code_of(self, value: Value) -> Code | None:
        if value is UNKNOWN:
            return UNKNOWN
        if self.values or value is None:
            return None
        if self.bits:
            return sum(1 << bit for bit, x in enumerate(self.bits) if x in members(value))
        if self.type in ("list", "bag", "set"):
            numbers = tuple(x for x in members(value) if isinstance(x, int | Wildcard))
            return numbers if len(numbers) == len(members(value)) else None
        if value is True:
            return max(self.least, 1)
        return value + self.minus if type(value) is int else None

    def offers(self, link: BodyWriter) -> Iterator[tuple[Value, str, Code]]:
        """Each place, field and code that this target would write."""
        for key, value in expect_map(link.data.get(self.name, {})).items():
            if (code := self.encode(value)) is not None:
                place, field = expect_list(key) if self.aimed else (key, self.field)
                if self.beside:
                    edge, (down, across, part) = expect(place, Place), _SIDES[self.beside]
                    if edge.part != part:
                        continue
                    place = Place(edge.row - down, edge.column - across)
                yield place, expect(field, str), code


class Split:
    """`split(base, high, low)`: a number holds two codes, each for a target or a list of them.

    A part that is 0, and that no target takes, is blank. With `aim` for `low`, that part is the
    direction of the other.
    """

    name, implied, is_set = "", False, False

    def __init__(self, call: Call, genre: Genre) -> None:
        check_call(call, exactly(3))
        base, (high, low) = constant(call.arguments[0]), call.arguments[1:]
        if type(base) is not int or base < 2:
            raise mistake("`split` starts with a base of at least 2", call)
        self.base = base
        self.aimed = isinstance(low, Name) and low.name == "aim"
        self.high = targets_in(high, genre)
        self.low = [] if self.aimed else targets_in(low, genre)
        first = self.high[0]
        self.domain = "cell" if first.beside else first.domain
        self.values: dict[Code, Value] = {}

    def take(self, link: BodyReader, place: Value, field: str, code: Code) -> bool:
        if field or type(code) is not int:
            return False
        high, low = divmod(code, self.base)
        if self.aimed:
            return low < len(AIMS) and any(x.take(link, place, AIMS[low], high) for x in self.high)
        return all(
            any(target.take(link, place, "", part) for target in targets) or part == 0
            for targets, part in ((self.high, high), (self.low, low))
        )

    def offers(self, link: BodyWriter) -> Iterator[tuple[Value, str, Code]]:
        highs: dict[Value, int] = {}
        lows: dict[Value, int] = {}
        for targets, parts in ((self.high, highs), (self.low, lows)):
            for place, field, code in (offer for x in targets for offer in x.offers(link)):
                if type(code) is int and field in AIMS and place not in parts:
                    parts[place] = code
                    if self.aimed:
                        lows[place] = AIMS.index(field)
        for place in highs | lows:
            if 0 <= lows.get(place, 0) < self.base:
                yield place, "", highs.get(place, 0) * self.base + lows.get(place, 0)


Taker = Target | Split


def taker(expr: Expr, genre: Genre) -> Taker:
    call = as_call(expr)
    if call.function.name == "split" and "split" not in (*genre.clues, *genre.layers):
        return Split(call, genre)
    return Target(expr, genre)


def targets_in(expr: Expr, genre: Genre, field: str = "") -> list[Target]:
    """One target, or a list of them."""
    listed = [item for item, _ in expr.items] if isinstance(expr, ListOf) else []
    return [Target(item, genre, field) for item in listed or [expr]]


def _values(expr: Expr) -> tuple[Value, ...]:
    if isinstance(expr, Name) and expr.name == "unknown":
        return (UNKNOWN,)
    if isinstance(expr, Call) and expr.function.name == "letters" and len(expr.arguments) == 1:
        return tuple(str(constant(expr.arguments[0])))
    return (constant(expr),)
