"""Where the faces of a surface lie on the page: in relief if its folds allow, or else as a net."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from pzc.compiler.model.boards.surface import SIDES, Frame, Seam, Spot

Vector = tuple[int, ...]
Sizes = Mapping[str, tuple[int, int]]


def _sum(*terms: tuple[int, Vector]) -> Vector:
    return tuple(sum(times * vector[axis] for times, vector in terms) for axis in range(3))


def _cross(a: Vector, b: Vector) -> Vector:
    return tuple(a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3))


class _Pose(NamedTuple):
    """A face in space. Its normal points away from the reader."""

    origin: Vector
    across: Vector
    down: Vector

    @property
    def normal(self) -> Vector:
        return _cross(self.across, self.down)

    def outwards(self, side: int) -> Vector:
        return _sum((-1 if side % 4 in (0, 3) else 1, self.across if side % 2 else self.down))

    def corner(self, number: int, size: tuple[int, int]) -> Vector:
        across, down = size[1] * (number % 4 in (1, 2)), size[0] * (number % 4 in (2, 3))
        return _sum((1, self.origin), (across, self.across), (down, self.down))


_FLAT = _Pose((0, 0, 0), (1, 0, 0), (0, 1, 0))


def _beyond(pose: _Pose, seam: Seam, sizes: Sizes, folded: bool) -> _Pose:
    side, other = SIDES.index(seam.side), SIDES.index(seam.other_side)
    onward = pose.outwards(side)
    if folded and seam.fold:
        onward = _sum((1 if seam.fold == "out" else -1, pose.normal))
    ways = [onward, pose.outwards(side + 1)]
    ways = [_sum((-1, way)) for way in ways] + ways  # outwards, clockwise from the glued side
    turned = _Pose((0, 0, 0), ways[(1 - other) % 4], ways[(2 - other) % 4])
    start = pose.corner(side + 1, sizes[seam.face])
    return turned._replace(
        origin=_sum((1, start), (-1, turned.corner(other, sizes[seam.other_face])))
    )


def _both_ways(seams: tuple[Seam, ...]) -> list[Seam]:
    return [*seams, *(Seam(s.other_face, s.other_side, s.face, s.side, s.fold) for s in seams)]


def _poses(sizes: Sizes, seams: tuple[Seam, ...], folded: bool) -> dict[str, _Pose]:
    """Of the faces that the seams join to the first."""
    queue = [next(iter(sizes))]
    poses = {queue[0]: _FLAT}
    for face in queue:
        for seam in _both_ways(seams):
            if seam.face == face and seam.other_face not in poses:
                poses[seam.other_face] = _beyond(poses[face], seam, sizes, folded)
                queue.append(seam.other_face)
    return poses


def joined_faces(sizes: Sizes, seams: tuple[Seam, ...]) -> set[str]:
    return set(_poses(sizes, seams, False))


def page_frames(sizes: Sizes, seams: tuple[Seam, ...]) -> dict[str, Frame] | None:
    """None if the faces would cover one another either way."""
    poses = _poses(sizes, seams, True)
    normals = {pose.normal for pose in poses.values()}
    view = _sum(*((1, normal) for normal in normals))
    in_sight = sum(map(abs, view)) == len(normals) > 1
    fitting = all(_beyond(poses[s.face], s, sizes, True) == poses[s.other_face] for s in seams)
    if in_sight and fitting:
        relief = _projected(poses, sizes, (view[0] or -1, view[1] or 1))
        if relief:
            return relief
    return _projected(_poses(sizes, seams, False), sizes, None)


def _projected(
    poses: dict[str, _Pose], sizes: Sizes, tilt: Vector | None
) -> dict[str, Frame] | None:
    def flat(vector: Vector) -> Spot:
        x, y, z = vector
        if tilt is None:
            return x, y
        x, y = x - tilt[0] * z, y - tilt[1] * z  # slid along the line of sight, then skewed
        return 1.2 * x * math.sqrt(3) / 2, 1.2 * (y - tilt[0] * tilt[1] * x / 2)

    corners = [flat(p.corner(n, sizes[face])) for face, p in poses.items() for n in range(4)]
    left, top = (min(axis) for axis in zip(*corners))
    frames = {}
    for face, pose in poses.items():
        x, y = flat(pose.origin)
        frames[face] = Frame((x - left, y - top), flat(pose.across), flat(pose.down))
    return None if _overlap(frames, sizes) else frames


def _overlap(frames: dict[str, Frame], sizes: Sizes) -> bool:
    """Tries the middle of each half of each cell; in relief, cells may overlap by halves."""
    spots = [
        (round(x + c * across[0] + r * down[0], 3), round(y + c * across[1] + r * down[1], 3))
        for face, ((x, y), across, down) in frames.items()
        for r in (row + third / 3 for row in range(sizes[face][0]) for third in (1, 2))
        for c in (column + third / 3 for column in range(sizes[face][1]) for third in (1, 2))
    ]
    return len(set(spots)) < len(spots)
