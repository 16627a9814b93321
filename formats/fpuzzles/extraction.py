"""Makes a sheet of a puzzle, or refuses it unless variant Sudoku has all its rules."""

from collections.abc import Mapping

from pzc.compiler.data.spelling import members
from pzc.compiler.evaluate import Evaluation
from pzc.compiler.model.genre import Clue, Def, Genre, Layer, Puzzle, Reading, Rule
from pzc.compiler.model.values import UNKNOWN, Bag, Partition, Place, Value, expect, expect_list
from pzc.formats.fpuzzles import vocabulary as v
from pzc.formats.fpuzzles.fields import LARGEST_SIZE, Cells
from pzc.formats.fpuzzles.geometry import block
from pzc.formats.fpuzzles.sheet import Sheet
from pzc.grammar.diagnostics import PzError, error

_Item = Layer | Def | Rule | Clue | Reading
_BOXES = {"box_height", "rooms", "box_label", "boxless"}
_PLAIN = {*v.LINES, *v.CELL_MARKS, "extra_region", "pill"} - {"numbered_whisper"}
# What other genres of the library say in their own way, by its sentence.
_SWITCHED_RULES = {
    "Equal numbers are never a knight's move apart": ("anti_knight",),
    "Numbers that share an edge are never consecutive": ("nonconsecutive",),
    "No number repeats on a long diagonal": ("falling_diagonal", "rising_diagonal"),
}
_SWITCHED_BLANKS = {
    "Where there is no dot, neither colour would be true": ("nonconsecutive", "negative_ratio"),
    "Neighbours with no letter between them never add up to 5 or 10": ("negative_xv",),
}
_RENAMED_CLUES = {
    "A sign compares two numbers, read rightwards or downwards": "sign",
    "A number outside counts the buildings in its line that no taller one hides": "skyscraper",
}


def refusal(what: str) -> PzError:
    return error("E0653", f"a SudokuPad link cannot hold {what}")


def is_same(first: _Item | None, second: _Item | None) -> bool:
    return (first and first.span) == (second and second.span)


def sheet_of(puzzle: Puzzle) -> Sheet:
    genre, board = puzzle.genre, puzzle.board
    _check_frame(genre)
    size = board.height
    if board.kind != "square" or board.holes or not size == board.width <= LARGEST_SIZE:
        raise refusal(f"this board: it needs a full square, of up to {LARGEST_SIZE} cells a side")
    regions = Evaluation(puzzle, {}).value(genre.defs["regions"])
    parts = regions.parts if isinstance(regions, Partition) else members(regions)
    boxes = frozenset(frozenset(_cells(part)) for part in parts)
    if sum(map(len, boxes)) > len(frozenset().union(*boxes)):
        raise refusal("boxes that overlap")
    sheet = Sheet(size, boxes, puzzle.title, puzzle.contest.author)
    for name, value in puzzle.data.items():
        if value not in ({}, frozenset(), (), None) and name not in _BOXES:
            _add_entry(sheet, _known_name(genre, name), value)
    for name, switches in implied_switches(genre).items():
        if name in genre.rules and "nonconsecutive" in switches and sheet.names & v.DOTS:
            raise refusal(f"the rule `{name}` beside dots")
        for switch in switches:
            sheet.add(switch)
    return sheet


def implied_switches(genre: Genre) -> dict[str, tuple[str, ...]]:
    """For each rule or clue that variant Sudoku has only as a switch, those switches."""
    model, found = v.link_genre(), {}
    stated: dict[str, Rule | Reading] = {
        name: rule for name, rule in genre.rules.items() if not is_same(rule, model.rules.get(name))
    }
    stated |= {name: clue.blank for name, clue in genre.clues.items() if clue.blank}
    for name, item in stated.items():
        known = _SWITCHED_RULES if isinstance(item, Rule) else _SWITCHED_BLANKS
        if item.span.source.folder or item.sentence not in known:
            raise refusal(f"the rule `{name}`")
        found[name] = known[item.sentence]
    return found


def _check_frame(genre: Genre) -> None:
    model = v.link_genre()
    unknowns = {name: layer for name, layer in genre.layers.items() if layer.role != "given"}
    if (
        list(unknowns) != ["digit"]
        or not is_same(unknowns["digit"], model.layers["digit"])
        or "regions" not in genre.defs
        or genre.grids
        or genre.move
    ):
        raise refusal(f"a puzzle of `{genre.name}`: it holds only a Sudoku")
    for name, definition in genre.defs.items():
        usual = model.defs.get(name, definition)
        if name != "regions" and (
            definition.span.source.folder or definition.span.text != usual.span.text
        ):
            raise refusal(f"a Sudoku that has its own `{name}`")
    for name, layer in genre.layers.items():
        if layer.span.source.folder and name not in _BOXES:
            raise refusal(f"a Sudoku that has its own `{name}`")


def _known_name(genre: Genre, name: str) -> str:
    model = v.link_genre()
    if name in genre.layers and is_same(genre.layers[name], model.layers.get(name)):
        return name
    if (clue := genre.clues.get(name)) and clue.enforced and not clue.span.source.folder:
        known = _RENAMED_CLUES.get(clue.sentence, name)
        usual = model.clues.get(known)
        if (
            usual
            and (clue.sentence == usual.sentence or clue.sentence in _RENAMED_CLUES)
            and is_same(clue.read, usual.read)
            and is_same(clue.decode, usual.decode)
        ):
            return known
    raise refusal(f"this `{name}`")


def _add_entry(sheet: Sheet, name: str, data: Value) -> None:
    if name in v.SWITCHES:
        if data:
            sheet.add(name)
    elif name == "clone" and isinstance(data, Mapping):
        for label in set(data.values()):
            sheet.add_clones(_cells(key) for key in data if data[key] == label)
    elif isinstance(data, frozenset) and name in _PLAIN:
        for cells in sorted(map(_cells, data)):
            sheet.add(name, cells)
    elif isinstance(data, Mapping):
        for key, value in data.items():
            _add_item(sheet, name, key, value)
    else:
        raise refusal(f"`{name}`")


def _add_item(sheet: Sheet, name: str, key: Value, value: Value) -> None:
    if name in ("little_killer", "corner_killer"):
        place, direction = expect_list(key)
        cells = _cells(place)
        if name == "corner_killer":
            cells = tuple(c for c in cells if sheet.is_side(c, True) and not sheet.is_side(c))
        sheet.add("little_killer", cells, f"{_word(name, value)}:{direction}")
    elif name in _PLAIN and value is True:
        sheet.add(name, _cells(key))
    elif name in _PLAIN or name == "choice_cage":
        raise refusal(f"this `{name}`")
    else:
        sheet.add(name, _cells(key), _word(name, value))


def _word(name: str, value: Value) -> str:
    if isinstance(value, Bag | frozenset) and UNKNOWN not in members(value):
        return ",".join(map(str, sorted(expect(each, int) for each in members(value))))
    if value is UNKNOWN and name in {*v.SIDES, "corner_killer", "cage", "split_cage"}:
        return "?"
    if isinstance(value, str) or (type(value) is int and value >= 0):
        return str(value)
    raise refusal(f"a `{name}` that has this value")


def _cells(key: Value) -> Cells:
    if not isinstance(key, Place):
        return tuple(cell for place in members(key) for cell in _cells(place))
    r, c = key.row + 1, key.column + 1
    return block((r - (key.part in ("v", "eh")), c - (key.part in ("v", "ev"))), (r, c))
