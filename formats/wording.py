"""Values as the short texts that a picture prints."""

from pzc.compiler.values import (
    UNKNOWN,
    Bag,
    Drawing,
    GridName,
    Partition,
    Place,
    Shape,
    Value,
    ordered,
)

ARROWS = dict(zip(("n", "ne", "e", "se", "s", "sw", "w", "nw"), "↑↗→↘↓↙←↖"))


def members(value: Value) -> tuple[Value, ...] | None:
    """The items of a list, bag or set; None for any other value."""
    if isinstance(value, Bag):
        return value.items
    if isinstance(value, Partition):
        return value.parts
    if isinstance(value, frozenset):
        return ordered(value)
    return value if type(value) is tuple else None


def places_in(value: Value) -> list[Place]:
    if isinstance(value, Place):
        return [value.spot]
    return [place for item in members(value) or () for place in places_in(item)]


def shape_rows(shape: Shape) -> list[str]:
    """A shape in lattice coordinates, with `#` for its cells."""
    units = 1 + max((unit for _, _, unit in shape.points), default=0)
    cells = {(u, v * units + unit) for u, v, unit in shape.points}
    if not cells:
        return []
    rows, columns = zip(*cells)
    across = range(min(columns), max(columns) + 1)
    down = range(min(rows), max(rows) + 1)
    return ["".join("#" if (r, c) in cells else "." for c in across) for r in down]


def place_text(place: Place) -> str:
    cell = f"r{place.row + 1}c{place.column + 1}"
    return cell if place.kind == "cell" else f"{place.kind} {cell}"


def text_of(value: Value, nested: bool = False) -> str:
    if value is None:
        return "-"
    if value is UNKNOWN:
        return "?"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Place):
        return place_text(value)
    if isinstance(value, Shape):
        return "/".join(shape_rows(value))
    if isinstance(value, GridName):
        return value.name
    if isinstance(value, Drawing):
        return ", ".join(f"{text_of(a)}-{text_of(b)}" for a, b in sorted(value.links))
    if isinstance(value, dict):
        return ", ".join(f"{text_of(k, True)} = {text_of(value[k], True)}" for k in ordered(value))
    items = members(value)
    if items is None:
        return str(value)
    texts = [text_of(item, True) for item in items]
    return f"({' '.join(texts)})" if nested else ", ".join(texts)
