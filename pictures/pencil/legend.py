"""Says in plain words what each kind of pencil mark means."""

from collections.abc import Collection, Iterator

from pzc.pictures.marks import Caption, Mark
from pzc.pictures.pencil.candidates import EMPTY, is_count
from pzc.pictures.pencil.layer import LayerPencil

_CROSSES = {"lines": "surely no line", "partition": "surely not in one region"}


def explain_marks(
    marks: list[Mark], layers: list[LayerPencil], bare_clues: Collection[str]
) -> list[Caption]:
    """Only of the marks that are there. The layers in `bare_clues` have nothing where clues are."""
    found: dict[tuple[str, str], None] = {}
    for layer in layers:
        clues = ", as are the cells with clues" * (layer.name in bare_clues)
        for mark in marks:
            if mark.kind == "pencil" and mark.name == layer.name:
                found |= dict.fromkeys(_meanings(mark, layer, layers, clues))
    return [Caption(sign, text, role="shown") for sign, text in sorted(found, key=_order)]


def _order(line: tuple[str, str]) -> tuple[bool, bool, str]:
    return line[0] == "?", line[0].startswith((EMPTY, "(")), line[0]


def _meanings(
    mark: Mark, layer: LayerPencil, layers: list[LayerPencil], clues: str
) -> Iterator[tuple[str, str]]:
    if mark.form == "dot":
        several = layer.in_cells and sum(each.in_cells for each in layers) > 1
        state = "empty" if len(layers) == 1 else f"without {layer.name.replace('_', ' ')}"
        state = "unshaded" if layer.is_shading and not several else state
        yield f"{mark.colour} dot" if several else "dot", f"surely {state}{clues}"
    elif mark.form == "cross":
        clues = ", nor in the cells with clues" * bool(clues)
        yield "cross", _CROSSES.get(layer.kind, "surely nothing on this edge") + clues
    elif mark.form == "tie":
        yield "dash", "surely in one region"
    elif mark.form == "ring":
        yield "ring", "the lines here can pair up in several ways"
    elif mark.form == "query":
        yield "?", "undecided when the search stopped"
    elif is_count(mark.items):
        yield "(number)", "how many values are left"
    else:
        yield "small print", "the values that are left"
        if EMPTY in mark.items:
            yield f"{EMPTY} among them", "it may be empty"
