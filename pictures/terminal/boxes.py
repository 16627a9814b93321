"""Box-drawing characters, by the weight of each arm."""

import unicodedata
from functools import cache

LIGHT, HEAVY, DOUBLE = 1, 2, 3
_ARMS: dict[str, tuple[int, ...]] = {"UP": (0,), "RIGHT": (1,), "DOWN": (2,), "LEFT": (3,)}
_ARMS |= {"VERTICAL": (0, 2), "HORIZONTAL": (1, 3)}


def box(north: int, east: int, south: int, west: int) -> str:
    arms = (north, east, south, west)
    if DOUBLE in (east, west) and DOUBLE not in (north, south):
        return "═"
    if DOUBLE in arms:
        return "╬" if DOUBLE in (east, west) else "║"
    return _table().get(arms, " ")


@cache
def _table() -> dict[tuple[int, ...], str]:
    """Read from names such as "DOWN LIGHT AND RIGHT HEAVY" and "HEAVY UP AND LEFT"."""
    table = {}
    for character in map(chr, range(0x2500, 0x2580)):
        name = unicodedata.name(character).removeprefix("BOX DRAWINGS ")
        if not set(name.split()) <= {*_ARMS, "LIGHT", "HEAVY", "AND"}:
            continue
        arms, weight = [0, 0, 0, 0], 0
        for words in map(str.split, name.split(" AND ")):
            weight = LIGHT if "LIGHT" in words else HEAVY if "HEAVY" in words else weight
            for arm in (arm for word in words for arm in _ARMS.get(word, ())):
                arms[arm] = weight
        table[tuple(arms)] = character
    return table
