"""An SVG picture as PNG, with the `png` extra."""

import math
from collections.abc import Callable
from importlib import import_module

from pzc.grammar.diagnostics import error
from pzc.pictures.layout.metrics import FONTS
from pzc.pictures.svg.writer import xml_text

MOST_PIXELS = 50_000_000
_LEAST_SCALE = 0.6  # 24 pixels to a cell, at which the largest board still fits
_INSTEAD = "or write a .svg file instead"
_IN_NO_FONT = "\U0010fffd"


def to_png(svg: str, zoom: int = 2) -> bytes:
    """At `zoom` pixels to each of the picture's own, or fewer if that passes `MOST_PIXELS`."""
    from xml.etree import ElementTree

    try:
        resvg = import_module("resvg_py")
    except ImportError:
        advice = ("install it with `pip install 'pzc[png]'`", _INSTEAD)
        raise error("E0791", "writing PNG needs the `png` extra", None, *advice) from None
    root = ElementTree.fromstring(svg)
    width, height = (int(root.get(side, 0)) for side in ("width", "height"))
    scale = min(zoom, math.sqrt(MOST_PIXELS / max(width * height, 1)))
    if scale < _LEAST_SCALE:
        message = f"a picture of {width}x{height} pixels is too large for a PNG"
        raise error("E0792", message, None, _INSTEAD.removeprefix("or "))
    characters = {c for node in root.iterfind(".//{*}text") for c in node.text or ""}
    _check_fonts(characters, resvg.svg_to_bytes)
    return bytes(resvg.svg_to_bytes(svg_string=svg, zoom=scale))


def _check_fonts(characters: set[str], rasterize: Callable[..., bytes]) -> None:
    """resvg leaves out text that it has no font for, and draws a box for a missing character."""

    def drawn(text: str) -> bytes:
        return rasterize(
            svg_string='<svg xmlns="http://www.w3.org/2000/svg" width="48" height="32">'
            f'<text x="16" y="24" font-family="{FONTS}">{xml_text(text)}</text></svg>'
        )

    if characters and drawn("8") == drawn(""):
        advice = "install Helvetica, Arial, Liberation Sans or DejaVu Sans (fonts-dejavu-core)"
        raise error("E0793", "no font is installed for the picture's text", None, advice, _INSTEAD)
    rare = sorted(c for c in characters if not c.isascii())
    box = drawn(_IN_NO_FONT) if rare else b""
    for character in rare:
        if drawn(character) == box:
            message = f"no installed font has `{character}` (U+{ord(character):04X})"
            raise error(
                "E0793", message, None, "install a font that has it, such as Noto", _INSTEAD
            )
