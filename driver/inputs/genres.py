"""Finds the genre that an option names: in the library, by a puzz.link id, or in a file."""

import os
from functools import lru_cache

from pzc.compiler.load import library_genre, library_path, open_file
from pzc.compiler.model.genre import Genre
from pzc.grammar.diagnostics import error
from pzc.inputs.imports import imported_by
from pzc.inputs.origins import Stamp, stamp_of


def rule_file(genre: str) -> str | None:
    path = genre if genre.lower().endswith(".pz") else genre.rpartition(":")[0]
    return path if path.lower().endswith(".pz") else None


def find_genres(wanted: str) -> list[Genre]:
    """A file stands for its genres; if it has none, for the rules of its first puzzle."""
    path = rule_file(wanted)
    if path is None:
        return [library_genre(wanted)]
    document = open_file(path)
    if name := wanted[len(path) + 1 :]:
        return [document.genre(name)]
    if document.genres:
        return sorted(document.genres.values(), key=lambda genre: genre.span.start)
    if not document.titles:
        raise error("E0804", f"`{path}` holds no genre and no puzzle")
    return [document.draft(0).genre]


def given_genre(wanted: str) -> Genre:
    """The genre of `--genre`. A file is parsed again only if it or an import has changed."""
    if rule_file(wanted):
        stamps = tuple((os.path.realpath(path), stamp_of(path)) for path in files_of(wanted))
        return _from_file(wanted, stamps)
    if not library_path(wanted):
        from pzc.formats.puzzlink.lookup import genre_with_id

        if found := genre_with_id(wanted.lower()):
            return found
    return library_genre(wanted)


def files_of(wanted: str | None) -> list[str]:
    """The author's files on which the genre of `--genre` depends."""
    path = wanted and rule_file(wanted)
    return [path, *imported_by([path])] if path else []


@lru_cache(maxsize=1)
def _from_file(wanted: str, stamps: tuple[tuple[str, Stamp], ...]) -> Genre:
    return find_genres(wanted)[-1]
