"""The files that a folder or a pattern stands for."""

import os
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pzc.inputs.sniffing import holds_puzzles

_BACKUP = re.compile(r"(?:~|#|\.(?:bak|old|orig|rej|swp|tmp))$", re.IGNORECASE)


class Found(NamedTuple):
    path: str
    passed_over: str = ""  # why it is not read: "excluded", "hidden" or "other"
    problem: OSError | None = None


def expanded(inputs: Iterable[str]) -> Iterator[str]:
    """Expands a pattern such as `*.pz`, which shells on Windows leave to the program."""
    for given in inputs:
        if re.search(r"[*?[]", given) and "://" not in given and not os.path.lexists(given):
            from glob import glob

            yield from sorted(glob(given, recursive=True)) or [given]
        else:
            yield given


def walk(folder: str, excluded: Iterable[str] = ()) -> Iterator[Found]:
    return _walk(folder, {os.path.realpath(path) for path in expanded(excluded)}, set())


def _walk(folder: str, excluded: set[str], visited: set[str]) -> Iterator[Found]:
    real = os.path.realpath(folder)
    if real in visited:  # by a symbolic link
        return
    visited.add(real)
    try:
        names = sorted(os.listdir(folder))
    except OSError as problem:
        yield Found(folder, problem=problem)
        return
    for name in names:
        path = os.path.join(folder, name)
        if name.startswith("."):
            yield Found(path, "hidden")
        elif excluded and os.path.realpath(path) in excluded:
            yield Found(path, "excluded")
        elif os.path.isdir(path):
            yield from _walk(path, excluded, visited)
        else:
            yield Found(path, "" if _is_input(path) else "other")


def _is_input(path: str) -> bool:
    if path.lower().endswith((".pz", ".pz.txt")):
        return True
    if _BACKUP.search(path):
        return False
    if not os.path.exists(path):  # a broken link, which may have led to a folder of puzzles
        return os.path.splitext(path)[1].lower() in ("", ".txt")
    return os.path.isfile(path) and holds_puzzles(path)
