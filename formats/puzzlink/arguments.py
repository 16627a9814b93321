"""The arguments in a `puzzlink` line, which the loader leaves as syntax."""

from pzc.compiler.model.genre import Clue, Genre, Layer
from pzc.compiler.model.values import T, Value, expect
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.expressions import Binary, Call, Const, Expr, ListOf, Name


def mistake(message: str, where: Expr, *help: str) -> PzError:
    return error("E0610", message, where.span, *help)


def as_call(expr: Expr) -> Call:
    """`name` is short for `name()`."""
    if isinstance(expr, Name):
        return Call(expr.span, expr, ())
    if not isinstance(expr, Call):
        raise mistake("expected a name, or a name with arguments", expr)
    return expr


def constant(expr: Expr) -> Value:
    if isinstance(expr, Const):
        return expr.value
    if isinstance(expr, ListOf) and all(condition is None for _, condition in expr.items):
        return tuple(constant(item) for item, _ in expr.items)
    if isinstance(expr, Binary) and expr.operator == "-":
        left, right = constant(expr.left), constant(expr.right)
        if type(left) is int and type(right) is int:
            return left - right
    raise mistake("expected a constant", expr)


def option(call: Call, name: str, default: T) -> T:
    """The constant after the keyword `name`, which must be of the default's type."""
    return (
        expect(any_option(call, name, type(default)), type(default))
        if name in call.keywords
        else default
    )


def number_option(call: Call, name: str) -> int | None:
    return option(call, name, 0) if name in call.keywords else None


def any_option(call: Call, name: str, *kinds: type) -> Value:
    """The constant after the keyword `name`, of one of these types; None if it is not written."""
    if name not in call.keywords:
        return None
    value = constant(call.keywords[name])
    if type(value) not in kinds:
        raise mistake(f"this is the wrong kind of value for `{name}`", call.keywords[name])
    return value


def check_call(call: Call, arguments: range | None, *keywords: str) -> None:
    name = call.function.name
    if arguments is not None and len(call.arguments) not in arguments:
        raise mistake(f"`{name}` cannot take {len(call.arguments)} arguments", call)
    for keyword, value in call.keywords.items():
        if keyword not in keywords:
            raise mistake(f"`{name}` has no option `{keyword}`", value)


def exactly(count: int) -> range:
    return range(count, count + 1)


def printed(expr: Expr, genre: Genre) -> Layer | Clue:
    """The given or clue that a bare name stands for."""
    name = expr.name if isinstance(expr, Name) else ""
    found = genre.clues.get(name) or genre.layers.get(name)
    if found is None or (isinstance(found, Layer) and found.role != "given"):
        raise mistake(f"`{expr.span.text}` is no given or clue of {genre.name}", expr)
    return found


def single_given(call: Call, genre: Genre, *keywords: str) -> Layer:
    """The one argument of a codec that fills a given without a domain."""
    check_call(call, exactly(1), *keywords)
    found = printed(call.arguments[0], genre)
    if not isinstance(found, Layer) or found.domain is not None:
        raise mistake(f"`{call.function.name}` needs a given without a domain", call)
    return found
