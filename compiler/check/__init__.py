"""The *type* stage: static types, checked before any puzzle is given.

The check is gradual. Where a sort is not certain it is "any", which passes everywhere; the later
stages then check the value itself.
"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache

from pzc.compiler.check.checker import Checker, TooMuchWork
from pzc.compiler.model.genre import Chain, Clue, Def, Formula, Genre, Layer
from pzc.compiler.model.sorts import ANY, ItemType
from pzc.grammar.diagnostics import Diagnostic, raise_any
from pzc.grammar.source import Span

__all__ = ["check_types", "types_of"]


def check_types(defs: Sequence[Def], genres: Iterable[tuple[Genre, Span]]) -> None:
    """Takes a file's resolved defs, and its genres, each with the block that it is written in.

    Raises `PzError` with all their type errors. Otherwise it leaves the tree as it was, but for
    setting `Index.many`.
    """
    found = _check_defs(defs) if defs else []
    for genre, block in genres:
        found += _check_genre(genre, block)
    raise_any(found)


@lru_cache(maxsize=64)
def types_of(genre: Genre) -> Mapping[str, ItemType]:
    """The inferred type of each layer, clue, show and value def, by its name.

    Those of a grid are named "grid.name". They are worked out when first asked for, since the
    library's genres are not checked at each run.
    """
    checker = Checker(None)
    types: dict[str, ItemType] = {}
    chains: list[tuple[str, Chain]] = [("", (genre,))]
    for prefix, chain in chains:
        own = chain[0]
        # A show may share its name with any of the others, which then hide it.
        items: list[Layer | Clue | Formula | Def] = [*own.shows.values()]
        items += [each for each in own.defs.values() if each.parameters is None]
        for item in (*items, *own.clues.values(), *own.layers.values()):
            constructor = item.type.kind if isinstance(item, Layer | Clue) else ""
            try:
                key, value = checker.key_and_value(item, chain)
            except (TooMuchWork, RecursionError):
                key, value = None if isinstance(item, Def) or not item.domain else ANY, ANY
            types[prefix + item.name] = ItemType(constructor, key, value)
        chains += [(f"{prefix}{name}.", (grid, *chain)) for name, grid in own.grids.items()]
    return types


def _check_defs(defs: Sequence[Def]) -> list[Diagnostic]:
    checker = Checker(defs[0].span._replace(end=defs[-1].span.end))
    with suppress(TooMuchWork, RecursionError):
        for definition in defs:
            checker.sort_of(definition, ())
    return checker.found


def _check_genre(genre: Genre, block: Span) -> list[Diagnostic]:
    """The type errors of a genre.

    A variant can break text that it inherits. Such an error points to the variant as well.
    """
    checker = Checker(block)
    with suppress(TooMuchWork, RecursionError):
        checker.genre((genre,))
        # An inherited `generate:` that does not suit a variant must not keep it from being solved.
        if genre.generating and any(map(checker.is_own, _spans(genre.generating) - _spans(genre))):
            checker.genre((genre.generating,))
    cause = (genre.span, "with the changes made here")
    return [
        found._replace(related=(*found.related, cause))
        if found.span and found.span.source is not block.source
        else found
        for found in checker.found
    ]


def _spans(genre: Genre) -> set[Span]:
    kinds = (genre.layers, genre.clues, genre.rules, genre.defs)
    return {item.span for items in kinds for item in items.values()}
