"""Errors for ways of typing that come from other tools, and that would be misread here."""

import re
from collections.abc import Iterator, Sequence

from pzc.compiler.data.declared import Target
from pzc.compiler.data.words import QUOTES, Body, Word, Words
from pzc.compiler.model.genre import Clue, Type
from pzc.grammar.diagnostics import error

_ONLY_VALUES = re.compile(r"#(?:[ \t]*[;,].*|[ \t#./]*[#.](?:[ \t;,].*)?|.*[ \t]#[ \t]*(?:;.*)?)")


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


def check_bars(body: Body, target: Target) -> None:
    """Refuses a picture whose rows lack their `|`, or that is written as one word."""
    lengths = {len(item) for item in body.items}
    lines = {item[0].span.line for item in body.items[:2]}
    if len(lines) > 1 and len(lengths) == 1:
        message = f"the rows of `{target.name}` need a bar"
        raise body.items[0][0].refused("E0209", message, "start each row with `|`")
    if lengths == {1} and len(body.items) == 1 and len(body.items[0][0].text) > 15:
        message = f"`{target.name}` is written as one word, but it needs a picture"
        advice = "write a line for each row: `|`, then its cells with spaces between them"
        raise body.items[0][0].refused("E0209", message, advice, "write `.` for an empty cell")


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


def foreign_blank(words: Sequence[str], target: Target, is_line: bool) -> str | None:
    """The token, `-` or `0`, that a picture with no `.` seems to use for its empty cells.

    Where such a clue is plainly false, `analysis.measurable` finds it instead.
    """
    if "." in words:
        return None
    if isinstance(target, Clue):
        return "-" if "-" in words and (not is_line or target.type.kind == "bool") else None
    return "0" if target.type.optional and words.count("0") > max(2, len(words) // 3) else None


def check_blanks(rows: list[Words], target: Target, is_line: bool) -> None:
    words = [word for row in rows for word in row]
    if suspect := foreign_blank([word.text for word in words], target, is_line):
        word = next(word for word in words if word.text == suspect)
        message = f"`{target.name}` has no `.`, so `{suspect}` may be meant as an empty cell"
        advice = f"here `{suspect}` is a value; if that is meant, write those places as a list"
        raise word.refused("E0211", message, "write `.` for an empty cell", advice)
