"""Gives lines, cages and borders that share a place tracks of their own, side by side."""

from collections.abc import Iterator
from itertools import combinations, count, pairwise

from pzc.compiler.model.traversal import components
from pzc.compiler.model.values import Place
from pzc.pictures.marks import Entry, Mark, Panel

MOST_TRACKS = 3
_MOST_DRAWN = 16  # lines through one place; more are only listed


def separate(panel: Panel) -> None:
    """Sets each stroke's track, and lists the entries that tracks cannot keep apart."""
    tangled = {i for sharing in _sharing(panel) if len(sharing) > _MOST_DRAWN for i in sharing}
    panel.listed.update(panel.marks[i].entry for i in tangled)
    marks = panel.marks = [mark for i, mark in enumerate(panel.marks) if i not in tangled]
    clashes: dict[int, set[int]] = {}
    for sharing in _sharing(panel):
        for i, j in combinations(sharing, 2):
            if _clash(marks[i], marks[j]):
                clashes.setdefault(i, set()).add(j)
                clashes.setdefault(j, set()).add(i)
    for group in map(sorted, components(clashes, clashes.__getitem__)):
        tracks: dict[int, int] = {}
        for i in group:
            taken = {tracks.get(j) for j in clashes[i]}
            tracks[i] = next(track for track in count() if track not in taken)
        total = min(max(tracks.values()) + 1, MOST_TRACKS)
        for i, track in tracks.items():
            marks[i] = marks[i]._replace(track=track % MOST_TRACKS, tracks=total)
            if track >= MOST_TRACKS:
                panel.listed.update(marks[j].entry for j in (i, *clashes[i]))
    _stack_on_edges(panel)
    panel.listed.update(_doubtful_values(marks))


def _sharing(panel: Panel) -> Iterator[list[int]]:
    """For each place, the lines through it, and then the cages round it."""
    through: dict[tuple[bool, Place], list[int]] = {}
    for i, mark in enumerate(panel.marks):
        if mark.kind in ("path", "link", "cage"):
            for place in dict.fromkeys(mark.places):
                through.setdefault((mark.kind == "cage", place), []).append(i)
    return (indices for indices in through.values() if len(indices) > 1)


def _clash(one: Mark, two: Mark) -> bool:
    if one.entry == two.entry and one.key is not None:
        return False
    if one.kind == "cage":
        return True
    if "link" in (one.kind, two.kind):
        # An answer drawn over a thin printed line is meant to follow it.
        alike = (one.role == "given") == (two.role == "given")
        return one.name != two.name and alike and not _steps(one).isdisjoint(_steps(two))
    if one.form == two.form == "straight":  # a shift would take the corners off their places
        return not _steps(one).isdisjoint(_steps(two))
    return not (_is_fork(one, two) or _is_crossing(one, two))


def _steps(mark: Mark) -> set[frozenset[Place]]:
    return set(map(frozenset, pairwise(mark.places)))


def _is_fork(one: Mark, two: Mark) -> bool:
    """Two thermometers or arrows that start as one and then part, as is usual in print."""
    stem = len(set(one.places) & set(two.places))
    return (
        one.name == two.name
        and one.form in ("thermometer", "arrow")
        and one.places[:stem] == two.places[:stem]
        and stem < min(len(one.places), len(two.places))
    )


def _is_crossing(one: Mark, two: Mark) -> bool:
    """Whether both go straight through each place that they share, in different directions."""
    ways = [_straights(one), _straights(two)]
    return all(
        place in ways[0] and place in ways[1] and ways[0][place] != ways[1][place]
        for place in set(one.places) & set(two.places)
    )


def _straights(mark: Mark) -> dict[Place, frozenset[Place]]:
    return {
        b: frozenset((a, c))
        for a, b, c in zip(mark.places, mark.places[1:], mark.places[2:])
        if (a.row + c.row, a.column + c.column) == (2 * b.row, 2 * b.column)
    }


def _stack_on_edges(panel: Panel) -> None:
    """A border under another, or under the frame, is drawn wider. A printed line moves aside."""
    marks, board = panel.marks, panel.board
    along = {
        i: [board.edge_between.get((min(a, b), max(a, b))) for a, b in pairwise(mark.places)]
        for i, mark in enumerate(marks)
        if mark.kind in ("path", "link") and mark.place.kind == "vertex"
    }
    covered = {edge for i in along if marks[i].role != "given" for edge in along[i]}
    names: dict[tuple[Place, bool], list[str]] = {}
    for i, mark in enumerate(marks):
        if mark.kind == "border":
            printed = mark.role == "given"
            here = names.setdefault((mark.place, printed), [])
            here += [mark.name] * (mark.name not in here)
            under = mark.key == mark.place and _is_frame(panel, mark.place)
            track = here.index(mark.name) + (under or (printed and mark.place in covered))
            marks[i] = mark._replace(track=min(track, MOST_TRACKS - 1), tracks=len(here))
            if track >= MOST_TRACKS:
                panel.listed.add(mark.entry)
    for i, edges in along.items():
        hidden = any((edge, True) in names or _is_frame(panel, edge) for edge in edges if edge)
        if hidden and marks[i].role == "given" and marks[i].tracks == 1:
            marks[i] = marks[i]._replace(track=1, tracks=2)


def _is_frame(panel: Panel, edge: Place) -> bool:
    return panel.grid != "dots" and len(panel.board.cells_at_edge[edge]) == 1


def _doubtful_values(marks: list[Mark]) -> Iterator[Entry]:
    """Figures whose value is written in a cell that another such figure also has."""
    figures: dict[Place, set[Entry]] = {}
    for mark in marks:
        for place in mark.places if mark.kind in ("path", "cage") and mark.key is not None else ():
            figures.setdefault(place, set()).add(mark.entry)
    for mark in marks:
        here = figures.get(mark.place, set())
        if mark.slot and mark.entry in here and sum(name == mark.name for name, _ in here) > 1:
            yield mark.entry
