"""The layout of a saved file as far as it follows from the genre's link."""

from collections.abc import Iterator, Sequence

from pzc.formats.puzzlink import tokens
from pzc.formats.puzzlink.arrays import SPELLINGS, Array, Stacks
from pzc.formats.puzzlink.banks import Amounts, Pieces, Words
from pzc.formats.puzzlink.body import Codec
from pzc.formats.puzzlink.edges import Borders, EdgeArrows
from pzc.formats.puzzlink.notation import Form, OptionalCodecs, Separator
from pzc.formats.puzzlink.singles import Gate, Header, Position
from pzc.formats.puzzlink.spellings import Tokens
from pzc.formats.puzzlink.targets import Taker
from pzc.formats.pzprv3.blocks import Bank, Block, Frame, Grid, Positions, Rooms, Single
from pzc.formats.pzprv3.marks import Mark

_BITS = ("bits", "marks", "gaps", "open_gaps")
_NUMBERS = ("number10or16", "number4", "number32", "number36", "circle3", "dots2", "dots3")
_NO_UNKNOWN = ("circle3", "dots2", "dots3", *_BITS)
_TOKENS = {tokens.NUMBER16: "{}", tokens.NUMBER10: "{}", tokens.ARROWS16: "{aim},{}"}
_TOKENS |= {tokens.SHORT_LISTS: "{list}", tokens.LONG_LISTS: "{list}"}
_GRID_OF_ORDER = {"cells": "cells", "rooms": "cells", "edges": "edges", "points": "points"}
_GRID_OF_ORDER |= {"vertices": "vertices", "inner vertices": "vertices"}
_GRID_OF_ORDER |= {"outside": "around", "top and left": "outside"}


def _flat(codecs: Sequence[Codec]) -> Iterator[Codec]:
    for codec in codecs:
        if isinstance(codec, OptionalCodecs):
            yield from _flat(codec.codecs)
        elif not isinstance(codec, Separator):
            yield codec


def _pattern(array: Array) -> str:
    """How a file spells the array's codes; "" if that is not known."""
    spelling = array.spelling
    if isinstance(spelling, Tokens):
        return next((x for of, x in _TOKENS.items() if of.read_token is spelling.read_token), "")
    if any(spelling is SPELLINGS[name] for name in ("digit_lists", "closed_digit_lists")):
        return "{list}"
    return "{}" if any(spelling is SPELLINGS[name] for name in (*_NUMBERS, *_BITS)) else ""


def _is_bits(array: Array) -> bool:
    return any(array.spelling is SPELLINGS[name] for name in _BITS)


def _grid(array: Array) -> str:
    orders = array.course.orders
    is_whole = len(orders) == 1 and not array.course.only and _pattern(array)
    return _GRID_OF_ORDER.get(orders[0], "") if is_whole else ""


class LinkParts:
    """The codecs of a link, sorted by what a file makes of them."""

    def __init__(self, form: Form) -> None:
        self.form = form
        self.listed: set[str] = set()  # the kinds of block that a `pzprv3` line has had
        self.codecs = list(_flat(form.codecs))
        self.arrays = [codec for codec in self.codecs if isinstance(codec, Array)]
        self.borders = next((x for x in self.codecs if isinstance(x, Borders)), None)
        self.arrows = next((x for x in self.codecs if isinstance(x, EdgeArrows)), None)
        self.bank = next((x for x in self.codecs if isinstance(x, Words | Amounts)), None)

    def opening(self) -> list[Block]:
        """Pieces, and givens that are one number or place, come first in every file."""
        blocks: list[Block] = [Bank(x) for x in self.codecs if isinstance(x, Pieces)]
        blocks += [Single(x) for x in self.codecs if isinstance(x, Header) or type(x) is Gate]
        positions = [codec for codec in self.codecs if isinstance(codec, Position)]
        return [*blocks, Positions(positions)] if positions else blocks

    def on(self, grid: str, bits: bool) -> list[Array]:
        return [x for x in self.arrays if _grid(x) == grid and _is_bits(x) == bits]

    def marks(self, grid: str) -> list[Mark]:
        """The link's codes on these places, as numbers."""
        arrays = self.on(grid, bits=False) or self.on(grid, bits=True)
        if not arrays:
            return []
        targets = [arrays[0].targets]
        if any(arrays[0].spelling is SPELLINGS[name] for name in _NO_UNKNOWN):
            return [Mark(code, targets, int(code)) for code in "123"]
        return [Mark(_pattern(arrays[0]), targets)]

    def margin(self) -> tuple[str, list[Sequence[Taker]]] | None:
        for codec in self.codecs:
            if isinstance(codec, Stacks):
                return "lists" if codec.as_list else "outside", [[x] for x in codec.targets]
            if isinstance(codec, Array) and _grid(codec) in ("outside", "around"):
                return _grid(codec), [codec.targets]
        return None

    def _cell_marks(self) -> list[Mark]:
        """Beside numbers, a cell may hold a sign for the link's bit, or the solver's shading."""
        numbers, bits = self.on("cells", bits=False), self.on("cells", bits=True)
        shades = any(
            layer.role == "answer" and layer.type.kind == "bool" and layer.domain is not None
            for layer in self.form.genre.layers.values()
        )
        marks = self.marks("cells") if numbers else []
        for array in bits:
            signs = "*x" + "#" * (not shades) + "1" * (not numbers)
            marks += [Mark(sign, [array.targets]) for sign in signs] + [Mark("0")] * (not numbers)
        targets = [target for array in numbers for target in array.targets]
        if any(7 in target.values and target.is_set for target in targets):
            marks.append(Mark("*", [targets], 7))
        if any("+" in target.values for target in targets):
            marks.append(Mark("#", [targets], "+"))
        elif shades and not bits:
            marks += [Mark("#"), Mark("+")]
        return marks

    def _frame_marks(self) -> list[Mark]:
        """Inside a margin, a printed number starts with `q`, and all else is the answer."""
        printed = [Mark("q{}", [array.targets]) for array in self.on("cells", bits=False)]
        return [*printed, *map(Mark, ("{}", "+", "#"))]

    @staticmethod
    def _hides_in_a_frame(array: Array) -> bool:
        """Inside a margin, marks other than numbers are spelt like the answer."""
        is_mark = any(target.is_set for target in array.targets)
        return _grid(array) == "cells" and (is_mark or not isinstance(array.spelling, Tokens))

    def _is_regular(self) -> bool:
        known = Array | Stacks | Pieces | Header | Position | Gate | Borders
        kinds = [(_grid(array), _is_bits(array)) for array in self.arrays]
        return (
            all(isinstance(codec, known) for codec in self.codecs)
            and all(grid for grid, _ in kinds)
            and len(set(kinds)) == len(kinds)
            and (self.borders is None or self.borders in self.form.codecs)
            and not (self.margin() and any(map(self._hides_in_a_frame, self.arrays)))
        )

    def layout(self) -> list[Block] | None:
        """The blocks after the opening, in the link's order; None if the link does not tell."""
        if not self._is_regular():
            return None
        blocks: list[Block] = []
        margin, grids = self.margin(), {_grid(array) for array in self.arrays}
        done = {"cells", "outside", "around"} if margin else set()
        for codec in self.codecs:
            if isinstance(codec, Borders) and codec.partition:
                blocks.append(Rooms(codec))
            elif isinstance(codec, Borders):
                blocks.append(Grid("edges", [Mark("0"), Mark("1", [codec.targets])]))
            elif isinstance(codec, Array) and (grid := _grid(codec)) not in done:
                done.add(grid)
                marks = self._cell_marks() if grid == "cells" else self.marks(grid)
                if grid == "points" and "cells" in grids:
                    marks += [Mark("X", [array.targets]) for array in self.on("cells", bits=True)]
                    done.add("cells")
                blocks.append(Grid(grid, marks))
        return [*blocks, Frame(self._frame_marks(), *margin)] if margin else blocks
