"""Writes a puzzle as tidy .pz text."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, groupby
from string import ascii_letters

from pzc.compiler.data.board_forms import board_items
from pzc.compiler.data.carried import Own, own_items, preamble
from pzc.compiler.data.declared import COLLECTIONS, Target
from pzc.compiler.data.drawings import exit_tokens, path_texts
from pzc.compiler.data.habits import foreign_blank
from pzc.compiler.data.places import MARGINS, margin, numbered_lines, place_word
from pzc.compiler.data.readback import read_back, refuse_own_import
from pzc.compiler.data.reader import printed_targets, solved_targets
from pzc.compiler.data.sections import picture_layout
from pzc.compiler.data.spelling import aimed_word, members, place_name, untyped_word, word
from pzc.compiler.data.words import quoted
from pzc.compiler.model.boards.board import COMPASS, Board
from pzc.compiler.model.genre import Domain, Layer, Puzzle
from pzc.compiler.model.values import (
    Assignment,
    Drawing,
    Partition,
    Place,
    Value,
    expect,
    expect_list,
    expect_map,
    expect_places,
    ordered,
)
from pzc.grammar.width import display_width

INDENT = "    "
LINE_WIDTH = 80
_LABELS = ascii_letters.swapcase()


def write_puzzles(puzzles: Sequence[Puzzle], folder: str | None = "", path: str = "") -> str:
    """The text of a .pz file in `folder`, read back to check that it holds these puzzles.

    Without a folder, imports are absolute. `path` is the file that the text will replace.
    """
    blocks = [puzzle_block(puzzle) for puzzle in puzzles]
    text = "\n\n".join(["pz 1", *preamble(puzzles, folder), *blocks]) + "\n"
    document = read_back(text, folder, dict(enumerate(puzzles)))
    if path:
        refuse_own_import(document, path)
    return text


def write_puzzle(puzzle: Puzzle, folder: str | None = "") -> str:
    return write_puzzles([puzzle], folder)


def puzzle_block(puzzle: Puzzle) -> str:
    own = own_items(puzzle)
    genre = own.genre if own else puzzle.genre.name
    title = " " + quoted(puzzle.title) if puzzle.title else ""
    header = f"puzzle{title}{' is ' + genre if genre else ''}:"
    return "\n".join([header, *indented(_block(puzzle, own, puzzle.solution or {}))])


def data_block(puzzle: Puzzle) -> str:
    """A block with the data and the pin, but no title and no rules."""
    return "\n".join(["puzzle:", *indented(_block(puzzle, None, puzzle.solution or {}))])


def write_entries(puzzle: Puzzle) -> str:
    """The board and what is printed on it, without indentation."""
    return "".join(line + "\n" for line in _printed(puzzle))


def entry_lines(board: Board, target: Target, value: Value, pictures: bool = True) -> list[str]:
    """The entries for one value. Unlike a whole puzzle, they need not show the board's holes."""
    writer = _Writer(board, pictures, blank_faces=False)
    writer.layer(target, value)
    return writer.lines


def words_by_place(board: Board, target: Target, values: Value) -> dict[Value, str]:
    """The word at each key. The aimed clues of one place share a word."""
    kind, held = target.type, expect_map(values)
    if not (target.domain and target.domain.aimed):
        return {key: word(board, kind, value) for key, value in held.items()}
    words: dict[Value, str] = {}
    aims = [(place, expect(way, str)) for place, way in map(expect_list, held)]
    for place, way in sorted(aims, key=lambda aim: COMPASS.index(aim[1])):
        text = aimed_word(board, kind, way, held[place, way])
        words[place] = f"{words[place]},{text}" if place in words else text
    return words


def bank_items(board: Board, target: Target, value: Value) -> list[tuple[str, int]]:
    """The word of each item of a list, bag or set, and how many times in a row it stands."""
    words = [word(board, target.type.parts[0], item, nested=True) for item in members(value)]
    return [(text, len(list(run))) for text, run in groupby(words)]


def part_label(number: int) -> str:
    rounds, letter = divmod(number, len(_LABELS))
    return _LABELS[letter] + (str(rounds) if rounds else "")


def board_lines(board: Board, holes: bool = True) -> list[str]:
    writer = _Writer(board)
    writer.listed("board", board_items(board))
    picture = _aligned(writer.cell_rows({})) if holes and board.holes else []
    return writer.lines + indented(picture)


def contest_lines(puzzle: Puzzle) -> list[str]:
    """What a contest records, and the marked rows and columns."""
    lines = [
        name if value is True else f"{name} {quoted(value) if isinstance(value, str) else value}"
        for name, value in puzzle.contest.stated().items()
    ]
    return lines + ["key " + ", ".join(map(str, puzzle.key_lines))] * bool(puzzle.key_lines)


def pins_in(solution: Assignment, grid: str) -> Assignment:
    """The layers of one grid, by their names there."""
    prefix = grid + "."
    return {k.removeprefix(prefix): value for k, value in solution.items() if k.startswith(prefix)}


def indented(lines: Iterable[str]) -> list[str]:
    return [line and INDENT + line for line in lines]


def _block(puzzle: Puzzle, own: Own | None, solution: Assignment) -> list[str]:
    lines = [*contest_lines(puzzle), *(own.items if own else ()), *_printed(puzzle)]
    for name, grid in puzzle.grids.items():
        inner = own.grids.get(name) if own else None
        declared = own is not None or name in puzzle.genre.grids
        genre = inner.genre if inner else "" if declared else grid.genre.name
        header = "replace " * bool(inner and inner.replaces) + f"grid {name}"
        lines.append(f"{header}{' is ' + genre if genre else ''}:")
        lines += indented(_block(grid, inner, pins_in(solution, name)))
    writer = _Writer(puzzle.board)
    for name, target in solved_targets(puzzle.genre).items():
        if name in solution:
            writer.layer(target, solution[name])
    return lines + (["solution:", *indented(writer.lines)] if writer.lines else [])


def _printed(puzzle: Puzzle) -> list[str]:
    board = puzzle.board
    writer = _Writer(board)
    supplied = {entry.name for entry in puzzle.genre.entries}
    for name, target in printed_targets(puzzle.genre).items():
        value = puzzle.data.get(name)
        has_default = name in supplied or (isinstance(target, Layer) and target.default is not None)
        if name in puzzle.data and (value or target.domain is None or has_default):
            writer.layer(target, value)
        elif name in supplied and (target.domain or target.type.kind in COLLECTIONS):
            writer.listed(name, [])
    if not board.tiles:
        return writer.lines
    return board_lines(board, holes=not writer.shows_holes) + writer.lines


def _aligned(rows: list[list[str]]) -> list[str]:
    widths = [max(map(display_width, column)) for column in zip(*rows)]
    return [
        ("| " + " ".join(t + " " * (w - display_width(t)) for t, w in zip(row, widths))).rstrip()
        for row in rows
    ]


def _may_be_misread(rows: list[list[str]], target: Target, is_line: bool = False) -> bool:
    return foreign_blank(list(chain(*rows)), target, is_line) is not None


class _Writer:
    def __init__(self, board: Board, pictures: bool = True, blank_faces: bool = True) -> None:
        self.board = board
        self.pictures, self.blank_faces = pictures, blank_faces
        self.lines: list[str] = []
        self.shows_holes = False

    def listed(self, name: str, items: list[str]) -> None:
        line = f"{name}: {'; '.join(items) or '.'}"
        if len(line) <= LINE_WIDTH:
            self.lines.append(line)
            return
        rows = [items[0]]
        for item in items[1:]:
            if len(rows[-1]) + len(item) + 2 <= LINE_WIDTH:
                rows[-1] += "; " + item
            else:
                rows.append(item)
        self.lines += [f"{name}:", *indented(rows)]

    def cell_rows(self, tokens: Mapping[Place, str], face: str = "") -> list[list[str]]:
        board = self.board
        top, left, height, width = board.faces.get(face, (0, 0, board.height, board.width))
        rows = [[Place(top + r, left + c) for c in range(width)] for r in range(height)]
        return [[tokens.get(p, "." if p in board.cell_set else "_") for p in row] for row in rows]

    def picture(self, target: Target, tokens: Mapping[Place, str], fine: bool = True) -> bool:
        """Writes the tokens as a picture. Returns false if none can show them."""
        board, name = self.board, target.name
        fits = all(map(board.holds, tokens))
        if not (self.pictures and tokens and fits):
            return False
        layout = picture_layout(target)
        kinds = {place.kind for place in tokens}
        if kinds == {"cell"} and layout == "cell":
            if board.cell_names and not board.faces and not board.holes:
                return False
            faces = {face: self.cell_rows(tokens, face) for face in board.faces or [""]}
            if any(_may_be_misread(rows, target) for rows in faces.values()):
                return False
            for face, rows in faces.items():
                if self.blank_faces or not {".", "_"}.issuperset(chain(*rows)):
                    self.lines += [f"{name}{'.' * bool(face)}{face}:", *indented(_aligned(rows))]
            # With few `.` beside it, `_` may be another tool's blank.
            uses = [Counter(chain(*rows)) for rows in faces.values()]
            self.shows_holes |= all(used["."] >= max(used["_"], 1) for used in uses)
            return True
        plain = kinds == {"vertex"} and layout == "vertex"
        if board.fine_place(0, 0) is None or not (plain or fine):
            return False
        places = [
            [board.fine_place(r, c) for c in range(0, 2 * board.width + 1, 1 + plain)]
            for r in range(0, 2 * board.height + 1, 1 + plain)
        ]
        grid = [
            [tokens.get(p, "_" if p in board.holes else ".") if p else "." for p in row]
            for row in places
        ]
        if _may_be_misread(grid, target):
            return False
        self.lines += [f"{name}{'' if plain else ' fine'}:", *indented(_aligned(grid))]
        return True

    def layer(self, target: Target, value: Value) -> None:
        board, name, kind = self.board, target.name, target.type
        if target.domain is not None:
            self._keyed(target, target.domain, expect_map(value))
        elif isinstance(value, Drawing):
            if not self.picture(target, exit_tokens(board, value) or {}, fine=False):
                self.listed(name, path_texts(board, value))
        elif isinstance(value, Partition):
            labels = {
                p: part_label(i) for i, part in enumerate(value.parts) for p in expect_places(part)
            }
            if not self.picture(target, labels, fine=False):
                self.listed(name, [self._figure(part) for part in value.parts])
        elif kind.kind in COLLECTIONS and value is not None:
            runs = bank_items(board, target, value)
            items = [f"{count} * {text}" if count > 1 else text for text, count in runs]
            self.listed(name, ["[-]"] if items == ["-"] else items)
        else:
            self.listed(name, [word(board, kind, value, nested=kind.kind == "bool")])

    def _figure(self, places: Value) -> str:
        return (
            "[" + " ".join(place_word(self.board, place) for place in expect_places(places)) + "]"
        )

    def _keyed(self, target: Target, domain: Domain, values: Mapping[Value, Value]) -> None:
        tokens = words_by_place(self.board, target, values)
        if domain.kind == "room":
            tokens = {
                ordered(k)[0] if isinstance(k, frozenset) else k: t for k, t in tokens.items()
            }
        if domain.kind in ("side", "row", "column") and tokens:
            self._margins(target, domain.kind, tokens)
            if not tokens:
                return
        # A fine picture is mostly empty, so a few edges or vertices read better as a list.
        placed = {key: token for key, token in tokens.items() if isinstance(key, Place)}
        if len(placed) < len(tokens) or not self.picture(target, placed, fine=len(tokens) > 3):
            keys = ordered(tokens)
            texts = [
                self._key(domain, key) + f" {tokens[key]}" * (tokens[key] != "#") for key in keys
            ]
            self.listed(target.name, texts)

    def _key(self, domain: Domain, key: Value) -> str:
        if domain.kind == "figure":
            return self._figure(key)
        return (
            place_name(self.board, key) if isinstance(key, Place) else untyped_word(self.board, key)
        )

    def _margins(self, target: Target, kind: str, tokens: dict[Value, str]) -> None:
        """Writes outside lines such as `seen.top:`, and removes what it wrote from `tokens`."""
        for side in {"side": MARGINS, "row": ("left",), "column": ("top",)}[kind]:
            keys = margin(self.board, side) if kind == "side" else numbered_lines(self.board, kind)
            if _may_be_misread([[tokens.get(key, ".") for key in keys]], target, is_line=True):
                continue
            name, texts = target.name, [tokens.pop(key, ".") for key in keys]
            if "#" in texts:
                self.lines += [f"{name}.{side}:", *indented(_aligned([texts]))]
            elif set(texts) != {"."}:
                self.lines.append(f"{name}.{side}: {' '.join(texts)}")
