"""Finding a genre of the library by its names or its rules."""

import re
import unicodedata
from collections.abc import Iterable

from pzc.api.genres import Genre, list_genres

IS_A_NAME, IN_A_NAME, IN_THE_DESCRIPTION, IN_THE_RULES = range(4)


def search_genres(words: str) -> list[Genre]:
    """The library's genres that have all the words, best first: names count before rules."""
    return [genre for _, genre in ranked(words, list_genres())]


def ranked(words: str, genres: Iterable[Genre]) -> list[tuple[int, Genre]]:
    """Each genre that matches, with where it does. Short names come first: few are variants."""
    wanted = _words(words)
    found = [(rank, g) for g in genres if wanted and (rank := _rank(wanted, g)) is not None]
    return sorted(found, key=lambda pair: (pair[0], _precedence(wanted, pair[1])))


def _precedence(wanted: list[str], genre: Genre) -> tuple[bool, int]:
    return not _is_name(wanted, genre.name), len(genre.name)


def _rank(wanted: list[str], genre: Genre) -> int | None:
    names = [genre.name, *genre.other_names]
    if any(_is_name(wanted, name) for name in names):
        return IS_A_NAME
    run_together = " ".join("".join(_words(name)) for name in names)
    if all(word in run_together for word in wanted):
        return IN_A_NAME
    heading = [*names, genre.description]
    if _has_all(wanted, heading):
        return IN_THE_DESCRIPTION
    items = (genre.givens, genre.answers, genre.rules, genre.clues)
    rules = [text for each in items for pair in each.items() for text in pair]
    return IN_THE_RULES if _has_all(wanted, heading + rules) else None


def _is_name(wanted: list[str], name: str) -> bool:
    own = _words(name)
    return sorted(own) == sorted(wanted) or "".join(own) == "".join(wanted)


def _has_all(wanted: list[str], texts: list[str]) -> bool:
    """Whether each word, less a plural `s`, starts a word of the texts."""
    text = " " + " ".join(_words(" ".join(texts)))
    return all(f" {word.removesuffix('s') if len(word) > 3 else word}" in text for word in wanted)


def _words(text: str) -> list[str]:
    """Without case, accents or punctuation."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFC", plain))
