"""Stands oblong boxes on end after a quarter turn, where a given sets their height."""

from dataclasses import replace

from pzc.analysis.turning.carrying import Carrier
from pzc.analysis.turning.known import Known
from pzc.compiler.model.genre import Layer, Puzzle
from pzc.compiler.model.usage import calls
from pzc.grammar import expressions as ex
from pzc.grammar.walk import walk


def with_boxes_turned(carrier: Carrier, moved: Puzzle) -> Puzzle:
    """Only a proposal, like all carrying. A height that is the default stays unwritten."""
    genre = moved.genre
    for call in (x for each in genre.defs.values() for x in walk(each.body) if calls(x, "boxes")):
        match call:
            case ex.Call(arguments=[ex.Name(scope="member") as height, width]):
                given = genre.value(height.name)
                widths = Known(carrier, moved).values(width)
                if not (widths and isinstance(given, Layer) and given.role == "given"):
                    continue
                rest = {name: x for name, x in moved.data.items() if name != given.name}
                for each in (moved, replace(moved, data=rest)) if given.default else (moved,):
                    if Known(carrier, each).values(height)[1:] == widths[:1]:
                        return each
                return replace(moved, data=rest | {given.name: widths[0]})
    return moved
