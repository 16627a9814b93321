"""Codecs that run over the places of the board: a spelling, an order of places, and targets."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pzc.compiler.model.genre import Genre
from pzc.compiler.model.values import UNKNOWN, Place, Value, expect_map, expect_set
from pzc.formats.puzzlink import tokens
from pzc.formats.puzzlink.arguments import (
    any_option,
    check_call,
    exactly,
    mistake,
    number_option,
    option,
    printed,
)
from pzc.formats.puzzlink.body import ORDERS, BodyReader, BodyWriter, Builder, describe, places
from pzc.formats.puzzlink.compounds import DigitLists, Pairs
from pzc.formats.puzzlink.spellings import (
    BITS,
    Code,
    Codes,
    Dense,
    Gaps,
    Inverted,
    Number,
    Packed,
    Paired,
    Spelling,
    Tokens,
    Trailed,
    Widening,
)
from pzc.formats.puzzlink.targets import Taker, Target, members, numbers_in, taker, targets_in
from pzc.grammar.expressions import Call

_ORDER_OF_DOMAIN = {"cell": "cells", "edge": "edges", "vertex": "vertices", "point": "points"}
_ORDER_OF_DOMAIN |= {"side": "outside", "room": "rooms"}

SPELLINGS: dict[str, Spelling] = {
    "number16": tokens.NUMBER16,
    "number10": tokens.NUMBER10,
    "number10or16": Widening(tokens.NUMBER10, 10, tokens.NUMBER16),
    "number4": Trailed(range(5), 2, lambda value, gap: value + 5 * gap, "g", has_unknown=True),
    "number32": Dense(32),
    "number36": Dense(36, "."),
    "circle3": Packed(3, 3),
    "bits": BITS,
    "clear_bits": Inverted(BITS),
    "marks": Trailed(range(1, 2), 17, lambda _, gap: gap, "i"),
    "gaps": Gaps(".", 36, when_empty="0"),
    "open_gaps": Gaps(".", 36, closed=False),
    "dots2": Trailed(range(1, 3), 7, lambda value, gap: value - 1 + 2 * gap, "g"),
    "dots3": Paired(tokens.NUMBER16),
    "arrows16": tokens.ARROWS16,
    "tinted_arrows16": tokens.TINTED_ARROWS16,
    "tinted16": tokens.TINTED16,
    "four16": tokens.FOUR16,
    "short_lists": tokens.SHORT_LISTS,
    "long_lists": tokens.LONG_LISTS,
    "arrow_lists16": tokens.ARROW_LISTS16,
    "digit_lists": DigitLists("a"),
    "closed_digit_lists": DigitLists("k", end="/"),
    "pairs16": Pairs(),
}
_EXTRA_FIELDS = {
    "tinted_arrows16": ("tint",),
    "tinted16": ("tint",),
    "four16": ("mark",),
    "pairs16": ("first", "second", "lone"),
}


def deliver(
    link: BodyReader, targets: Sequence[Taker], place: Value, field: str, code: Code
) -> None:
    """Hands a code to the first target that takes it."""
    for target in targets:
        if target.take(link, place, field, code):
            return
    shown = " ".join("?" if x is UNKNOWN else str(x) for x in members(code))
    mark = f"a mark (code {shown}) at {describe(place)}"
    if not field and any(target.aimed for target in targets):
        message = f"the link has {mark} that lacks its arrow"
    else:
        message = f"the link has {mark} that has no meaning in this genre"
    help = "open the link on puzz.link, and correct or delete that mark"
    raise link.fault(message, max(link.at - 1, 0), "E0606", help)


def drop_implied(link: BodyWriter, targets: Sequence[Taker]) -> None:
    """Takes out of each `implied` set the places that another target marks."""
    for target in targets:
        if target.implied and target.is_set and target.name in link.data:
            others = [other for other in targets if other.name != target.name]
            covered = {place for other in others for place, _, _ in other.offers(link)}
            link.data[target.name] = expect_set(link.data[target.name]) - covered


def gather(link: BodyWriter, targets: Sequence[Taker]) -> dict[Value, Codes]:
    """The codes to write at each place. If two targets offer one for a field, the first wins."""
    drop_implied(link, targets)
    items: dict[Value, Codes] = {}
    for target in targets:
        for place, field, code in target.offers(link):
            items.setdefault(place, {}).setdefault(field, code)
    return items


class Course(NamedTuple):
    """The places that an array runs over: some orders, perhaps `only` where a name has data."""

    orders: Sequence[str]
    only: str = ""
    bars: bool = False

    @staticmethod
    def of(call: Call, genre: Genre, targets: Sequence[Taker]) -> "Course":
        domains = {target.domain for target in targets}
        usual = tuple(order for domain, order in _ORDER_OF_DOMAIN.items() if domain in domains)
        orders = [str(x) for x in members(any_option(call, "on", str, tuple) or usual or "cells")]
        if not set(orders) <= {*ORDERS, "rooms"}:
            help = f"orders: {', '.join(ORDERS)}, rooms"
            raise mistake("`on` names no order of places", call, help)
        only = printed(call.keywords["only"], genre) if "only" in call.keywords else None
        if only and only.domain is None:
            raise mistake("`only` needs a given or clue with a domain", call)
        bars = option(call, "bars", False)
        if bars and not only:
            raise mistake("`bars` needs `only`, to name the bars", call)
        return Course(orders, only.name if only else "", bars)

    def places(self, link: BodyReader | BodyWriter) -> tuple[Value, ...]:
        found: tuple[Value, ...] = ()
        for order in self.orders:
            found += link.rooms() if order == "rooms" else places(order, link.height, link.width)
        if not self.only:
            return found
        if isinstance(link, BodyReader):
            held = {*link.sets.get(self.only, ()), *link.maps.get(self.only, ())}
        else:
            held = set(expect_map(link.data.get(self.only, {})))
        if self.bars:
            data = link.maps if isinstance(link, BodyReader) else link.data
            held -= _bar_tails(expect_map(data.get(self.only, {})))
        return tuple(place for place in found if place in held)


def _bar_tails(bars: Mapping[Value, Value]) -> set[Value]:
    """The cells that carry on an "h" from their left, or a "v" from above."""
    return {
        cell
        for cell, way in bars.items()
        if isinstance(cell, Place)
        and way in ("h", "v")
        and bars.get(Place(cell.row - (way == "v"), cell.column - (way == "h"))) == way
    }


class Array:
    def __init__(self, spelling: Spelling, course: Course, targets: Sequence[Taker]) -> None:
        if isinstance(spelling, Tokens):
            codes = (code for target in targets for code in target.values)
            spelling = replace(spelling, literals="".join(c for c in codes if isinstance(c, str)))
        self.spelling = spelling
        self.course = course
        self.targets = targets

    def read(self, link: BodyReader) -> None:
        keys = self.course.places(link)
        for index, item in self.spelling.read(link, len(keys)):
            for field, code in item.items():
                deliver(link, self.targets, keys[index], field, code)

    def write(self, link: BodyWriter) -> str:
        keys, items = self.course.places(link), gather(link, self.targets)
        indexed = {index: items[key] for index, key in enumerate(keys) if key in items}
        return self.spelling.write(indexed, len(keys))


def _array(name: str, call: Call, genre: Genre) -> Array:
    spelling, extras = SPELLINGS[name], _EXTRA_FIELDS.get(name, ())
    limits = ["blanks", "most"] * isinstance(spelling, Tokens)
    check_call(call, None, "on", "only", "bars", *extras, *limits)
    targets = [taker(argument, genre) for argument in call.arguments]
    for field in extras:
        targets += targets_in(call.keywords[field], genre, field) if field in call.keywords else []
    if isinstance(spelling, Tokens):
        first_blank = option(call, "blanks", spelling.first_blank)
        if len(first_blank) != 1 or not spelling.first_blank <= first_blank <= "z":
            raise mistake(f'`blanks` is a letter from "{spelling.first_blank}" on', call)
        spelling = replace(spelling, first_blank=first_blank, most=number_option(call, "most"))
    return Array(spelling, Course.of(call, genre, targets), targets)


class Stacks:
    """Several numbers above each column and left of each row, the nearest first.

    Each slot has a target of its own, or one target takes a line's numbers as a list.
    """

    _SPELLING = replace(tokens.NUMBER16, most=255)

    def __init__(self, as_list: bool, call: Call, genre: Genre) -> None:
        check_call(call, exactly(1) if as_list else range(1, 10))
        # puzz.link accepts no answer beside a `?` here.
        self.targets = [Target(argument, genre, unknown=False) for argument in call.arguments]
        self.as_list = as_list

    def _slots(self, link: BodyReader | BodyWriter) -> list[tuple[Value, int]]:
        slots: list[tuple[Value, int]] = []
        for side in places("top and left", link.height, link.width):
            length = link.height if side.part == "os" else link.width
            depth = (length + 1) // 2 if self.as_list else len(self.targets)
            slots += [(side, slot) for slot in range(depth)]
        return slots

    def read(self, link: BodyReader) -> None:
        slots = self._slots(link)
        lists: dict[Value, tuple[Number, ...]] = {}
        for index, item in self._SPELLING.read(link, len(slots)):
            side, slot = slots[index]
            if self.as_list:
                lists[side] = (*numbers_in(item[""]), *lists.get(side, ()))
            else:
                deliver(link, [self.targets[slot]], side, "", item[""])
        for side, codes in lists.items():
            deliver(link, self.targets, side, "", codes)

    def write(self, link: BodyWriter) -> str:
        codes: dict[tuple[Value, int], Code] = {}
        for slot, target in enumerate(self.targets):
            for side, _, code in target.offers(link):
                stack = enumerate(reversed(numbers_in(code)), slot)
                codes |= {(side, depth): number for depth, number in stack}
        slots = self._slots(link)
        items = {index: {"": codes[slot]} for index, slot in enumerate(slots) if slot in codes}
        return self._SPELLING.write(items, len(slots))


CODECS: dict[str, Builder] = {name: partial(_array, name) for name in SPELLINGS}
CODECS |= {"outside16": partial(Stacks, False), "outside_lists16": partial(Stacks, True)}
