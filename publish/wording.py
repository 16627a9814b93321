"""Puts a puzzle's values into the words of a `say` line."""

import re

from pzc.compiler.evaluate import Evaluation
from pzc.compiler.model.genre import Def, Genre, Layer, Wording
from pzc.compiler.model.usage import reached
from pzc.compiler.model.values import Bag, Value, ordered
from pzc.grammar.diagnostics import did_you_mean, error
from pzc.grammar.expressions import Name

_BLANK = re.compile(r"\{(\w+)(?::([^{}]+))?\}")


def told_names(wording: Wording, genre: Genre) -> set[str]:
    """The names whose values it tells, with those that they are worked out from."""
    names = set() if wording.is_description else {x for x, _ in _BLANK.findall(wording.text)}
    bodies = [genre.defs[name].body for name in names if name in genre.defs]
    return names | {x.name for x in reached(bodies, [genre]) if isinstance(x, Name)}


def filled(wording: Wording, genre: Genre, evaluation: Evaluation, prefix: str) -> str:
    """`{x}` is a value, `{x:or}` a list of choices, and `{x:star}` a number of stars.

    `{x:this|that}` is `this` if x is true, and otherwise `that`.
    """

    def fill(blank: re.Match[str]) -> str:
        name, manner = blank[1], blank[2] or ""
        item = genre.value(name)
        if isinstance(item, Def):
            value = evaluation.value(item, prefix)
        elif isinstance(item, Layer) and item.role == "given":
            value = evaluation.givens[prefix + name]
        else:
            advice = did_you_mean(name, [*genre.layers, *genre.defs])
            raise error("E0771", f"`{blank[0]}` names no given or def", wording.span, *advice)
        if type(value) is bool and "|" in manner:
            return manner.split("|", 1)[not value]
        words = None if "|" in manner else in_words(value, "or" if manner == "or" else "and")
        if words is None:
            wanted = "true or false" if "|" in manner else "a number, a symbol or a list of them"
            raise error("E0771", f"`{blank[0]}` needs a value that is {wanted}", wording.span)
        return words if manner in ("", "or") else f"{words} {manner}{'s' * (value != 1)}"

    return wording.text if wording.is_description else _BLANK.sub(fill, wording.text)


def in_words(value: Value, last: str = "and") -> str | None:
    """As in "4", "1 to 9" or "A, B and C". None for what only a picture can show."""
    if type(value) in (int, str):
        return str(value)
    if isinstance(value, frozenset):
        items = ordered(value)
    elif isinstance(value, Bag):
        items = value.items
    elif type(value) is tuple:
        items = value
    else:
        return None
    if not items:
        return "none"
    if last == "and" and is_range(items):
        return f"{items[0]} to {items[-1]}"
    words = [_item(item) for item in items]
    if None in words:
        return None
    *most, final = map(str, words)
    return f"{', '.join(most)} {last} {final}" if most else final


def _item(item: Value) -> str | None:
    if type(item) is tuple and all(type(part) in (int, str) for part in item):
        return f"({', '.join(map(str, item))})"
    return str(item) if type(item) in (int, str) else None


def is_range(items: tuple[Value, ...]) -> bool:
    first = items[0] if len(items) > 1 else None
    return type(first) is int and items == tuple(range(first, first + len(items)))
