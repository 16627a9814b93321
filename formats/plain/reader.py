"""From a plain grid to a puzzle, by way of the entries that a .pz file would have."""

import re
from bisect import bisect_right
from collections import Counter
from dataclasses import replace

from pzc.compiler.data import read_puzzle
from pzc.compiler.data.words import Word
from pzc.compiler.model.genre import Clue, Draft, Entry, Puzzle
from pzc.formats.plain.grids import Grid, shape
from pzc.formats.plain.margins import Framed, frame
from pzc.formats.plain.rows import SIZE_ADVICE, is_blank, two_readings
from pzc.formats.plain.splitting import Found, unfolded
from pzc.formats.plain.vocabulary import FILLED, Vocabulary
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.source import Source, Span

_USE_DOTS = "write `.` for an empty cell"


def read_grid(found: Found, words: Vocabulary) -> Puzzle:
    if found.problem:
        raise found.problem
    if found.line:
        found = unfolded(found, words)
    if words.needs_rooms and not found.rooms:
        advice = "put a second grid above or below it, with a label in every cell"
        message = "this puzzle needs its rooms, and each label must be connected"
        raise error("E0640", message, found.span, advice)
    for bank in words.banks:
        if all(entry.name != bank.name for entry in found.entries):
            advice = f"put a line `{bank.name}: ...` above the grid; `{bank.name}: .` for none"
            raise error("E0202", f"this puzzle needs `{bank.name}`", found.span, advice)

    framed, has_blanks = _framed(found, words)
    if not has_blanks and any(word.text == "0" for _, word in framed.words()):
        framed = _with_zeros_decided(framed, found, words)
    puzzle = _puzzle(framed, found, words)
    if puzzle.board.fine_place(0, 0) is None:
        message = f"a plain grid cannot hold a {puzzle.board.kind} board"
        raise error("E0640", message, found.span, "type the puzzle into a .pz file")
    return puzzle


def _framed(found: Found, words: Vocabulary) -> tuple[Framed, bool]:
    """The clues, and whether there is another blank among them than 0."""
    rooms, size = found.rooms, found.stated
    grid = found.clues or [[Word("", x.span) for x in row] for row in rooms or ()]
    if size and found.size and len(found.size.numbers) == 1 and len(grid) == len(grid[0]):
        is_side = 0 <= len(grid) - size[0] <= 2 * bool(words.outside) + words.on_vertices
        size = size if is_side else None  # or it numbers the puzzle
    if rooms:
        if size and sorted(size) != sorted((len(rooms), len(rooms[0]))):
            message = f"the rooms are {shape(rooms)}, but the size is {size[0]}x{size[1]}"
            raise error("E0640", message, found.span)
        size = len(rooms), len(rooms[0])
    blanks = _blanks(grid, words)
    grid = [[Word("", x.span) if x.text in blanks else x for x in row] for row in grid]
    framed = frame(grid, size, found.span, words)
    if words.is_square and not size and len(framed.cells) != len(framed.cells[0]):
        message = f"this grid is {shape(framed.cells)}, but {words.genre.name} is usually square"
        raise error("E0640", message, found.span, f"if no row or column is lost, {SIZE_ADVICE}")
    inside = (word for row in (*framed.cells, *framed.sides.values()) for word in row)
    return framed, any(not word.text for word in inside)


def _blanks(grid: Grid, words: Vocabulary) -> set[str]:
    """The one sign, if any, that the grid has for its empty cells."""
    first = {cell.text: cell for row in reversed(grid) for cell in reversed(row) if cell.text}
    signs = [word for word in first.values() if is_blank(word)]
    plain = sorted((x for x in signs if not words.is_value(x)), key=lambda x: x.text != ".")
    if len(plain) > 1:
        other = f"a mark, since `{plain[0].text}` is the blank"
        raise two_readings(f"`{plain[1].text}`", "a blank", other, plain[1].span, _USE_DOTS)
    has_empty = any(not cell.text for row in grid for cell in row)
    if plain or has_empty or "0" in first:
        return {word.text for word in plain}
    signs += [first[sign] for sign in FILLED if sign in first]
    if len(signs) == 1 and not words.is_value(signs[0]):
        return {signs[0].text}
    for sign in signs if len(first) > 1 else ():
        if sign.text in ("-", "x", "X", "*") and not words.has_free_text:
            raise two_readings(f"`{sign.text}`", "a blank", "a mark", sign.span, _USE_DOTS)
    return set()


def _with_zeros_decided(framed: Framed, found: Found, words: Vocabulary) -> Framed:
    """With no other blank in the grid, 0 is one wherever the genre has no clue 0."""
    cells = [[x._replace(text="") if x.text == "0" else x for x in row] for row in framed.cells]
    sides = {
        side: [x._replace(text="") if x.text == "0" else x for x in line]
        for side, line in framed.sides.items()
    }
    erased = Framed(cells, sides, [])
    zeros = {where: x for where, x in reversed(list(framed.words())) if x.text == "0"}
    clues = [
        where for where, word in zeros.items() if _takes_zero(word, where, erased, found, words)
    ]
    if not clues:
        return erased
    counts = Counter(word.text == "0" for _, word in framed.words())
    if len(clues) < len(zeros) or counts[True] > max(2, counts.total() // 3):
        advice = "if every 0 is a clue, type the puzzle into a .pz file"
        raise two_readings("`0`", "a clue", "a blank", zeros[clues[0]].span, _USE_DOTS, advice)
    return framed


def _takes_zero(zero: Word, where: str, erased: Framed, found: Found, words: Vocabulary) -> bool:
    from pzc.analysis.measurable import could_measure

    try:
        target = words.meanings(zero, where)[0][0]
    except PzError as problem:
        return problem.diagnostics[0].code == "E0642"
    if not isinstance(target, Clue) or target.type.kind not in ("int", "among", "symbol"):
        return True
    key = target.name, len(erased.cells), len(erased.cells[0])
    if key not in words.takes_zero or found.rooms or found.entries:
        value = "0" if target.type.kind == "symbol" else 0
        words.takes_zero[key] = could_measure(_puzzle(erased, found, words), target.name, value)
    return words.takes_zero[key]


class _Entries:
    """Entries as .pz text, with the way back from each of its words to the file."""

    def __init__(self, origin: Span) -> None:
        self.origin = origin
        self.pieces: list[str] = []
        self.starts, self.spans = [0], [origin]
        self.bounds: list[tuple[str, str, int, int]] = []
        self.length = 0

    def add(self, name: str, modifier: str, rows: Grid, bar: str = "|") -> None:
        start = self.length
        for row in rows:
            for word in (Word(f"\n {bar}", self.origin), *row):
                self.starts.append(self.length)
                self.spans.append(word.span)
                self.pieces.append(f"{word.text or '.'} ")
                self.length += len(self.pieces[-1])
        self.bounds.append((name, modifier, start, self.length))

    def read(self, found: Found, words: Vocabulary) -> Puzzle:
        source = Source("<grid>", "".join(self.pieces))

        def back(span: Span) -> Span:
            is_ours = span.source is source
            return self.spans[bisect_right(self.starts, span.start) - 1] if is_ours else span

        entries = [Entry(n, m, found.span, Span(source, a, b)) for n, m, a, b in self.bounds]
        draft = Draft(found.title, words.genre, (*entries, *found.entries), None, {}, found.span)
        try:
            puzzle = read_puzzle(draft)
        except PzError as problem:
            moved = (
                d._replace(
                    span=d.span and back(d.span),
                    related=tuple((back(span), label) for span, label in d.related),
                )
                for d in problem.diagnostics
            )
            raise PzError(*moved) from None
        return replace(puzzle, spans={key: back(span) for key, span in puzzle.spans.items()})


def _puzzle(framed: Framed, found: Found, words: Vocabulary) -> Puzzle:
    entries, less = _Entries(found.span), int(words.on_vertices)
    size = f"{len(framed.cells) - less}x{len(framed.cells[0]) - less}"
    entries.add("board", "", [[Word(size, found.span)]], bar="")
    if found.size and len(found.size.numbers) == 3:
        count = Word(str(found.size.numbers[2]), found.size.span)
        entries.add(words.counts[0].name, "", [[count]], bar="")
    if found.rooms and words.rooms:
        for label in (x for row in found.rooms for x in row):
            if not re.fullmatch(r"[\w#*+]+", label.text):
                raise error("E0641", f"`{label.text[:40]}` is no label of a room", label.span)
        entries.add(words.rooms.name, "", found.rooms)
    for where, grid in {
        "inside": framed.cells,
        **{s: [x] for s, x in framed.sides.items()},
    }.items():
        pictures: dict[str, Grid] = {}
        for r, row in enumerate(grid):
            for c, word in enumerate(row):
                for target, text in words.meanings(word, where) if word.text else ():
                    if target.name not in pictures:
                        pictures[target.name] = [[Word("", x.span) for x in y] for y in grid]
                    pictures[target.name][r][c] = Word(text, word.span)
        for name, picture in pictures.items():
            entries.add(name, "" if where == "inside" else where, picture)
    return entries.read(found, words)
