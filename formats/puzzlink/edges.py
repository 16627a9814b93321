"""Codecs for what stands between cells: borders, the rooms that they make, and arrows."""

from functools import lru_cache, partial

from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.genre import Genre, Layer
from pzc.compiler.model.values import Partition, Place, Value, expect_map
from pzc.formats.puzzlink.arguments import check_call, exactly, printed
from pzc.formats.puzzlink.arrays import Array, Course, deliver, gather
from pzc.formats.puzzlink.body import (
    HOLES,
    BodyReader,
    BodyWriter,
    Builder,
    cannot_hold,
    describe,
    places,
)
from pzc.formats.puzzlink.spellings import BITS, Gaps, Inverted
from pzc.formats.puzzlink.targets import Target
from pzc.grammar.expressions import Call, Name


@lru_cache(maxsize=1 << 12)
def beside(edge: Place) -> tuple[Place, Place]:
    row, column, part = edge
    return Place(row, column - 1) if part == "ev" else Place(row - 1, column), Place(row, column)


def rooms_of(cells: tuple[Place, ...], borders: set[Place]) -> Partition:
    """The rooms that the borders make, in the order of their first cells in `cells`."""
    left: dict[tuple[int, int, str], Place] = {cell: cell for cell in cells}
    parts = []
    for first in cells:
        if left.pop(first, None) is None:
            continue
        room = [first]
        for r, c, _ in room:
            # Plain tuples equal places, and are quicker to make.
            for cell, edge in (
                ((r, c + 1, "c"), (r, c + 1, "ev")),
                ((r + 1, c, "c"), (r + 1, c, "eh")),
                ((r, c - 1, "c"), (r, c, "ev")),
                ((r - 1, c, "c"), (r, c, "eh")),
            ):
                if cell in left and edge not in borders:
                    room.append(left.pop(cell))
        parts.append(frozenset(room))
    return Partition(tuple(parts))


def _halves(link: BodyReader | BodyWriter) -> tuple[tuple[Place, ...], ...]:
    edges, upright = places("edges", link.height, link.width), link.height * (link.width - 1)
    return edges[:upright], edges[upright:]


class Borders:
    """Fills a partition, or a set of edges. `stray` takes the borders that end inside a room."""

    def __init__(self, call: Call, genre: Genre) -> None:
        check_call(call, range(2), "stray")
        self.partition = ""
        arguments = [*call.arguments, *call.keywords.values()]
        if call.arguments and isinstance(call.arguments[0], Name):
            item = printed(call.arguments[0], genre)
            if isinstance(item, Layer) and item.type.kind == "partition":
                self.partition = item.name
                del arguments[0]
        self.targets = [Target(argument, genre) for argument in arguments]

    def read(self, link: BodyReader) -> None:
        self.take(link, self._read_borders(link))

    def take(self, link: BodyReader, drawn: list[Place]) -> None:
        if not self.partition:
            self._deliver(link, drawn)
            return
        whole = rooms_of(places("cells", link.height, link.width), set(drawn))
        link.data[self.partition] = whole

        def cut_rooms() -> tuple[Value, ...]:
            if not (holes := link.sets.get(HOLES)):
                return whole.parts
            cells = tuple(c for c in places("cells", link.height, link.width) if c not in holes)
            return rooms_of(cells, set(drawn)).parts

        if self.partition == "rooms":
            link.rooms = cut_rooms

        def finish(board: Board) -> None:
            rooms = rooms_of(board.cells, set(drawn)) if board.holes else whole
            link.data[self.partition] = rooms
            number = _numbering(rooms)
            self._deliver(link, [edge for edge in drawn if not _separates(edge, number)])

        link.when_board_is_known.append(finish)

    def _read_borders(self, link: BodyReader) -> list[Place]:
        return [half[index] for half in _halves(link) for index, _ in BITS.read(link, len(half))]

    def _deliver(self, link: BodyReader, drawn: list[Place]) -> None:
        if drawn and not self.targets:
            fault = "parts no two rooms" if self.partition else "this genre cannot read"
            message = f"the link has a border at {describe(drawn[0])} that {fault}"
            raise link.fault(message, 0, "E0606")
        for edge in drawn:
            deliver(link, self.targets, edge, "", 1)

    def write(self, link: BodyWriter) -> str:
        drawn = gather(link, self.targets)
        rooms = link.data.get(self.partition)
        number = _numbering(rooms) if isinstance(rooms, Partition) else {}
        return "".join(
            BITS.write(
                {i: {"": 1} for i, e in enumerate(half) if e in drawn or _separates(e, number)},
                len(half),
            )
            for half in _halves(link)
        )


class EdgeBits:
    """A bit for each inner edge, then for each of the rim unless all of those are clear.

    With `clear`, the target is the edges whose bit is not set.
    """

    def __init__(self, call: Call, genre: Genre, clear: bool = False) -> None:
        check_call(call, exactly(1))
        targets = [Target(call.arguments[0], genre)]
        spelling = Inverted(BITS) if clear else BITS
        self.clear = clear
        self.inner = Array(spelling, Course(["edges"]), targets)
        self.whole = Array(spelling, Course(["edges", "rim"]), targets)

    def read(self, link: BodyReader) -> None:
        end = link.at + len(BITS.write({}, len(self.inner.course.places(link))))
        same_length = end == link.at + len(BITS.write({}, len(self.whole.course.places(link))))
        if same_length or link.text[end : end + 1].isalnum():
            self.whole.read(link)
            return
        self.inner.read(link)
        if self.clear:
            for edge in places("rim", link.height, link.width):
                deliver(link, self.whole.targets, edge, "", 1)

    def write(self, link: BodyWriter) -> str:
        rim = places("rim", link.height, link.width)
        marked = gather(link, self.whole.targets)
        has_rim = any((edge in marked) != self.clear for edge in rim)
        return (self.whole if has_rim else self.inner).write(link)


class Labels(Borders):
    """An old spelling: a character for each cell, and a border wherever two neighbours differ."""

    def _read_borders(self, link: BodyReader) -> list[Place]:
        link.spelt_with()
        label = {}
        for cell in places("cells", link.height, link.width):
            if link.more() and not link.peek().isalnum():
                raise link.junk()
            label[cell] = link.peek()
            link.at += len(label[cell])
        edges = places("edges", link.height, link.width)
        return [edge for edge in edges for a, b in [beside(edge)] if label[a] != label[b]]

    def write(self, link: BodyWriter) -> str:
        raise cannot_hold("rooms as `labels`, which are only read")


def _numbering(rooms: Partition) -> dict[Value, int]:
    return {cell: number for number, room in enumerate(rooms.parts) for cell in room}


def _separates(edge: Place, number: dict[Value, int]) -> bool:
    a, b = beside(edge)
    return bool(number) and (a not in number or number[a] != number.get(b))


class EdgeArrows:
    """Arrows across edges, as directions: first those up or left, then those down or right."""

    _SPELLING = Gaps("z", 35)
    _PASSES = ({"eh": "n", "ev": "w"}, {"eh": "s", "ev": "e"})

    def __init__(self, call: Call, genre: Genre) -> None:
        check_call(call, exactly(1))
        self.name = printed(call.arguments[0], genre).name

    def read(self, link: BodyReader) -> None:
        edges = places("edges", link.height, link.width)
        for ways in self._PASSES:
            for index, _ in self._SPELLING.read(link, len(edges)):
                link.maps.setdefault(self.name, {})[edges[index]] = ways[edges[index].part]

    def write(self, link: BodyWriter) -> str:
        edges = places("edges", link.height, link.width)
        arrows = expect_map(link.data.get(self.name, {}))
        return "".join(
            self._SPELLING.write(
                {i: {"": 1} for i, edge in enumerate(edges) if arrows.get(edge) == ways[edge.part]},
                len(edges),
            )
            for ways in self._PASSES
        )


CODECS: dict[str, Builder] = {"borders": Borders, "labels": Labels, "edge_arrows": EdgeArrows}
CODECS |= {"edge_bits": EdgeBits, "clear_edge_bits": partial(EdgeBits, clear=True)}
