"""Spellings in which a place has no token of its own: lists that run on, and pairs of slots."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from pzc.compiler.model.values import UNKNOWN
from pzc.formats.puzzlink.body import DIGIT_VALUES, DIGITS, BodyReader
from pzc.formats.puzzlink.spellings import Codes, Slotted, blanks
from pzc.formats.puzzlink.tokens import NUMBER16, decimal_digits

_LIST = re.compile("[0-9]+")


@dataclass(frozen=True)
class DigitLists:
    """A list is a run of decimal digits, with 0 for unknown.

    A letter after a list counts the list's own place too. A last run of one is not written, and
    `end` stands in its stead.
    """

    first_blank: str
    end: str = ""

    def read(self, link: BodyReader, count: int) -> Iterator[tuple[int, Codes]]:
        letters = DIGITS[DIGIT_VALUES[self.first_blank] :]
        link.spelt_with(letters)
        index = 0
        while index < count:
            if digits := _LIST.match(link.text, link.at):
                link.at = digits.end()
                yield index, {"": tuple(int(digit) or UNKNOWN for digit in digits[0])}
            if index == count - 1 and not link.peek().isalpha():
                link.accept(self.end)
                return
            if not link.more():
                return
            if link.peek() not in letters:
                raise link.junk()
            index += letters.index(link.peek()) + 1
            link.at += 1
        link.accept(self.end)  # pzprjs also writes it after a last run of full length

    def write(self, items: dict[int, Codes], count: int) -> str:
        pieces, done = [], 0
        for index in sorted(items):
            codes = items[index].get("")
            if isinstance(codes, tuple) and (digits := decimal_digits(codes)):
                pieces.append(blanks(index - done, self.first_blank) + digits)
                done = index
        rest = blanks(count - done, self.first_blank)
        return "".join(pieces) + (rest[:-1] + self.end if rest[-1] == self.first_blank else rest)


class Pairs:
    """Two hexadecimal slots a place: a mark with a `first` and a `second` number, or a `lone` one.

    `?` in the first slot stands for no number, and in the second for no mark.
    """

    _SLOTS = Slotted(NUMBER16, ("first", "second"))

    def read(self, link: BodyReader, count: int) -> Iterator[tuple[int, Codes]]:
        items: dict[int, Codes] = {}
        for index, slot in self._SLOTS.read(link, count):
            items.setdefault(index, {}).update(slot)
        for index, item in items.items():
            if item.get("second") is UNKNOWN:
                yield index, {"lone": item.get("first", UNKNOWN)}
            elif "first" in item:
                numbers: Codes = {field: x for field, x in item.items() if x is not UNKNOWN}
                yield index, {"": 1, **numbers}
            else:
                raise link.fault("the link has a second number in a place with no mark", 0)

    def write(self, items: dict[int, Codes], count: int) -> str:
        slots: dict[int, Codes] = {
            index: {"first": item["lone"], "second": UNKNOWN}
            if "lone" in item
            else {"first": UNKNOWN, **item}
            for index, item in items.items()
        }
        return self._SLOTS.write(slots, count)
