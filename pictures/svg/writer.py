"""Writes a page as SVG. Paths with one pen share an element, to keep files small."""

import math
import re
from html import escape
from itertools import pairwise

from pzc.grammar.escaping import xml_safe
from pzc.pictures.layout import Block, Page
from pzc.pictures.layout.canvas import Circle, Curve, Path, Pen, Text
from pzc.pictures.layout.metrics import FONTS, UNIT

_BASELINE = 0.355  # ems below the middle of a digit


def write_svg(page: Page) -> str:
    return opening_tag(page) + "\n".join(map(block_group, page.blocks)) + "\n</svg>\n"


def opening_tag(page: Page) -> str:
    """With the title and the paper."""
    size = f'width="{page.width}" height="{page.height}"'
    title = f"<title>{xml_text(page.title)}</title>" if page.title else ""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {page.width} {page.height}" '
        f'font-family="{FONTS}" text-anchor="middle" fill="none" '
        f'stroke-linecap="round" stroke-linejoin="round">{title}\n'
        f'<rect {size} fill="#fff"/>\n'
    )


def xml_text(text: str) -> str:
    return escape(xml_safe(text))


def block_group(block: Block) -> str:
    elements = [
        f'<path{pen_attributes(pen)} d="{"".join(map(path_data, paths))}"/>'
        for pen, paths in block.paths.items()
    ]
    texts: dict[str, list[str]] = {}
    for text in block.texts:
        font, at = text_attributes(text)
        texts.setdefault(font, []).append(f"<text {at}>{xml_text(text.text)}</text>")
    elements += [f"<g {font}>{''.join(alike)}</g>" for font, alike in texts.items()]
    return '<g transform="translate({} {})">\n{}\n</g>'.format(*block.origin, "\n".join(elements))


def text_attributes(text: Text) -> tuple[str, str]:
    """Those of its font, and those of its position."""
    (x, y), _, size, fill, start, bold, turn = text
    font = f'font-size="{math.floor(size + 0.5)}" fill="{fill}"'
    font += ' text-anchor="start"' * start + ' font-weight="bold"' * bold
    at = f'x="{round(x * UNIT)}" y="{round(y * UNIT + _BASELINE * size)}"'
    turning = f' transform="rotate({turn} {round(x * UNIT)} {round(y * UNIT)})"'
    return font, at + turning * bool(turn)


def pen_attributes(pen: Pen) -> str:
    text = f' fill="{pen.fill}"' if pen.fill != "none" else ""
    if pen.stroke:
        text += f' stroke="{pen.stroke}"'
        text += f' stroke-width="{_number(pen.width)}"' if pen.width != 1 else ""
    if pen.dashes:
        text += f' stroke-dasharray="{pen.dashes}" stroke-linecap="butt"'
    elif pen.sharp:
        text += ' stroke-linecap="square" stroke-linejoin="miter"'
    return text + (f' opacity="{pen.opacity}"' if pen.opacity != 1 else "")


def path_data(path: Path) -> str:
    if isinstance(path, Circle):
        (x, y), r = path.centre, round(path.radius * UNIT * 2) / 2
        arc, across = f"{_pair(r, r)} 0 1 0", _number(2 * r)
        return f"M{_pair(x * UNIT - r, y * UNIT)}a{arc} {across} 0 {arc}-{across} 0"
    if isinstance(path, Curve):
        return "M{}Q{} {}".format(*(_pair(x * UNIT, y * UNIT) for x, y in path))
    points = [(round(x * UNIT, 1), round(y * UNIT, 1)) for x, y in path.points]
    data = "M" + _pair(*points[0])
    for (x0, y0), (x, y) in pairwise(points):
        if y == y0 or x == x0:
            data += "h" + _number(x - x0) if y == y0 else "v" + _number(y - y0)
        else:
            data += "l" + _pair(x - x0, y - y0)
    return data + "z" * path.closed


def _number(value: float) -> str:
    text = f"{value:.1f}".removesuffix(".0")
    return "0" if text == "-0" else re.sub(r"^(-?)0\.", r"\1.", text)


def _pair(x: float, y: float) -> str:
    return f"{_number(x)} {_number(y)}".replace(" -", "-")
