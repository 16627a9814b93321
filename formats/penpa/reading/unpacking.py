"""Unpacks a link into the parts of Penpa+'s text, and checks the form of each."""

import base64
import html
import json
import re
import zlib
from itertools import accumulate
from typing import Any, NamedTuple, TypeVar
from urllib.parse import unquote

from pzc.formats.penpa.layout import LONGEST_SIDE
from pzc.formats.penpa.sheet import Tables
from pzc.grammar.diagnostics import PzError, error

MOST_BYTES = 4_000_000
_MOST_MARKS = 60_000
# Penpa+ shortens each of these words to `z` and one character.
_WORDS = {
    "9": "qa", "Q": "pu_q", "A": "pu_a", "G": "grid", "M": "edit_mode", "S": "surface",
    "L": "line", "E": "lineE", "W": "wall", "C": "cage", "N": "number", "Y": "symbol",
    "P": "special", "B": "board", "R": "command_redo", "U": "command_undo", "8": "command_replay",
    "1": "numberS", "F": "freeline", "2": "freelineE", "T": "thermo", "3": "arrows",
    "D": "direction", "0": "squareframe", "5": "polygon", "4": "deletelineE", "6": "killercages",
    "7": "nobulbthermo", "_": "__a",
}  # fmt: skip
_SHORT = {code: f'"{word}"' for code, word in _WORDS.items()} | {"O": "null", "Z": "z"}
_ESCAPES = {"%2C": ",", "%2D": "\n", "%2E": "&", "%2F": "="}
_SHEETS = {"square": "square", "sudoku": "square", "kakuro": "square", "hex": "hex"}

T = TypeVar("T")


class Layer(NamedTuple):
    tables: Tables
    colours: Tables


class Link(NamedTuple):
    kind: str  # square or hex
    height: int
    width: int
    turn: int  # clockwise, in degrees; then come the flips
    flips: tuple[int, int]  # the signs of x and y
    is_cropped: bool  # no more than half a cell is seen round the sheet
    title: str
    author: str
    rules: str
    tags: list[str]
    grid: str  # the styles of its lines, its dots and its frame
    cells: list[int]
    printed: Layer
    entered: Layer  # by a solver; a link in solve form has none
    check: str  # the answer check, still packed
    either: list[str]  # if any one of the check's lists will do, their tools


def damaged(what: str) -> PzError:
    advice = "copy the whole link again, from Share in Penpa+"
    return error("E0621", f"this Penpa+ link is damaged: {what}", None, advice)


def unsupported(what: str, *advice: str) -> PzError:
    return error("E0622", f"this Penpa+ link has {what}", None, *advice)


def check_amount(marks: int) -> None:
    if marks > _MOST_MARKS:
        raise unsupported(f"more than {_MOST_MARKS:,} marks")


def typed(value: object, kind: type[T], what: str) -> T:
    if type(value) is not kind:
        raise damaged(f"its {what} cannot be read")
    return value


def inflated(packed: str) -> str:
    stream = zlib.decompressobj(wbits=-15)
    try:
        data = base64.b64decode(packed.replace(" ", "+").rstrip("=") + "==", b"-_")
        text = stream.decompress(data, MOST_BYTES)
    except (ValueError, zlib.error):
        raise damaged("it does not unpack") from None
    if len(text) >= MOST_BYTES:
        raise unsupported(f"more than {MOST_BYTES:,} bytes when it is unpacked")
    if not stream.eof:
        raise damaged("it is cut short")
    return text.decode(errors="replace")


def parsed(text: str, what: str) -> Any:  # JSON, which `typed` then narrows
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise damaged(f"its {what} cannot be read") from None


def unpack(url: str) -> Link:
    if len(url) > MOST_BYTES:
        raise unsupported(f"more than {MOST_BYTES:,} characters")
    fields = {name: unquote(text) for name, text in re.findall(r"[#?&](\w)=([^&#]*)", url.strip())}
    if fields.get("p", "").startswith("http"):
        raise unsupported("another link inside it", "give pzc what follows `p=`")
    text = re.sub("z(.)", lambda m: _SHORT.get(m[1], m[0]), inflated(fields.get("p", "")))
    lines = text.split("\n", 20)
    header = lines[0].split(",", 22) + [""] * 22
    if header[0].isdigit():
        raise unsupported("the form of Penpa's first version", "open it, and share it again")
    if len(lines) < 6:
        raise damaged("parts of it are missing")
    lines += [""] * 20
    if header[0] not in _SHEETS:
        raise unsupported(f"a {header[0][:20]!r} sheet, and pzc reads square and hexagonal ones")
    width, height, pixels, turn, across, down, *canvas = map(_integer, header[1:9])
    if not (0 < min(height, width) <= max(height, width) <= LONGEST_SIDE):
        raise unsupported(f"a sheet of {height}x{width} cells; the limit is {LONGEST_SIDE} a side")
    if turn % (30 if header[0] == "hex" else 90) or {across, down} - {1, -1}:
        raise damaged("its sheet is askew")
    if header[21] and typed(parsed(inflated(header[21]), "background"), dict, "background").get(
        "url"
    ):
        raise unsupported("a background picture, which pzc cannot see", "remove the picture")
    steps = typed(parsed(lines[5], "board"), list, "board")
    is_edit, coloured = fields.get("m") == "edit", lines[13] in ("1", '"true"')
    switches = _optional(lines[16], dict, "answer check") if header[20] == "true" else {}
    return Link(
        _SHEETS[header[0]],
        height,
        width,
        turn,
        (across, down),
        sorted(canvas) == sorted(pixels * (side + 1) for side in (width, height)),
        html.unescape(header[15].removeprefix("Title: ").replace("%2C", ",")).strip(),
        html.unescape(header[16].removeprefix("Author: ").replace("%2C", ",")).strip(),
        html.unescape(re.sub("%2[C-F]", lambda m: _ESCAPES[m[0]], header[18])),
        [typed(tag, str, "tags") for tag in _optional(lines[17], list, "tags")],
        _grid(lines[2]),
        list(accumulate(typed(step, int, "board") for step in steps if step is not None)),
        _layer(lines[3], lines[14] * coloured),
        _layer(lines[4] if is_edit and lines[4] else "{}", ""),
        fields.get("a", ""),
        [name.removeprefix("sol_or_") for name, is_on in switches.items() if is_on],
    )


def _integer(text: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,6}(\.[0-9]*)?", text):
        raise damaged("its size cannot be read")
    return int(float(text))


def _optional(text: str, kind: type[T], what: str) -> T:
    """A part that older links lack."""
    return kind() if text in ("", '"x"', "x", "null") else typed(parsed(text, what), kind, what)


def _grid(text: str) -> str:
    mode = parsed(text if text.startswith("{") else text.partition("~")[0], "grid style")
    styles = typed(mode.get("grid") if isinstance(mode, dict) else mode, list, "grid style")
    if len(styles) != 3 or any(str(style) not in ("1", "2", "3") for style in styles):
        raise damaged("its grid style cannot be read")
    return "".join(map(str, styles))


def _layer(tables: str, colours: str) -> Layer:
    found = typed(parsed(tables, "drawing"), dict, "drawing")
    found = {name: table for name, table in found.items() if not name.startswith("command_")}
    check_amount(sum(len(x) for x in found.values() if isinstance(x, dict | list)))
    return Layer(found, _optional(colours, dict, "colours"))
