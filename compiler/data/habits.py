"""Errors for ways of typing that come from other tools, and that would be misread here."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from pzc.compiler.data.declared import Target
from pzc.compiler.data.words import QUOTES, Body, Word, Words, inside, joined, split
from pzc.compiler.model.genre import Clue, Type
from pzc.grammar.diagnostics import error
from pzc.grammar.source import Span

_ONLY_VALUES = re.compile(r"#(?:[ \t]*[;,].*|[ \t#./]*[#.](?:[ \t;,].*)?|.*[ \t]#[ \t]*(?:;.*)?)")
_TWO_CELLS = re.compile(r"r([0-9]+)c([0-9]+)/r([0-9]+)c([0-9]+)", re.IGNORECASE)
_DRAWN_BLANKS = ("x", "*", "•", "□")
_NEARLY_BLANK = re.compile(r"[._-]{2,}|[·⋅∙・･…．。＿—―－]+")
_SIGN = re.compile(r'[^\w"“”„]+')


def _kinds(kind: Type) -> Iterator[str]:
    yield kind.kind
    for part in kind.parts:
        yield from _kinds(part)


def check_comments(body: Body, target: Target) -> None:
    """Refuses a comment whose `#` may be meant as a value: true, or a piece of one cell."""
    kinds = set(_kinds(target.type))
    for comment in body.comments:
        text = comment.source.text
        before = text[text.rfind("\n", 0, comment.start) + 1 : comment.start].strip()
        is_lone = comment.text.rstrip() == "#"
        only_values = bool(_ONLY_VALUES.fullmatch(comment.text))
        if "shape" in kinds:
            doubtful = is_lone or before.endswith(("*", ",")) or only_values
            advice = 'put each piece in quotes, as in `"###"; "#"`'
        elif "bool" in kinds:
            in_line = is_lone and target.domain and target.domain.kind in ("side", "row", "column")
            doubtful = bool(before and (in_line or only_values))
            advice = "write `true` in place of `#`"
        else:
            doubtful = bool(before) and comment.text[1:].lstrip()[:1] in (";", ",")
            advice = 'put it in quotes: `"#"`'
        if doubtful:
            message = f"this `#` starts a comment, but looks like a value of `{target.name}`"
            raise error("E0211", message, comment, advice, "a comment should hold words")


def without_closing_bars(rows: list[Words], target: Target | None) -> list[Words]:
    """Drops a `|` that ends every row, unless it could be a value."""
    could_be_value = target and not {"lines", "symbol", "among"}.isdisjoint(_kinds(target.type))
    if not rows or not all(row and row[-1].text == "|" for row in rows):
        return rows
    if target and could_be_value and target.type.kind != "lines":
        message = "every row ends in `|`, which may be a value or may only close the row"
        raise rows[0][-1].refused("E0211", message, 'remove it, or write the value as `"|"`')
    return rows if could_be_value else [row[:-1] for row in rows]


def check_separators(rows: list[Words], target: Target) -> None:
    is_label = target.type.kind == "partition"
    for word in (word for row in rows for word in row if word.text[0] not in QUOTES):
        stray = word.text.endswith(",") or word.text.startswith(",")
        if stray or (is_label and ("|" in word.text or _has_bare_comma(word))):
            sign = "," if "," in word.text else "|"
            message = f"the cells of a picture are parted by spaces, not by `{sign}`"
            advice = ("write `.` for an empty cell", "a list in one cell has no spaces: `1,3`")
            raise word.refused("E0211", message, *advice[: 0 if is_label else 2])


def _has_bare_comma(word: Word) -> bool:
    return "," in word.text and word.text[0] not in "([{"


def check_labels(rows: list[Words], label: str) -> None:
    """Refuses labels that may be punctuation, when nothing else tells a partition's width."""
    advice = f"if the rows are right, add `board: {len(rows)}x{len(rows[0])}`"
    for row in rows:
        if len(row) == 1 and len(split(inside(row[0].text) or row[0].text)) > 1:
            message = f"cannot tell the width of `{label}`: this may be one cell or several"
            fix = "write the cells with spaces between them, and no brackets or commas"
            raise row[0].refused("E0211", message, fix, advice)
    uses = Counter(word.text for row in rows for word in row)
    if all(map(_SIGN.fullmatch, uses)):
        return
    for first, *below in zip(*rows):
        fills_column = uses[first.text] == len(rows) and all(w.text == first.text for w in below)
        if fills_column and _SIGN.fullmatch(first.text) and first.text not in (".", "-"):
            message = f"cannot tell the width of `{label}`: `{first.text}` may be no cell"
            fix = "a row holds only its cells, and no comment or closing sign"
            raise first.refused("E0211", message, fix, advice)


def check_bars(body: Body, target: Target) -> None:
    """Refuses a picture whose rows lack their `|`, or that is written as one word."""
    first = body.items[0][0]
    if body.items[-1][0].span.line > first.span.line:
        message = f"the rows of `{target.name}` need a bar"
        advice = "start each row with `|`, and put spaces between its cells"
        raise first.refused("E0209", message, advice)
    if len(body.items) == len(body.items[0]) == 1 and (len(first.text) > 15 or "/" in first.text):
        message = f"`{target.name}` is written as one word, but it needs a picture"
        advice = "write a line for each row: `|`, then its cells with spaces between them"
        raise first.refused("E0209", message, advice, "write `.` for an empty cell")


def check_run_together(rows: list[Words], label: str) -> None:
    """Refuses rows such as `| AABB`, one cell or four, when nothing else tells the width."""
    words = [word for row in rows for word in row]
    lengths = {len(word.text) for word in words}
    is_column = len(words) == len(rows) and min(lengths) > 1
    in_groups = len(lengths) == 1 and len(rows) == len(rows[0]) * min(lengths) > len(rows[0])
    if (is_column or in_groups) and not any(word.text[0] in QUOTES + "([{" for word in words):
        first = words[0]
        message = f"cannot tell the width of `{label}`: `{first.text}` may be one cell or several"
        spaced = first.text.split(",") if "," in first.text else first.text
        fix = " ".join(part or "." for part in spaced)
        size = f"{len(rows)}x{len(rows[0])}"
        advice = f"part the cells with spaces: `{fix}`", f"if it is one, add `board: {size}`"
        raise first.refused("E0211", message, *advice)


def check_spaced_out(rows: list[Words], label: str) -> None:
    """Refuses rows such as `| 3   1` above `|   2 1`, whose gaps look like empty cells."""
    if any("\t" in joined(row).span.text or any(w.text == "." for w in row) for row in rows):
        return
    starts = [[word.span.column for word in row] for row in rows]
    ends = [[word.span.column + len(word.text) for word in row] for row in rows]
    if all(row == starts[0] for row in starts) or all(row == ends[0] for row in ends):
        return
    margin = min(row[0] for row in starts)
    room = max(len(word.text) for row in rows for word in row) + 1  # that a missing cell takes
    for row, row_starts, row_ends in zip(rows, starts, ends):
        for word, start, before in zip(row, row_starts, [margin - 1, *row_ends]):
            if start - before > room:
                message = f"cannot tell the width of `{label}`: this gap may be an empty cell"
                advice = f"if it is only spacing, add `board: {len(rows)}x{len(row)}`"
                raise word.refused("E0211", message, "write `.` for an empty cell", advice)


def check_sign(key: Span, words: Words, target: Target) -> None:
    """Refuses `r1c2/r1c1 <`: the sign is as printed, but seems to speak of the cells as typed."""
    cells = _TWO_CELLS.match(key.text)
    if cells and target.type.kind in ("among", "symbol") and words[0].text in ("<", ">"):
        first, second = (tuple(map(int, cells.group(at, at + 1))) for at in (1, 3))
        if first > second and abs(first[0] - second[0]) + abs(first[1] - second[1]) == 1:
            message = f"`{words[0].text}` can be read in two ways after `{cells[0]}`"
            raise error("E0211", message, key, "write the left or upper cell first")


def foreign_blank(words: Sequence[str], target: Target, is_line: bool) -> str | None:
    """The token, such as `-` or `0`, that a picture with no `.` seems to use for its empty cells.

    Where such a clue is plainly false, `analysis.measurable` finds it instead.
    """
    if "." in words:
        return None
    if isinstance(target, Clue):
        return "-" if "-" in words and (not is_line or target.type.kind == "bool") else None
    suspects = ("0", *_DRAWN_BLANKS * (target.type.kind == "symbol")) * target.type.optional
    return next((word for word in suspects if words.count(word) > max(2, len(words) // 3)), None)


def check_blanks(rows: list[Words], target: Target, is_line: bool) -> None:
    words = [word for row in rows for word in row]
    for word in words if target.type.kind == "symbol" else ():
        if _NEARLY_BLANK.fullmatch(word.text):
            advice = f'if it is a value, write `"{word.text}"`'
            message = f"`{word.text}` may be meant as an empty cell"
            raise word.refused("E0211", message, "write `.` for an empty cell", advice)
    if suspect := foreign_blank([word.text for word in words], target, is_line):
        word = next(word for word in words if word.text == suspect)
        message = f"`{target.name}` has no `.`, so `{suspect}` may be meant as an empty cell"
        advice = f"here `{suspect}` is a value; if that is meant, write those places as a list"
        raise word.refused("E0211", message, "write `.` for an empty cell", advice)
