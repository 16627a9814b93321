"""Reads a genre's `look` lines. docs/pictures.md describes the vocabulary."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple

from pzc.compiler.model.boards.board import COMPASS
from pzc.compiler.model.genre import Genre, Note
from pzc.compiler.model.values import UNKNOWN, Value
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.expressions import Binary, Call, Const, Expr, ListOf, Name

# Each colour as ink, and as the ground of a cell.
COLOURS = {
    "black": ("#000", "#000"),
    "dark": ("#555", "#707070"),
    "grey": ("#999", "#bbb"),
    "gray": ("#999", "#bbb"),
    "light": ("#ccc", "#ddd"),
    "white": ("#fff", "#fff"),
    "red": ("#d33", "#fbb"),
    "orange": ("#e82", "#fda"),
    "yellow": ("#ec2", "#fea"),
    "green": ("#294", "#beb"),
    "blue": ("#37d", "#bdf"),
    "purple": ("#84b", "#dcf"),
    "pink": ("#e6a", "#fde"),
    "brown": ("#853", "#dcb"),
}
SIZES = {"tiny": 0.35, "small": 0.6, "large": 1.2}
OUTLINES = ("circle", "dot", "square", "diamond", "triangle", "hexagon")
EMBLEMS = ("star", "bulb", "mine", "tent", "tree", "cross", "plus", "minus", "sun", "moon")
SHAPES = (*OUTLINES, *EMBLEMS, "waves", "fish")
PATHS = ("line", "band", "thermometer", "pointer", "ring")
AREAS = ("borders", "dashed", "cage")
GRIDS = ("solid", "dashed", "dots", "plain")
_WITH_TEXT = ("text", "corner", "letters", "joined")
_BARE = ("hidden", "legend", "far", "lane", "tints", "compass", "sketch")
_READERS = ("ship", "arrow", "inequality", "half", "slash", "pips", "diagonal", "spoke")
_GROUNDS = ("fill", "block")
STYLES = (*SHAPES, *PATHS, *AREAS, *_WITH_TEXT, *_BARE, *_READERS, *_GROUNDS, "links")


class Style(NamedTuple):
    name: str
    colour: str = ""
    size: float = 1.0
    way: str = ""
    text: str | None = None
    values: tuple[Value, ...] = ()  # what `when` matches, or the position that `item` takes
    inner: "tuple[Style, ...]" = ()


Look = tuple[Style, ...]


def read_looks(genre: Genre) -> dict[str, Look]:
    """The look in force for each name. Raises `PzError` for a bad one."""
    looks: dict[str, Look] = {}
    for note in genre.notes:
        if note.kind != "look":
            continue
        for head in note.heads:
            name = _subject(genre, note, head)
            if name == "grids":
                looks[name] = (_layout(genre, note),)
                continue
            read = _board_style if name == "board" else _style
            looks[name] = tuple(map(read, note.body))
    return looks


def is_dark(colour: str, ground: bool) -> bool:
    """Whether text on it should be white."""
    red, green, blue = _channels(paint(colour, ground))
    return 3 * red + 6 * green + blue < 1250


def contrast(one: str, two: str) -> int:
    """The largest difference in a channel of two paints, from 0 to 255."""
    return max(abs(a - b) for a, b in zip(_channels(one), _channels(two)))


def _channels(code: str) -> bytes:
    return bytes.fromhex(code[1:] if len(code) == 7 else "".join(x * 2 for x in code[1:]))


def paint(colour: str, ground: bool = False) -> str:
    return COLOURS[colour][ground] if colour in COLOURS else colour


def _unknown(what: str, word: str, expr: Expr, known: Iterable[str]) -> PzError:
    hints = [f"did you mean `{close}`?" for close in get_close_matches(word, list(known), 1)]
    return error("E0390", f"`{word}` is not {what}", expr.span, *hints)


def _subject(genre: Genre, note: Note, head: Expr) -> str:
    if not isinstance(head, Name):
        raise error("E0391", "a look starts with the name of what it draws", head.span)
    values = [name for name, member in genre.defs.items() if member.parameters is None]
    known = ["board", "grids", *genre.layers, *genre.clues, *genre.shows, *values]
    # An inherited look may name something that has since been dropped.
    if note.genre == genre.name and head.name not in known:
        raise _unknown("a layer, clue, show or value of this genre", head.name, head, known)
    return head.name


def _board_style(expr: Expr) -> Style:
    known = (*GRIDS, "diagonals")
    if not isinstance(expr, Name) or expr.name not in known:
        raise _unknown(f"a style of board ({', '.join(known)})", expr.span.text, expr, known)
    return Style(expr.name)


def _layout(genre: Genre, note: Note) -> Style:
    """Its text names the value that says how many grids stand in a row."""
    expr = note.body[0]
    member = genre.defs.get(expr.name) if isinstance(expr, Name) else None
    if len(note.body) > 1 or member is None or member.parameters is not None:
        example = "for example `def abreast = 2` and `look grids: abreast`"
        raise error("E0391", "expected the name of one `def` of a number", expr.span, example)
    return Style("abreast", text=member.name)


def _style(expr: Expr) -> Style:
    if isinstance(expr, Call) and not expr.dotted and not expr.keywords:
        head, arguments = expr.function, expr.arguments
    elif isinstance(expr, Name):
        head, arguments = expr, ()
    else:
        raise error("E0391", "expected a style, such as `circle` or `fill(blue)`", expr.span)
    if head.name in ("when", "item"):
        return _choice(head.name, arguments, expr)
    if head.name not in STYLES:
        raise _unknown("a style", head.name, head, (*STYLES, "when", "item"))
    if arguments and head.name in _BARE:
        raise error("E0391", f"`{head.name}` takes no arguments", arguments[0].span)
    style = Style(head.name)
    for argument in arguments:
        style = _with_argument(style, argument)
    return style


def _choice(name: str, arguments: tuple[Expr, ...], expr: Expr) -> Style:
    if len(arguments) < 2:
        example = f"for example `{name}(1, circle)`"
        raise error("E0391", f"`{name}` needs a value and then a style", expr.span, example)
    first = arguments[0]
    listed = [item for item, _ in first.items] if isinstance(first, ListOf) else [first]
    values = tuple(map(_constant, listed))
    if name == "item" and not (len(values) == 1 and type(values[0]) is int and values[0] > 0):
        raise error("E0391", "`item` needs a position, counted from 1", first.span)
    return Style(name, values=values, inner=tuple(map(_style, arguments[1:])))


def _constant(expr: Expr) -> Value:
    match expr:
        case Const():
            return expr.value
        case Name(name="unknown"):
            return UNKNOWN
        case Binary(operator="-", left=Const(value=0), right=Const(value=int(number))):
            return -number
    raise error("E0391", "expected a number, a word in quotes or `unknown`", expr.span)


def _with_argument(style: Style, argument: Expr) -> Style:
    match argument:
        case Const(value=str(text)) if re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", text):
            return style._replace(colour=text)
        case Const(value=str(text)) if style.name in _WITH_TEXT:
            return style._replace(text=text)
        case Const(value=int(percent)) if 5 <= percent <= 300:
            return style._replace(size=percent / 100)
        case Name(name=word) | Const(value=str(word)):
            if word in COLOURS:
                return style._replace(colour=word)
            if word in SIZES:
                return style._replace(size=SIZES[word])
            if word in COMPASS:
                return style._replace(way=word)
    known = (*COLOURS, *SIZES)
    raise _unknown("a colour, a size or a direction", argument.span.text, argument, known)
