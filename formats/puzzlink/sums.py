"""The codec for black cells that hold a sum across and a sum down."""

from collections.abc import Container
from string import ascii_uppercase

from pzc.compiler.model.genre import Genre
from pzc.compiler.model.values import Place, Value
from pzc.formats.puzzlink.arguments import check_call, exactly
from pzc.formats.puzzlink.arrays import deliver, gather
from pzc.formats.puzzlink.body import DIGITS, BodyReader, BodyWriter, Builder, places
from pzc.formats.puzzlink.spellings import Code, Codes, Tokens
from pzc.formats.puzzlink.targets import Target
from pzc.grammar.expressions import Call

_SUMS = DIGITS[:20] + ascii_uppercase


def _read_sum(link: BodyReader) -> int:
    """0 for a sum that is not given."""
    if link.accept("-"):
        return 0
    if link.at >= len(link.text) or link.text[link.at] not in _SUMS:
        raise link.junk()
    link.at += 1
    return _SUMS.index(link.text[link.at - 1])


def _write_sum(code: Code | None) -> str:
    return _SUMS[code] if isinstance(code, int) and 0 < code < len(_SUMS) else "-"


def _read_cell(link: BodyReader) -> Codes:
    sums = () if link.accept(".") else (("down", _read_sum(link)), ("across", _read_sum(link)))
    return {field: total for field, total in sums if total} or {"": 1}


def _write_cell(item: Codes) -> str:
    token = _write_sum(item.get("down")) + _write_sum(item.get("across"))
    return "." if token == "--" else token


_CELLS = Tokens(_read_cell, _write_cell, "k")


class Sums:
    """`sums(wall, across, down, outside)`: then one sum for each white cell at the top and left."""

    def __init__(self, call: Call, genre: Genre) -> None:
        check_call(call, exactly(4))
        fields = ("", "across", "down", "outside")
        self.targets = [Target(expr, genre, field) for expr, field in zip(call.arguments, fields)]
        self.targets[0].implied = True

    def read(self, link: BodyReader) -> None:
        cells, black = places("cells", link.height, link.width), set()
        for index, item in _CELLS.read(link, len(cells)):
            black.add(cells[index])
            for field, code in item.items():
                deliver(link, self.targets, cells[index], field, code)
        link.spelt_with()
        for side in _open_sides(link, black):
            if link.more() and (total := _read_sum(link)):
                deliver(link, self.targets, side, "outside", total)

    def write(self, link: BodyWriter) -> str:
        cells, items = places("cells", link.height, link.width), gather(link, self.targets)
        inside = _CELLS.write({i: items[c] for i, c in enumerate(cells) if c in items}, len(cells))
        totals = (items.get(side, {}).get("outside") for side in _open_sides(link, items))
        return inside + "".join(map(_write_sum, totals))


def _open_sides(link: BodyReader | BodyWriter, black: Container[Value]) -> list[Place]:
    sides = places("top and left", link.height, link.width)
    return [side for side in sides if Place(max(side.row, 0), max(side.column, 0)) not in black]


CODECS: dict[str, Builder] = {"sums": Sums}
