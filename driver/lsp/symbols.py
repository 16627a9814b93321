"""What a name can stand for, with the words that an editor shows for it."""

import json
import re
from typing import NamedTuple

from pzc.compiler.load.declarations import DOMAINS, PLAIN_TYPES
from pzc.compiler.model import styles
from pzc.compiler.model.builtins import BUILTINS, Builtin, Parameter
from pzc.grammar.source import Span
from pzc.lsp.outline import Line

LAYERS = ("given", "answer", "hidden")
_DECLARATIONS = (*LAYERS, "clue", "rule", "def", "show", "grid")
_STRING = r'\s*"(?:[^"\\\n]|\\.)*"'


class Symbol(NamedTuple):
    """`kind` is the keyword that declares it; or function, local, style, type, value or keyword."""

    name: str
    kind: str
    signature: str = ""
    about: str = ""
    span: Span | None = None  # of its name, where it is written in .pz

    @property
    def space(self) -> str:
        """A name can be used once in each space."""
        return self.kind if self.kind in ("function", "rule", "show") else "value"


def declared(line: Line) -> Symbol | None:
    """What this line declares, if anything."""
    name, kind = line.name, line.head
    if name is None or kind not in (*_DECLARATIONS, "genre"):
        return None
    text = line.source.text
    ends = {"rule": ":", "genre": ":", "grid": ":", "def": ":=", "show": "=", "clue": "="}
    signature = text[line.item[0].span.start : _end(line, ends.get(kind, ""))]
    if line.sentence:
        signature = re.sub(f"(?:{_STRING})+", "", signature, count=1)
    if kind == "def" and [word.text for word in line.item[2:3]] == ["("]:
        kind = "function"
    about = line.sentence or _comment_above(line)
    return Symbol(name.text, kind, " ".join(signature.split()), about, name.span)


def _end(line: Line, signs: str) -> int:
    """Where the first of these signs stands outside brackets."""
    depth = 0
    for kind, start, _ in line.tokens:
        depth += (kind in ("(", "[")) - (kind in (")", "]"))
        if depth == 0 and kind in tuple(signs):
            return start
    return line.span.end


def _comment_above(line: Line) -> str:
    text, lines = line.source.text, []
    end = text.rfind("\n", 0, line.span.start)
    while end > 0:
        start = text.rfind("\n", 0, end)
        if not (above := text[start + 1 : end].strip()).startswith("#"):
            break
        lines.append(above.lstrip("# "))
        end = start
    return " ".join(reversed(lines))


def _form(parameter: Parameter) -> str:
    if not parameter.optional:
        return parameter.name
    default = parameter.default
    return f"{parameter.name}: {'...' if default in (None, '') else json.dumps(default)}"


def _of_builtin(builtin: Builtin) -> Symbol:
    about = f"Built-in: {builtin.sentence}."
    if not builtin.parameters:
        return Symbol(builtin.name, "value", builtin.name, about)
    signature = f"{builtin.name}({', '.join(map(_form, builtin.parameters))})"
    takes = "".join(f"\n- `{each.name}`: {each.need.words}" for each in builtin.parameters)
    return Symbol(builtin.name, "function", signature, f"{about}\n{takes}")


def _of_style(style: styles.StyleRecord) -> Symbol:
    takes = f"({', '.join(style.parameters)})" if style.parameters else ""
    return Symbol(style.name, "style", style.name + takes, style.sentence)


def keywords(*words: str) -> list[Symbol]:
    return [Symbol(word, "keyword") for word in words]


BUILT_IN = [_of_builtin(builtin) for builtin in BUILTINS.values()]
STYLES = [_of_style(style) for style in styles.STYLES.values()]
STYLE_WORDS = [Symbol(word, "value") for word in (*styles.COLOURS, *styles.SIZES)]
GRID_STYLES = [Symbol(word, "style") for word in styles.BOARD_STYLES]
TYPES = [Symbol(word, "type") for word in (*DOMAINS, *PLAIN_TYPES, "list", "tuple")]
BOARD = Symbol("board", "given", "board: 6x6", "The board's kind and size.")
