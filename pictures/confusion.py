"""Finds the entries that look different in SVG, but alike in a poorer format such as text."""

import re
from collections.abc import Callable, Hashable

from pzc.compiler.model.values import Value
from pzc.pictures.likeness import Eye
from pzc.pictures.marks import Entry, Mark, Panel


def confused(panel: Panel, sign: Callable[[Mark], Hashable]) -> set[Entry]:
    """The entries that the format draws like another name or value. `sign` is what it draws."""
    eye, entries = Eye(), dict[Entry, list[Mark]]()
    for mark in panel.marks:
        entries.setdefault(mark.entry, []).append(mark)
    names: dict[Hashable, tuple[str, Hashable]] = {}
    values: dict[Hashable, tuple[Value, Hashable]] = {}
    found = set()
    for (name, key), marks in entries.items():
        first = marks[0]
        where = first.place.part if first.place.kind == "side" else first.place.kind
        where += first.role + str(first.rank * panel.has_lanes)
        general = [_general(mark) for mark in marks]
        seen = eye.sees_all(general)
        owner = names.setdefault((where, frozenset(map(sign, general))), (name, seen))
        if owner[0] != name and owner[1] != seen:
            found.add((name, key))
        value, seen = panel.values[name][1].get(key), eye.sees_all(marks)
        meant = values.setdefault((name, where, frozenset(map(sign, marks))), (value, seen))
        if meant[0] != value and meant[1] != seen:
            found.add((name, key))
    return found


def _general(mark: Mark) -> Mark:
    """The mark with its value blanked out, so that only its style is compared."""
    if mark.kind == "list":
        return mark._replace(items=("0", "0"))
    if mark.kind != "text":
        return mark
    form = "A" if mark.form.isalpha() else re.sub(r"-?\d+", "0", mark.form)
    return mark._replace(form=form, way=mark.way and "n")
