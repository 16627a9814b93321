"""Reads the `author`, `points`, `notes`, `example` and `key row 3` lines of a puzzle or grid."""

from pzc.compiler.model.genre import Contest, KeyLine
from pzc.grammar.diagnostics import Diagnostic, PzError, error
from pzc.grammar.items import BlockItem, ContestItem, KeyLinesItem
from pzc.grammar.source import Span


def read_contest(block: BlockItem) -> Contest:
    seen: dict[str, ContestItem] = {}
    for item in block.items:
        if not isinstance(item, ContestItem):
            continue
        if block.kind != "puzzle":
            raise error("E0313", f"`{item.kind}` belongs to the puzzle, not to a grid", item.span)
        if item.kind in seen:
            raise _twice(f"this is a second `{item.kind}`", item.span, seen[item.kind].span)
        seen[item.kind] = item
    author, notes = (str(seen[kind].value) if kind in seen else "" for kind in ("author", "notes"))
    points = int(seen["points"].value) if "points" in seen else None
    return Contest(author, points, notes, "example" in seen)


def read_key_lines(block: BlockItem) -> dict[KeyLine, Span]:
    lines: dict[KeyLine, Span] = {}
    for item in block.items:
        for kind, number, span in item.lines if isinstance(item, KeyLinesItem) else ():
            if (first := lines.setdefault(KeyLine(kind, number), span)) != span:
                raise _twice(f"{kind} {number} is marked twice", span, first)
    return lines


def _twice(message: str, span: Span, first: Span) -> PzError:
    return PzError(Diagnostic("E0302", message, span, "", ((first, "the first is here"),)))
