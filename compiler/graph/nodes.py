"""The kinds of node. The docstring of each says when it is true.

A `Macro` is replaced by a pass. Every other kind has a lowering in `encoders.LOWERINGS`.
"""

from dataclasses import dataclass
from typing import NamedTuple, TypeVar, dataclass_transform

from pzc.compiler.graph.literals import Bool, Lit, Node
from pzc.compiler.graph.structures import (
    ComponentCount,
    Faces,
    GroupOf,
    Linear,
    Network,
    ReachableSet,
    Region,
)
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.values import Place, Shape, Value

N = TypeVar("N", bound=Node)
# Each value that an unknown can take, and whether it does. Exactly one is true.
OneHotCases = tuple[tuple[Value, Bool], ...]
# A longer disjunction in a clause keeps its gate, since many clauses may share that.
LONGEST_INLINED = 8


@dataclass_transform(eq_default=False)
def node(kind: type[N]) -> type[N]:
    return dataclass(eq=False, repr=False, slots=True)(kind)


class Label(NamedTuple):
    """What a variable stands for: `layer[key] == value`."""

    layer: str
    key: Value
    value: Value


# Variables and gates


@node
class Variable(Node):
    """Free. With `siblings`, among which it is, exactly one of them is true."""

    label: Label
    siblings: list[Lit] | None = None


@node
class And(Node):
    """All the parts are true. There is no `or`: that is the negation of an `and` of negations."""

    parts: tuple[Lit, ...]


@node
class Xor(Node):
    """The two differ."""

    left: Lit
    right: Lit


@node
class Lookup(Node):
    """The inputs, read as a binary number from its lowest digit, pick a 1 in `rows`."""

    inputs: tuple[Lit, ...]
    rows: int


@node
class Alias(Node):
    """`meaning` is true. A macro becomes this once a pass has replaced it."""

    meaning: Bool


# Numbers and other values


@node
class SameValue(Node):
    """Both truths of some pair hold, where exactly one left and one right truth do."""

    pairs: tuple[tuple[Bool, Bool], ...]


@node
class AtLeastOption(Node):
    """One of `options[index:]` is true, where exactly one of them all is."""

    options: tuple[Bool, ...]
    index: int


@node
class SumBetween(Node):
    """`low <= linear <= high`."""

    linear: Linear
    low: int
    high: int


@node
class AllDifferent(Node):
    """No two items have one value, other than none."""

    items: tuple[OneHotCases, ...]


# Lines


@node
class Closed(Node):
    """No place has exactly one of its links."""

    places: tuple[tuple[Bool, ...], ...]


@node
class Inside(Node):
    """The lines are closed, and this face is inside them."""

    faces: Faces
    face: int


# Networks and their groups


@node
class Connected(Node):
    """The network has at most one group."""

    network: Network


@node
class Acyclic(Node):
    """The network has no cycle."""

    network: Network


@node
class NoInnerWalls(Node):
    """Two nodes of one group that could be linked are."""

    network: Network


@node
class Confined(Node):
    """The anchor's group lies in the set; if the network is solid, with no inner walls."""

    reachable: ReachableSet


@node
class Anchored(Node):
    """Each present node is in the group of exactly one anchor."""

    network: Network


@node
class Mirrored(Node):
    """With each node, the anchor's group holds its image. None is an image that is no node."""

    reachable: ReachableSet
    images: tuple[tuple[int, int | None], ...]


@node
class InGroup(Node):
    """The node is in the anchor's group."""

    reachable: ReachableSet
    node: int


@node
class CountAtLeast(Node):
    """The count in the node's group is `bound` or more."""

    count: ComponentCount
    node: int
    bound: int


@node
class CountsCompare(Node):
    """The first count is at least the second plus `gap`; with no gap, the two are equal."""

    first: ComponentCount
    first_node: int
    second: ComponentCount
    second_node: int
    gap: int | None


@node
class Congruent(Node):
    """Neither group is empty, and they have one shape. `same_size` follows, and helps a solver."""

    board: Board
    first: GroupOf
    second: GroupOf
    under: str
    same_size: Bool


# Macros


class Macro(Node):
    """Its best encoding depends on the other constraints, so it waits until they are all known."""

    __slots__ = ()


@node
class DigitSum(Macro):
    """One-hot numbers add up to `total`."""

    summands: tuple[tuple[tuple[int, Bool], ...], ...]
    total: int


@node
class HasShape(Macro):
    """The region has one of these shapes."""

    board: Board
    region: Region
    shapes: tuple[Shape, ...]


@node
class SameShape(Macro):
    """The regions have one shape, `under` the motions named."""

    board: Board
    region: Region
    other_board: Board
    other: Region
    under: str


@node
class IsRectangle(Macro):
    """The region is a filled rectangle, and with `square`, a square."""

    board: Board
    region: Region
    square: bool


@node
class Symmetric(Macro):
    """The region looks the same after a half turn about a place."""

    board: Board
    region: Region
    about: Place
