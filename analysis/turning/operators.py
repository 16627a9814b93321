"""What the operators make of terms."""

import operator
from collections.abc import Sequence

from pzc.analysis.turning.forms import ANY, IN_ORDER, LISTS, NONE, NUMBER, SETS, Form, join_all
from pzc.analysis.turning.terms import Term, Terms

_ON_NUMBERS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "<": operator.lt,
    "<=": operator.le,
}
_SMALL = 1 << 32


def binary(terms: Terms, sign: str, a: Term, b: Term) -> Term:
    if sign in (">", ">="):
        sign, a, b = sign.replace(">", "<"), b, a
    if sign in ("==", "!="):
        same = equal(terms, "==", a, b).name
        return terms.truth(same if sign == "==" else terms.negated(same))
    if sign == "in":
        return contains(terms, a, b)
    x, y = terms.constants.get(a.name), terms.constants.get(b.name)
    if type(x) is int and type(y) is int and sign in _ON_NUMBERS and abs(x * y) < _SMALL:
        return terms.constant(_ON_NUMBERS[sign](x, y))
    if sign == "..":
        return terms.term(Form("exact", NUMBER), sign, a.name, b.name)
    if NUMBER in (a.form, b.form) or a.form == b.form == NONE or sign in ("*", "/", "//", "%"):
        names = [a.name, b.name]
        return terms.term(NUMBER, sign, *(sorted(names) if sign in ("+", "*") else names))
    if sign == "+" and (a.form.item or b.form.item):
        return terms.joined([a, b])
    if sign == "-" and a.form.item and a.form.member.is_exact and b.form.member.is_exact:
        kind = a.form.kind if a.form.kind in ("set", "bag") else "shuffled"
        return terms.term(Form(kind, a.form.member), "without", a.name, terms.bag(b))
    if a.form.kind in SETS and b.form.kind in SETS and sign in ("<", "<="):
        return terms.term(NUMBER, sign, a.name, b.name)
    return terms.unordered(a, b)


def equal(terms: Terms, how: str, a: Term, b: Term) -> Term:
    """`how` is "==" or "matches"."""
    if how == "==" and a.name in terms.constants and b.name in terms.constants:
        return terms.constant(terms.constants[a.name] == terms.constants[b.name])
    names, kinds = [a.name, b.name], {a.form.kind, b.form.kind}
    has_exact_items = a.form.member.is_exact and b.form.member.is_exact
    if "set" in kinds and has_exact_items:
        names = [x.name if x.form.kind == "set" else terms.bag(x) for x in (a, b)]
    elif not (
        (a.form.is_exact and b.form.is_exact)
        or "none" in kinds
        or (has_exact_items and ("few" in kinds or kinds == {"along"}))
    ):
        return terms.unordered(a, b)
    return terms.term(NUMBER, how, *(sorted(names) if how == "==" else names))


def contains(terms: Terms, item: Term, among: Term) -> Term:
    if not among.pieces:
        return terms.false
    if among.items is not None:
        tests = [equal(terms, "==", item, each).name for each in among.items]
        return terms.truth(terms.connected("or", tests))
    if not (item.form.is_exact and among.form.member.is_exact):
        return terms.unordered(item, among)
    return terms.term(NUMBER, "in", item.name, terms.bag(among))


def logical(terms: Terms, connective: str, operands: Sequence[Term]) -> Term:
    forms = {each.form for each in operands}
    if NUMBER in forms or forms == {NONE}:
        return terms.truth(terms.connected(connective, [each.name for each in operands]))
    member = join_all(form.member for form in forms)
    if not member.is_exact:
        return terms.unordered(*operands)
    # The name keeps the operands' order, since the first gives the domain for a later `not`.
    name = terms.name("sets", connective, *(each.name for each in operands))
    members = terms.name("members", connective, *sorted(map(terms.bag, operands)))
    return terms.collection(ANY if ANY in forms else Form("set", member), name, [members])


def negation(terms: Terms, operand: Term) -> Term:
    form = operand.form
    if form in (NUMBER, NONE):
        return terms.truth(terms.negated(operand.name))
    if form.kind in LISTS and form.member in (NUMBER, NONE) and operand.pieces:
        return terms.each(operand, lambda item: terms.listed([negation(terms, item)]))
    if not form.member.is_exact:
        return terms.unordered(operand)
    # The rest of an empty set's domain may hold anything.
    rest = Form("set", ANY if form.member == NONE else form.member)
    return terms.term(ANY if form == ANY else rest, "rest", operand.name)


def indexed(terms: Terms, base: Term, key: Term) -> Term:
    form = base.form
    if form == NONE:
        return terms.term(NONE, "at", base.name, key.name)
    if key.form == ANY or form.item is None:
        return terms.unordered(base, key)
    wanted = form.key or {"set": form.item, "partition": form.item.member}.get(form.kind, NUMBER)
    if wanted == ANY and not key.form.is_exact:
        return terms.unordered(base, key)
    if key.form.depth > wanted.depth:
        return terms.each(key, lambda each: terms.listed([indexed(terms, base, each)]))
    if not key.form.is_exact or form.kind not in (*IN_ORDER, "set", "partition", "layer"):
        return terms.unordered(base, key)
    if not base.pieces and form.kind in ("set", "layer"):
        return terms.false if form.kind == "set" else terms.constant(None)
    at = terms.constants.get(key.name)
    if base.items is not None and type(at) is int and 1 <= at <= len(base.items):
        return base.items[at - 1]
    found = NUMBER if form.kind == "set" else form.item
    if type(at) is int and 1 <= at <= len(form.parts):
        found = form.parts[at - 1]
    return terms.term(found, "at", base.name, key.name)
