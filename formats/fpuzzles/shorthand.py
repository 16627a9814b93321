"""Expands the abbreviated JSON of SudokuPad's `scl` links."""

import json
import re
from contextlib import suppress

from pzc.formats.fpuzzles.fields import Record, parsed
from pzc.grammar.diagnostics import PzError

_KEYS = {
    "a": "arrows",
    "c": "color",
    "c1": "borderColor",
    "c2": "backgroundColor",
    "ca": "cages",
    "ce": "cells",
    "cs": "cellSize",
    "ct": "center",
    "d": "duration",
    "d2": "d",
    "fs": "fontSize",
    "h": "height",
    "hl": "headLength",
    "l": "lines",
    "o": "overlays",
    "r": "rounded",
    "re": "regions",
    "t": "title",
    "te": "text",
    "th": "thickness",
    "u": "underlays",
    "v": "value",
    "vd": "videos",
    "w": "width",
    "wp": "wayPoints",
}
_WORDS = {"t": "true", "f": "false", "#0": '"#000000"', "#F": '"#FFFFFF"'}
_TOKEN = re.compile(
    r"""'(?P<string>(?:[^'\\]|\\.)*+)(?:'|\\?\Z)
    | (?<=[{,])(?P<key>[A-Za-z0-9]++)(?=:)
    | (?<=:)(?P<word>t|f|\#0|\#F|[0-9A-Fa-f]{6})(?=[,}\]])
    | (?P<gap>[\[,](?=[,\]]))""",
    re.VERBOSE | re.DOTALL,
)


def expanded(text: str) -> Record:
    with suppress(PzError):
        return parsed(text)
    return parsed(_TOKEN.sub(_in_full, text))


def _in_full(token: re.Match[str]) -> str:
    if token["gap"]:  # an empty object is left out
        return token["gap"] + "{}"
    if token["key"]:
        return json.dumps(_KEYS.get(token["key"], token["key"]))
    if token["word"]:
        return _WORDS.get(token["word"], f'"#{token["word"]}"')
    escapes = {"\\'": "'", '"': '\\"'}
    return '"' + re.sub(r'\\.|"', lambda x: escapes.get(x[0], x[0]), token["string"]) + '"'
