"""Turns a `puzzlink "id", pzprv3:` line into the blocks of a saved file."""

from pzc.compiler.model.genre import Annotation, Genre
from pzc.formats.puzzlink.arguments import as_call, check_call, constant, exactly, mistake, option
from pzc.formats.puzzlink.notation import Form, describes_file, forms_of
from pzc.formats.puzzlink.targets import Taker, taker, targets_in
from pzc.formats.pzprv3.blocks import GRIDS, Arrows, Bank, Block, Choice, Frame, Grid, Rooms
from pzc.formats.pzprv3.marks import NO_VALUES, SLOTS, Mark, Walls
from pzc.formats.pzprv3.regular import LinkParts
from pzc.grammar.diagnostics import error
from pzc.grammar.expressions import Call, Expr, ListOf, Name


def file_line(genre: Genre, link_id: str) -> Annotation | None:
    """The genre's line for files with this id, which may be inherited."""
    notes = filter(describes_file, reversed(genre.annotations))
    return next((note for note in notes if note.heads[0].span.text == f'"{link_id}"'), None)


def layout_of(form: Form, plain: Form) -> list[Block] | None:
    """The blocks that hold the puzzle. The answer follows them. None if they are not known.

    `plain` is the form with the same id and no flag.
    """
    parts = LinkParts(form)
    note = file_line(form.genre, form.ids[0]) or file_line(plain.genre, plain.ids[0])
    blocks = [_block(as_call(expr), parts) for expr in note.body] if note else parts.layout()
    return None if blocks is None else [*parts.opening(), *blocks]


def check_file_lines(genre: Genre) -> None:
    for note in genre.annotations:
        if describes_file(note) and note.genre == genre.name:
            forms = [x for x in forms_of(genre) if file_line(genre, x.ids[0]) is note]
            if not forms:
                message = "a `pzprv3` line starts with the id of one of its genre's links"
                raise error("E0610", message, note.span)
            layout_of(forms[0], forms[0])


def _text(expr: Expr) -> str:
    text = constant(expr)
    if not isinstance(text, str):
        raise mistake("expected a text in quotes", expr)
    return text


def _block(call: Call, parts: LinkParts) -> Block:
    name = call.function.name
    if name in GRIDS:
        return _grid(call, parts)
    if name == "word":
        words = dict.fromkeys(map(_text, call.arguments), "")
        return Choice(words | {word: _text(flag) for word, flag in call.keywords.items()})
    if name == "answer_in":
        check_call(call, exactly(1))
        if call.arguments[0].span.text not in GRIDS:
            raise mistake(f"expected one of {', '.join(GRIDS)}", call.arguments[0])
        return Grid(call.arguments[0].span.text, None)
    if name == "rooms" and parts.borders:
        check_call(call, None)
        return Rooms(parts.borders, [_mark(as_call(x), parts) for x in call.arguments])
    if name == "arrows" and parts.arrows:
        check_call(call, exactly(0))
        return Arrows(parts.arrows.name)
    if name == "bank" and parts.bank:
        check_call(call, exactly(0))
        return Bank(parts.bank)
    help = f"blocks: {', '.join(GRIDS)}, word, answer_in; the link's rooms, arrows and bank"
    raise mistake(f"there is no block `{name}`", call.function, help)


def _grid(call: Call, parts: LinkParts) -> Block:
    kind, genre = call.function.name, parts.form.genre
    check_call(call, None, "blank", "since", *["outside", "around"] * (kind == "cells"))
    marks = [_pattern(word, [], call) for word in option(call, "blank", "").split()]
    marks += [_mark(as_call(argument), parts) for argument in call.arguments]
    has_walls = any(isinstance(x, Walls) for mark in marks for each in mark.targets for x in each)
    if kind not in parts.listed:  # the link's numbers stand in the first block of their kind
        parts.listed.add(kind)
        marks += parts.marks(kind.removeprefix("all_"))
    margin = parts.margin()
    for word in {"outside", "around"} & set(call.keywords):
        margin = word, [targets_in(call.keywords[word], genre)]
    if kind == "cells" and margin:
        return Frame(marks, *margin)
    borders = parts.borders if has_walls else None
    return Grid(kind, marks, borders, option(call, "since", 0), borders not in parts.form.codecs)


def _mark(call: Call, parts: LinkParts) -> Mark:
    if call.function.name != "token":
        raise mistake("expected `token`", call)
    check_call(call, range(2, 10))
    targets = [_targets(argument, parts) for argument in call.arguments[1:]]
    mark = _pattern(_text(call.arguments[0]), targets, call)
    if sum(slot not in NO_VALUES for slot in mark.slots) > len(targets):
        raise mistake("this pattern has more values than targets", call)
    return mark


def _pattern(text: str, targets: list[list[Taker]], where: Expr) -> Mark:
    mark = Mark(text, targets)
    if not set(mark.slots) <= set(SLOTS):
        raise mistake(f"a pattern may hold {', '.join(SLOTS)}", where)
    return mark


def _targets(expr: Expr, parts: LinkParts) -> list[Taker]:
    if isinstance(expr, Name) and parts.borders and expr.name == parts.borders.partition:
        return [Walls()]
    listed = [item for item, _ in expr.items] if isinstance(expr, ListOf) else []
    return [taker(item, parts.form.genre) for item in listed or [expr]]
