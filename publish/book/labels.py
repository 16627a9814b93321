"""Puts the editor's words in place of those in a picture."""

import math
from collections.abc import Mapping

from pzc.pictures.layout import Page
from pzc.pictures.layout.metrics import BOLD, MARGIN, UNIT, text_width
from pzc.pictures.marks import Caption, Panel


class Labels:
    """Each key is a heading as it is printed, the name behind it, or a whole line of a legend."""

    def __init__(self, labels: Mapping[str, str]) -> None:
        self._own = {_plain(usual): words for usual, words in labels.items()}

    def reword_panel(self, panel: Panel) -> None:
        panel.label = self._heading(panel.title, panel.label) if panel.title else None
        panel.legend = list(map(self._caption, panel.legend))
        headings = ((name, self._heading(name, panel.labels.get(name))) for name in panel.values)
        panel.labels = panel.labels | {name: x for name, x in headings if x is not None}

    def reword_page(self, page: Page) -> None:
        """For headings that the layout adds, such as "Each grid". They have a line of their own."""
        for block in (block for block in page.blocks if block.kind != "board"):
            for number, text in enumerate(block.texts):
                heading, colon, rest = text.text.partition(":")
                is_heading = block.kind == "heading" or colon
                own = self._own.get(_plain(heading)) if is_heading else None
                if own is not None and heading not in self._own.values():
                    block.texts[number] = text._replace(text=own + colon + rest)
                    width = text_width(own + colon + rest, text.size) * BOLD * UNIT
                    page.width = max(page.width, block.x + math.ceil(width) + MARGIN)

    def _caption(self, caption: Caption) -> Caption:
        if _plain(caption.line) in self._own and not (caption.shapes or caption.pictures):
            return caption._replace(label="", words=self._own[_plain(caption.line)])
        return caption._replace(label=self._heading(caption.name, caption.label))

    def _heading(self, name: str, label: str | None) -> str | None:
        return self._own.get(_plain(label or name), self._own.get(_plain(name), label))


def _plain(words: str) -> str:
    return words.casefold().replace("_", " ")
