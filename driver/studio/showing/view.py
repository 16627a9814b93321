"""All that the editor shows of a file before anything is solved."""

from collections.abc import Iterable
from contextlib import suppress

from pzc.api.genres import described
from pzc.compiler.data.board_forms import board_items
from pzc.compiler.data.reader import read_theme
from pzc.compiler.model.boards import make_board
from pzc.compiler.model.genre import Puzzle
from pzc.faults import as_pz_error
from pzc.grammar.diagnostics import Diagnostic, PzError
from pzc.grammar.text import decode
from pzc.inputs.annotations import check_annotations
from pzc.pictures.contents import abreast, parts
from pzc.pictures.marks import Panel
from pzc.publish.rules import genre_title, rule_paragraphs
from pzc.studio.editing.boards import PERIODS
from pzc.studio.showing.drawing import blocks_of, picture, printed_panels
from pzc.studio.showing.highlighting import highlighted
from pzc.studio.showing.spots import spots_of
from pzc.studio.showing.tools import tools_of
from pzc.studio.sketches import Json, Snapshot

# The boards on which a piece is drawn, by the kind of the puzzle's.
_PADS = {"square": ("square", 6, 7), "hex": ("hex", 6, 6), "triangle": ("triangle", 4, 9)}
_PADS |= {"quartered": ("quartered", 3, 12)}


def view(file: Snapshot) -> Json:
    """page/protocol.js describes the fields, as `View`."""
    found: Json = {"puzzles": [], "sketch": None}
    mistakes: tuple[Diagnostic, ...] = ()
    try:
        found["puzzles"] = [
            {"title": x.name.text, "line": x.span.line, "lines": x.extent.text.count("\n") + 1}
            for x in file.document().blocks
        ]
        if not file.has_only_rules:
            found["sketch"] = describe(file.sketch())
            check_annotations(read_theme(file.draft()).puzzle)
    except Exception as problem:  # whatever it is, the text must still be shown
        mistakes = as_pz_error(problem).diagnostics
    return found | text_view(file, mistakes)


def text_view(file: Snapshot, mistakes: tuple[Diagnostic, ...]) -> Json:
    spans = [x.span for x in mistakes if x.span and x.span.source.name == file.name]
    found: Json = {"lines": None, "problems": problems(mistakes, file.name)}
    with suppress(PzError):  # it is not text, which `mistakes` says
        found["lines"] = highlighted(decode(file.content, file.name), spans)
    return found


def problems(mistakes: Iterable[Diagnostic], name: str = "") -> list[Json]:
    """`line` is given for a mistake in the file of this name, and `where` for one in another."""
    found = []
    for mistake in mistakes:
        span = mistake.span
        is_here = span is not None and span.source.name == name
        where = repr(span) if span and not is_here and not span.source.name.startswith("<") else ""
        line = span.line if span and is_here else None
        found.append(
            {"message": mistake.message, "help": mistake.help, "line": line, "where": where}
        )
    return found


def describe(sketch: Puzzle) -> Json:
    panels, wide = printed_panels(sketch), 0
    with suppress(PzError):
        wide = abreast(sketch)
    return {
        "title": sketch.title,
        "genre": genre_title(sketch.genre),
        "rules": rules_of(sketch),
        "pinned": bool(sketch.solution),
        "abreast": wide,
        "grids": [_grid(sketch, at, grid, panels.get(at)) for at, grid in parts(sketch)],
    }


def rules_of(sketch: Puzzle) -> list[str]:
    """As a booklet has them; or the bare sentences, if those cannot be put together yet."""
    with suppress(PzError):
        return rule_paragraphs(sketch)
    genre = described(sketch.genre)
    return list(filter(None, [genre.description, *genre.rules.values(), *genre.clues.values()]))


def _grid(root: Puzzle, prefix: str, grid: Puzzle, panel: Panel | None) -> Json:
    board, tools = grid.board, tools_of(root, prefix, grid)
    kinds = frozenset(kind for tool in tools for kind in tool["kinds"])
    panel = panel or Panel("", board, "")
    if board.cells and (kinds or not grid.grids):  # in print, a bare host would have no board
        panel.grid = panel.grid or "solid"
    blocks = {kind: picture(block) for kind, block in blocks_of(panel).items()}
    has_ways = any(tool.get("aimed") or tool["input"] in ("ways", "choice") for tool in tools)
    has_pieces = any(tool["input"] == "piece" for tool in tools)
    pad = make_board(*_PADS.get(board.kind, _PADS["square"]))
    return {
        "prefix": prefix,
        "kind": board.kind,
        "size": [board.height, board.width] if board.kind in PERIODS else None,
        "boardText": "; ".join(board_items(board)),
        "board": blocks.get("board"),
        "legend": blocks.get("legend"),
        "spots": spots_of(board, kinds, has_ways) if "board" in blocks else [],
        "pad": spots_of(pad, frozenset(), False) if has_pieces else [],
        "tools": tools,
    }
