"""Source text, and places in it."""

from typing import NamedTuple


class Source(NamedTuple):
    """Normalised text: no BOM, and lines end in a line feed."""

    name: str
    text: str
    folder: str = ""  # the real folder where an author's imports start
    path: str = ""  # the real path of an author's file


class Span(NamedTuple):
    source: Source
    start: int
    end: int

    @property
    def line(self) -> int:
        return self.source.text.count("\n", 0, self.start) + 1

    @property
    def column(self) -> int:
        return self.start - self.source.text.rfind("\n", 0, self.start)

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    def __repr__(self) -> str:
        return f"{self.source.name}:{self.line}:{self.column}"
