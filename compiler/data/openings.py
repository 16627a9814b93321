"""`@`: a value that `pzc fill` is to choose, at a place that the author has fixed."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from pzc.compiler.data.declared import Target
from pzc.compiler.data.literals import ValueReader
from pzc.compiler.data.words import QUOTED, Word, split
from pzc.compiler.model.genre import Clue, Puzzle, Type
from pzc.compiler.model.usage import calls, enforced_texts, reached
from pzc.compiler.model.values import UNKNOWN, Value
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.expressions import Const
from pzc.grammar.source import Span

MARK = "@"


class Opening(NamedTuple):
    """The value must match `pattern`, which has `?` for each `@`.

    Unless `is_aimed_freely`, it is written at `key`. If so, the direction in `key` only stands in.
    """

    name: str
    key: Value
    pattern: Value
    span: Span | None = None  # of the value
    is_aimed_freely: bool = False


class Theme(NamedTuple):
    """A puzzle with values left to choose. Each open clue is `?`, and each open given unwritten."""

    puzzle: Puzzle
    openings: tuple[Opening, ...] = ()


def has_mark(text: str) -> bool:
    return MARK in text and MARK in QUOTED.sub("", text)


def pattern_of(values: ValueReader, kind: Type, word: Word) -> Value:
    """A lone `@` is any value, where a lone `?` in a list would be one item."""
    return UNKNOWN if word.text == MARK else values.value(kind, _as_unknown(word))


def aimed_pattern(values: ValueReader, kind: Type, word: Word) -> tuple[str | None, Value]:
    """Reads `@>`, `3@` or `@`. The direction is None if it is open."""
    head = re.sub(f":?{MARK}$", "", word.text)
    if head != word.text:
        is_open = head in ("", MARK)
        return None, UNKNOWN if is_open else pattern_of(values, kind, word._replace(text=head))
    [(way, pattern)] = values.aimed(kind, _as_unknown(word))
    return way, UNKNOWN if word.text.startswith(MARK) else pattern


def parts_of(word: Word) -> Iterator[Word]:
    """The aimed clues of a word such as `2^,@v`, each with its own place in the text."""
    at = 0
    for text in split(word.text):
        start = word.span.text.find(text, at)
        if start < 0:
            yield Word(text, word.span)
        else:
            at = start + len(text)
            yield Word(text, Span(word.span.source, word.span.start + start, word.span.start + at))


def _as_unknown(word: Word) -> Word:
    if "?" in word.text:
        message = "one value cannot hold both `?` and `@`"
        raise word.refused("E0205", message, "write `@` for both, and put the `?` back afterwards")
    return word._replace(text=word.text.replace(MARK, "?"))


def is_own_symbol(root: Puzzle, prefix: str, target: Target, key: Value) -> bool:
    """Whether an `@` that reads as a value could be meant as one."""
    from pzc.compiler.evaluate import Evaluation

    if target.type.kind == "among":
        with suppress(PzError):
            return MARK in Evaluation(root, {}).options(prefix + target.name, key)
        return True
    if not isinstance(target, Clue) or target.decode or target.read or not target.enforced:
        return True
    grids = [grid for _, grid in root.with_grids()]
    genres = [grid.genre for grid in grids]
    texts = [e for genre in genres for text in enforced_texts(genre) for e in reached(text, genres)]
    known: list[Value] = [e.value for e in texts if isinstance(e, Const)]
    known += [v for grid in grids for name, v in grid.data.items() if name in grid.genre.layers]
    return any(calls(e, "written") for e in texts) or MARK in repr(known)


def unfilled(opening: Opening) -> PzError:
    message = f"this `@` has no value yet, so `{opening.name}` is not complete"
    advice = "`pzc fill` chooses a value for each `@`", "for a clue that is printed as ?, write `?`"
    return error("E0218", message, opening.span, *advice)
