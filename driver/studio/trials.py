"""Tries values at one place, so that a setter need not guess which of them leave a solution."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pzc.analysis.verdict import decide
from pzc.compiler.data.rereading import reread
from pzc.grammar.diagnostics import PzError
from pzc.studio.editing.requests import edited
from pzc.studio.sketches import Json, Snapshot

_CANNOT_BE_MEANT = ("E0205", "E0214", "E0215", "E0217")


def verdicts(file: Snapshot, edits: Sequence[Json]) -> Iterator[str]:
    """What the draft's verdict would be after each edit alone. Nothing is written."""
    for edit in edits:
        try:
            yield decide(reread(replace(edited(file, edit), solution=None))).status
        except PzError as problem:
            if any(each.code not in _CANNOT_BE_MEANT for each in problem.diagnostics):
                raise
            yield "none"
