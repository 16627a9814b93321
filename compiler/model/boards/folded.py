"""The two surfaces that a puzzle can name: a box, and faces glued as it declares."""

from functools import cached_property

from pzc.compiler.model.boards.folding import joined_faces, page_frames
from pzc.compiler.model.boards.surface import Frame, Seam, Surface
from pzc.compiler.model.values import Place
from pzc.grammar.diagnostics import error

_BOX_SEAMS = (
    Seam("front", "n", "top", "s", "out"),
    Seam("front", "e", "right", "w", "out"),
    Seam("top", "e", "right", "n", "out"),
    Seam("front", "w", "left", "e"),
    Seam("front", "s", "bottom", "n"),
    Seam("right", "e", "back", "w"),
    Seam("back", "e", "left", "w"),
    Seam("top", "w", "left", "n"),
    Seam("top", "n", "back", "n"),
    Seam("bottom", "e", "right", "s"),
    Seam("bottom", "w", "left", "s"),
    Seam("bottom", "s", "back", "s"),
)


class CubeBoard(Surface):
    """A box whose front is `rows` by `columns`. If `visible`, only its top, front and right.

    Its picture is the net, with the top above the front and the bottom below it.
    """

    kind = "cube"

    def __init__(
        self,
        rows: int,
        columns: int,
        holes: frozenset[Place] = frozenset(),
        depth: int = 0,
        visible: bool = False,
    ) -> None:
        depth = depth or columns
        height, width = (rows + depth, columns + depth)
        super().__init__(*((height, width) if visible else (height + depth, 2 * width)), holes)
        self.box = (rows, columns, depth)
        self.visible = visible
        self.closed = not visible
        self.seams = _BOX_SEAMS[:3] if visible else _BOX_SEAMS

    def arguments(self, holes: frozenset[Place]) -> tuple[object, ...]:
        return *self.box[:2], holes, self.box[2], self.visible

    @cached_property
    def faces(self) -> dict[str, tuple[int, int, int, int]]:
        rows, columns, depth = self.box
        left = 0 if self.visible else depth
        faces = {
            "top": (0, left, depth, columns),
            "left": (depth, 0, rows, depth),
            "front": (depth, left, rows, columns),
            "right": (depth, left + columns, rows, depth),
            "back": (depth, left + columns + depth, rows, columns),
            "bottom": (depth + rows, left, depth, columns),
        }
        return {
            face: faces[face] for face in (("top", "front", "right") if self.visible else faces)
        }

    @cached_property
    def frames(self) -> dict[str, Frame]:
        sizes = {face: self.faces[face][2:] for face in ("front", "top", "right")}
        return (self.visible and page_frames(sizes, self.seams)) or super().frames


class FoldedBoard(Surface):
    """Faces of `rows` by `columns`. Its picture has them side by side, in the order first named."""

    kind = "folded"

    def __init__(
        self,
        rows: int,
        columns: int,
        holes: frozenset[Place] = frozenset(),
        seams: tuple[Seam, ...] = (),
    ) -> None:
        names = [face for seam in seams for face in (seam.face, seam.other_face)] or ["a"]
        self._sizes = dict.fromkeys(names, (rows, columns))
        super().__init__(rows, columns * len(self._sizes), holes)
        self.face_size = (rows, columns)
        self.seams = seams
        for face in sorted(self._sizes.keys() - joined_faces(self._sizes, seams)):
            raise error("E0203", f"no seams lead from face {names[0]} to face {face}")
        self.closed = len(seams) == 2 * len(self._sizes)
        # A surface with several rims has several outsides, which `faces_at_edge` would merge.
        self.planar = self.euler_characteristic() == 1 + self.closed

    def arguments(self, holes: frozenset[Place]) -> tuple[object, ...]:
        return *self.face_size, holes, self.seams

    @cached_property
    def faces(self) -> dict[str, tuple[int, int, int, int]]:
        rows, columns = self.face_size
        return {face: (0, i * columns, rows, columns) for i, face in enumerate(self._sizes)}

    @cached_property
    def frames(self) -> dict[str, Frame]:
        step = self.face_size[1] + 1
        apart = {face: Frame((i * step, 0), (1, 0), (0, 1)) for i, face in enumerate(self._sizes)}
        return page_frames(self._sizes, self.seams) or apart
