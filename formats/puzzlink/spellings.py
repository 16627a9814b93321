"""The ways in which a link spells an array of small numbers. They know nothing of boards."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Protocol

from pzc.compiler.model.values import UNKNOWN, Wildcard
from pzc.formats.puzzlink.body import DIGIT_VALUES, DIGITS, BodyReader, spell

Number = int | Wildcard
Code = Number | tuple[Number, ...] | str  # a `str` is a character that stands for itself
# What one place holds, by field: "" for a plain code, a direction for an arrow's, or a name
# such as "tint".
Codes = dict[str, Code]
DIRECTIONS = ("n", "s", "w", "e")
AIMS = ("", *DIRECTIONS)


class Spelling(Protocol):
    def read(self, link: BodyReader, count: int) -> Iterator[tuple[int, Codes]]:
        """The items that are not blank, each with its index below `count`."""

    def write(self, items: dict[int, Codes], count: int) -> str:
        """The text for `count` items, of which those not in `items` are blank."""


def blanks(length: int, first: str) -> str:
    """A run of blanks, where `first` stands for one and each later letter for one more."""
    start = DIGIT_VALUES[first]
    whole, rest = divmod(length, 36 - start)
    return "z" * whole + (DIGITS[start + rest - 1] if rest else "")


def numbers(items: dict[int, Codes], allowed: range) -> dict[int, int]:
    """The plain numbers in range, by rising index."""
    codes = ((index, items[index].get("")) for index in sorted(items))
    return {index: code for index, code in codes if type(code) is int and code in allowed}


@dataclass(frozen=True)
class Tokens:
    """One token for each item, and letters from `first_blank` on for runs of blanks.

    `write_token` gives "" for an item that has no token. Each of `literals` is its own code.
    A number over `most` has no token.
    """

    read_token: Callable[[BodyReader], Codes]
    write_token: Callable[[Codes], str]
    first_blank: str
    literals: str = ""
    most: int | None = None

    def _fits(self, item: Codes) -> bool:
        return self.most is None or all(type(x) is not int or x <= self.most for x in item.values())

    def read(self, link: BodyReader, count: int) -> Iterator[tuple[int, Codes]]:
        index, text, before = 0, link.text, ord(self.first_blank) - 1
        link.spelt_with(DIGITS[DIGIT_VALUES[self.first_blank] :])
        while index < count and link.more():
            character = text[link.at]
            if character in link.filler:
                link.at += 1
                index += ord(character) - before
                continue
            if character in self.literals:
                link.at += 1
                yield index, {"": character}
            else:
                start, item = link.at, self.read_token(link)
                if not self._fits(item):
                    raise link.fault(f"puzz.link reads no number over {self.most} here", start)
                yield index, item
            index += 1

    def write(self, items: dict[int, Codes], count: int) -> str:
        pieces, done = [], 0
        for index in sorted(items):
            code = items[index].get("")
            token = code if isinstance(code, str) else self.write_token(items[index])
            if token and self._fits(items[index]):
                pieces.append(blanks(index - done, self.first_blank) + token)
                done = index + 1
        return "".join(pieces) + blanks(count - done, self.first_blank)


@dataclass(frozen=True)
class Trailed:
    """A digit holds a value and up to `trail` blanks after it; the other digits are runs of blanks.

    `pack` makes the digit from the value and the number of blanks.
    """

    values: range
    trail: int
    pack: Callable[[int, int], int]
    first_blank: str
    has_unknown: bool = False

    def read(self, link: BodyReader, count: int) -> Iterator[tuple[int, Codes]]:
        index, start = 0, DIGIT_VALUES[self.first_blank]
        link.spelt_with(DIGITS[start:])
        unpack = {self.pack(v, gap): (v, gap) for v in self.values for gap in range(self.trail + 1)}
        while index < count and link.more():
            digit = DIGIT_VALUES.get(link.text[link.at], -1)
            if digit >= start:
                link.at += 1
                index += digit - start
            elif digit in unpack:
                link.at += 1
                yield index, {"": unpack[digit][0]}
                index += unpack[digit][1]
            elif self.has_unknown and link.accept("."):
                yield index, {"": UNKNOWN}
            else:
                raise link.junk()
            index += 1

    def write(self, items: dict[int, Codes], count: int) -> str:
        codes: dict[int, Number] = {**numbers(items, self.values)}
        if self.has_unknown:
            codes |= {index: UNKNOWN for index, item in items.items() if item.get("") is UNKNOWN}
        # A last value takes a full trail, except where it is the only value there is.
        end = count if len(self.values) == 1 else count + self.trail
        order, pieces, done = sorted(codes), [], 0
        for index, following in zip(order, [*order[1:], end]):
            code = codes[index]
            gap = 0 if code is UNKNOWN else min(following - index - 1, self.trail)
            token = DIGITS[self.pack(code, gap)] if isinstance(code, int) else "."
            pieces.append(blanks(index - done, self.first_blank) + token)
            done = index + 1 + gap
        return "".join(pieces) + blanks(max(count - done, 0), self.first_blank)


@dataclass(frozen=True)
class Packed:
    """Each digit holds `group` values below `base`, the first the most significant. 0 is blank."""

    base: int
    group: int

    def read(self, link: BodyReader, count: int) -> Iterator[tuple[int, Codes]]:
        link.spelt_with("0", DIGITS[: self.base**self.group])
        weights = [self.base**power for power in reversed(range(self.group))]
        for start in range(0, count, self.group):
            if not link.more():
                return
            digit = link.digits(1, self.base**self.group)
            for index, weight in enumerate(weights if digit else (), start):
                if index < count and digit // weight % self.base:
                    yield index, {"": digit // weight % self.base}

    def write(self, items: dict[int, Codes], count: int) -> str:
        digits = [0] * -(-count // self.group)
        for index, code in numbers(items, range(self.base)).items():
            digits[index // self.group] += code * self.base ** (self.group - 1 - index % self.group)
        return "".join(DIGITS[digit] for digit in digits)


@dataclass(frozen=True)
class Gaps:
    """Marks, each given by the number of blanks before it. `skip` passes `stride` blanks.

    Unless `closed`, the text may end after the last mark.
    """

    skip: str
    stride: int
    when_empty: str = ""
    closed: bool = True

    def _goes_on(self, link: BodyReader) -> bool:
        return link.more() if self.closed else link.peek().isalnum() or link.peek() == self.skip

    def read(self, link: BodyReader, count: int) -> Iterator[tuple[int, Codes]]:
        index = 0
        link.spelt_with()
        if count == 0:
            link.accept(self.when_empty)
        while index < count and self._goes_on(link):
            if link.accept(self.skip):
                index += self.stride
                continue
            index += link.digits(1, 36)
            if index < count:
                yield index, {"": 1}
            index += 1

    def write(self, items: dict[int, Codes], count: int) -> str:
        pieces, done = [], 0
        for index in [*numbers(items, range(1, 2)), count]:
            whole, rest = divmod(index - done, self.stride)
            last = DIGITS[rest] if index < count or (rest and self.closed) else ""
            pieces.append(self.skip * whole + last)
            done = index + 1
        return "".join(pieces) or self.when_empty


@dataclass(frozen=True)
class Dense:
    """One digit for each item, or `-` and two, with no runs of blanks.

    With `blank`, that character is a blank and `@` is unknown. Without, a missing item is 0.
    """

    base: int
    blank: str = ""

    def read(self, link: BodyReader, count: int) -> Iterator[tuple[int, Codes]]:
        link.spelt_with()
        for index in range(count):
            if not link.more():
                if not self.blank:
                    yield index, {"": 0}
            elif self.blank and (link.accept("@") or link.accept("%")):
                yield index, {"": UNKNOWN}
            elif not (self.blank and link.accept(self.blank)):
                yield index, {"": link.digits(1 + link.accept("-"), self.base)}

    def write(self, items: dict[int, Codes], count: int) -> str:
        tokens = [self.blank or "0"] * count
        for index, code in numbers(items, range(self.base**2)).items():
            tokens[index] = DIGITS[code] if code < self.base else "-" + spell(code, 2, self.base)
        for index, item in items.items():
            if self.blank and item.get("") is UNKNOWN:
                tokens[index] = "@"
        return "".join(tokens)


@dataclass(frozen=True)
class Paired:
    """Two values from 0 to 3 in each number of another spelling. 0 is blank."""

    inner: Spelling

    def read(self, link: BodyReader, count: int) -> Iterator[tuple[int, Codes]]:
        for pair, item in self.inner.read(link, (count + 1) // 2):
            both = item[""]
            if not isinstance(both, int) or both >= 16:
                link.at -= 1
                raise link.junk()
            for index, code in enumerate(divmod(both, 4), 2 * pair):
                if code and index < count:
                    yield index, {"": code}

    def write(self, items: dict[int, Codes], count: int) -> str:
        pairs = Counter[int]()
        for index, code in numbers(items, range(1, 4)).items():
            pairs[index // 2] += code * (1 if index % 2 else 4)
        return self.inner.write(
            {pair: {"": both} for pair, both in pairs.items()}, (count + 1) // 2
        )


@dataclass(frozen=True)
class Slotted:
    """Each place takes several items of another spelling, one for each of `fields`."""

    inner: Spelling
    fields: tuple[str, ...]

    def read(self, link: BodyReader, count: int) -> Iterator[tuple[int, Codes]]:
        for index, item in self.inner.read(link, count * len(self.fields)):
            place, slot = divmod(index, len(self.fields))
            yield place, {self.fields[slot]: item[""]}

    def write(self, items: dict[int, Codes], count: int) -> str:
        slots = {
            index * len(self.fields) + slot: {"": item[field]}
            for index, item in items.items()
            for slot, field in enumerate(self.fields)
            if field in item
        }
        return self.inner.write(slots, count * len(self.fields))


@dataclass(frozen=True)
class Inverted:
    """The code 1 at just the places that another spelling leaves blank."""

    inner: Spelling

    def read(self, link: BodyReader, count: int) -> Iterator[tuple[int, Codes]]:
        marked = dict(self.inner.read(link, count))
        return ((index, {"": 1}) for index in range(count) if index not in marked)

    def write(self, items: dict[int, Codes], count: int) -> str:
        return self.inner.write({i: {"": 1} for i in range(count) if i not in items}, count)


@dataclass(frozen=True)
class Widening:
    """`narrow` while all numbers are below `limit`, and otherwise `-` and `wide`."""

    narrow: Spelling
    limit: int
    wide: Spelling

    def read(self, link: BodyReader, count: int) -> Iterator[tuple[int, Codes]]:
        if not link.accept("-"):
            return self.narrow.read(link, count)
        return self.wide.read(link, count)

    def write(self, items: dict[int, Codes], count: int) -> str:
        codes = (item.get("") for item in items.values())
        if any(type(code) is int and code >= self.limit for code in codes):
            return "-" + self.wide.write(items, count)
        return self.narrow.write(items, count)


BITS = Packed(2, 5)
