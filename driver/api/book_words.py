"""Which of the editor's own words stand for which puzzle."""

from collections.abc import Iterator, Mapping, Sequence

from pzc.analysis.fingerprints import digest
from pzc.analysis.keys.parts import usual_key
from pzc.api.book_inputs import Entry
from pzc.api.book_likeness import rules_identity
from pzc.api.book_order import entries_named, some_of
from pzc.compiler.load import library_genre
from pzc.compiler.model.genre import Genre
from pzc.grammar.diagnostics import did_you_mean, error
from pzc.publish.book.settings import OwnWords, Settings
from pzc.publish.book.tables import BAD_SETTING, Written

_VARIANT = " (variant)"
_ITS_OWN = 'give it `rules` of its own, under `[puzzle."FILE"]`'


def own_words(entries: Sequence[Entry], settings: Settings) -> dict[Entry, OwnWords]:
    """A puzzle's own, or else its genre's."""
    found = dict.fromkeys(entries, OwnWords())
    for name, words in settings.puzzles.items():
        for entry in entries_named(name, entries):
            found[entry] = _merged(words, found[entry])
    for name, words in settings.genres.items():
        members = _members(name, entries)
        if words.rules:
            _refuse_mixture([entry for entry in members if not found[entry].rules], name)
        for entry in members:
            keys = [usual_key((x,)) for x in (entry.puzzle.genre, _ruling(entry.puzzle.genre))]
            fitting = words if digest(keys[0]) == digest(keys[1]) else words._replace(key="")
            found[entry] = _merged(found[entry], fitting)
    return found


def untranslated(words: Mapping[Entry, OwnWords], settings: Settings) -> Iterator[str]:
    """A warning, if the library's English rules stand in a book in another language."""
    names = [x.name for x, own in words.items() if not own.rules and _uses_library(x.puzzle.genre)]
    if names and settings.language.partition("-")[0] != "en":
        yield f"the rules of {some_of(names)} are in English, as book.toml gives none"


def _members(name: Written, entries: Sequence[Entry]) -> list[Entry]:
    genres = {entry: _ruling(entry.puzzle.genre).name for entry in entries}
    if members := [entry for entry in entries if genres[entry] == name.text.lower()]:
        return members
    known = sorted(set(genres.values()))
    advice = did_you_mean(name.text, known) or (f"it has {some_of(known)}",)
    if name.text.lower() + _VARIANT in known:
        advice = (f"if a puzzle changes the genre's rules, {_ITS_OWN}",)
    raise error(BAD_SETTING, f"the book has no `{name.text}` puzzle", name.span, *advice)


def _refuse_mixture(entries: Sequence[Entry], name: Written) -> None:
    """One text cannot be right for puzzles whose options differ."""
    kinds = list({rules_identity(entry.puzzle): entry for entry in entries}.values())
    if len(kinds) > 1:
        message = f"{kinds[1].name} has other options or another board than {kinds[0].name}"
        raise error(BAD_SETTING, message, name.span, _ITS_OWN)


def _ruling(genre: Genre) -> Genre:
    """The genre that a puzzle names, if its own lines change only such things as looks and keys."""
    if not (genre.name.endswith(_VARIANT) and genre.parents):
        return genre
    own = next((base for base in genre.bases if base.name == genre.parents[0]), None)
    parent = own or library_genre(genre.parents[0].removesuffix(_VARIANT))
    return parent if digest(parent) == digest(genre) else genre


def _uses_library(genre: Genre) -> bool:
    spans = [x.span for x in genre.rules.values()] + [x.span for x in genre.clues.values()]
    return any(not x.source.folder for x in spans) or any(map(_uses_library, genre.grids.values()))


def _merged(first: OwnWords, second: OwnWords) -> OwnWords:
    return OwnWords._make(own or other for own, other in zip(first, second))
