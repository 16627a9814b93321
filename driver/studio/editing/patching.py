"""Changes single words of an entry, so that its layout, labels and comments stay as they are.

Any patch may be wrong in an odd layout. It is read back, and if so the entry is written anew.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import count

from pzc.compiler.data.declared import Target
from pzc.compiler.data.places import MARGINS, margin, numbered_lines
from pzc.compiler.data.sections import Section, cut
from pzc.compiler.data.splicing import Edit
from pzc.compiler.data.words import Words
from pzc.compiler.data.writer import INDENT, LINE_WIDTH, part_label, words_by_place
from pzc.compiler.load.declarations import entry
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Partition, Value, expect_map, expect_places
from pzc.grammar.items import DataItem
from pzc.grammar.source import Span
from pzc.grammar.width import display_width
from pzc.studio.editing.entries import TRUE, slot_name, slot_of

BLANK = "."


def patches(items: list[DataItem], old: Puzzle, target: Target, value: Value) -> list[Edit] | None:
    """None if the entries have no place for the change."""
    sections = [cut(entry(item), target) for item in items]
    if not sections or any(section.sheet for section in sections):
        return None
    pictures = [_Picture(section, old.board) for section in sections if section.rows]
    tokens = {place: word for picture in pictures for place, word in picture.words().items()}
    if isinstance(value, Partition):
        before, after = tokens, _labels(value, tokens)
    elif target.domain:
        before, after = (_words(old, target, x, tokens) for x in (old.data[target.name], value))
    else:
        return None
    changes = {k: after.get(k, BLANK) for k in before | after if before.get(k) != after.get(k)}
    listed = {}
    for place, word in changes.items():
        # A blank cell's value may stand in a list beside the picture.
        homes = [p for p in pictures if place in (p.words() if place in before else p.spots)]
        if homes:
            homes[0].changes[place] = word
        else:
            listed[place] = word
    edits = [edit for picture in pictures for edit in picture.edits()]
    if not listed:
        return edits
    lists = [section for section in sections if section.items]
    if not (lists and after and target.domain) or target.domain.kind == "room":
        return None
    return edits + list(_list_edits(lists[-1], old, target, listed))


def _words(
    grid: Puzzle, target: Target, values: Value, tokens: Mapping[Value, str]
) -> dict[Value, str]:
    """A room's clue stays in whichever of its cells the author wrote it."""
    words = words_by_place(grid.board, target, values)
    if not (target.domain and target.domain.kind == "room"):
        return words
    rooms = [(expect_places(room), word) for room, word in words.items()]
    return {next((c for c in cells if c in tokens), cells[0]): word for cells, word in rooms}


def _labels(partition: Partition, old: Mapping[Value, str]) -> dict[Value, str]:
    """Each old label goes to the part that has most of its cells."""
    shares = Counter((part, old[cell]) for part in partition.parts for cell in part if cell in old)
    chosen: dict[frozenset[Value], str] = {}
    for (part, label), _ in shares.most_common():
        if part not in chosen and label not in chosen.values():
            chosen[part] = label
    taken = set(old.values())
    fresh = (label for label in map(part_label, count()) if label not in taken)
    named = [(part, chosen.get(part) or next(fresh)) for part in partition.parts]
    return {cell: label for part, label in named for cell in part}


class _Picture:
    """The rows of a picture, or an outside line."""

    def __init__(self, section: Section, board: Board) -> None:
        self.rows: list[Words] = section.rows
        self.spots: dict[Value, tuple[int, int]] = {
            at: x for x, at in _places(section, board) if at
        }
        self.changes: dict[Value, str] = {}

    def words(self) -> dict[Value, str]:
        texts = {place: self.rows[r][c].text for place, (r, c) in self.spots.items()}
        return {place: text for place, text in texts.items() if text not in (BLANK, "_")}

    def edits(self) -> Iterator[Edit]:
        """A column that was lined up stays so."""
        new = {self.spots[place]: word for place, word in self.changes.items()}
        for column in sorted({column for _, column in new}):
            words = {r: new.get((r, column), row[column].text) for r, row in enumerate(self.rows)}
            if column + 1 == len(self.rows[0]):
                rooms = None
            else:
                rooms = {_room(row[column].span, row[column + 1].span) for row in self.rows}
            widest = max(map(display_width, words.values())) + 1
            was_tight = rooms == {max(display_width(row[column].text) for row in self.rows) + 1}
            for r, row in enumerate(self.rows):
                span = row[column].span
                if rooms and len(rooms) == 1:
                    width = widest if was_tight else max(widest, *rooms)
                    padded = words[r] + " " * (width - display_width(words[r]))
                    yield Edit(span.start, row[column + 1].span.start, padded)
                elif (r, column) in new:
                    yield Edit(span.start, span.end, words[r])


def _room(span: Span, following: Span) -> int:
    return display_width(span.source.text[span.start : following.start])


def _places(section: Section, board: Board) -> Iterator[tuple[tuple[int, int], Value]]:
    """The row and column of each token, and where it stands."""
    if section.layout in MARGINS:
        assert section.target and section.target.domain
        kind = section.target.domain.kind
        keys = margin(board, section.layout) if kind == "side" else numbered_lines(board, kind)
        yield from (((0, column), key) for column, key in enumerate(keys))
        return
    top, left = board.faces[section.face][:2] if section.face else (0, 0)
    scale = 2 if section.layout == "vertex" else 1
    for r, row in enumerate(section.rows):
        for c in range(len(row)):
            is_cell = section.layout == "cell"
            place = (top + r, left + c, "c") if is_cell else board.fine_place(scale * r, scale * c)
            yield (r, c), place


def _list_edits(
    section: Section, old: Puzzle, target: Target, changes: Mapping[Value, str]
) -> Iterator[Edit]:
    keys = expect_map(old.data[target.name])
    spans = {slot_of(target, key): old.spans[target.name, key] for key in keys}
    last = section.items[-1][-1].span
    text = last.source.text
    line = text[text.rfind("\n", 0, last.start) + 1 : last.end]
    indent = line[: len(line) - len(line.lstrip())]
    indent += INDENT * (last.line == section.entry.span.line)
    added, room = "", LINE_WIDTH + len(indent) - len(line)
    is_one_a_line = len({item[0].span.line for item in section.items}) == len(section.items) > 1
    for slot, word in changes.items():
        item = slot_name(old.board, target, slot) + f" {word}" * (word != TRUE)
        if slot in spans:
            yield _without(spans[slot]) if word == BLANK else Edit(*spans[slot][1:], item)
        elif len(item) + 2 <= room and not is_one_a_line:
            added, room = f"{added}; {item}", room - len(item) - 2
        else:
            added, room = f"{added}\n{indent}{item}", LINE_WIDTH - len(item)
    # A comment at the end of the line stays with that line.
    same_line, gap, below = added.partition("\n")
    line_end = (text + "\n").index("\n", last.end)
    yield from (Edit(last.end, last.end, same_line), Edit(line_end, line_end, gap + below))


def _without(item: Span) -> Edit:
    """Takes out an item with the `;` after it, or else the one before, or else its line."""
    text, start, end = item.source.text, item.start, item.end
    if after := re.compile(r"[ \t]*;[ \t]*").match(text, end):
        return Edit(start, after.end(), "")
    before = text[:start].rstrip(" \t")
    is_alone = before.endswith("\n") and text[end : end + 1] in ("\n", "")
    return Edit(len(before) - 1 if is_alone or before.endswith(";") else start, end, "")
