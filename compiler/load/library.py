"""The index of the library's files. Nothing is parsed here, and nothing read until it is needed."""

import os
from functools import cache

import pzc.genres
from pzc.grammar.diagnostics import error

FOLDER = os.path.dirname(pzc.genres.__file__)
PRELUDE = os.path.join(FOLDER, "prelude.pz")


def index_of(folder: str) -> dict[str, str]:
    """The path of each genre, by name. The file `FAMILY/NAME.pz` holds the genre NAME."""
    paths: dict[str, str] = {}
    for family in sorted(entry.path for entry in os.scandir(folder) if entry.is_dir()):
        for file in os.listdir(family):
            if file.endswith(".pz") and not file.startswith("."):
                name, path = file.removesuffix(".pz").lower(), os.path.join(family, file)
                if name in paths:
                    message = f"the library has `{name}` twice: in {paths[name]} and {path}"
                    raise error("E0302", message, None, "rename or delete one of them")
                paths[name] = path
    return dict(sorted(paths.items()))


@cache
def _index() -> dict[str, str]:
    return index_of(FOLDER)


def library_names() -> tuple[str, ...]:
    """Every genre of the library, its common building blocks included."""
    return tuple(_index())


def library_path(name: str) -> str | None:
    return _index().get(name.lower())


@cache
def quoted_words() -> dict[str, list[str]]:
    """For each word that stands in quotes in the library, the genres whose files have it.

    A search for a link's id need load only those, since parsing every file takes a second.
    """
    found: dict[str, list[str]] = {}
    for name, path in _index().items():
        with open(path, "rb") as file:
            for word in {part for part in file.read().split(b'"') if b" " not in part}:
                found.setdefault(word.decode(errors="replace"), []).append(name)
    return found
