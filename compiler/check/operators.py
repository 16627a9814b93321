"""The typing rules of the operators."""

from functools import cached_property

from pzc.compiler.model.genre import Chain, Item
from pzc.compiler.model.sorts import (
    A_LIST,
    A_NUMBER,
    ANY,
    CELL,
    LISTED,
    NUMBER,
    NUMERIC,
    TRUTH,
    TRUTHS,
    VAGUE,
    Need,
    Sort,
    describe,
    item_of,
    join,
    join_all,
    list_of,
    set_of,
    unequal_parts,
)
from pzc.compiler.model.usage import calls, expressions_of, reached
from pzc.grammar import expressions as ex
from pzc.grammar.diagnostics import Diagnostic, did_you_mean
from pzc.grammar.source import Span

_LOGICAL = Need("a truth or a set", ("truth", *LISTED))
_ADDABLE = Need("a number or a list", (*NUMERIC, *LISTED))
_INDEXABLE = Need("a layer, set, partition or list", ("layer", *LISTED))
_COLLECTION = ("list", "set")


class Operators:
    """Gives the sort of each operator's result, and collects type errors.

    `strict` also refuses a test that can never succeed, such as a set compared with a number. It is
    for the author's own text only, since inherited text may serve other sorts too.
    """

    def __init__(self, item: Item, chain: Chain, strict: bool) -> None:
        self.found: list[Diagnostic] = []
        self.item = item
        self.chain = chain
        self.strict = strict

    @cached_property
    def _asks_kind(self) -> bool:
        """Whether the item calls `kind`, and so may have branches that it never takes."""
        return any(calls(expr, "kind") for expr in reached(expressions_of(self.item), self.chain))

    def need(self, need: Need, sort: Sort, span: Span, user: str = "") -> bool:
        if need.accepts(sort):
            return True
        message = f"{user + ' needs' if user else 'expected'} {need.words}, "
        message += f"but {'this is' if user else 'found'} {describe(sort)}"
        self.found.append(Diagnostic("E0401", message, span, help=_advice(need, sort, span)))
        return False

    def _apart(self, a: Sort, b: Sort) -> tuple[Sort, Sort] | None:
        apart = unequal_parts(a, b)
        kinds = {sort.kind for sort in apart or ()}
        if kinds == {"place"} and self._asks_kind:
            return None
        return apart if self.strict or kinds == {"shape"} else None

    def compare(self, a: Sort, b: Sort, span: Span, opening: str = "") -> None:
        apart = self._apart(a, b)
        if not apart:
            return
        kinds = {sort.kind for sort in apart}
        advice: tuple[str, ...] = ()
        if kinds == {"symbol"}:
            listed, other = sorted(apart, key=lambda sort: not sort.declared)
            advice = did_you_mean(min(other.tags or [""]), listed.tags or ())
        elif kinds == {"shape"}:
            advice = ("give both the same `under:`",)
        elif "bag" in kinds and kinds <= {*LISTED}:
            advice = ("make both bags, with `bag(...)`",)
        elif "number" in kinds and "set" in kinds:
            advice = ("`size(...)` counts the members of a set",)
        elif "layer" in kinds:
            advice = ("look inside the layer with `[...]`",)
        message = f"{opening}{describe(a)} is never equal to {describe(b)}"
        self.found.append(Diagnostic("E0402", message, span, help=advice))

    def negation(self, operand: Sort, span: Span) -> Sort:
        if operand.kind == "list":
            return list_of(TRUTH) if self.need(TRUTHS, operand, span, "`not`") else ANY
        if operand.kind == "set":
            return set_of(join(item_of(operand), CELL))
        self.need(Need(_LOGICAL.words, ("truth",)), operand, span, "`not`")
        return TRUTH if operand.kind == "truth" else ANY

    def logic(self, expr: ex.And | ex.Or, sorts: list[Sort]) -> Sort:
        spans = [operand.span for operand in expr.operands]
        fitting = [self.need(_LOGICAL, sort, span) for sort, span in zip(sorts, spans)]
        if not all(fitting):
            return ANY
        truths = [span for sort, span in zip(sorts, spans) if sort.kind == "truth"]
        sets = [(sort, span) for sort, span in zip(sorts, spans) if sort.kind in LISTED]
        if truths and sets:
            message = f"expected true or false, but found {describe(sets[0][0])}"
            related = ((truths[0], "it is joined to this truth"),)
            advice = _advice(Need("", ("truth",)), *sets[0])
            self.found.append(Diagnostic("E0401", message, sets[0][1], "", related, advice))
            return ANY
        return set_of(join_all(map(item_of, sorts))) if sets else TRUTH if truths else ANY

    def binary(self, expr: ex.Binary, left: Sort, right: Sort) -> Sort:
        sign = expr.operator
        if sign in ("==", "!="):
            self.compare(left, right, expr.span)
        elif sign == "in":
            if self.need(A_LIST, right, expr.right.span, "`in`"):
                self.compare(left, item_of(right), expr.span)
        elif sign in ("<", "<=", ">", ">="):
            self._order(left, right, expr.span)
        else:
            return self._arithmetic(expr, left, right)
        return TRUTH

    def _order(self, left: Sort, right: Sort, span: Span) -> None:
        kinds = {left.kind, right.kind}
        inclusion = kinds <= {*LISTED} and not kinds.isdisjoint(("set", "bag"))
        if inclusion or kinds <= {*NUMERIC} or kinds in ({"place"}, {"symbol"}):
            return
        if kinds.isdisjoint(VAGUE):
            message = f"{describe(left)} and {describe(right)} cannot be put in order"
            counts = kinds == {"set", "number"}
            advice = ("`size(...)` counts the members of a set",) if counts else ()
            self.found.append(Diagnostic("E0402", message, span, help=advice))

    def _arithmetic(self, expr: ex.Binary, left: Sort, right: Sort) -> Sort:
        sign = expr.operator
        need = A_NUMBER
        if sign in "+-" and left.kind not in NUMERIC and right.kind not in NUMERIC:
            need = _ADDABLE
        fits = self.need(need, left, expr.left.span, f"`{sign}`")
        if not (self.need(need, right, expr.right.span, f"`{sign}`") and fits):
            return ANY
        if need is A_NUMBER:
            return list_of(NUMBER) if sign == ".." else NUMBER
        if left.kind in VAGUE and right.kind in VAGUE:
            return ANY
        return (
            list_of(join(item_of(left), item_of(right))) if sign == "+" else set_of(item_of(left))
        )

    def index(self, expr: ex.Index, base: Sort, key: Sort) -> Sort:
        if not self.need(_INDEXABLE, base, expr.base.span) or base.kind in VAGUE:
            return ANY
        if key.kind in VAGUE:
            return ANY
        if base.kind in ("list", "bag"):
            if key.kind in _COLLECTION:
                return list_of(self.index(expr, base, item_of(key)))
            if not self.need(A_NUMBER, key, expr.key.span, "a list's index"):
                return ANY
            position = expr.key.value if isinstance(expr.key, ex.Const) else None
            if isinstance(position, int) and 1 <= position <= len(base.parts):
                return base.parts[position - 1]
            return item_of(base)
        wanted = base.key or base.item or ANY
        value = {"set": TRUTH, "partition": item_of(base)}.get(base.kind) or base.item or ANY
        if key.kind in _COLLECTION:
            if takes_many(base, key):
                return list_of(self.index(expr, base, item_of(key)))
            # It may be one key or many.
            return ANY
        apart = self._apart(wanted, key)
        if apart and key.kind != "bag":
            message = f"`{_short(expr.base.span)}` takes {describe(wanted)}, "
            message += f"but is given {describe(key)}"
            self.found.append(Diagnostic("E0403", message, expr.key.span))
            return ANY
        return value


def takes_many(base: Sort, key: Sort) -> bool:
    """Whether `base[key]` is certain to look up each item of the key, and not the key itself."""
    if base.kind not in ("layer", "set", "partition") or key.kind not in _COLLECTION:
        return False
    return (base.key or base.item or ANY).kind not in (*VAGUE, *LISTED)


def _short(span: Span) -> str:
    text = " ".join(span.text.split())
    return text if len(text) <= 30 else text[:27] + "..."


def _advice(need: Need, sort: Sort, span: Span) -> tuple[str, ...]:
    text = _short(span)
    if sort.kind == "layer":
        return (f"look inside it, as in `{text}[c]` or `{text}[cells]`",)
    if sort.kind == "lines" and "set" in need.kinds:
        return (f"`visited({text})` is its places, and `drawn({text})` its edges",)
    if sort.kind == "set" and need.items == ("truth",):
        return ("`size(...)` counts the members of a set",)
    if need.kinds == ("truth",) and sort.kind == "list" and item_of(sort) == TRUTH:
        return ("say how many must hold, with `all(...)` or `any(...)`",)
    if need.kinds == ("truth",) and sort.kind == "set":
        return ("to ask whether a set has members, write `size(...) > 0`",)
    return ()
