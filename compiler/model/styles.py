"""The styles that a `look` may use, one record each, and the reader of `look` lines.

pictures/styles.py draws each style. docs/make_styles.py writes the tables of docs/styles.md from
these records.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from pzc.compiler.model.boards.board import COMPASS
from pzc.compiler.model.genre import Annotation, Genre
from pzc.compiler.model.values import UNKNOWN, Value
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.expressions import Binary, Call, Const, Expr, ListOf, Name

_GREYS = ("black", "dark", "grey", "gray", "light", "white")
COLOURS = (*_GREYS, "red", "orange", "yellow", "green", "blue", "purple", "pink", "brown")
SIZES = {"tiny": 0.35, "small": 0.6, "large": 1.2}
OUTLINES = ("circle", "dot", "square", "diamond", "triangle", "hexagon")
_EMBLEMS = ("star", "bulb", "mine", "tent", "tree", "cross", "plus", "minus", "sun", "moon")
SHAPES = (*OUTLINES, *_EMBLEMS, "waves", "fish", "chequer")
GRIDS = ("solid", "dashed", "dots", "plain")
BOARD_STYLES = (*GRIDS, "diagonals", "spaced")
BLANK = r"\{(\d{0,2})\}"  # in the form of a label: the value, or one of its items


class StyleRecord(NamedTuple):
    """What a style is called, takes and is for.

    `parameters` are among colour, size, direction and text; `when` and `item` take a value or a
    position, and then styles. `layers` are among place (a cell, edge, vertex or outside position),
    cell, edge, row (or column), figure, partition and lines. `values` are the types that the style
    shows by itself, as they are declared; any other value is written on top. Empty means any.
    """

    name: str
    group: str  # place, text, stroke, choice, legend or finish: the table that lists it
    parameters: tuple[str, ...]
    layers: tuple[str, ...]
    values: tuple[str, ...]
    sentence: str


def _style(name: str, group: str, takes: str, layers: str, values: str, text: str) -> StyleRecord:
    types = tuple(filter(None, values.split("; ")))
    return StyleRecord(name, group, tuple(takes.split()), tuple(layers.split()), types, text)


_INK, _ALL = "colour size", "colour size direction"
# fmt: off
STYLES = {record.name: record for record in (
    _style("fill", "place", _INK, "cell figure", "bool; symbol",
           "The cell's ground. With no colour, the one that the value names."),
    _style("block", "place", "colour", "cell figure", "bool", "A black cell."),
    _style("tints", "place", "", "cell partition", "",
           "A different pale fill for each value, or each part of a partition."),
    *(_style(name, "place", _ALL, "place", "bool; symbol",
             "That shape. With no colour, the one that the value names.") for name in OUTLINES),
    *(_style(name, "place", _ALL, "place", "bool", "That symbol.")
      for name in SHAPES if name not in OUTLINES),
    _style("ship", "place", _ALL, "cell", "bool; dir; symbol",
           "Ships with rounded ends. A direction is an end whose tip points that way, `\"single\"` "
           '(or `"o"`) and `"middle"` (or `"m"`) are those parts, `"water"` is waves, and anything '
           "else is a part of unknown form. A bank of shapes is drawn as a fleet."),
    _style("arrow", "place", _ALL, "cell figure", "dir; set(dir); tuple(int, dir)",
           "An arrow, arrows from one centre, or a number with its arrow. On a figure, a circle in "
           "the first cell and an arrow through the others."),
    _style("inequality", "place", _ALL, "edge", "dir; symbol; cell",
           'A sign: `"<"` or `">"` between the two cells in reading order, or a direction or cell '
           "at which it points."),
    _style("half", "place", _ALL, "cell", "symbol; int",
           'A black half cell, in the corner `"nw"`, `"ne"`, `"se"` or `"sw"` (or 1 to 4).'),
    _style("slash", "place", _ALL, "cell", "symbol",
           'A diagonal of the cell, to the corner that the value names, or `"/"`.'),
    _style("bar", "place", _ALL, "cell", "symbol",
           'A line right through the cell: `"h"` across, `"v"` down, or `"+"` both.'),
    _style("wedge", "place", _ALL, "cell", "dir; set(dir)",
           "The black triangle between the cell's centre and its side in each direction."),
    _style("arrowhead", "place", _ALL, "cell edge", "dir",
           "The head of an arrow, to show which way a line runs or where it stops."),
    _style("spoke", "place", _ALL, "cell", "dir; set(dir)",
           "Lines from the centre to the cell's sides; on a `circle`, dots on its rim."),
    _style("sketch", "place", "", "cell", "set(tuple(int, int, dir))",
           'A small drawing, made of unit lines `(row, column, "e" or "s")`. In the legend, a word '
           'such as `"##./o.o"` as a picture: `#` is a square, `o` a circle and `@` both. '
           "With `dot`, `#` is a dot."),
    _style("pips", "place", _INK, "cell", "int", "The face of a die, 1 to 9."),
    _style("diagonal", "place", "colour direction", "cell row", "tuple(int, int)",
           "A sum cell, for a clue `at cell, dir`, a clue outside, or a pair (across, down). "
           "`diagonal(e)` and `diagonal(s)` are its two halves. A `?` in a pair is left blank."),
    _style("compass", "place", "", "cell", "list(int)",
           "A cell in quarters, for a clue `at cell, dir`, or a list (north, east, south, west). "
           "A `?` in the list is left blank."),

    _style("text", "text", _ALL + " text", "place row figure", "",
           'The value. `text("S")` writes those characters in its place.'),
    _style("corner", "text", _ALL + " text", "cell figure", "",
           "The value, small, in the top left or another corner."),
    _style("letters", "text", "text", "place row figure", "int; list(int)",
           'A, B, C for 1, 2, 3. `letters("XYZ")` uses those characters.'),
    _style("zero", "text", "text", "place row figure", "int; list(int)",
           'Other characters for 0, also in a list: `zero("*")`.'),
    _style("joined", "text", "text", "place row figure", "list(int)",
           'A list as one word. `joined("-")` puts a hyphen between the items.'),

    _style("borders", "stroke", _INK, "partition edge figure cell", "bool",
           "Thick lines: a partition's borders, a layer's edges, or the outline of a figure or of "
           "a set of cells."),
    _style("dashed", "stroke", _INK, "partition edge figure cell", "bool",
           "As `borders`, but dashed."),
    _style("cage", "stroke", "colour", "partition figure cell", "bool",
           "A dashed line just inside each part, figure or room."),
    _style("links", "stroke", _INK, "edge", "bool",
           "Each edge as a line between the centres of its cells."),
    _style("bridges", "stroke", _INK, "edge", "bool; int",
           "As `links`, but a 2 is a double line and a 0 is no line. A printed number is "
           "written too."),
    _style("segments", "stroke", _INK, "figure lines", "bool",
           "A thin line that runs straight from each place to the next, however far that is."),
    _style("line", "stroke", _INK, "figure lines edge", "bool", "A thin line."),
    _style("band", "stroke", _INK, "figure lines edge", "bool", "A wide line."),
    _style("thermometer", "stroke", _INK, "figure", "bool",
           "A bulb in the first cell, and a tube through the others."),
    _style("pointer", "stroke", _INK, "figure", "bool", "An arrow with no circle."),
    _style("pill", "stroke", "colour", "figure", "bool",
           "An outline with round ends, round a run of cells. Lines start from its rim."),
    _style("ring", "stroke", _INK, "figure", "bool",
           "A circle in the first cell, and a closed line through the others. A ring that does not "
           "enclose its own circle, and no other, is also listed in the legend."),

    _style("when", "choice", "value styles", "", "",
           "Uses the styles only for that value, which is then not written. The value is a "
           "constant, `unknown`, or a list of them."),
    _style("item", "choice", "position styles", "place", "tuple(int, dir); list(int)",
           "Uses the styles for that item of a tuple or list. The other items are still written."),
    _style("hidden", "choice", "", "", "",
           "Nothing on the board. What the puzzle gives is listed in the legend, unless it is the "
           "default or a drawn `def` shows it."),
    _style("far", "choice", "", "row", "", "A row's clue to the right, and a column's below."),
    _style("lane", "choice", "styles", "row", "",
           "Outside the board, each such name keeps its own distance, in the order of the looks. "
           "The styles draw its sign in the corner: `lane(plus)`. Without, the legend names them."),

    _style("legend", "legend", "", "", "", "Under the board, as text."),
    _style("label", "legend", "words form", "", "",
           "The words that stand for the name in the legend, or over a grid."),
    _style("dominoes", "legend", "", "", "list(tuple(int, int))",
           "Under the board, each pair as a domino."),
    _style("vectors", "legend", "", "", "list(int)",
           "Under the board, arrows from one dot. Each is two numbers: so far down, so far right."),

    _style("frame", "finish", "", "cell", "", "A heavy outline round each of its cells."),
    _style("equals", "finish", "", "row", "",
           "An = between the board and the clue, unless another sign stands there."),
    _style("upturned", "finish", "", "cell", "",
           "Upside down. Where another number is what it looks like, as 6 is for 9, one figure "
           "stands for both. A figure that must be read one way up is underlined."),
    _style("unhyphenated", "finish", "", "", "", "A space for each hyphen within a word."),
    _style("backdrop", "finish", "", "cell", "",
           "The fill of a `def` gives way to any other fill in its cell."),
)}
# fmt: on


class Style(NamedTuple):
    """One style of a look, with its arguments."""

    name: str
    colour: str = ""
    size: float = 1.0
    way: str = ""
    text: str | None = None
    values: tuple[Value, ...] = ()  # what `when` matches, or the position that `item` takes
    inner: "tuple[Style, ...]" = ()


Look = tuple[Style, ...]


class Label(NamedTuple):
    """What a solver reads in place of a name. `form` words each item of its value."""

    words: str
    form: str = ""


def read_looks(genre: Genre) -> dict[str, Look]:
    """The look in force for each name. Raises `PzError` for an unknown style or a bad argument."""
    looks: dict[str, Look] = {}
    for annotation in genre.annotations:
        for head in annotation.heads if annotation.kind == "look" else ():
            name = _subject(genre, annotation, head)
            if name == "grids":
                looks[name] = _layout(genre, annotation)
            elif name == "board":
                looks[name] = tuple(map(_board_style, annotation.body))
            elif drawing := [x for x in annotation.body if not _label(x)]:
                if name in genre.grids and not genre.value(name):
                    example = f'for example `look {name}: label("Top left")`'
                    raise error("E0391", "a grid takes only a label", drawing[0].span, example)
                looks[name] = tuple(map(_read, drawing))
    return looks


def read_labels(genre: Genre) -> dict[str, Label]:
    """A label and the other styles of a name are inherited and replaced apart."""
    return {
        head.name: label
        for annotation in genre.annotations
        if annotation.kind == "look"
        for label in filter(None, map(_label, annotation.body))
        for head in annotation.heads
        if isinstance(head, Name)
    }


def styles_written(genre: Genre, name: str) -> tuple[Expr, ...]:
    """The look in force for a name, as it is written and without its label. It never raises."""
    for annotation in reversed(genre.annotations):
        heads = (head.name for head in annotation.heads if isinstance(head, Name))
        is_own = annotation.kind == "look" and name in heads
        if is_own and (found := tuple(x for x in annotation.body if _word(x) != "label")):
            return found
    return ()


def has_style(genre: Genre, name: str, style: str) -> bool:
    """Whether the look in force for a name uses a style. A mistake in a look does not raise."""
    return style in map(_word, styles_written(genre, name))


def _word(expr: Expr) -> str:
    head = expr.function if isinstance(expr, Call) else expr
    return head.name if isinstance(head, Name) else ""


def _label(expr: Expr) -> Label | None:
    if _word(expr) != "label":
        return None
    arguments = expr.arguments if isinstance(expr, Call) and not expr.keywords else ()
    texts = [x.value for x in arguments if isinstance(x, Const) and type(x.value) is str]
    if len(texts) != len(arguments) or len(texts) not in (1, 2):
        example = 'for example `label("Fleet")` or `label("Numbers", "1 to {}")`'
        raise error("E0391", "`label` needs one or two texts in quotes", expr.span, example)
    label = Label(*texts)
    if len(texts) == 2 and not re.search(BLANK, label.form):
        advice = "write `{}` where the value goes, or `{1}` and `{2}` for its items"
        raise error("E0391", "this form leaves out the value", arguments[1].span, advice)
    return label


def _unknown(what: str, word: str, expr: Expr, known: Iterable[str]) -> PzError:
    from difflib import get_close_matches

    hints = [f"did you mean `{close}`?" for close in get_close_matches(word, list(known), 1)]
    return error("E0390", f"`{word}` is not {what}", expr.span, *hints)


def _subject(genre: Genre, annotation: Annotation, head: Expr) -> str:
    if not isinstance(head, Name):
        raise error("E0391", "a look starts with the name of what it draws", head.span)
    values = [name for name, member in genre.defs.items() if member.parameters is None]
    known = ["board", "grids", *genre.grids, *genre.layers, *genre.clues, *genre.shows, *values]
    # An inherited look may name something that has since been dropped.
    if annotation.genre == genre.name and head.name not in known:
        raise _unknown("a layer, clue, show or value of this genre", head.name, head, known)
    return head.name


def _board_style(expr: Expr) -> Style:
    known = BOARD_STYLES
    if not isinstance(expr, Name) or expr.name not in known:
        raise _unknown(f"a style of board ({', '.join(known)})", expr.span.text, expr, known)
    return Style(expr.name)


def _layout(genre: Genre, annotation: Annotation) -> Look:
    """Reads `look grids: COUNT, linked, assembled(PLACES)`, where both names are defs."""
    look = []
    for i, expr in enumerate(annotation.body):
        if isinstance(expr, Call) and _word(expr) == "assembled" and len(expr.arguments) == 1:
            example = "it lists (grid, rows down, columns across) for each grid"
            look.append(Style("assembled", text=_def(genre, expr.arguments[0], "places", example)))
        elif i and isinstance(expr, Name) and expr.name == "linked":
            look.append(Style("linked"))
        elif i:
            raise error("E0391", "expected `linked` or `assembled(NAME)`", expr.span)
        else:
            example = "for example `def abreast = 2` and `look grids: abreast`"
            look.append(Style("abreast", text=_def(genre, expr, "a number", example)))
    return tuple(look)


def _def(genre: Genre, expr: Expr, what: str, advice: str) -> str:
    member = genre.defs.get(expr.name) if isinstance(expr, Name) else None
    if member is None or member.parameters is not None:
        raise error("E0391", f"expected the name of one `def` of {what}", expr.span, advice)
    return member.name


def _read(expr: Expr) -> Style:
    if isinstance(expr, Call) and not expr.dotted and not expr.keywords:
        head, arguments = expr.function, expr.arguments
    elif isinstance(expr, Name):
        head, arguments = expr, ()
    else:
        raise error("E0391", "expected a style, such as `circle` or `fill(blue)`", expr.span)
    if head.name not in STYLES:
        raise _unknown("a style", head.name, head, STYLES)
    parameters = STYLES[head.name].parameters
    if head.name == "label":
        raise error("E0391", "a `label` cannot stand inside another style", expr.span)
    if head.name == "lane":
        return Style("lane", inner=tuple(map(_read, arguments)))
    if "styles" in parameters:
        return _choice(head.name, arguments, expr)
    if arguments and not parameters:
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
    return Style(name, values=values, inner=tuple(map(_read, arguments[1:])))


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
    """A colour, size or direction that the style has no use for is allowed, as `pz 1` promises."""
    match argument:
        case Const(value=str(text)) if re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", text):
            return style._replace(colour=text)
        case Const(value=str(text)) if "text" in STYLES[style.name].parameters:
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
