"""A drawing may differ from the looks, but only in a way that is the same for all of a name.

Otherwise the difference may say something: red numbers among black ones may be liars.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.values import UNKNOWN, Place
from pzc.pictures.crowding import WRITTEN
from pzc.pictures.marks import Mark
from pzc.pictures.reading.matching import Match, is_holder
from pzc.pictures.reading.resemblance import shade_of

Spot = tuple[Place, int]  # with how far out it stands, if it is outside the board


def odd_ones(board: Board, marks: Sequence[Mark], chosen: Sequence[Match]) -> Iterator[Mark]:
    """The marks that are drawn unlike most others which stand for the same thing."""
    filled = {mark.place for mark in marks if mark.kind == "fill"}
    groups: dict[tuple[str, ...], list[tuple[object, Mark]]] = {}
    for match in chosen:
        name, _, value = match.candidate[:3]
        for i, wanted in match.found.items() if name and value is not UNKNOWN else ():
            if wanted.kind == "border" and filled.intersection(board.cells_at_edge[wanted.place]):
                continue  # its colour may be chosen to show there
            look = _look_of(marks[i]), match.bare
            groups.setdefault((name, *_look_of(wanted)), []).append((look, marks[i]))
    for group in groups.values():
        usual = Counter(look for look, _ in group).most_common(1)[0][0]
        yield from (mark for look, mark in group if look != usual)


def _look_of(mark: Mark) -> tuple[str, str]:
    shade = shade_of(mark)
    shade = "black" if shade == "dark" or (shade == "white" and mark.kind in WRITTEN) else shade
    return "text" if mark.kind in WRITTEN else "circle" if is_holder(mark) else mark.kind, shade


def backdrops(
    marks: Sequence[Mark], chosen: Sequence[Match], left: Sequence[Mark]
) -> tuple[set[Mark], list[Mark]]:
    """The fills and shapes that lie under every text of a name, and so add nothing.

    Also gives a `?` for each like one that stands empty, as a circle does for an untold number.
    """
    under: dict[Spot, set[Mark]] = {}
    for mark in left:
        if mark.kind == "fill" or (is_holder(mark) and mark.form in ("circle", "square")):
            under.setdefault((mark.place, mark.rank), set()).add(mark)
    spots: dict[str, dict[Spot, bool]] = {}
    for match in chosen:
        name, key, value = match.candidate[:3]
        for text in (marks[i] for i in match.found if marks[i].kind in WRITTEN):
            if not isinstance(key, frozenset):  # under a room's number, shading may be a given
                group = spots.setdefault(name or match.candidate.marks[0].name, {})
                group[text.place, text.rank] = value is not UNKNOWN
    used = {(marks[i].place, marks[i].rank) for match in chosen for i in match.found}
    spare: set[Mark] = set()
    untold = []
    for own in spots.values():
        told = [spot for spot in own if own[spot]] or list(own)
        common = set.intersection(*({_ground(m) for m in under.get(spot, ())} for spot in told))
        for spot, grounds in under.items() if common else ():
            if spot in own:
                spare.update(mark for mark in grounds if _ground(mark) in common)
            elif spot not in used and set(map(_ground, grounds)) == common:
                untold.append(Mark("text", spot[:1], "?", rank=spot[1]))
    return spare, untold


def _ground(mark: Mark) -> tuple[str, ...]:
    return mark.place.kind, mark.form, *_look_of(mark)
