"""The files that a .pz file depends on, found without parsing, so that one in error counts too."""

import os
import re
from collections.abc import Callable, Iterable

from pzc.grammar.diagnostics import PzError
from pzc.grammar.text import read_text

_IMPORT = re.compile(r'^[^\S\n]*+import\s*+"((?:[^"\\\n]|\\.)*+)"', re.MULTILINE)


def imported_by(paths: Iterable[str], may_read: Callable[[str], bool] = bool) -> list[str]:
    """The paths that a file imports, directly or not, and whether or not they exist.

    Symbolic links in them are not resolved. Only real paths that pass `may_read` are opened.
    """
    found: dict[str, None] = {}
    pending, seen = list(paths), set()
    while pending:
        real = os.path.realpath(pending.pop())
        if real in seen or not may_read(real) or not os.path.isfile(real):
            continue
        seen.add(real)
        try:
            text = read_text(real, errors="replace")
        except PzError:
            continue
        for written in dict.fromkeys(_IMPORT.findall(text)):
            path = os.path.join(os.path.dirname(real), re.sub(r'\\(["\\])', r"\1", written))
            if path.lower().endswith(".pz") and "\0" not in path:
                found[path] = None
                pending.append(path)
    return list(found)
