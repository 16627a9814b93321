"""What a puzzle says, however it is written: for comparing one that was read from a drawing."""

from pzc.compiler.evaluate.plain import exported
from pzc.compiler.model.styles import read_looks
from pzc.pictures.printed import printed_scope
from pzc.pictures.wording import entries_of

ONE_WAY = {"thermometer", "arrow", "pointer"}


def drawn_form(figure, styles):
    """A drawing shows neither the order of a cage's cells, nor which way a plain line runs."""
    if styles & ONE_WAY:
        return figure
    if "ring" in styles:
        return figure[0], frozenset(figure[1:])
    if figure[0] != figure[-1] and styles & {"line", "band", "segments"}:
        return min(figure, figure[::-1])
    return frozenset(figure)


def meaning(puzzle, prefix=""):
    part, scope = dict(puzzle.with_grids())[prefix], printed_scope(puzzle, prefix)
    genre, looks = part.genre, read_looks(part.genre)
    found = {name: part.data[name] for name in genre.clues if part.data.get(name)}
    found |= {
        x.name: exported(scope.member(x.name)) for x in genre.layers.values() if x.role == "given"
    }
    for name, value in found.items():
        domain = (genre.layers.get(name) or genre.clues[name]).domain
        if domain and domain.kind == "figure":
            styles = {style.name for style in looks.get(name, ())}
            found[name] = {drawn_form(key, styles): x for key, x in entries_of(value).items()}
    return found | {"board": (part.board.kind, part.board.cells)}
