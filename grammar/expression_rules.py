"""Builds expressions and statements: one function for each such rule or alias in pz.lark."""

from typing import NamedTuple
from unicodedata import normalize

from pzc.grammar import expressions as ex
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.expressions import Expr, Pattern
from pzc.grammar.items import Word
from pzc.grammar.nesting import MAX_NESTING, too_deep
from pzc.grammar.source import Span

Arguments = tuple[Expr | tuple[Word, Expr], ...]  # a pair is `keyword: value`


class _LetLine(NamedTuple):
    span: Span
    pattern: Pattern
    value: Expr


class _IfLine(NamedTuple):
    span: Span
    condition: Expr
    then: Expr


class _ElseLine(NamedTuple):
    span: Span
    body: "Expr | _IfLine"


def several(span: Span, *parts: object) -> tuple[object, ...]:
    return parts


def word(span: Span, *parts: str) -> Word:
    return Word(" ".join(parts), span)


def sentence(span: Span, *parts: Word) -> Word:
    return Word(" ".join(part.text for part in parts), span)


def block(span: Span, *lines: Expr | _LetLine | _IfLine | _ElseLine) -> Expr:
    """Joins the lines of a block into one expression.

    It goes from the last line up: a `let` wraps the lines below it, and an `else` joins the `if`
    above it.
    """
    below: list[Expr] = []
    otherwise: Expr | None = None
    waiting: Span | None = None  # an `else` that has not met its `if`
    for line in reversed(lines):
        if isinstance(line, _ElseLine) and isinstance(line.body, _IfLine):
            otherwise, waiting = _conditional(line.body, otherwise), line.span
        elif isinstance(line, _IfLine):
            below.append(_conditional(line, otherwise))
            otherwise = waiting = None
        elif waiting:
            break
        elif isinstance(line, _ElseLine):
            assert isinstance(line.body, Expr)
            otherwise, waiting = line.body, line.span
        elif isinstance(line, _LetLine):
            if not below:
                raise _misplaced(
                    "a block cannot end with `let`", line.span, "use the name below it"
                )
            whole = line.span._replace(end=span.end)
            below = [ex.Let(whole, line.pattern, line.value, _all_of(below[::-1]))]
        else:
            below.append(line)
    if waiting:
        raise _misplaced(
            "this `else` has no `if`",
            waiting._replace(end=waiting.start + len("else")),
            "`else:` stands directly under a line that starts with `if`",
        )
    return _all_of(below[::-1])


def _all_of(lines: list[Expr]) -> Expr:
    if len(lines) == 1:
        return lines[0]
    return ex.And(lines[0].span._replace(end=lines[-1].span.end), tuple(lines), block=True)


def _conditional(line: _IfLine, otherwise: Expr | None) -> Expr:
    span = line.span._replace(end=otherwise.span.end) if otherwise else line.span
    return ex.If(span, line.condition, line.then, otherwise or ex.Const(span, True), not otherwise)


def _misplaced(message: str, span: Span, *help: str) -> PzError:
    return error("E0108", message, span, *help)


def for_statement(span: Span, generators: tuple[ex.Generator, ...], body: Expr) -> Expr:
    # Resolved already, so that an author's own `all` does not change what `for` means.
    every = ex.Name(span._replace(end=span.start + len("for")), "all", "builtin")
    return ex.Call(span, every, (ex.Comprehension(span, body, generators),), statement=True)


def let_statement(span: Span, pattern: Pattern, value: Expr) -> _LetLine:
    return _LetLine(span, pattern, value)


def if_statement(span: Span, test: Expr, then: Expr, other: Expr | None = None) -> Expr | _IfLine:
    return ex.If(span, test, then, other) if other else _IfLine(span, test, then)


def else_statement(span: Span, body: Expr | _IfLine) -> _ElseLine:
    return _ElseLine(span, body)


def generator(span: Span, pattern: Pattern, source: Expr, condition: Expr | None) -> ex.Generator:
    return ex.Generator(pattern, source, condition)


def patterns(span: Span, *parts: Pattern) -> Pattern:
    return parts[0] if len(parts) == 1 else Pattern(span, None, parts)


def name_pattern(span: Span, name: Word) -> Pattern:
    return Pattern(span, name.text)


def choice(span: Span, condition: Expr, then: Expr, otherwise: Expr) -> Expr:
    return ex.If(span, condition, then, otherwise)


def function(span: Span, head: Expr, body: Expr) -> Expr:
    pattern = _as_pattern(head)
    return ex.Lambda(span, pattern.parts or (pattern,), body)


def _as_pattern(expr: Expr, depth: int = 0) -> Pattern:
    if depth > MAX_NESTING:
        raise too_deep(expr.span)
    if isinstance(expr, ex.Name):
        return Pattern(expr.span, expr.name)
    if isinstance(expr, ex.ListOf) and expr.items and not any(test for _, test in expr.items):
        return Pattern(
            expr.span, None, tuple([_as_pattern(item, depth + 1) for item, _ in expr.items])
        )
    raise _misplaced("only names can stand before `=>`", expr.span)


def obeys(span: Span, genre: Word, without: tuple[Word, ...] | None, cells: Expr) -> Expr:
    return ex.Obeys(span, genre.text, tuple(rule.text for rule in without or ()), cells)


def implies(span: Span, condition: Expr, consequence: Expr) -> Expr:
    return ex.If(span, condition, consequence, ex.Const(span, True), True)


def disjunction(span: Span, *operands: Expr) -> Expr:
    return ex.Or(span, operands)


def conjunction(span: Span, *operands: Expr) -> Expr:
    return ex.And(span, operands)


def negated(span: Span, operand: Expr) -> Expr:
    return ex.Not(span, operand)


def comparison(span: Span, *parts: Expr | Word) -> Expr:
    operands = [part for part in parts if isinstance(part, Expr)]
    operators = [part for part in parts if isinstance(part, Word)]
    links: list[Expr] = []
    for left, operator, right in zip(operands, operators, operands[1:]):
        place = span if len(parts) == 3 else Span(span.source, left.span.start, right.span.end)
        if operator.text == "not in":
            links.append(ex.Not(place, ex.Binary(place, "in", left, right)))
        else:
            links.append(ex.Binary(place, operator.text, left, right))
    return links[0] if len(links) == 1 else ex.And(span, tuple(links))


def numbers(span: Span, low: Expr, high: Expr) -> Expr:
    return ex.Binary(span, "..", low, high)


def binary(span: Span, left: Expr, operator: Word, right: Expr) -> Expr:
    return ex.Binary(span, operator.text, left, right)


def minus(span: Span, operand: Expr) -> Expr:
    return ex.Binary(span, "-", ex.Const(span._replace(end=span.start + 1), 0), operand)


def index(span: Span, base: Expr, keys: tuple[Expr, ...]) -> Expr:
    if len(keys) == 1:
        return ex.Index(span, base, keys[0])
    place = keys[0].span._replace(end=keys[-1].span.end)
    return ex.Index(span, base, ex.ListOf(place, tuple((key, None) for key in keys)))


def call(span: Span, name: Word, arguments: Arguments) -> ex.Call:
    positional: list[Expr] = []
    keywords: dict[str, Expr] = {}
    for argument in arguments:
        if isinstance(argument, tuple):
            keyword, value = argument
            if keyword.text in keywords:
                raise _misplaced(f"`{keyword.text}:` is given twice", keyword.span)
            keywords[keyword.text] = value
        elif keywords:
            raise _misplaced("arguments with a name must come last", argument.span)
        else:
            positional.append(argument)
    return ex.Call(span, ex.Name(name.span, name.text), tuple(positional), keywords)


def dotted_call(span: Span, first: Expr, name: Word, arguments: Arguments | None) -> Expr:
    result = call(span, name, (first, *(arguments or ())))
    result.dotted = True
    return result


def name(span: Span, name: Word) -> Expr:
    return ex.Name(span, name.text)


def constant(span: Span, token: Word | int) -> Expr:
    return ex.Const(span, normalize("NFC", token.text) if isinstance(token, Word) else token)


def true(span: Span) -> Expr:
    return ex.Const(span, True)


def false(span: Span) -> Expr:
    return ex.Const(span, False)


def none(span: Span) -> Expr:
    return ex.Const(span, None)


def list_of(span: Span, *entries: tuple[Expr, Expr | None]) -> Expr:
    return ex.ListOf(span, entries)


def comprehension(span: Span, item: Expr, generators: tuple[ex.Generator, ...]) -> Expr:
    return ex.Comprehension(span, item, generators)
