"""Finds the library genre that a link's tags name."""

import re

from pzc.compiler.load import library_genre, library_names
from pzc.compiler.load.library import quoted_words
from pzc.compiler.model.genre import Genre
from pzc.formats.puzzlink.lookup import genre_with_id
from pzc.grammar.diagnostics import error

# These switch something on in Penpa+, and name no rules.
_SWITCHES = ("noconflict", "alphabet", "non-alphanumeric")
_ADVICE = "a link holds only a drawing, so name its rules with --genre, as in `--genre akari`"


def _squeezed(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", name.lower())


def _named(tag: str) -> Genre | None:
    """A tag may hold several names, as in "slant (gokigen)". Spaces and hyphens do not count."""
    names = {_squeezed(name): name for name in library_names()}
    for word in filter(None, map(_squeezed, re.split(r"[()/]", tag[:100]))):
        if word in names:
            return library_genre(names[word])
        if found := genre_with_id(word):
            return found
        quoting = {
            x for text, own in quoted_words().items() if _squeezed(text) == word for x in own
        }
        genres = map(library_genre, sorted(quoting))
        if known := [x for x in genres if word in map(_squeezed, x.other_names)]:
            return known[0]
    return None


def tagged_genre(tags: list[str]) -> Genre:
    tags = [tag for tag in dict.fromkeys(tags) if tag not in _SWITCHES]
    if not tags:
        raise error("E0623", "this Penpa+ link has no genre tag", None, _ADVICE)
    if len(tags) == 1 and (genre := _named(tags[0])):
        return genre
    listed = ", ".join(repr(tag[:40]) for tag in tags[:5])
    message = f"this Penpa+ link is tagged {listed}, which does not name one genre of the library"
    raise error("E0623", message, None, _ADVICE)
