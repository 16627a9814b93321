"""Turns written items into the model's, and reads their domains and types. No name is looked up."""

from pzc.compiler.model.genre import (
    Accept,
    AnswerKey,
    Clue,
    Def,
    Domain,
    Entry,
    Formula,
    Layer,
    Reading,
    Rule,
    Type,
)
from pzc.grammar import expressions as ex
from pzc.grammar import items as it
from pzc.grammar.diagnostics import did_you_mean, error
from pzc.grammar.expressions import Expr, Pattern

PLACES = ("cell", "vertex", "edge", "point", "side")
DOMAINS = (*PLACES, "row", "column", "room", "figure")
PLAIN_TYPES = (*PLACES, "bool", "int", "symbol", "dir", "shape", "partition")

# The positional and keyword arguments of a type that is written like a call.
_COMPOUND_TYPES: dict[str, tuple[range, tuple[str, ...], str]] = {
    "list": (range(1, 2), (), "list(int)"),
    "bag": (range(1, 2), (), "bag(int)"),
    "set": (range(1, 2), (), "set(int)"),
    "tuple": (range(1, 1000), (), "tuple(int, symbol)"),
    "shape": (range(1), ("under",), 'shape(under: "turns")'),
    "partition": (range(2), (), "partition(not shaded)"),
    "lines": (range(1, 2), ("by", "twice"), "lines(cells, by: touching, twice: crossings)"),
}


def layer(item: it.LayerItem) -> Layer:
    keys = _domain(item.domain, item.role) if item.domain else None
    values = read_type(item.type, printed=item.role == "given")
    return Layer(item.name.text, item.role, keys, values, item.default, item.sentence, item.span)


def rule(item: it.RuleItem) -> Rule:
    return Rule(item.name.text, item.sentence, item.body, item.span)


def definition(item: it.DefItem) -> Def:
    if item.parameters is None:
        return Def(item.name.text, None, {}, item.body, item.span)
    names = tuple(name.text for name, _ in item.parameters)
    seen: set[str] = set()
    for name, _ in item.parameters:
        if name.text in seen and name.text != "_":
            raise error("E0302", f"there are two parameters called `{name.text}`", name.span)
        seen.add(name.text)
    defaults = {name.text: default for name, default in item.parameters if default}
    return Def(item.name.text, names, defaults, item.body, item.span)


def clue(item: it.ClueItem) -> Clue:
    keys = _domain(item.domain, "clue")
    values = read_type(item.type, printed=True) if item.type else Type("int", item.name.span)
    name = item.name.text
    return Clue(name, item.sentence, keys, values, item.when, item.measure, item.among, item.span)


def reading(item: it.ReadingItem, key: Pattern) -> Reading:
    return Reading(fresh(key), item.body, item.sentence, item.span)


def accept(item: it.AcceptItem, domain: Domain | None) -> Accept:
    key = fresh(domain.pattern) if domain else None
    return Accept(item.name.text, item.sentence, key, item.body, item.span)


def fresh(pattern: Pattern) -> Pattern:
    """A copy of the pattern with no slots, so that it can be bound in another frame."""
    return Pattern(pattern.span, pattern.name, tuple([fresh(part) for part in pattern.parts]))


def formula(item: it.FormulaItem) -> Formula:
    keys = _domain(item.domain, item.kind) if item.domain else None
    return Formula(item.name.text, keys, item.body, item.span)


def answer_key(item: it.KeyItem) -> AnswerKey:
    parameters = (item.line.text,) if item.line else None
    return AnswerKey(item.sentence, Def("key", parameters, {}, item.body, item.span))


def entry(item: it.DataItem) -> Entry:
    return Entry(item.name.text, item.modifier, item.name.span, item.body)


def _domain(syntax: it.DomainSyntax, owner: str) -> Domain:
    pattern, source, aim = syntax
    if source is None and len(pattern.parts) == 2 and pattern.parts[1].name == "dir":
        pattern, aim = pattern.parts[0], it.Word("dir", pattern.parts[1].span)
    kind = "listed" if source else pattern.name
    if kind is None or (source is None and kind not in DOMAINS):
        advice = did_you_mean(kind or "", DOMAINS)
        advice += (f"a domain is {', '.join(DOMAINS)}, or `x in list`",)
        raise error("E0310", f"`{pattern.span.text}` is not a domain", pattern.span, *advice)
    if kind == "figure" and owner not in ("clue", "given"):
        raise error("E0310", "only a clue or a given can stand on figures", pattern.span)
    if aim is None:
        return Domain(kind, pattern, source)
    if aim.text != "dir" or owner != "clue":
        raise error("E0310", "only a clue's place can be followed by `, dir`", aim.span)
    both = Pattern(
        pattern.span._replace(end=aim.span.end), None, (pattern, Pattern(aim.span, "dir"))
    )
    return Domain(kind, both, source, aimed=True)


def read_type(expr: Expr, printed: bool) -> Type:
    """Reads an expression as a type.

    `printed` is for a given or a clue, where `set(...)` is always a type and never a value.
    """
    if isinstance(expr, ex.Or) and any(map(_is_none, expr.operands)):
        rest = tuple(operand for operand in expr.operands if not _is_none(operand))
        if rest:
            inner = read_type(rest[0] if len(rest) == 1 else ex.Or(expr.span, rest), printed)
            inner.optional, inner.span = True, expr.span
            return inner
    if isinstance(expr, ex.Name) and expr.name in PLAIN_TYPES:
        return Type(expr.name, expr.span)
    if isinstance(expr, ex.Call) and expr.function.name == "symbol" and "capitals" in expr.keywords:
        setting = expr.keywords["capitals"]
        if expr.arguments or len(expr.keywords) > 1 or not isinstance(setting, ex.Const):
            message = "the type `symbol` does not take these arguments"
            raise error("E0311", message, expr.span, "for example, `symbol(capitals: true)`")
        return Type("symbol", expr.span, capitals=bool(setting.value))
    if not isinstance(expr, ex.Call) or expr.dotted or not _is_compound(expr, printed):
        return Type("among", expr.span, source=expr)
    kind = expr.function.name
    counts, options, example = _COMPOUND_TYPES[kind]
    if len(expr.arguments) not in counts or not set(expr.keywords) <= set(options):
        message = f"the type `{kind}` does not take these arguments"
        raise error("E0311", message, expr.span, f"for example, `{example}`")
    if kind in ("partition", "lines", "shape"):
        source = expr.arguments[0] if expr.arguments else None
        return Type(kind, expr.span, source=source, options=expr.keywords)
    return Type(kind, expr.span, parts=tuple([read_type(part, printed) for part in expr.arguments]))


def _is_none(expr: Expr) -> bool:
    return isinstance(expr, ex.Const) and expr.value is None


def _is_compound(call: ex.Call, printed: bool) -> bool:
    kind = call.function.name
    if kind not in ("set", "bag") or len(call.arguments) != 1:
        return kind in _COMPOUND_TYPES
    inner = call.arguments[0]
    if isinstance(inner, ex.Name) and inner.name in PLAIN_TYPES:
        return True
    return printed or (isinstance(inner, ex.Binary) and inner.operator == "..")
