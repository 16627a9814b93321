"""Turns a draft's entries into a puzzle."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from pzc.compiler.data.acceptance import check_accepted
from pzc.compiler.data.board_text import check_stated_size, read_board
from pzc.compiler.data.declared import COLLECTIONS, Target
from pzc.compiler.data.layers import LayerReader
from pzc.compiler.data.limits import check_amount
from pzc.compiler.data.membership import settle
from pzc.compiler.data.openings import Opening, Theme, is_own_symbol, unfilled
from pzc.compiler.data.sections import Section, cut
from pzc.compiler.data.words import counted
from pzc.compiler.model.boards import make_board
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.genre import Draft, Entry, Genre, KeyLine, Puzzle
from pzc.compiler.model.values import UNKNOWN, Assignment, expect_map
from pzc.grammar.diagnostics import Diagnostic, PzError, did_you_mean, error, raise_any
from pzc.grammar.source import Span

_WITHOUT_COLON = {
    "author": 'author "A. Setter"',
    "points": "points 20",
    "notes": 'notes "Break in at the top"',
    "example": "example",
    "key": "key row 2, column 5",
}


class Problems(list[Diagnostic]):
    """Independent mistakes, to be reported together."""

    @contextmanager
    def gathered(self, span: Span) -> Iterator[None]:
        try:
            yield
        except PzError as problem:
            self.extend(d if d.span else d._replace(span=span) for d in problem.diagnostics)

    def report(self) -> None:
        raise_any(self)


class _Marks(list[tuple[Puzzle, Opening, bool]]):
    """Each `@` with its grid, and whether it reads as a symbol too."""

    def __init__(self, allowed: bool, reads_pin: bool = True, is_sketch: bool = False) -> None:
        self.allowed, self.reads_pin, self.is_sketch = allowed, reads_pin, is_sketch


def read_puzzle(draft: Draft) -> Puzzle:
    return _read_whole(draft, _Marks(allowed=False)).puzzle


def read_unpinned(draft: Draft) -> Puzzle:
    """As `read_puzzle`, but a `solution:` only helps to tell the board."""
    return _read_whole(draft, _Marks(allowed=False, reads_pin=False)).puzzle


def read_theme(draft: Draft) -> Theme:
    """As `read_puzzle`, but values may be `@`, and the rooms may be missing."""
    return _read_whole(draft, _Marks(allowed=True))


def read_sketch(draft: Draft) -> Theme:
    """As `read_theme`, for work in progress: givens may be missing, and no `accept` is tested."""
    return _read_whole(draft, _Marks(allowed=True, is_sketch=True))


def _read_whole(draft: Draft, marks: _Marks) -> Theme:
    puzzle = _read(draft, None, marks)
    prefixes = {grid: prefix for prefix, grid in puzzle.with_grids()}
    found = []
    for grid, opening, is_doubtful in marks:
        name, key = opening[:2]
        target = printed_targets(grid.genre)[name]
        if is_doubtful and is_own_symbol(puzzle, prefixes[grid], target, key):
            continue
        if not marks.allowed:
            raise unfilled(opening)
        if target.domain is None:
            del grid.data[name]
        elif is_doubtful:
            grid.data[name] = {**expect_map(grid.data[name]), key: UNKNOWN}
        found.append((grid, opening))
    settle(puzzle)
    openings = tuple(_settled(grid, prefixes[grid], opening) for grid, opening in found)
    if not marks.is_sketch:
        check_accepted(puzzle)
    return Theme(puzzle, openings)


def _settled(grid: Puzzle, prefix: str, opening: Opening) -> Opening:
    """With the key that its word names. A given is taken out of the data."""
    name, key = opening[:2]
    if key is not None:
        data = grid.data[name]
        held, span = expect_map(data), grid.spans[name, key]
        if key not in held:
            key = next(other for other in held if grid.spans[name, other] == span)
        if name in grid.genre.layers:
            left = {other: value for other, value in held.items() if other != key}
            grid.data[name] = frozenset(left) if isinstance(data, frozenset) else left
    return opening._replace(name=prefix + name, key=key)


def printed_targets(genre: Genre) -> dict[str, Target]:
    givens = {name: layer for name, layer in genre.layers.items() if layer.role == "given"}
    return {**givens, **genre.clues}


def solved_targets(genre: Genre) -> dict[str, Target]:
    return {name: layer for name, layer in genre.layers.items() if layer.role != "given"}


def _read(draft: Draft, host_board: Board | None, marks: _Marks) -> Puzzle:
    genre, problems = draft.genre, Problems()
    targets = printed_targets(genre)
    own = {entry.name for entry in draft.entries} - {"board"}
    inherited = [
        entry
        for entry in genre.entries
        if entry.name not in own and (entry.name in targets or entry.name == "board")
    ]
    entries = [*inherited, *draft.entries]
    pinned = [entry for entry in draft.solution or () if entry.name not in draft.grids]
    printed = _sections(entries, {**targets, "board": None}, genre, problems)
    solved = _sections(pinned, solved_targets(genre), genre, problems)
    problems.report()

    headers = [section for section in printed if section.target is None]
    printed = [section for section in printed if section.target is not None]
    fallback = host_board if host_board and host_board.cells else None
    if draft.grids and fallback is None:
        fallback = make_board("square", 0, 0)
    with problems.gathered(headers[-1].entry.span if headers else draft.span):
        blocks = [[s for s in headers if s.entry in block] for block in (inherited, draft.entries)]
        board = read_board(blocks, printed, solved, draft.span, fallback)
    problems.report()

    puzzle = Puzzle(draft.title, genre, board, {}, span=draft.span)
    puzzle.contest, puzzle.key_lines = draft.contest, tuple(draft.key_lines)
    puzzle.data = _values(puzzle, printed, marks, problems)
    for name in _missing(genre, {entry.name for entry in entries}):
        if marks.is_sketch or (marks.allowed and genre.layers[name].type.kind == "partition"):
            continue
        with problems.gathered(draft.span):
            message = f"this puzzle needs `{name}`"
            raise error("E0202", message, draft.span, f"add `{name}:` and its data")
    if draft.solution is not None and marks.reads_pin and not problems:
        puzzle.solution = _values(puzzle, solved, None, problems)
    for line, span in draft.key_lines.items():
        with problems.gathered(span):
            _check_key_line(line, board, span)
    for name, grid_draft in draft.grids.items():
        with problems.gathered(grid_draft.span):
            grid = puzzle.grids[name] = _read_grid(grid_draft, name, draft, board, marks)
            if grid.solution is not None:
                merged = {f"{name}.{layer}": value for layer, value in grid.solution.items()}
                puzzle.solution, grid.solution = (puzzle.solution or {}) | merged, None
    problems.report()
    return puzzle


def _check_key_line(line: KeyLine, board: Board, span: Span) -> None:
    if not line.cells(board):
        advice = f"the board has {counted(len(line.among(board)), line.kind)}"
        raise error("E0201", f"there is no cell in {line} to mark", span, advice)


def _read_grid(grid: Draft, name: str, host: Draft, host_board: Board, marks: _Marks) -> Puzzle:
    """Reads a grid. Errors that can only point at the host's line also name the grid."""
    try:
        return _read(_with_pinned(grid, name, host), host_board, marks)
    except PzError as problem:
        advice = f"this is about the grid `{name}`, whose data goes under `grid {name}:`"
        raise PzError(
            *(
                found._replace(help=(*found.help, advice)) if found.span == host.span else found
                for found in problem.diagnostics
            )
        ) from None


def _with_pinned(grid: Draft, name: str, host: Draft) -> Draft:
    """The grid's draft, with the `grid.layer:` entries of its host's solution."""
    pinned = [
        replace(entry, name=entry.modifier, modifier="")
        for entry in host.solution or ()
        if entry.name == name
    ]
    return replace(grid, solution=(*(grid.solution or ()), *pinned)) if pinned else grid


def _sections(
    entries: list[Entry], targets: Mapping[str, Target | None], genre: Genre, problems: Problems
) -> list[Section]:
    by_name: dict[str, list[Entry]] = {}
    for entry in entries:
        by_name.setdefault(entry.name, []).append(entry)
    for name, group in by_name.items():
        check_amount(group, targets.get(name))
    if "board" in targets:
        for entry in by_name.get("board", ()):
            check_stated_size(cut(entry, None))
    sections = []
    for entry in entries:
        with problems.gathered(entry.span):
            if entry.name not in targets:
                raise _unknown(entry, list(targets), genre)
            sections.append(cut(entry, targets[entry.name]))
    return sections


def _unknown(entry: Entry, names: list[str], genre: Genre) -> PzError:
    name = entry.name
    what = "given or clue" if "board" in names else "answer"
    if name in solved_targets(genre):
        advice = f"`{name}` is for the solver to find; write it under `solution:`"
    elif name in printed_targets(genre):
        advice = f"`{name}` is printed in the puzzle; write it outside `solution:`"
    elif grids := [g for g, of in genre.grids.items() if g == name or name in printed_targets(of)]:
        advice = f"a grid's data goes in its own block, such as `grid {grids[0]}:`"
    elif name in _WITHOUT_COLON:
        advice = f"for a contest, write it with no colon: `{_WITHOUT_COLON[name]}`"
    elif close := did_you_mean(name, names):
        advice = close[0]
    else:
        advice = "it takes " + (", ".join(f"`{known}`" for known in names) or "none")
    return error("E0201", f"this puzzle has no {what} called `{name}`", entry.span, advice)


def _missing(genre: Genre, written: set[str]) -> Iterator[str]:
    for name, layer in genre.layers.items():
        needed = layer.role == "given" and layer.domain is None and layer.default is None
        may_be_empty = layer.type.optional or layer.type.kind in COLLECTIONS
        if needed and not may_be_empty and name not in written:
            yield name


def _values(
    puzzle: Puzzle, sections: list[Section], marks: _Marks | None, problems: Problems
) -> Assignment:
    """`marks` is None for a solution."""
    by_name: dict[str, list[Section]] = {}
    for section in sorted(sections, key=lambda section: section.entry.name != "rooms"):
        by_name.setdefault(section.entry.name, []).append(section)
    values: Assignment = {}
    for name, group in by_name.items():
        target = group[0].target
        assert target is not None
        rooms = values.get("rooms", puzzle.data.get("rooms"))
        reader = LayerReader(puzzle.board, target, marks is not None, rooms)
        with problems.gathered(group[0].entry.span):
            values[name] = reader.read(group)
            puzzle.spans.update({(name, key): span for key, span in reader.spans.items()})
            if marks is not None:
                marks += [(puzzle, opening, False) for opening in reader.openings]
                marks += [(puzzle, opening, True) for opening in reader.doubtful]
    return values
