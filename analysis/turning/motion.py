"""The eight ways to turn and mirror a rectangle."""

from typing import NamedTuple

from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.boards.square import OFFSETS, at_fine, fine
from pzc.compiler.model.values import Place

_WAYS = {offset: way for way, offset in OFFSETS.items()}


class Motion(NamedTuple):
    """Whether rows become columns, and then the sign of each coordinate."""

    swaps: bool
    down: int
    right: int

    @staticmethod
    def of(quarters: int = 0, mirrored: bool = False) -> "Motion":
        """Mirrored left to right if asked, and then given quarter turns clockwise."""
        motion = Motion(False, 1, -1 if mirrored else 1)
        for _ in range(quarters % 4):
            motion = Motion(not motion.swaps, motion.right, -motion.down)
        return motion

    def offset(self, y: int, x: int) -> tuple[int, int]:
        return (self.down * x, self.right * y) if self.swaps else (self.down * y, self.right * x)

    def direction(self, way: str) -> str:
        return _WAYS[self.offset(*OFFSETS[way])]

    def reverses(self, way: str) -> bool:
        """Whether a row or column that runs this way is afterwards read from its other end."""
        return sum(self.offset(*map(abs, OFFSETS[way]))) < 0

    def place(self, place: Place, board: Board) -> Place:
        """Where a place of a square board lands."""
        (y, x), height, width = fine(place), board.height, board.width
        y, x = self.offset(y - height, x - width)
        image = at_fine(y + width, x + height) if self.swaps else at_fine(y + height, x + width)
        if place.kind == "side":
            return image._replace(part="o" + self.direction(place.part[1:]))
        return image

    @property
    def mirrors(self) -> bool:
        return (self.down * self.right < 0) != self.swaps


MOTIONS = [Motion(swaps, y, x) for swaps in (False, True) for y in (1, -1) for x in (1, -1)]
STILL = MOTIONS[0]
