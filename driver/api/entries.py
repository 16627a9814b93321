"""A puzzle's entries as plain Python values, and copies of it with other entries."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from pzc.analysis.editing import home_of
from pzc.compiler.data.declared import COLLECTIONS, Target
from pzc.compiler.data.drawings import path_texts
from pzc.compiler.data.places import find_place, looks_like_place, place_label
from pzc.compiler.data.reader import printed_targets, solved_targets
from pzc.compiler.data.rereading import Typed, reread
from pzc.compiler.data.spelling import members, place_name, shape_picture, untyped_word
from pzc.compiler.data.words import Word, quoted
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.genre import Puzzle, Type
from pzc.compiler.model.values import (
    UNKNOWN,
    Bag,
    Drawing,
    Partition,
    Place,
    Shape,
    Value,
    expect_list,
    expect_map,
    expect_places,
    ordered,
)
from pzc.grammar.diagnostics import did_you_mean, error
from pzc.grammar.source import Source, Span

Key = str | tuple[str, ...]


def plain_layers(puzzle: Puzzle, values: Mapping[str, Value], is_pin: bool) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in values.items():
        board, target = _target(puzzle, name, is_pin)
        if target.domain is None:
            found[name] = _plain(board, value)
        else:
            held = expect_map(value)
            found[name] = {_key(board, target, k): _plain(board, held[k]) for k in ordered(held)}
    return found


def with_entry(puzzle: Puzzle, name: str, place: Key | None, value: object) -> Puzzle:
    board, target = _target(puzzle, name, is_pin=False)
    if (place is None) != (target.domain is None):
        wanted = "needs a place" if target.domain else "has no places, so give None for the place"
        raise error("E0206", f"`{name}` {wanted}")
    typed = Typed(name, _entry(board, target, place, value))
    return reread(_without(puzzle, name, place), [typed])


def without_entry(puzzle: Puzzle, name: str, place: Key | None) -> Puzzle:
    target = _target(puzzle, name, is_pin=False)[1]
    if place is not None and target.domain is None:
        raise error("E0206", f"`{name}` has no places")
    return reread(_without(puzzle, name, place))


def with_pin(puzzle: Puzzle, layers: Mapping[str, object]) -> Puzzle:
    typed = []
    for name, value in layers.items():
        board, target = _target(puzzle, name, is_pin=True)
        if target.domain is None:
            text = _entry(board, target, None, value)
        elif isinstance(value, Mapping):
            text = "; ".join(_entry(board, target, key, item) for key, item in value.items())
        else:
            raise error("E0205", f"`{name}` needs a dict from place to value")
        typed.append(Typed(name, text or ".", is_pin=True))
    return reread(replace(puzzle, solution=None), typed)


def _target(puzzle: Puzzle, name: str, is_pin: bool) -> tuple[Board, Target]:
    grid, own = home_of(puzzle, name)
    targets = (solved_targets if is_pin else printed_targets)(grid.genre)
    if own not in targets:
        what = "answer" if is_pin else "given or clue"
        advice = did_you_mean(own, list(targets))
        raise error("E0201", f"this puzzle has no {what} called `{name}`", None, *advice)
    return grid.board, targets[own]


def _plain(board: Board, value: Value) -> object:
    if value is None or isinstance(value, int):
        return value
    if value is UNKNOWN:
        return "?"
    if isinstance(value, str):
        return quoted(value) if value == "?" or value.startswith('"') else value
    if isinstance(value, Place):
        return place_label(board, value)
    if isinstance(value, Drawing):
        return path_texts(board, value)
    if isinstance(value, Partition):
        return [_plain(board, part) for part in value.parts]
    if isinstance(value, Shape):
        return shape_picture(board, value)
    if type(value) in (tuple, frozenset, Bag):
        return [_plain(board, item) for item in members(value)]
    return untyped_word(board, value)


def _key(board: Board, target: Target, key: Value) -> Key:
    assert target.domain
    if target.domain.aimed:
        place, way = expect_list(key)
        return place_name(board, place), str(way)
    if target.domain.kind == "figure":
        return tuple(place_label(board, place) for place in expect_places(key))
    if target.domain.kind == "room":
        return place_label(board, expect_places(key)[0])
    if isinstance(key, Place) or target.domain.kind in ("row", "column"):
        return place_name(board, key)
    return untyped_word(board, key)


def _without(puzzle: Puzzle, name: str, place: Key | None) -> Puzzle:
    first, _, rest = name.partition(".")
    if rest and first in puzzle.grids:
        grid = _without(puzzle.grids[first], rest, place)
        return replace(puzzle, grids={**puzzle.grids, first: grid})
    data = {other: value for other, value in puzzle.data.items() if other != name}
    if place is not None and name in puzzle.data:
        board, target = _target(puzzle, name, is_pin=False)
        held = expect_map(puzzle.data[name])
        gone = set(_keys_at(board, target, held, place))
        data[name] = {key: value for key, value in held.items() if key not in gone}
    return replace(puzzle, data=data)


def _keys_at(board: Board, target: Target, held: Mapping[Value, Value], at: Key) -> Iterator[Value]:
    """A place may have several names, and a room goes by any of its cells."""

    def found(text: str) -> Value:
        return find_place(board, Word(text, Span(Source("<edit>", text), 0, len(text)))) or text

    wanted = tuple(map(found, at)) if isinstance(at, tuple) else found(at)
    for key in held:
        if (
            wanted == key
            or at == _key(board, target, key)
            or (isinstance(key, frozenset) and wanted in key)
        ):
            yield key


def _entry(board: Board, target: Target, place: Key | None, value: object) -> str:
    """As it would be typed in a list."""
    kind, domain = target.type, target.domain
    if domain is None:
        if not isinstance(value, list | tuple) or kind.kind == "tuple":
            return _word(board, kind, value)
        if kind.kind == "lines":
            return "; ".join(map(_bare, value)) or "."
        if kind.kind == "partition":
            return "; ".join(map(_figure, value)) or "."
        if kind.kind in COLLECTIONS:
            return "; ".join(_word(board, kind.parts[0], item) for item in value) or "."
        return _word(board, kind, value)
    if domain.aimed:
        if not isinstance(place, tuple) or len(place) != 2:
            raise error("E0206", f'`{target.name}` needs a place and a way, as in ("r1c2", "e")')
        written = "" if value is True else _word(board, kind, value)
        return f"{_bare(place[0])} {written}:{_bare(place[1])}"
    key = _figure(place) if domain.kind == "figure" else _bare(place)
    return key if value is True else f"{key} {_word(board, kind, value)}"


def _figure(places: object) -> str:
    if not isinstance(places, list | tuple):
        raise error("E0206", f"expected a list of places, but found {places!r}")
    return "[" + " ".join(_bare(place).replace(" ", "") for place in places) + "]"


def _bare(text: object) -> str:
    if not isinstance(text, str) or not text or (text[0] != '"' and set(text) & set(";#\n|")):
        raise error("E0206", f'expected a place, such as "r1c2", but found {text!r}')
    return text


def _word(board: Board, kind: Type, value: object) -> str:
    if value is None:
        return "none" if kind.kind == "among" else "-"
    if isinstance(value, int):
        return str(value).lower()
    if isinstance(value, str) and "\n" not in value:
        if value == "?" or (len(value) > 1 and value[0] == value[-1] == '"'):
            return value
        is_place = looks_like_place(value) or value.lower() in board.named_cells
        if kind.kind in ("symbol", "shape") or (kind.kind == "among" and not is_place):
            return quoted(value)
        return _bare(value).replace(" ", "") if is_place else untyped_word(board, value)
    if isinstance(value, list | tuple | set | frozenset):
        parts = kind.parts or (kind,)
        words = [_word(board, parts[min(at, len(parts) - 1)], x) for at, x in enumerate(value)]
        return ("[{}]" if kind.kind in COLLECTIONS else "({})").format(",".join(words))
    raise error("E0205", f"{value!r} cannot be written in a puzzle")
