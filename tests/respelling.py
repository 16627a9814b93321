"""Says a library rule in other words, as an item that a puzzle can add."""

import json
from dataclasses import fields, replace

from pzc.compiler.model.genre import Def
from pzc.grammar import expressions as tree
from pzc.grammar.walk import children, walk

MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "==": "==", "!=": "!="}


def pattern_text(pattern):
    return pattern.name or f"({', '.join(map(pattern_text, pattern.parts))})"


def loops_text(generators):
    return " ".join(
        f"for {pattern_text(g.pattern)} in {text(g.source)}"
        + (f" if {text(g.condition)}" if g.condition else "")
        for g in generators
    )


def text(expr):
    match expr:
        case tree.Const(value=value):
            return "none" if value is None else json.dumps(value, ensure_ascii=False)
        case tree.Name():
            return expr.name
        case tree.Not():
            return f"(not {text(expr.operand)})"
        case tree.And() | tree.Or():
            return "(" + f" {type(expr).__name__.lower()} ".join(map(text, expr.operands)) + ")"
        case tree.Binary():
            return f"({text(expr.left)} {expr.operator} {text(expr.right)})"
        case tree.If():
            return "(if {} then {} else {})".format(*map(text, children(expr)))
        case tree.Index():
            return f"{text(expr.base)}[{text(expr.key)}]"
        case tree.ListOf():
            items = [text(x) + (f" if {text(test)}" if test else "") for x, test in expr.items]
            return f"[{', '.join(items)}]"
        case tree.Comprehension():
            return f"[{text(expr.item)} {loops_text(expr.generators)}]"
        case tree.Lambda():
            return f"({', '.join(map(pattern_text, expr.parameters))}) => {text(expr.body)}"
        case tree.Obeys():
            without = f" without {', '.join(expr.without)}" if expr.without else ""
            return f"(obeys {expr.genre_name}{without} on {text(expr.cells)})"
        case tree.Call():
            given = [*map(text, expr.arguments)]
            given += [f"{name}: {text(value)}" for name, value in expr.keywords.items()]
            subject = f"{given.pop(0)}." if expr.dotted else ""
            return subject + expr.function.name + (f"({', '.join(given)})" if given else "")
    raise TypeError(f"{type(expr).__name__} can only be a statement")


def lines(expr):
    """The expression as a block of statements."""

    def block(head, body):
        return [f"{head}:", *(f"    {line}" for line in lines(body))]

    match expr:
        case tree.And(block=True):
            return [line for operand in expr.operands for line in lines(operand)]
        case tree.Let():
            return [f"let {pattern_text(expr.pattern)} = {text(expr.value)}", *lines(expr.body)]
        case tree.Call(statement=True, arguments=[loop]):
            return block(loops_text(loop.generators), loop.item)
        case tree.If() if expr.implication or has_let(expr):
            rest = [] if expr.implication else block("else", expr.otherwise)
            return block(f"if {text(expr.condition)}", expr.then) + rest
    return [text(expr)]


def has_let(expr):
    return any(isinstance(part, tree.Let) for part in walk(expr))


def names_in(expr):
    return [part for part in walk(expr) if isinstance(part, tree.Name)]


def bound_in(expr):
    patterns = [part.pattern for part in walk(expr) if isinstance(part, tree.Let)]
    for part in walk(expr):
        patterns += [g.pattern for g in getattr(part, "generators", ())]
        patterns += getattr(part, "parameters", ())
    for pattern in patterns:
        patterns += pattern.parts
    return {pattern.name for pattern in patterns} - {None}


def substituted(part, new):
    """A copy, with `new(expr)` wherever that is not None."""
    if isinstance(part, tree.Expr) and (found := new(part)) is not None:
        return found
    if isinstance(part, tree.Name):
        return part
    if isinstance(part, tree.Expr | tree.Generator):
        inner = [field.name for field in fields(part) if field.name not in ("span", "function")]
        return replace(part, **{name: substituted(getattr(part, name), new) for name in inner})
    if isinstance(part, dict):
        return {name: substituted(value, new) for name, value in part.items()}
    return tuple(substituted(x, new) for x in part) if type(part) is tuple else part


def call(name, *arguments, statement=False):
    return tree.Call(None, tree.Name(None, name), arguments, statement=statement)


def over(item, name, source):
    return tree.Comprehension(None, item, (tree.Generator(tree.Pattern(None, name), source, None),))


def loop_of(expr, function):
    is_call = isinstance(expr, tree.Call) and expr.function.name == function and not expr.dotted
    return expr.arguments[0] if is_call and type(expr.arguments[0]) is tree.Comprehension else None


def truths_in(expr):
    """The parts of a rule that are sure to be truths, not sets."""
    yield expr
    inner = []
    if isinstance(expr, tree.Not | tree.And | tree.Or | tree.If):
        inner = children(expr)
    elif isinstance(expr, tree.Let):
        inner = [expr.body]
    elif loop := loop_of(expr, "all") or loop_of(expr, "any"):
        inner = [loop.item, *(g.condition for g in loop.generators if g.condition)]
    for part in inner:
        yield from truths_in(part)


# Each takes a part of a rule, and gives another way to say it, or None.


def swapped(expr, genre, rule):
    # An earlier operand may be all that keeps a later one from looking off the board.
    guards = any(
        getattr(x, "value", 0) is None or getattr(x, "operator", "") == "in" for x in walk(expr)
    )
    # What `not` makes of a set depends on its leftmost operand.
    negated = any(isinstance(x, tree.Not) and x.operand is expr for x in walk(rule.body))
    guards |= negated and expr not in truths_in(rule.body)
    if isinstance(expr, tree.And | tree.Or) and not guards and not has_let(expr):
        return replace(expr, operands=expr.operands[::-1])
    if isinstance(expr, tree.Binary) and expr.operator == "*":
        return replace(expr, left=expr.right, right=expr.left)
    return None


def mirrored(expr, genre, rule):
    if isinstance(expr, tree.Binary) and expr.operator in MIRRORED:
        return tree.Binary(None, MIRRORED[expr.operator], expr.right, expr.left)
    return None


def de_morgan(expr, genre, rule):
    if expr not in truths_in(rule.body) or has_let(expr):
        return None
    if isinstance(expr, tree.And | tree.Or):
        dual = tree.Or if isinstance(expr, tree.And) else tree.And
        return tree.Not(None, dual(None, tuple(tree.Not(None, x) for x in expr.operands)))
    for function, dual in (("all", "any"), ("any", "all")):
        if loop := loop_of(expr, function):
            return tree.Not(None, call(dual, replace(loop, item=tree.Not(None, loop.item))))
    return None


def for_against_all(expr, genre, rule):
    if loop_of(expr, "all") and not has_let(expr) and (expr.statement or expr is rule.body):
        return replace(expr, statement=not expr.statement)
    return None


def count_against_size(expr, genre, rule):
    if loop := loop_of(expr, "count"):
        *outer, last = loop.generators
        test = tree.And(None, (last.condition, loop.item)) if last.condition else loop.item
        generators = (*outer, replace(last, condition=test))
        return call("size", tree.Comprehension(None, tree.Const(None, 1), generators))
    match expr:
        case tree.Call(function=tree.Name(name="size"), arguments=[tree.And(operands=[a, b])]):
            held = tree.Binary(None, "in", tree.Name(None, "member_"), b)
            return call("count", over(held, "member_", a))
    return None


def inlined(expr, genre, rule):
    is_call = isinstance(expr, tree.Call) and not expr.dotted and not expr.keywords
    name = expr.function if is_call else expr
    if not isinstance(name, tree.Name) or name.scope not in ("def", "member"):
        return None
    own = genre.function(name.name) if is_call else genre.value(name.name)
    definition = name.target if name.scope == "def" else own
    if not isinstance(definition, Def) or has_let(definition.body):
        return None
    arguments = dict(zip(definition.parameters or (), expr.arguments if is_call else ()))
    arguments = definition.defaults | arguments
    inner, outer = names_in(definition.body), names_in(rule.body)
    captured = bound_in(definition.body) & {n.name for n in outer if arguments}
    captured |= bound_in(rule.body) & {n.name for n in inner if n.scope != "local"}
    captured |= {n.name for n in inner if n.scope in ("def", "builtin") and genre.value(n.name)}
    if captured or bound_in(definition.body) & arguments.keys():
        return None
    return substituted(
        definition.body,
        lambda x: arguments.get(x.name) if isinstance(x, tree.Name) else None,
    )


def named(expr, genre, rule):
    """The call of a new def, whose lines it carries in its span."""
    if isinstance(expr, tree.Const | tree.Name | tree.Lambda | tree.Comprehension):
        return None
    if "determined" in lines(expr)[0] or (has_let(expr) and expr is not rule.body):
        return None
    free = sorted({n.name for n in names_in(expr) if n.scope == "local"} - bound_in(expr))
    if bound_in(expr) & bound_in(substituted(rule.body, lambda x: NOTHING if x is expr else None)):
        return None
    head = f"def named_({', '.join(free)}):" if free else "def named_:"
    use = call("named_", *(tree.Name(None, n) for n in free)) if free else tree.Name(None, "named_")
    use.span = [head, *(f"    {line}" for line in lines(expr))]
    return use


def for_each_cell(expr, genre, rule):
    """`for r in region` becomes `for c in cells`, with `region[c]` for `r`."""
    match loop_of(expr, "all"):
        case tree.Comprehension(_, item, [tree.Generator(pattern, tree.Name() as parts, None)]):
            pass
        case _:
            return None
    value = genre.value(parts.name)
    if isinstance(value, Def) and getattr(value.body, "function", parts).name == "groups":
        source = value.body.arguments[0]
    elif getattr(getattr(value, "type", None), "kind", "") == "partition" and value.role != "given":
        source = value.type.source or tree.Name(None, "cells")
    else:
        return None
    part = tree.Index(None, parts, tree.Name(None, "cell_"))
    body = substituted(item, lambda x: part if getattr(x, "name", 0) == pattern.name else None)
    return call("all", over(body, "cell_", source), statement=expr.statement)


NOTHING = tree.Const(None, None)
WAYS = (swapped, mirrored, de_morgan, for_against_all, count_against_size, inlined, named)


def respellings(genre, way):
    """Items for a puzzle, each of which says one rule of its genre with one part changed."""
    for name, rule in genre.rules.items():
        for old in walk(rule.body):
            if (new := way(old, genre, rule)) is not None:
                body = substituted(rule.body, lambda x, old=old, new=new: new if x is old else None)
                before = new.span if way is named else []
                item = [*before, f"replace rule {name}:", *(f"    {line}" for line in lines(body))]
                yield "".join(f"    {line}\n" for line in item)
