"""What a text picture cannot show, and so lists under the board."""

from collections.abc import Iterator

from pzc.pictures.confusion import confused
from pzc.pictures.figures import is_jump
from pzc.pictures.marks import Entry, Mark, Panel
from pzc.pictures.plane import Plane
from pzc.pictures.terminal.tokens import is_too_long, is_traced, pale_grounds, sign_of


def losses(panel: Panel, plane: Plane) -> set[Entry]:
    hatching = pale_grounds(panel.marks)
    found = confused(panel, lambda mark: sign_of(mark, hatching))
    found.update(mark.entry for mark in panel.marks if _is_lost(mark, plane))
    return found | set(_crowded_out(panel))


def _is_lost(mark: Mark, plane: Plane) -> bool:
    if mark.kind == "border":
        on_rim = len(plane.board.cells_at_edge[mark.place]) == 1
        return mark.track > 0 and (on_rim or mark.tracks > 1)
    if mark.kind in ("path", "link", "cage"):
        leaps = plane.tiled and is_jump(plane, mark.place, mark.places[-1])
        plain = mark.form == "double" and not plane.square
        return not is_traced(mark) or mark.tracks > 1 or leaps or plain
    return is_too_long(mark)


def _crowded_out(panel: Panel) -> Iterator[Entry]:
    """Fills between the first and the last in a cell."""
    fills: dict[object, list[Mark]] = {}
    for mark in panel.marks:
        if mark.kind == "fill":
            fills.setdefault((mark.place, mark.rank), []).append(mark)
    for here in fills.values():
        alike = len({mark.colour for mark in here}) < len(here)
        yield from (mark.entry for mark in (here if alike else here[1:-1]))
