"""Carries what is printed to where a `move` puts it."""

from typing import NamedTuple

from pzc.compiler.evaluate.closures import compiled
from pzc.compiler.evaluate.clues import spot_of
from pzc.compiler.evaluate.environment import Environment
from pzc.compiler.model.mismatch import mismatch
from pzc.compiler.model.values import Place, Value, expect_list, expect_map


class MovedData(NamedTuple):
    """The printed data after the move."""

    data: dict[str, dict[Value, Value]]
    origins: dict[tuple[str, Value], Value]  # where a name's key was printed
    clashes: list[tuple[str, Value]]  # what lands on something different, by its printed key


def land(scope: Environment) -> MovedData:
    landing = MovedData({}, {}, [])
    genre, move = scope.genre, scope.genre.move
    if move is None or move.domain is None:
        return landing
    moved = scope.spots(move.name, move.domain, move.frame)
    for name, printed in scope.puzzle.data.items():
        item = genre.clues.get(name) or genre.layers.get(name)
        if item is None or item.domain is None:
            continue
        landed = landing.data[name] = {}
        for key, entry in expect_map(printed).items():
            place = spot_of(item, key)
            if type(place) is Place and place in moved:
                place = compiled(move.body)(scope, scope.frame_at(move.domain, move.frame, place))
                if place is None:
                    continue
                if type(place) is not Place:
                    raise mismatch("a place to land on", place, move.body.span)
            target = (place, expect_list(key)[1]) if item.domain.aimed else place
            if landed.setdefault(target, entry) != entry:
                landing.clashes.append((name, key))
            landing.origins.setdefault((name, target), key)
    return landing
