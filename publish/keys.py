"""An answer key as solvers type it, and the instruction that asks for it."""

from collections.abc import Iterator
from itertools import groupby

from pzc.analysis.keys.parts import KeyPart
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.values import Value
from pzc.pictures.wording import members, text_of

_READ = {"row": "from left to right", "column": "from top to bottom"}


def key_text(value: Value, board: Board) -> str:
    """A list runs together, and is 0 if it is empty. `none` is X, and a truth 1 or 0."""
    if (items := members(value)) is not None:
        return "".join(key_text(item, board) for item in items) or "0"
    if isinstance(value, dict):
        return key_text(tuple(value[key] for key in members(frozenset(value)) or ()), board)
    if value is None:
        return "X"
    return str(int(value)) if isinstance(value, int) else text_of(value, False, board)


def instruction(parts: list[KeyPart], marked: bool) -> str:
    """It depends on nothing in the solution. Grids in a row that ask the same share a sentence."""
    asked = [
        (prefix[:-1], _request(list(own), marked))
        for prefix, own in groupby(parts, lambda part: part.prefix)
    ]
    sentences = []
    for (request, in_grid), alike in groupby(asked, lambda pair: (pair[1], bool(pair[0]))):
        names = [name for name, _ in alike]
        where = f"in grid{'s' * (len(names) > 1)} {_listed(names)}, " * in_grid
        text = where + request.rstrip(".")
        sentences.append(f"{text[0].upper()}{text[1:]}.")
    return " ".join(sentences + ["Put a comma between the parts."] * (len(parts) > 1))


def _request(parts: list[KeyPart], marked: bool) -> str:
    sentence = parts[0].key.sentence
    if parts[0].line is None:
        return f"enter {sentence}"
    if not marked:
        return f"for each row in turn ({_READ['row']}), enter {sentence}"
    return f"for {' and then '.join(_lines(parts))}, enter {sentence}"


def _lines(parts: list[KeyPart]) -> Iterator[str]:
    for kind, way in _READ.items():
        numbers = [str(x.line.number) for x in parts if x.line and x.line.kind == kind]
        if numbers:
            yield f"{kind}{'s' * (len(numbers) > 1)} {_listed(numbers)} ({way})"


def _listed(words: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))
