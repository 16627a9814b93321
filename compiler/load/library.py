"""Where the library's files are. Nothing is read until it is needed."""

import os
from functools import cache

import pzc.genres

FOLDER = os.path.dirname(pzc.genres.__file__)
PRELUDE = os.path.join(FOLDER, "prelude.pz")


@cache
def _paths() -> dict[str, str]:
    families = [entry.path for entry in os.scandir(FOLDER) if entry.is_dir()]
    return {
        name.removesuffix(".pz"): os.path.join(family, name)
        for family in sorted(families)
        for name in os.listdir(family)
        if name.endswith(".pz")
    }


def library_names() -> tuple[str, ...]:
    """Every genre of the library, its common building blocks included."""
    return tuple(sorted(_paths()))


def library_path(name: str) -> str | None:
    return _paths().get(name.lower())
