"""Static types, checked before grounding."""

from collections.abc import Iterable

from pzc.compiler.model import Def, Genre
from pzc.grammar.diagnostics import Diagnostic


def check_types(
    genres: Iterable[Genre], defs: Iterable[Def], prelude: dict[str, Def]
) -> list[Diagnostic]:
    return []
