"""Structural equality of items. A hybrid needs only one of two that are written alike."""

from dataclasses import fields, is_dataclass

from pzc.compiler.model.genre import Entry, Genre
from pzc.grammar.expressions import Name, Obeys

_IMMATERIAL = {"span", "sentence", "frame", "slot", "capitals", "many"}
_IMMATERIAL |= {"dotted", "block", "implication", "statement"}  # how the same thing is spelled


def alike(first: object, second: object) -> bool:
    """Whether two items have the same syntax tree, with names that refer to equal things.

    Spacing and sentences are ignored.
    """
    pending: list[tuple[object, object]] = [(first, second)]
    compared: set[tuple[int, int]] = set()
    while pending:
        a, b = pending.pop()
        if a is b:
            continue
        if type(a) is not type(b) or isinstance(a, Genre):
            return False
        if isinstance(a, Name) and isinstance(b, Name):
            resolved = "unresolved" not in (a.scope, b.scope)
            if a.name != b.name or (resolved and a.scope != b.scope):
                return False
            if resolved and a.scope == "def" and (id(a.target), id(b.target)) not in compared:
                compared.add((id(a.target), id(b.target)))
                pending.append((a.target, b.target))
        elif isinstance(a, Entry) and isinstance(b, Entry):
            pending.append((a.body.text.split(), b.body.text.split()))
        elif isinstance(a, Obeys) and isinstance(b, Obeys):
            pending += [(a.genre, b.genre), (a.without, b.without), (a.cells, b.cells)]
        elif is_dataclass(a):
            names = [field.name for field in fields(a) if field.name not in _IMMATERIAL]
            pending += [(getattr(a, name), getattr(b, name)) for name in names]
        elif isinstance(a, dict) and isinstance(b, dict):
            if a.keys() != b.keys():
                return False
            pending += [(a[key], b[key]) for key in a]
        elif isinstance(a, tuple | list) and isinstance(b, tuple | list):
            if len(a) != len(b):
                return False
            pending += zip(a, b)
        elif a != b:
            return False
    return True
