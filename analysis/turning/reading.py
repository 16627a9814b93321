"""Reads a genre's expressions as terms, with the board held in one way."""

from collections.abc import Callable, Collection, Mapping, Sequence

from pzc.analysis.turning import operators
from pzc.analysis.turning.carrying import is_top_and_left
from pzc.analysis.turning.forms import (
    IN_ORDER,
    LINES,
    LOST,
    NUMBER,
    THING,
    Form,
    join,
    tuple_of,
)
from pzc.analysis.turning.known import Known
from pzc.analysis.turning.terms import Term
from pzc.analysis.turning.vocabulary import Vocabulary
from pzc.compiler.load import prelude_defs
from pzc.compiler.model.boards.square import SquareBoard
from pzc.compiler.model.builtins import BUILTINS
from pzc.compiler.model.genre import Clue, Def, Domain, Genre, Layer, Type
from pzc.grammar import expressions as ex

Frame = Mapping[int, Term]
_MOST_TERMS = 300_000


class Reader:
    def __init__(
        self,
        genre: Genre,
        words: Vocabulary,
        known: Known,
        symbols: Mapping[str, str],
        unturned: Collection[str],
    ) -> None:
        self._unturned = unturned  # hidden layers whose values do not follow the motion
        self.genre, self.words, self.terms = genre, words, words.terms
        self._known, self._symbols = known, symbols
        self._prelude = set(prelude_defs().values())
        self._memory: dict[object, Term] = {}

    def read(self, expr: ex.Expr, frame: Frame) -> Term:
        terms, outer = self.terms, self.terms.span
        if not expr.span.source.name.endswith("prelude.pz"):
            terms.span = expr.span
        if len(terms.made) > _MOST_TERMS:
            return terms.askew("is too long to tell")
        found = self._fixed(expr) or self._read(expr, frame)
        terms.span = outer
        return found

    def _fixed(self, expr: ex.Expr) -> Term | None:
        builtin = expr.name if isinstance(expr, ex.Name) and expr.scope == "builtin" else None
        if isinstance(expr, ex.Const | ex.ListOf) or builtin not in (None, "height", "width"):
            return None
        values = self._known.values(expr)
        if not values:
            return None
        if all(each is None or isinstance(each, int | str) for each in values):
            return self.words.constant(values[self.words.is_moved])
        if expr not in self._memory:
            shared = self._known.shared(values[0], values[1], self._symbols)
            if shared is None:
                return None
            term = self.terms.term(shared.form, "known", shared[:2])
            self._memory[expr] = term._replace(pieces=()) if shared.is_empty else term
        return self._memory[expr]

    def _read(self, expr: ex.Expr, frame: Frame) -> Term:
        terms = self.terms
        match expr:
            case ex.Const():
                return self.words.constant(expr.value)
            case ex.Name(scope="local"):
                return frame[expr.target]
            case ex.Name(scope="builtin"):
                return self.words.builtin(expr.name, [])
            case ex.Name(scope="def"):
                return self._apply(expr.target, [], {})
            case ex.Name():
                return self._member(expr.name)
            case ex.Not():
                return operators.negation(terms, self.read(expr.operand, frame))
            case ex.And() | ex.Or():
                is_and, operands = isinstance(expr, ex.And), []
                for operand in expr.operands:
                    operands.append(self.read(operand, frame))
                    if operands[-1].name == (terms.false if is_and else terms.true).name:
                        break
                return operators.logical(terms, "and" if is_and else "or", operands)
            case ex.Binary():
                left = self.read(expr.left, frame)
                is_side = left.case in SquareBoard.directions
                if is_side and expr.operator == "in" and is_top_and_left(expr.right):
                    return terms.constant(left.case in ("s", "e"))
                return operators.binary(terms, expr.operator, left, self.read(expr.right, frame))
            case ex.If():
                test = self.read(expr.condition, frame)
                if test.name in (terms.true.name, terms.false.name):
                    is_true = test.name == terms.true.name
                    return self.read(expr.then if is_true else expr.otherwise, frame)
                then, otherwise = self.read(expr.then, frame), self.read(expr.otherwise, frame)
                return terms.chosen(test, then, otherwise)
            case ex.Let():
                body, value = expr.body, self.read(expr.value, frame)
                return self.bound([expr.pattern], [value], frame, lambda f: self.read(body, f))
            case ex.Index():
                base, key = self.read(expr.base, frame), self.read(expr.key, frame)
                return operators.indexed(terms, base, key)
            case ex.ListOf():
                return terms.joined([self._item(item, test, frame) for item, test in expr.items])
            case ex.Comprehension():
                return self._loops(expr.item, expr.generators, frame)
            case ex.Call():
                return self._call(expr, frame)
        return terms.askew("uses `obeys`")

    def bound(
        self,
        patterns: Sequence[ex.Pattern],
        values: Sequence[Term],
        frame: Frame,
        body: Callable[[Frame], Term],
    ) -> Term:
        if not patterns:
            return body(frame)
        (pattern, *others), (value, *rest) = patterns, values
        if not pattern.parts:
            return self.bound(others, rest, {**frame, pattern.slot: value}, body)
        return self.terms.unpacked(
            value,
            len(pattern.parts),
            lambda parts: self.bound([*pattern.parts, *others], [*parts, *rest], frame, body),
        )

    def _test(self, test: ex.Expr | None, frame: Frame) -> Term:
        return self.read(test, frame) if test else self.terms.true

    def _item(self, item: ex.Expr, test: ex.Expr | None, frame: Frame) -> Term:
        terms = self.terms
        return terms.when(self._test(test, frame), lambda: terms.listed([self.read(item, frame)]))

    def _loops(self, item: ex.Expr, loops: Sequence[ex.Generator], frame: Frame) -> Term:
        if not loops:
            return self._item(item, None, frame)
        loop, terms = loops[0], self.terms

        def turn(inner: Frame) -> Term:
            test = self._test(loop.condition, inner)
            return terms.when(test, lambda: self._loops(item, loops[1:], inner))

        source = self.read(loop.source, frame)
        return terms.each(source, lambda each: self.bound([loop.pattern], [each], frame, turn))

    def _call(self, call: ex.Call, frame: Frame) -> Term:
        function = call.function
        if function.scope != "builtin":
            found = function.target if function.scope == "def" else self.genre.defs[function.name]
            keywords = {name: self.read(each, frame) for name, each in call.keywords.items()}
            return self._apply(found, [self.read(x, frame) for x in call.arguments], keywords)
        given = BUILTINS[function.name].bind(call.arguments, call.keywords)
        if function.name in ("placed", "written"):
            name = given[0].name if isinstance(given[0], ex.Name) else ""
            if name not in self.genre.layers:
                return self.terms.askew(f"asks where `{name}` is written")
        arguments = [
            self.read(x, frame) if isinstance(x, ex.Expr) else self.terms.constant(x)
            for x in given
            if not isinstance(x, ex.Lambda)
        ]
        if isinstance(given[-1], ex.Lambda):
            return self._scan(arguments[0], arguments[1], given[-1], frame)
        if function.name == "placed":
            keys = arguments[0].form.key or arguments[0].form.member
            return self.terms.term(Form("set", keys), "placed", arguments[0].name)
        return self.words.builtin(function.name, arguments)

    def _scan(self, items: Term, start: Term, step: ex.Lambda, frame: Frame) -> Term:
        terms, form = self.terms, start.form
        for _ in range(3 if items.form.order in IN_ORDER else 0):
            variables = [terms.variable(form), terms.variable(items.form.member)]
            after = self.bound(step.parameters, variables, frame, lambda f: self.read(step.body, f))
            terms.depth -= 2
            if join(form, after.form) == form:
                names = (x.name for x in (items, start, *variables, after))
                return terms.term(Form("exact", form), "scan", *names)
            form = join(form, after.form)
        return terms.unordered(items, start)

    def _apply(self, definition: Def, given: list[Term], keywords: Mapping[str, Term]) -> Term:
        frame, terms = dict(enumerate(given)), self.terms
        for slot, name in list(enumerate(definition.parameters or ()))[len(given) :]:
            frame[slot] = keywords.get(name) or self.read(definition.defaults[name], frame)
        arguments = tuple(frame.values())
        if definition in self._prelude and (
            found := self.words.prelude(definition.name, arguments)
        ):
            return found
        outer, terms.depth = terms.depth, terms.depth if arguments else 0
        key = definition, terms.depth, arguments
        if key not in self._memory:
            self._memory[key] = self.read(definition.body, frame)
        terms.depth = outer
        return self._memory[key]

    def _member(self, name: str) -> Term:
        member, terms = self.genre.value(name), self.terms
        if isinstance(member, Def):
            return self._apply(member, [], {})
        if member not in self._memory:
            outer, terms.depth = terms.depth, 0
            if name in self._unturned:
                self._memory[member] = terms.askew(f"uses `{name}`, whose values do not turn")
            elif isinstance(member, Clue):
                self._memory[member] = self._measured(member)
            elif isinstance(member, Layer) and member.role != "given":
                form = self.declaration(member).form
                if member.domain:
                    keys = self.keys(member.domain).form.member
                    is_set = member.type.kind == "bool"
                    form = Form("set", keys) if is_set else Form("layer", form, key=keys)
                self._memory[member] = terms.term(form, "layer", name)
            else:
                self._memory[member] = terms.askew(f"uses `{name}`, whose default stays in place")
            terms.depth = outer
        return self._memory[member]

    def _measured(self, clue: Clue) -> Term:
        terms, keys = self.terms, self.keys(clue.domain)
        key = terms.variable(keys.form.member)
        value = self.bound([clue.domain.pattern], [key], {}, lambda f: self.read(clue.measure, f))
        test = self.bound([clue.domain.pattern], [key], {}, lambda f: self._test(clue.when, f))
        form = Form("layer", value.form, key=key.form)
        return terms.term(form, "measured", keys.name, test.name, value.name)

    def keys(self, domain: Domain) -> Term:
        terms = self.terms
        if domain.kind in ("row", "column"):
            return terms.askew(f"is declared for each {domain.kind}")
        if domain.kind == "room":
            keys = self.read(ex.Name(domain.pattern.span, "rooms", "member", 0), {})
        elif domain.source:
            keys = self.read(domain.source, {})
        else:
            form = Form("exact", THING) if domain.kind == "figure" else THING
            keys = terms.term(Form("set", form), "domain", domain.kind)
        key = tuple_of([keys.form.member, THING]) if domain.aimed else keys.form.member
        if not key.is_exact:
            return terms.unordered(keys)
        return terms.term(Form("set", key), "keys", terms.bag(keys))

    def declaration(self, layer: Layer) -> Term:
        """Names the keys and the values that a layer may have. Its form is that of one value."""
        if layer.domain is None:
            return self.values(layer.type, {})
        terms, keys = self.terms, self.keys(layer.domain)
        key = terms.variable(keys.form.member)
        found = self.bound([layer.domain.pattern], [key], {}, lambda f: self.values(layer.type, f))
        terms.depth -= 1
        return terms.term(found.form, "declared", keys.name, found.name)

    def values(self, kind: Type, frame: Frame) -> Term:
        """Names the values of a type. Its form is that of one of them."""
        terms = self.terms
        parts = [self.values(part, frame) for part in kind.parts]
        lists = [self.read(x, frame) for x in (kind.source, *kind.options.values()) if x]
        form = {"bool": NUMBER, "int": NUMBER, "lines": LINES}.get(kind.kind, THING)
        if kind.kind == "among":
            form = lists[0].form.member
        elif kind.kind == "partition":
            form = Form("partition", Form("set", lists[0].form.member if lists else THING))
        elif kind.kind == "tuple":
            form = tuple_of(part.form for part in parts)
        elif parts:
            form = Form("exact" if kind.kind == "list" else kind.kind, parts[0].form)
        if not form.is_exact or any(x.form.item == LOST for x in lists):
            return terms.unordered(*lists)
        return terms.term(form, "type", *(part.name for part in parts), *map(terms.bag, lists))
