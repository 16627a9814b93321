"""Says in plain words why a token cannot stand where it does."""

import re
import unicodedata

from pzc.grammar.diagnostics import Diagnostic, did_you_mean
from pzc.grammar.source import Source, Span
from pzc.grammar.tables import END
from pzc.grammar.tokens import DEDENT, INDENT, NEWLINE, RESERVED, TAB_WIDTH, Token

_OPERATORS = {"and", "or", "not", "in", "==", "!=", "<", "<=", ">", ">=", "..", "=>", "."}
_OPERATORS |= {"+", "-", "*", "/", "//", "%", "(", "[", "for", "if", "implies"}
_WORDS = {
    "NAME": "a name",
    "SLUG": "a name",
    "NUMBER": "a number",
    "STRING": "text in quotes",
    "_KEYED": "`:`",
    NEWLINE: "the end of the line",
}
_CLOSERS = {"(": ")", "[": "]"}
_STRAYS = {
    "'": 'text goes in double quotes: "like this"',
    "‘": 'text goes in double quotes: "like this"',
    "&": "write `and`",
    "|": "write `or`; the rows of a picture are indented under a line such as `number:`",
    "!": "write `not`, or `!=`",
    "{": "a list is written `[a, b]`, and a set `set([a, b])`",
    "≤": "write `<=`",
    "≥": "write `>=`",
    "≠": "write `!=`",
    "→": "write `->`",
    "–": "write `-`",
    "…": "write `..`",
    "?": "in a rule, a written `?` is called `unknown`",
    ";": "put each statement on its own line",
}
_FORMS = {
    "genre": 'genre NAME extends PARENT "description":',
    "puzzle": 'puzzle "title" is GENRE:',
    "aka": 'aka "another name", "a third"',
    "title": 'title "the printed name"',
    "say": 'say NAME "what a solver is told"',
    "import": 'import "rules.pz"',
    "given": 'given NAME "sentence": DOMAIN -> TYPE = default',
    "answer": "answer NAME: DOMAIN -> TYPE",
    "hidden": "hidden NAME: DOMAIN -> TYPE",
    "rule": 'rule NAME "sentence": what must hold',
    "clue": 'clue NAME "sentence": TYPE at DOMAIN when condition = measurement',
    "def": "def NAME(a, b) = value",
    "show": "show NAME at DOMAIN = value",
    "accept": 'accept NAME "sentence": condition',
    "decode": "decode NAME from TYPE: value",
    "move": "move point to place",
    "grid": "grid NAME is GENRE:",
}


def explain(
    source: Source, tokens: list[Token], line_start: int, position: int, expected: set[str]
) -> Diagnostic:
    """The syntax error for `tokens[position]`, where one of the kinds `expected` should be."""
    kind, start, end = tokens[position]
    span = Span(source, start, end)
    before = tokens[line_start:position]
    if expected == {INDENT}:
        _, _, colon = tokens[line_start - 1]
        message = "expected an indented block after this `:`"
        return Diagnostic(
            "E0106", message, Span(source, colon - 1, colon), "", (), _about_tabs(source)
        )
    if kind == "STRAY":
        return _stray(span)
    if kind == "MISALIGNED":
        message = "this line does not line up with any block above it"
        return Diagnostic("E0106", message, span, help=_about_tabs(source))
    opened = _unclosed(before)
    if opened and kind in (NEWLINE, ")", "]"):
        return _bracket(Span(source, opened[1], opened[2]), span)
    if not before:
        return _line_opening(kind, span, expected)
    found = "the line ends" if kind in (NEWLINE, DEDENT, END) else f"found {_quoted(span)}"
    previous = Span(source, *before[-1][1:])
    related = []
    if opened and "\n" in source.text[opened[1] : start]:
        related.append((Span(source, opened[1], opened[2]), "this bracket is still open"))
    elif not opened and "\n" in source.text[previous.end : start]:
        related.append((previous, "the deeper line carries on from here"))
    message = f"expected {_in_words(expected)} after {_quoted(previous)}, but {found}"
    advice = _advice(kind, span, before, expected)
    return Diagnostic("E0107", message, span, related=tuple(related), help=advice)


def _quoted(span: Span) -> str:
    text = span.text.split("\n")[0]
    return f"`{text}`" if len(text) <= 30 else f"`{text[:27]}...`"


def _about_tabs(source: Source) -> tuple[str, ...]:
    if re.search(r"^ *\t", source.text, re.MULTILINE) and "\n " in source.text:
        return (f"this file indents with both tabs and spaces; a tab counts as {TAB_WIDTH} spaces",)
    return ()


def _stray(span: Span) -> Diagnostic:
    text = span.text
    if text[0] in '"“”„':
        carry_on = "to carry a sentence on, close the quote and open another on the next line"
        return Diagnostic("E0104", "this quote is not closed on its line", span, help=(carry_on,))
    if text[0] in "0123456789":
        return Diagnostic("E0104", f"{_quoted(span)} is neither a number nor a name", span)
    shown = _quoted(span) if text.isprintable() else f"the character U+{ord(text[0]):04X}"
    advice = [_STRAYS[text]] if text in _STRAYS else []
    plain = unicodedata.normalize("NFKC", text)
    if not advice and plain != text and plain.isascii():
        advice.append(f"write `{plain}`")
    return Diagnostic("E0104", f"{shown} has no meaning here", span, help=tuple(advice))


def _unclosed(tokens: list[Token]) -> Token | None:
    opened: list[Token] = []
    for token in tokens:
        if token[0] in _CLOSERS:
            opened.append(token)
        elif token[0] in _CLOSERS.values() and opened:
            opened.pop()
    return opened[-1] if opened else None


def _bracket(opened: Span, found: Span) -> Diagnostic:
    closer = _CLOSERS[opened.text]
    if not found.text:
        return Diagnostic("E0105", f"this `{opened.text}` is never closed", opened)
    if found.text == closer:
        return Diagnostic("E0107", f"something is missing before this `{closer}`", found)
    message = f"expected `{closer}`, but found `{found.text}`"
    return Diagnostic("E0105", message, found, related=((opened, "to close this"),))


def _line_opening(kind: str, span: Span, expected: set[str]) -> Diagnostic:
    advice = did_you_mean(span.text, (word for word in expected if word.islower()))
    if "genre" in expected:
        wanted = "`genre`, `puzzle`, `def` or `import`"
        advice = advice or ("items and data are indented under a `genre` or `puzzle` line",)
    elif "DATA" in expected:
        wanted = "an item such as `rule`, or data such as `number:`"
        if span.text in ("genre", "puzzle", "import"):
            advice = (f"`{span.text}` stands at the top of a file, not indented",)
    else:
        wanted = "a statement" if "let" in expected else "a value"
    if kind in _OPERATORS - {"for", "if", "not"} or kind in ("then", "else", "="):
        advice = ("to carry on the line above, indent this one deeper",)
    return Diagnostic("E0107", f"expected {wanted}, but found {_quoted(span)}", span, help=advice)


def _in_words(expected: set[str]) -> str:
    if "true" in expected:
        return "a value"
    if "rule" in expected:
        return "an item such as `rule`"
    if "*" in expected or "or" in expected:
        expected = expected - _OPERATORS or expected
    words = sorted({_WORDS.get(kind, f"`{kind}`") for kind in expected})
    return " or ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def _advice(kind: str, span: Span, before: list[Token], expected: set[str]) -> tuple[str, ...]:
    kinds = [token[0] for token in before]
    words = [span.source.text[start:end] for _, start, end in before[:2]]
    head = words[-1] if words[0] in ("replace", "weak") else words[0]
    if "elif" in (head, span.text):
        return ("write `else if` for `elif`",)
    if kind in ("if", "obeys", "not") and "true" in expected:
        return (f"put the `{kind} ...` in brackets",)
    if kind in RESERVED and "NAME" in expected and "true" not in expected:
        return (f"`{kind}` is a reserved word; choose another name",)
    if kind == "=" and "==" in expected:
        return ("to compare, write `==`",)
    if kind in ("if", "else") and "or" in expected and "then" not in kinds:
        return ("a choice is written `if condition then a else b`",)
    if "else" in expected and "then" in kinds:
        return ("`if ... then ...` needs an `else`; as a statement, write `if condition: ...`",)
    if kind == "-" and kinds[-1] == "NAME" and "or" not in expected:
        return ("only a genre's name may hold `-`; write `_`",)
    if kind == "NAME" and (near := did_you_mean(span.text, filter(str.islower, expected))):
        return near
    if head in _FORMS and (head == "clue" or ("true" not in expected and "or" not in expected)):
        return (f"the form is `{_FORMS[head]}`",)
    return ()
