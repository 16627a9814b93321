"""Where the codes of an array go: which given or clue takes each, and as what value."""

from collections.abc import Iterable, Iterator
from string import ascii_lowercase, ascii_uppercase

from pzc.compiler.model.genre import Clue, Genre
from pzc.compiler.model.values import UNKNOWN, Bag, Place, Value, ordered
from pzc.formats.puzzlink.arguments import as_call, check_call, constant, mistake, option, printed
from pzc.formats.puzzlink.body import HOLES
from pzc.grammar.expressions import Call, Expr

# A number, UNKNOWN, a tuple of those, or a character that stands for itself.
Code = Value
# What one place holds: a code under "" or, when it is aimed, under a direction; and named extras.
Item = dict[str, Code]

DIRECTIONS = ("n", "s", "w", "e")
_DECLINED = object()
_PLACE_KINDS = {"cell": "c", "edge": "e", "vertex": "v", "side": "o", "point": "cev"}


def collection(kind: str, items: Iterable[Value]) -> Value:
    if kind == "bag":
        return Bag.of(items)
    return frozenset(items) if kind == "set" else tuple(items)


def members(value: Value) -> tuple[Value, ...]:
    if isinstance(value, Bag):
        return value.items
    if isinstance(value, frozenset):
        return ordered(value)
    return value if isinstance(value, tuple) else (value,)


class Target:
    """`NAME`, or `NAME(values..., from:, code:, minus:, bits:, implied:, unknown:)`."""

    def __init__(self, expr: Expr, genre: Genre, field: str = "", unknown: bool = True) -> None:
        call = as_call(expr)
        check_call(call, None, "from", "code", "minus", "bits", "implied", "unknown")
        self.field = field
        self._declare(call, genre)
        self.least: int = option(call, "from", 0)
        self.minus: int = option(call, "minus", 0)
        self.bits: tuple[Value, ...] = option(call, "bits", ())
        self.implied: bool = option(call, "implied", False)
        self.takes_unknown: bool = option(call, "unknown", unknown and self.is_clue)

        values = [value for argument in call.arguments for value in _values(argument)]
        code = option(call, "code", None, int, str)
        self.only_listed = code is not None
        if code is not None:
            if len(values) > 1 or (isinstance(code, str) and len(code) != 1):
                raise mistake("`code` is one number or character, for one value", call)
            self.values = {UNKNOWN if code == "?" else code: values[0] if values else True}
        else:
            if not values and self.type == "symbol":
                values = list(ascii_uppercase + ascii_lowercase)
            self.values = dict(enumerate(values, option(call, "from", 1)))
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

    def take(self, data: dict[str, Value], place: Value, field: str, code: Code) -> bool:
        """Stores the code if it is one of this target's."""
        if not (field in DIRECTIONS if self.aimed else field == self.field):
            return False
        if type(place) is Place and place.part[0] not in self._place_kinds:
            return False
        value = self.decode(code)
        if value is _DECLINED:
            return False
        if not self.is_set:
            data.setdefault(self.name, {})[(place, field) if self.aimed else place] = value
        elif self.name and value:
            data.setdefault(self.name, set()).add(place)
        return True

    def decode(self, code: Code) -> Value:
        if self.only_listed and code == (UNKNOWN,):
            code = UNKNOWN
        if self.only_listed or code in self.values:
            return self.values.get(code, _DECLINED)
        if UNKNOWN in members(code) and not self.takes_unknown:
            return _DECLINED
        if code is UNKNOWN:
            return UNKNOWN
        if self.values or isinstance(code, str):
            return _DECLINED
        if any(x is not UNKNOWN and x < self.least for x in members(code)):
            return _DECLINED
        if isinstance(code, tuple):
            return collection(self.type, code)
        if self.bits:
            chosen = (value for bit, value in enumerate(self.bits) if code >> bit & 1)
            return _DECLINED if code >> len(self.bits) else collection(self.type, chosen)
        return True if self.type == "bool" else code - self.minus

    def encode(self, value: Value) -> Code | None:
        if self.only_listed or value in self.codes:
            return self.codes.get(value)
        code = self._code_of(value)
        return None if code is None or self.decode(code) is _DECLINED else code

    def _code_of(self, value: Value) -> Code | None:
        if value is UNKNOWN:
            return UNKNOWN
        if self.values or value is None:
            return None
        if self.bits:
            return sum(1 << bit for bit, x in enumerate(self.bits) if x in members(value))
        if self.type in ("list", "bag", "set"):
            return members(value)
        if value is True:
            return max(self.least, 1)
        return value + self.minus if type(value) is int else None

    def offers(self, data: dict[str, Value]) -> Iterator[tuple[Value, str, Code]]:
        """Each place, field and code that this target would write."""
        held = data.get(self.name) or {}
        for key, value in (dict.fromkeys(held, True) if self.is_set else held).items():
            code = self.encode(value)
            if code is not None:
                yield (key[0], key[1], code) if self.aimed else (key, self.field, code)


def _values(expr: Expr) -> tuple[Value, ...]:
    if isinstance(expr, Call) and expr.function.name == "letters" and len(expr.arguments) == 1:
        return tuple(str(constant(expr.arguments[0])))
    return (constant(expr),)
