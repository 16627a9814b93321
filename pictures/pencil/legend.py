"""Says in plain words what each kind of pencil mark means."""

from collections.abc import Collection, Iterator, Mapping

from pzc.pictures.marks import Caption, Mark
from pzc.pictures.pencil.candidates import EMPTY, is_count

_CROSSES = {"lines": "surely no line", "partition": "surely not in one region"}


def explain_marks(
    marks: list[Mark], kinds: Mapping[str, str], in_cells: list[str], bare_clues: Collection[str]
) -> list[Caption]:
    """Only of the marks that are there. `kinds` has the type of each layer."""
    found: dict[tuple[str, str], None] = {}
    for mark in marks:
        if mark.kind == "pencil":
            several = len(in_cells) > 1 and mark.name in in_cells
            meanings = _meanings(mark, kinds[mark.name], several, mark.name in bare_clues)
            found |= dict.fromkeys(meanings)
    return [Caption(sign, text, role="shown") for sign, text in sorted(found, key=_order)]


def _order(line: tuple[str, str]) -> tuple[bool, bool, str]:
    return line[0] == "?", line[0].startswith((EMPTY, "(")), line[0]


def _meanings(mark: Mark, kind: str, several: bool, bare: bool) -> Iterator[tuple[str, str]]:
    clues = ", as in the cells with clues" * bare
    if mark.form == "dot" and several:
        yield f"{mark.colour} dot", f"surely no mark of {mark.name.replace('_', ' ')}{clues}"
    elif mark.form == "dot":
        yield "dot", f"surely empty{clues}"
    elif mark.form == "cross":
        yield "cross", _CROSSES.get(kind, "surely nothing on this edge") + clues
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
