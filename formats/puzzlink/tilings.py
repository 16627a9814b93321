"""The codecs whose cells are not squares: a wall of bricks, and quarters of squares."""

from pzc.compiler.model.genre import Genre
from pzc.compiler.model.values import Place
from pzc.formats.puzzlink.arguments import check_call
from pzc.formats.puzzlink.arrays import deliver, gather
from pzc.formats.puzzlink.body import HOLES, BodyReader, BodyWriter, Builder, cannot_hold, places
from pzc.formats.puzzlink.targets import Target
from pzc.formats.puzzlink.tokens import NUMBER10, NUMBER16
from pzc.grammar.expressions import Call

# For each bond: whether the unshifted rows lack their first brick, and the shifted rows their last.
# Where the first is lacking, the board is one column wider than its link says.
_BONDS = ((False, True), (False, False), (True, True), (True, False))


def _holes(bond: int, height: int, width: int) -> frozenset[Place]:
    return frozenset(
        Place(row, width - 1 if row % 2 else 0) for row in range(height) if _BONDS[bond][row % 2]
    )


def _bricks(bond: int, height: int, width: int) -> list[Place]:
    holes = _holes(bond, height, width)
    return [cell for cell in places("cells", height, width) if cell not in holes]


class Bricks:
    """The number of a bond, a slash, and a decimal array over the bricks.

    They are a hex board with some ends cut off.
    """

    kind = "hex"

    def __init__(self, call: Call, genre: Genre) -> None:
        check_call(call, range(1, 10))
        self.targets = [Target(argument, genre) for argument in call.arguments]

    def read(self, link: BodyReader) -> None:
        bond = link.digits(1, len(_BONDS)) if link.text else len(_BONDS) - 1
        link.kind = self.kind
        link.width += _BONDS[bond][0]
        link.sets[HOLES] = set(_holes(bond, link.height, link.width))
        if not link.peek():
            return
        link.expect("/", "a slash")
        cells = _bricks(bond, link.height, link.width)
        for index, item in NUMBER10.read(link, len(cells)):
            deliver(link, self.targets, cells[index], "", item[""])

    def write(self, link: BodyWriter) -> str:
        for bond, (wider, _) in enumerate(_BONDS):
            if _holes(bond, link.height, link.width) == link.data.get(HOLES):
                cells, items = _bricks(bond, link.height, link.width), gather(link, self.targets)
                link.width -= wider
                indexed = {i: items[cell] for i, cell in enumerate(cells) if cell in items}
                return f"{bond}/" + NUMBER10.write(indexed, len(cells))
        raise cannot_hold("holes other than those at the ends of alternate rows")


class Quarters:
    """A hexadecimal array over the four triangles of each square."""

    kind = "quartered"

    def __init__(self, call: Call, genre: Genre) -> None:
        check_call(call, range(1, 10))
        self.targets = [Target(argument, genre) for argument in call.arguments]

    def read(self, link: BodyReader) -> None:
        link.kind, link.width = self.kind, 4 * link.width
        for index, item in NUMBER16.read(link, link.height * link.width):
            deliver(link, self.targets, Place(*divmod(index, link.width)), "", item[""])

    def write(self, link: BodyWriter) -> str:
        if link.width % 4:
            raise cannot_hold("a part of a square")
        cells, items = places("cells", link.height, link.width), gather(link, self.targets)
        link.width //= 4
        indexed = {i: items[cell] for i, cell in enumerate(cells) if cell in items}
        return NUMBER16.write(indexed, len(cells))


CODECS: dict[str, Builder] = {"bricks": Bricks, "quarters16": Quarters}
