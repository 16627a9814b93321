"""Turns a genre's `puzzlink` lines into forms: the ids and flags, and codecs for the body."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from pzc.compiler.model.genre import Annotation, Genre
from pzc.compiler.model.values import Value
from pzc.formats.puzzlink import arrays, banks, edges, singles, sums, tables, tilings
from pzc.formats.puzzlink.arguments import (
    as_call,
    check_call,
    constant,
    exactly,
    mistake,
    option,
)
from pzc.formats.puzzlink.body import BodyReader, BodyWriter, Builder, Codec
from pzc.grammar.diagnostics import error
from pzc.grammar.expressions import Call, Const, Expr, Name


@dataclass
class Form:
    """One `puzzlink` line."""

    genre: Genre
    ids: list[str] = field(default_factory=list)
    required: str = ""
    display: str = ""
    options: dict[str, dict[str, Value]] = field(default_factory=dict)  # what each flag sets
    settings: dict[str, Value] = field(default_factory=dict)
    sizes: tuple[int, ...] = ()
    reads_only: bool = False
    writes_only: bool = False
    codecs: list[Codec] = field(default_factory=list)
    mentions: set[str] = field(default_factory=set)  # every word of the line

    @property
    def flags(self) -> str:
        return self.required + "".join(self.options) + self.display

    @property
    def board_kind(self) -> str:
        own = (x.kind for x in self.codecs if isinstance(x, tilings.Bricks | tilings.Quarters))
        return next(own, "square")


class Separator:
    """Fixed characters, such as `"/"`."""

    def __init__(self, text: str) -> None:
        self.text = text

    def read(self, link: BodyReader) -> None:
        if link.more() and not link.accept(self.text):
            raise link.junk()

    def write(self, link: BodyWriter) -> str:
        return self.text


class OptionalCodecs:
    """Codecs that are left out together when they have nothing to say. `otherwise` then stands."""

    def __init__(self, call: Call, genre: Genre) -> None:
        check_call(call, range(1, 10), "otherwise")
        self.otherwise = option(call, "otherwise", "")
        self.codecs = [_codec(argument, genre) for argument in call.arguments]

    def read(self, link: BodyReader) -> None:
        if self.otherwise:
            if link.accept(self.otherwise):
                return
        elif link.peek() == "/" or link.is_over():
            link.symbols += "/"  # what follows a stray slash may be these codecs' data
            return
        for codec in self.codecs:
            codec.read(link)
        if self.otherwise:
            link.accept(self.otherwise)  # some versions of pzprjs write it in either case

    def write(self, link: BodyWriter) -> str:
        text, blank = (
            "".join(codec.write(source) for codec in self.codecs)
            for source in (link, BodyWriter({}, link.height, link.width))
        )
        return self.otherwise if text == blank else text


# Every codec, by its name in a `puzzlink` line. Each module lists its own.
CODECS: dict[str, Builder] = {
    **arrays.CODECS,
    **banks.CODECS,
    **tilings.CODECS,
    **edges.CODECS,
    **singles.CODECS,
    **sums.CODECS,
    **tables.CODECS,
    "optional": OptionalCodecs,
}


def describes_file(note: Annotation) -> bool:
    """Whether the line gives the layout of a saved file, and not a link."""
    return note.kind == "puzzlink" and any(head.span.text == "pzprv3" for head in note.heads)


@lru_cache(maxsize=1024)
def forms_of(genre: Genre) -> tuple[Form, ...]:
    """The forms written in the genre itself, without those of its ancestors."""
    notes = [x for x in genre.annotations if x.kind == "puzzlink" and not describes_file(x)]
    own = [i for i, note in enumerate(notes) if note.genre == genre.name]
    return tuple(_form(notes[i], notes[:i], genre) for i in own)


def _form(note: Annotation, earlier: list[Annotation], genre: Genre) -> Form:
    form = Form(genre, mentions=set(re.findall(r"\w+", note.span.text)))
    for head in note.heads:
        _read_head(form, head)
    if not form.ids:
        raise error("E0610", "a `puzzlink` line starts with its id in quotes", note.span)
    for part in note.body:
        if not (isinstance(part, Name) and part.name == "inherited"):
            form.codecs.append(_codec(part, genre))
            continue
        if not earlier:
            raise mistake("there is no `puzzlink` line to inherit", part)
        # The latest line with this id, or else the first of the nearest genre that has one.
        written = [n for n in earlier if all(head.span.text != "reads_only" for head in n.heads)]
        same_id = [n for n in written if n.heads and n.heads[0].span.text == f'"{form.ids[0]}"']
        source = (
            same_id[-1] if same_id else next(n for n in earlier if n.genre == earlier[-1].genre)
        )
        parent = _form(source, earlier[: earlier.index(source)], genre)
        form.codecs += parent.codecs
        form.mentions |= parent.mentions
        form.sizes = form.sizes or parent.sizes
        if same_id:
            form.display += parent.display
            form.options = parent.options | form.options
            form.settings = parent.settings | form.settings
    return form


def _read_head(form: Form, head: Expr) -> None:
    if isinstance(head, Const) and isinstance(head.value, str):
        form.ids.append(head.value)
        return
    call = as_call(head)
    name = call.function.name
    if name == "flag" and call.keywords:
        form.options[_letter(call)] = _settings(call, form.genre)
    elif name == "flag":
        form.required += _letter(call)
    elif name == "display":
        check_call(call, exactly(1))
        form.display += _letter(call)
    elif name == "sets" and not call.arguments:
        form.settings |= _settings(call, form.genre)
    elif name == "sizes":
        form.sizes = tuple(map(_size, call.arguments))
    elif name == "reads_only":
        form.reads_only = True
    elif name == "writes_only":
        form.writes_only = True
    else:
        raise mistake("expected an id, flag, display, sets, sizes, reads_only or writes_only", head)


def _size(expr: Expr) -> int:
    size = constant(expr)
    if type(size) is not int:
        raise mistake("a size is a whole number", expr)
    return size


def _letter(call: Call) -> str:
    letter = constant(call.arguments[0]) if len(call.arguments) == 1 else None
    if not (isinstance(letter, str) and len(letter) == 1 and letter.isalpha()):
        raise mistake("a flag is one letter in quotes", call)
    return letter


def _settings(call: Call, genre: Genre) -> dict[str, Value]:
    for name, value in call.keywords.items():
        layer = genre.layers.get(name)
        if layer is None or layer.role != "given" or layer.domain is not None:
            raise mistake(f"{genre.name} has no given `{name}` without a domain", value)
    return {name: constant(value) for name, value in call.keywords.items()}


def _codec(expr: Expr, genre: Genre) -> Codec:
    if isinstance(expr, Const) and isinstance(expr.value, str):
        return Separator(expr.value)
    call = as_call(expr)
    if call.function.name not in CODECS:
        help = f"codecs: {', '.join(sorted(CODECS))}"
        raise mistake(f"there is no codec `{call.function.name}`", call.function, help)
    return CODECS[call.function.name](call, genre)
