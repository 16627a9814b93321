"""Writes a run of frames as one SVG, for a page whose script shows one frame at a time.

An element that is not in every frame has `data-in`, such as "0-3 7": the frames that it is in.
"""

from collections.abc import Iterator, Sequence

from pzc.pictures.layout import Block, Page
from pzc.pictures.layout.canvas import Path, Pen, Text
from pzc.pictures.layout.film import Span, Timed
from pzc.pictures.svg.writer import (
    block_group,
    opening_tag,
    path_data,
    pen_attributes,
    text_attributes,
    xml_text,
)


def write_film(page: Page, boards: list[tuple[Block, list[Timed]]], frames: int) -> str:
    changing = {id(block): timed for block, timed in boards}
    groups = (
        '<g transform="translate({} {})">\n'.format(*block.origin)
        + "\n".join(_elements(block, changing[id(block)], frames))
        + "</g>"
        if id(block) in changing
        else block_group(block)
        for block in page.blocks
    )
    return opening_tag(page) + "\n".join(groups) + "</svg>"


def spans_text(spans: Sequence[Span]) -> str:
    return " ".join(str(first) if first == last else f"{first}-{last}" for first, last in spans)


def _elements(block: Block, changing: list[Timed], frames: int) -> Iterator[str]:
    paths: dict[Pen, dict[str, list[Path]]] = {x: {"": list(p)} for x, p in block.paths.items()}
    texts = [(text, "") for text in block.texts]
    for pen, figure, spans in changing:
        when = "" if spans == ((0, frames - 1),) else f' data-in="{spans_text(spans)}"'
        if isinstance(figure, Text):
            texts.append((figure, when))
        elif pen:
            paths.setdefault(pen, {}).setdefault(when, []).append(figure)
    for pen in sorted(paths, key=lambda pen: pen.level):
        alike = (f'<path{w} d="{"".join(map(path_data, p))}"/>' for w, p in paths[pen].items())
        yield f"<g{pen_attributes(pen)}>{''.join(alike)}</g>"
    fonts: dict[str, list[str]] = {}
    for text, when in texts:
        font, at = text_attributes(text)
        fonts.setdefault(font, []).append(f"<text {at}{when}>{xml_text(text.text)}</text>")
    yield from (f"<g {font}>{''.join(alike)}</g>" for font, alike in fonts.items())
