"""Static types, checked before grounding.

The check is gradual: where a sort is not certain it is "any", which passes everywhere and is left
to the grounder.
"""

from contextlib import suppress

from pzc.compiler.check.checker import Checker, TooMuchWork
from pzc.compiler.model.genre import Def, Genre
from pzc.grammar.diagnostics import Diagnostic
from pzc.grammar.source import Span


def check_genre(genre: Genre, own: Span) -> list[Diagnostic]:
    """`own` is the genre's block. A fault in inherited text is one that the block brought about."""
    checker = Checker(own)
    with suppress(TooMuchWork, RecursionError):
        checker.genre((genre,))
        if genre.generating and _adds_for_generating(genre, genre.generating, own):
            checker.genre((genre.generating,))
    cause = (genre.span, "with the changes made here")
    return [
        fault._replace(related=(*fault.related, cause))
        if fault.span and fault.span.source is not own.source
        else fault
        for fault in checker.found
    ]


def _adds_for_generating(genre: Genre, generating: Genre, own: Span) -> bool:
    """An inherited `generate:` that does not suit a variant must not keep it from being solved."""

    def spans(of: Genre) -> set[Span]:
        kinds = (of.layers, of.clues, of.rules, of.defs)
        found = (item.span for items in kinds for item in items.values())
        return {span for span in found if span.source is own.source}

    return any(own.start <= span.start < own.end for span in spans(generating) - spans(genre))


def check_defs(defs: list[Def]) -> list[Diagnostic]:
    """For those outside any genre."""
    if not defs:
        return []
    checker = Checker(defs[0].span._replace(end=defs[-1].span.end))
    with suppress(TooMuchWork, RecursionError):
        for definition in defs:
            checker.sort_of(definition, ())
    return checker.found
