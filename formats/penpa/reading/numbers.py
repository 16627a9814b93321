"""Finds a number that has no place on the board, such as `stars`, where a link states it."""

import re
from collections.abc import Iterator
from contextlib import suppress

from pzc.compiler.model.genre import Genre, Puzzle
from pzc.compiler.model.styles import has_style
from pzc.formats.penpa.reading.placement import Placement
from pzc.formats.penpa.reading.points import Points
from pzc.formats.penpa.reading.unpacking import Layer, Link
from pzc.grammar.diagnostics import Diagnostic, PzError
from pzc.pictures.printed import NeedsAnswerError, printed_scope

_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_NUMBER = rf"(?<![\w/.-])([0-9]{{1,2}}|{'|'.join(_WORDS)})(?![\w/]|[.-][0-9])"
# A name that is the plural of a symbol may be written with that symbol.
_SIGNS = {"star": "★☆⭐"}
# "No two stars touch", "at most 2 stars in each row" and "difficulty: 3 stars" state no count.
_HEDGE = re.compile(r"\b(no|not|any|most|least|than|up to|or|if|except|difficult\w*|rat(ed|ing))\b")
_EACH = re.compile(r"\b(each(?! other)|every|per)\b")


class UnstatedError(PzError):
    def __init__(self, names: list[str]) -> None:
        listed, label = ", ".join(f"`{name}`" for name in names), names[0].replace(".", " ")
        message = f"this Penpa+ link does not state {listed}, and pzc does not guess a number"
        advice = (
            f"in Penpa+, write `{label}:` and the number under the board, or as a line of the rules"
        )
        super().__init__(Diagnostic("E0624", message, None, help=(advice,)))
        self.names = names


def printed_numbers(puzzle: Puzzle) -> Iterator[tuple[str, int | None]]:
    """Each number that has a default and that pictures show, with its value if that is known."""
    for prefix, part in puzzle.with_grids():
        for name, layer in part.genre.layers.items():
            is_single = layer.role == "given" and not (layer.domain or layer.type.optional)
            if is_single and layer.default and not has_style(part.genre, name, "hidden"):
                value = None
                with suppress(PzError, NeedsAnswerError):
                    if layer.type.kind in ("int", "among"):
                        value = printed_scope(puzzle, prefix).member(name)
                if type(value) is int:
                    yield prefix + name, value
                elif layer.type.kind == "int":
                    yield prefix + name, None


def _said(name: str, text: str) -> Iterator[re.Match[str]]:
    """As in `stars: 2`, `2 stars` and `2★`."""
    label = re.sub("[._]", "[ ._]", name.lower())
    forms = [rf"\b{label} ?[:=] ?{_NUMBER}"]
    if label.endswith("s"):
        forms.append(rf"{_NUMBER}[ -]{label}?\b")
    if signs := _SIGNS.get(name.removesuffix("s")):
        forms += [rf"{_NUMBER} ?[{signs}](?![{signs}])", rf"(?<![{signs}])[{signs}] ?=? ?{_NUMBER}"]
    return re.finditer("|".join(forms), text)


def _value(found: re.Match[str]) -> int:
    word = found[found.lastindex or 0]
    return _WORDS.index(word) if word in _WORDS else int(word)


def drawn_number(name: str, layer: Layer, points: Points, placement: Placement) -> int | None:
    """Takes out of the layer a note beside the board, if there is just one."""
    numbers, symbols = (layer.tables.get(table) for table in ("number", "symbol"))
    if not isinstance(numbers, dict):
        return None
    signs = {
        points.at(key.removesuffix("E")).spot: key
        for key, entry in (symbols.items() if isinstance(symbols, dict) else ())
        if isinstance(entry, list) and entry[1:2] == [name[:-1]] and name[:-1] in _SIGNS
    }
    notes = []
    for key, entry in numbers.items():
        x, y = spot = points.at(key.removesuffix("E").partition(",")[0]).spot
        if spot in placement.places or not (isinstance(entry, list) and entry):
            continue
        text = str(entry[0])[:60].strip().lower()
        near = (s for s in (spot, (x + 4, y), (x - 4, y)) if s not in placement.places)
        sign = next((signs[s] for s in near if s in signs), None)
        text += _SIGNS[name[:-1]][0] if sign else ""
        notes += [(key, sign, _value(found)) for found in _said(name, text) if found[0] == text]
    if len(notes) != 1:
        return None
    key, sign, value = notes[0]
    del numbers[key]
    if sign:
        del layer.tables["symbol"][sign]
    return value


def worded_number(name: str, link: Link, genre: Genre) -> int | None:
    """The number in the title and the rules, if all that they say of it agrees."""
    own_name = re.compile(re.escape(genre.name).replace(r"\-", "[ -]"))
    title, rules = (own_name.sub("_", text[:5000].lower()) for text in (link.title, link.rules))
    values = set() if _HEDGE.search(title) else set(map(_value, _said(name, title)))
    for sentence in re.split(r"\n|[.;!](?![0-9])", rules):
        is_rule = bool(_EACH.search(sentence))
        for found in _said(name, sentence):
            if found[0] == sentence.strip(" •") or (
                is_rule and not _HEDGE.search(sentence[: found.start()])
            ):
                values.add(_value(found))
    return values.pop() if len(values) == 1 else None
