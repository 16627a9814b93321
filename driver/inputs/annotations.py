"""Checks the `look`, `puzzlink` and `hint` lines that an author wrote.

No verdict depends on them, so a mistake in one does not keep a file from opening. Each kind is
checked by its own reader, which is imported only if there is such a line. The library's lines are
checked by its tests.
"""

from dataclasses import replace

from pzc.compiler.model.genre import Genre, Puzzle
from pzc.compiler.model.traversal import breadth_first
from pzc.grammar.diagnostics import Diagnostic, PzError, raise_any


def check_annotations(puzzle: Puzzle) -> None:
    """Raises `PzError` for the mistakes. Each line is read in the genre where it is written."""
    found: list[Diagnostic] = []
    for genre in breadth_first([puzzle.genre], lambda own: (*own.bases, *own.grids.values())):
        written = (genre.generating or genre).annotations
        for kind in {a.kind for a in written if a.genre == genre.name and a.span.source.folder}:
            try:
                _read(kind, genre, puzzle)
            except PzError as mistake:
                found += mistake.diagnostics
    raise_any(found)


def _read(kind: str, genre: Genre, puzzle: Puzzle) -> None:
    if kind == "look":
        from pzc.compiler.model.styles import read_looks

        read_looks(genre)
    elif kind == "puzzlink":
        from pzc.formats.puzzlink.notation import forms_of
        from pzc.formats.pzprv3.notation import check_file_lines

        forms_of(genre)
        check_file_lines(genre)
    elif kind == "hint":
        from pzc.analysis.generate.hints import read_hints

        read_hints(replace(puzzle, genre=genre.generating or genre, grids={}))
