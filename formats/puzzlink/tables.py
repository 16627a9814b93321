"""The codec whose tokens are listed in the `puzzlink` line, for spellings that have no name."""

import re
from collections.abc import Sequence
from itertools import groupby
from math import prod
from string import ascii_uppercase

from pzc.compiler.model.genre import Genre
from pzc.compiler.model.values import Value
from pzc.formats.puzzlink.arguments import as_call, check_call, constant, mistake, option
from pzc.formats.puzzlink.arrays import Course, deliver, drop_implied
from pzc.formats.puzzlink.body import DIGITS, BodyReader, BodyWriter, Builder
from pzc.formats.puzzlink.spellings import Code
from pzc.formats.puzzlink.targets import Target
from pzc.grammar.expressions import Call, Expr

_ALPHABET = DIGITS + ascii_uppercase
_PIECE = re.compile(r"((?:\[[^\[\]]+\])+)|([^\[\] ])| ")


class Pattern:
    """Fixed characters and numbers. A number is a run of digits, each an alphabet in brackets."""

    def __init__(self, expr: Expr) -> None:
        text = constant(expr)
        if not isinstance(text, str) or not text.strip() or _PIECE.sub("", text):
            raise mistake('expected a pattern, such as "-[0-f][0-f]"', expr)
        self.pieces: list[str | list[str]] = [
            fixed or [_alphabet(digit, expr) for digit in number[1:-1].split("][")]
            for number, fixed in _PIECE.findall(text)
            if number or fixed
        ]
        self.sizes = [prod(map(len, x)) for x in self.pieces if isinstance(x, list)]

    def read(self, link: BodyReader) -> list[int] | None:
        """The numbers, if the pattern stands at the cursor, which then passes it."""
        at, numbers = link.at, []
        for piece in self.pieces:
            number = 0
            for digits in piece:
                if at >= len(link.text) or link.text[at] not in digits:
                    return None
                number = number * len(digits) + digits.index(link.text[at])
                at += 1
            numbers += [number] * isinstance(piece, list)
        link.at = at
        return numbers

    def write(self, numbers: Sequence[int]) -> str:
        text, left = "", list(numbers)
        for piece in reversed(self.pieces):
            number = left.pop() if isinstance(piece, list) else 0
            for digits in reversed(piece):
                number, digit = divmod(number, len(digits))
                text = digits[digit] + text
        return text


def _alphabet(text: str, where: Expr) -> str:
    def between(ends: re.Match[str]) -> str:
        return _ALPHABET[_ALPHABET.index(ends[1]) : _ALPHABET.index(ends[2]) + 1]

    digits = re.sub("([0-9a-zA-Z])-([0-9a-zA-Z])", between, text)
    if not digits or len(set(digits)) < len(digits):
        raise mistake("a digit lists each character once, and ranges run 0-9, a-z, A-Z", where)
    return digits


class Row:
    """`token(pattern, targets...)`, `run(pattern, target)` or `blanks(pattern)`.

    A token's numbers go to its first targets, and the others get the code 1. The number of a run,
    or of blanks, counts places.
    """

    def __init__(self, expr: Expr, genre: Genre) -> None:
        call = as_call(expr)
        self.is_run = call.function.name != "token"
        counts = {"token": range(2, 10), "run": range(2, 3), "blanks": range(1, 2)}
        if call.function.name not in counts:
            raise mistake("expected `token`, `run` or `blanks`", expr)
        check_call(call, counts[call.function.name], *["from"] * self.is_run)
        self.pattern = Pattern(call.arguments[0])
        self.targets = [Target(argument, genre) for argument in call.arguments[1:]]
        if len(self.pattern.sizes) > (1 if self.is_run else len(self.targets)):
            raise mistake("this pattern has too many numbers", call.arguments[0])
        self.sizes = [] if self.is_run else self.pattern.sizes
        self.least = option(call, "from", 1)
        self.most = self.least + prod(self.pattern.sizes) - 1 if self.is_run else 1
        if self.least < 0 or self.most < 1:
            raise mistake("a run is at least one place long", call)

    def deliver(self, link: BodyReader, place: Value, numbers: Sequence[int]) -> None:
        for position, target in enumerate(self.targets):
            code = numbers[position] if position < len(self.sizes) else 1
            if code or not target.declines(code):
                deliver(link, [target], place, "", code)

    def numbers(self, codes: Sequence[Code | None]) -> list[int] | None:
        """What spells these codes, one for each target; None if this row cannot."""
        numbers = []
        for target, size, code in zip(self.targets, self.sizes, codes):
            number = 0 if code is None and target.declines(0) else code
            if type(number) is not int or number not in range(size):
                return None
            numbers.append(number)
        return numbers if all(code == 1 for code in codes[len(numbers) :]) else None


class Table:
    """An array in which the first row that fits is read, and the one that says most is written."""

    def __init__(self, call: Call, genre: Genre) -> None:
        check_call(call, range(1, 100), "on", "only")
        self.rows = [Row(argument, genre) for argument in call.arguments]
        self.course = Course.of(call, genre, [x for row in self.rows for x in row.targets])
        self.blanks = [row for row in self.rows if not row.targets]
        if not any(row.least <= 1 <= row.most for row in self.blanks):
            raise mistake("a table needs `blanks` that can stand for one place", call)

    def read(self, link: BodyReader) -> None:
        keys, index = self.course.places(link), 0
        link.spelt_with()
        while index < len(keys) and link.more():
            for row in self.rows:
                if (numbers := row.pattern.read(link)) is not None:
                    break
            else:
                raise link.junk()
            length = row.least + sum(numbers) if row.is_run else 1
            if row.targets and index + length > len(keys):
                raise link.fault("this run of marks goes past the end of the board", link.at - 1)
            for place in keys[index : index + length]:
                row.deliver(link, place, numbers)
            index += length

    def write(self, link: BodyWriter) -> str:
        drop_implied(link, [target for row in self.rows for target in row.targets])
        offers = {
            target: {place: code for place, _, code in target.offers(link)}
            for row in self.rows
            for target in row.targets
        }
        choices = (self._choice(offers, place) for place in self.course.places(link))
        pieces = []
        for (row, numbers), group in groupby(choices):
            length = len(list(group))
            if row and not row.is_run:
                pieces.append(row.pattern.write(numbers) * length)
            else:
                pieces.append(_runs([row] if row else self.blanks, length))
        return "".join(pieces)

    def _choice(
        self, offers: dict[Target, dict[Value, Code]], place: Value
    ) -> tuple[Row | None, list[int]]:
        best: tuple[Row | None, list[int]] = None, []
        most = 0
        for row in self.rows:
            codes = [offers[target].get(place) for target in row.targets]
            said = len(codes) - codes.count(None)
            if said > most and (numbers := row.numbers(codes)) is not None:
                best, most = (row, numbers), said
        return best


def _runs(rows: Sequence[Row], length: int) -> str:
    """So many places, the longest runs first."""
    text = ""
    while length and (fitting := [row for row in rows if row.least <= length]):
        row = max(fitting, key=lambda row: min(row.most, length))
        step = min(row.most, length)
        text += row.pattern.write([step - row.least])
        length -= step
    return text


CODECS: dict[str, Builder] = {"table": Table}
