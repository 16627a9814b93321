"""Finds the puzzle on the board again, after another program has rearranged its file."""

from typing import NamedTuple

from pzc.studio.sketches import Json


class Mark(NamedTuple):
    """What a puzzle is known by."""

    title: str
    text: str


def marks_of(view: Json) -> list[Mark]:
    lines = ["".join(text for _, text in runs) for runs in view["lines"] or ()]
    return [
        Mark(x["title"], "\n".join(lines[x["line"] - 1 : x["line"] - 1 + x["lines"]]))
        for x in view["puzzles"]
    ]


def found_again(known: Mark, marks: list[Mark], position: int) -> int:
    """The nearest with the same text, or else the same title, or else the one at `position`."""

    def unlikeness(at: int) -> tuple[bool, bool, int]:
        is_namesake = bool(known.title) and marks[at].title == known.title
        return marks[at] != known, not is_namesake, abs(at - position)

    return min(range(len(marks)), key=unlikeness)
