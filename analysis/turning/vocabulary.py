"""What each built-in makes of terms, on a square board that is held in one way.

A built-in that is not listed here is taken to depend on how the board is held.
"""

from collections.abc import Mapping, Sequence

from pzc.analysis.turning.forms import IN_ORDER, LINES, NONE, NUMBER, THING, Form
from pzc.analysis.turning.motion import Motion
from pzc.analysis.turning.operators import equal
from pzc.analysis.turning.terms import Term, Terms
from pzc.compiler.model.boards.square import SquareBoard
from pzc.compiler.model.values import UNKNOWN, Value

_SET, _HEAP, _LIST = (Form(kind, THING) for kind in ("set", "shuffled", "exact"))
_PAIRS, _HEAPS = Form("shuffled", Form("either", THING)), Form("shuffled", _HEAP)


def _table(*rows: tuple[str, str, Form]) -> dict[str, tuple[str, Form]]:
    return {name: (needs, form) for names, needs, form in rows for name in names.split()}


# What each argument must be: `x` exact; `s` exact, and may trade places with the other `s`; `b` a
# bag of exact items; `B` a bag of such bags; `n` a bag of anything.
_BUILTINS = _table(
    ("cells vertices edges rim", "", _SET),
    ("outside", "", _HEAP),
    ("adjacent touching", "", _PAIRS),
    ("junctions", "", _HEAPS),
    ("count sum product distinct is_rectangle is_square is_cyclic", "b", NUMBER),
    ("size", "n", NUMBER),
    ("abs is_loop", "x", NUMBER),
    ("digits", "x", Form("exact", NUMBER)),
    ("letters", "x", _LIST),
    ("connected acyclic", "bB", NUMBER),
    ("reaches", "bbB", NUMBER),
    ("together", "Bss", NUMBER),
    ("within borders", "B", _PAIRS),
    ("shape", "bx", THING),
    ("polyominoes neighbours surrounding corners sides cells_at", "x", _HEAP),
    ("placements", "x", Form("shuffled", _SET)),
    ("symmetric", "bx", NUMBER),
    ("visited ends drawn inside", "x", _SET),
    ("passes", "xb", _SET),
    ("links", "x", _PAIRS),
    ("linked", "xss", NUMBER),
    ("goes arm degree straight turns determined", "xxx", NUMBER),
    ("exits", "xx", _SET),
    ("spot facing opposite kind step side_of direction mirror shifted", "xxx", THING),
    ("edge_between midpoint", "ss", THING),
    ("around", "x", Form("ring", THING)),
    ("ray", "xxx", _LIST),
)
# Defs of the prelude that are symmetric, though their text does not show it.
_PRELUDE = _table(
    ("same no_corner_touch", "b", NUMBER),
    ("centre_of", "b", THING),
    ("segment_lengths", "xx", Form("shuffled", NUMBER)),
    ("full_domino_set", "Bxbx", NUMBER),
)
_FIXED = "counts rows and columns from the top left"


class Vocabulary:
    """With `is_moved`, the board is the one after the motion. Terms always speak of the one before.

    `barred` has the built-ins that cannot be trusted in this puzzle, each with the cause.
    """

    def __init__(
        self,
        terms: Terms,
        motion: Motion,
        is_moved: bool,
        symbols: Mapping[str, str],
        barred: Mapping[str, str],
    ) -> None:
        self.terms, self.motion, self.is_moved, self.barred = terms, motion, is_moved, barred
        self.swaps = is_moved and motion.swaps
        self._before = {new: old for old, new in symbols.items()} if is_moved else {}

    def constant(self, value: Value) -> Term:
        return self.terms.constant(self._before.get(value, value) if type(value) is str else value)

    def _axis(self, way: str) -> str:
        """The way in which rows ("e") or columns ("s") ran before."""
        return "e" if (way == "e") != self.swaps else "s"

    def _lines(self, way: str) -> Term:
        axis = self._axis(way)
        across = "s" if axis == "e" else "e"
        outer, inner = ("either" if self.motion.reverses(x) else "exact" for x in (across, axis))
        return self.terms.term(Form(outer, Form(inner, THING)), "lines", axis)

    def builtin(self, name: str, arguments: Sequence[Term]) -> Term:
        terms = self.terms
        uses_passes = name in ("groups", "connected", "reaches", "acyclic") and any(
            each.form == LINES for each in arguments
        )
        if cause := self.barred.get("passes" if uses_passes else name):
            return terms.askew(cause)
        found = self._of_board(name, arguments) or self._of_lists(name, arguments)
        if found:
            return found
        if name in _BUILTINS:
            return self._plain(name, *_BUILTINS[name], arguments)
        return terms.askew(_FIXED if name in ("row", "column", "cell_at") else f"uses `{name}`")

    def prelude(self, name: str, arguments: Sequence[Term]) -> Term | None:
        """None if the def's own text is to be read."""
        match name, arguments:
            case "both_ways", [pairs]:
                form = Form("shuffled", Form("exact", pairs.form.member.member))
                return self._plain(name, "B", form, arguments)
            case "right_of" | "left_of", [_]:
                is_right = (name == "right_of") != (self.is_moved and self.motion.mirrors)
                return self._plain("right_of" if is_right else "left_of", "x", THING, arguments)
            case "has_runs", [a, b] if a.form.kind == b.form.kind == "along":
                return self.terms.term(NUMBER, name, a.name, b.name)
            case "has_runs", _:
                return self._plain(name, "xx", NUMBER, arguments)
            case "sorted", [items] if items.form.member == NUMBER:
                return self._plain(name, "b", Form("exact", NUMBER), arguments)
        return self._plain(name, *_PRELUDE[name], arguments) if name in _PRELUDE else None

    def _plain(self, name: str, needs: str, form: Form, arguments: Sequence[Term]) -> Term:
        terms = self.terms
        names, traded = [], []
        for need, argument in zip(needs, arguments):
            inner = argument.form
            for _ in range({"b": 1, "B": 2}.get(need, 0)):
                inner = inner.item or inner
            if need != "n" and not inner.is_exact:
                return terms.unordered(*arguments)
            if need == "s":
                traded.append(argument.name)
            else:
                names.append(argument.name if need == "x" else terms.bag(argument))
        return terms.term(form, name, *names, *sorted(traded))

    def _of_board(self, name: str, arguments: Sequence[Term]) -> Term | None:
        terms = self.terms
        match name, arguments:
            case "unknown", _:
                return terms.term(NONE, UNKNOWN)
            case "directions" | "diagonals", _:
                return terms.listed([self.constant(way) for way in getattr(SquareBoard, name)])
            case "rows" | "columns", _:
                return self._lines("e" if name == "rows" else "s")
            case "lines", _:
                both = terms.joined([self._lines("e"), self._lines("s")])
                return terms.collection(Form("shuffled", both.form.item), both.name, both.pieces)
            case "row" | "column", [place]:
                axis = self._axis("s" if name == "row" else "e")
                if not self.motion.reverses(axis):
                    return terms.term(NUMBER, "coordinate", axis, place.name)
            case "blocks" | "boxes", [height, width]:
                is_bar = 1 in (terms.constants.get(height.name), terms.constants.get(width.name))
                sizes = (width, height) if self.swaps else (height, width)
                return self._plain(name, "xx", _PAIRS if is_bar else _HEAPS, sizes)
            case "piece", [picture, under] if terms.constants.get(under.name) == "all":
                return self._plain(name, "x", THING, [picture])
            case "ray", [side, way, _] if side.case in SquareBoard.directions:
                if terms.constants.get(way.name) == "":
                    is_reversed = terms.made[side.name][0] == "either end"
                    return terms.term(Form("along" if is_reversed else "exact", THING), "its line")
            case "facing", [side] if side.case in SquareBoard.directions:
                return self.constant(side.case)
            case "cells_at", [edge] if edge.case in ("kept", "flipped"):
                ends = tuple(terms.term(THING, "beside", at, edge.name) for at in "12")
                found = self._plain(name, "x", _HEAP, arguments)
                return found._replace(ends=ends[::-1] if edge.case == "flipped" else ends)
        return None

    def _of_lists(self, name: str, arguments: Sequence[Term]) -> Term | None:
        if not arguments:
            return None
        terms, items = self.terms, arguments[0]
        order, member = items.form.order, items.form.member
        names = [each.name for each in arguments]
        match name:
            case "all" | "any":
                connective = "and" if name == "all" else "or"
                return terms.truth(terms.quantified(connective, terms.bag(items)))
            case "abs" if terms.made[items.name][0] == "-":
                return terms.term(NUMBER, "gap", *sorted(terms.operands("-", items.name)))
            case "matches":
                return equal(terms, name, *arguments)
            case "min" | "max" if member in (NUMBER, NONE):
                return self._plain(name, "b", NUMBER, arguments)
            case "set" if items.form.kind == "set":
                return items
            case "set" | "bag":
                return self._plain(name + " of", "b", Form(name, member), arguments)
            case "groups":
                return self._plain(name, "bB", Form("partition", Form("set", member)), arguments)
            case "first" if items.items or items.ends:
                return (items.items or items.ends)[0]
            case "first" | "leading" if order in IN_ORDER:
                return terms.term(member if name == "first" else NUMBER, name, *names)
            case "last":
                return self.builtin("first", [self.builtin("reverse", arguments)])
            case "reverse" if items.items is not None:
                return terms.listed(items.items[::-1])
            case "reverse":
                found = terms.term(Form(order, member), name, *names)
                return found._replace(ends=items.ends[::-1])
            case "zip" if items.items is not None and arguments[1].items is not None:
                return terms.listed([terms.listed(x) for x in zip(items.items, arguments[1].items)])
            case "zip" if order in IN_ORDER and arguments[1].form.order in IN_ORDER:
                pair = terms.listed([terms.term(x.form.member, "item", x.name) for x in arguments])
                return terms.term(Form("exact", pair.form), name, *names)
            case "pairs" if items.items is not None and len(items.items) == 2:
                return terms.listed([items])
            case "pairs":
                return terms.term(Form("shuffled", Form("either", member)), name, terms.bag(items))
            case "choices" if order in IN_ORDER and member.order in IN_ORDER:
                return terms.term(Form("exact", Form("exact", member.member)), name, *names)
            case "windows" | "runs" | "stretches" | "front":
                return self._along(name, arguments) or terms.unordered(*arguments)
            case "min" | "max" | "first" | "leading" | "zip" | "choices":
                return terms.unordered(*arguments)
        return None

    def _along(self, name: str, arguments: Sequence[Term]) -> Term | None:
        """The built-ins that cut a list into pieces, which reverse with it."""
        terms, (items, *rest) = self.terms, arguments
        order, member = items.form.order, items.form.member
        names = [items.name, *(each.name for each in rest)]
        if name in ("stretches", "front"):
            if not (member.is_exact and rest[0].form.member.is_exact):
                return None
            names[1] = terms.bag(rest[0])
        outer = inner = "exact" if order in IN_ORDER else order
        if name == "front":
            return terms.term(Form(order, member), name, *names) if order in IN_ORDER else None
        if name != "windows" and order not in IN_ORDER and rest[-1].name != terms.false.name:
            if order == "shuffled" or rest[-1].name != terms.true.name:
                return None
            outer, inner = "ring", "shuffled"
        elif order in ("ring", "shuffled"):
            return None
        form = Form(outer, NUMBER if name == "runs" else Form(inner, member))
        return terms.term(form, name, *names)
