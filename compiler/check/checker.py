"""Checks each item of a genre, and remembers the sorts of its names."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from pzc.compiler.check.inference import Inference
from pzc.compiler.model.genre import Accept, Chain, Clue, Def, Formula, Layer, Reading, Rule
from pzc.compiler.model.sorts import A_LIST, A_PLACE, A_TRUTH, ANY, LISTED, Sort, item_of, set_of
from pzc.grammar import expressions as ex
from pzc.grammar.diagnostics import Diagnostic
from pzc.grammar.source import Span

_UNBOUNDED = ("int", "symbol", "list", "bag", "set", "tuple", "shape")
_STEPS = 200_000

T = TypeVar("T")


class TooMuchWork(Exception):
    """The check is only a help, so it stops when a program would make it slow."""


class Checker:
    """`own` is the stretch of text in which doubts are raised."""

    def __init__(self, own: Span) -> None:
        self.found: list[Diagnostic] = []
        self._own = own
        self._known: dict[Hashable, Any] = {}
        self._steps = 0

    def spend(self) -> None:
        self._steps += 1
        if self._steps > _STEPS:
            raise TooMuchWork

    def is_own(self, span: Span) -> bool:
        return span.source is self._own.source and self._own.start <= span.start < self._own.end

    def _inference(self, chain: Chain, span: Span) -> Inference:
        return Inference(self, chain, span, self.is_own(span))

    def _once(self, key: Hashable, meanwhile: T, work: Callable[[], T]) -> T:
        if key not in self._known:
            self._known[key] = meanwhile
            self._known[key] = work()
        known: T = self._known[key]
        return known

    def sort_of(self, item: Layer | Clue | Def, chain: Chain) -> Sort:
        """What the item's name stands for. For a function, what it gives for any arguments."""
        return self._once((item, chain), ANY, lambda: self._declared(item, chain))

    def _declared(self, item: Layer | Clue | Def, chain: Chain) -> Sort:
        inference = self._inference(chain, item.span)
        if isinstance(item, Def):
            for default in item.defaults.values():
                inference.sort(default)
            sort = inference.sort(item.body)
        elif isinstance(item, Clue):
            key = inference.keys(item.domain)
            measured = inference.sort(item.measure)
            if item.among and not inference.need(A_LIST, measured, item.measure.span, "`among`"):
                measured = ANY
            sort = Sort("layer", measured, key)
        else:
            sort = self._layer(item, inference)
        self.found += inference.found
        return sort

    def _layer(self, layer: Layer, inference: Inference) -> Sort:
        key = inference.keys(layer.domain)
        values = inference.values(layer.type)
        if layer.role != "given" and layer.type.kind in _UNBOUNDED:
            what = "an answer" if layer.role == "answer" else "a hidden layer"
            message = f"{what} needs a type with a bound, and `{layer.type.kind}` has none"
            advice = ('list its values, as in `1..9` or `["sun", "moon"]`',)
            inference.found.append(Diagnostic("E0405", message, layer.type.span, help=advice))
        if layer.default:
            default = inference.sort(layer.default)
            if values.kind not in (*LISTED, "shape") or default.kind not in (*LISTED, "shape"):
                inference.compare(
                    default, values, layer.default.span, "this default does not fit: "
                )
        if layer.domain is None:
            return values
        if layer.type.kind == "bool":
            return ANY if layer.type.optional else set_of(key)
        return Sort("layer", values, key)

    def written(self, clue: Clue, chain: Chain) -> Sort:
        def work() -> Sort:
            inference = self._inference(chain, clue.span)
            inference.keys(clue.domain)
            sort = inference.values(clue.type)
            self.found += inference.found
            return sort

        return self._once((clue, chain, "written"), ANY, work)

    def call(
        self, definition: Def, chain: Chain, arguments: tuple[Sort | None, ...]
    ) -> tuple[Sort, list[Diagnostic]]:
        """The result, and the faults that only these arguments bring about."""

        def work() -> tuple[Sort, list[Diagnostic]]:
            self.sort_of(definition, chain)
            inference = Inference(self, chain, definition.span, doubting=False, in_call=True)
            for slot, (name, sort) in enumerate(zip(definition.parameters or (), arguments)):
                inference.frame[slot] = sort or inference.sort(definition.defaults[name])
            result = inference.sort(definition.body)
            reported = {fault.span for fault in self.found}
            return result, [fault for fault in inference.found if fault.span not in reported]

        meanwhile: tuple[Sort, list[Diagnostic]] = (ANY, [])
        return self._once((definition, chain, arguments), meanwhile, work)

    def genre(self, chain: Chain) -> None:
        genre = chain[0]
        for layer in genre.layers.values():
            self.sort_of(layer, chain)
        for definition in genre.defs.values():
            if self.is_own(definition.span):
                self.sort_of(definition, chain)
        for clue in genre.clues.values():
            if clue.enforced:
                self._clue(clue, chain)
        for rule in genre.rules.values():
            self._rule(rule, chain)
        for formula in (*genre.shows.values(), genre.move):
            if formula:
                self._formula(formula, chain)
        for accept in genre.accepts:
            if self.is_own(accept.span):
                self._accept(accept, chain)
        for grid in genre.grids.values():
            self.genre((grid, *chain))

    def _rule(self, rule: Rule, chain: Chain) -> None:
        inference = self._inference(chain, rule.span)
        body = rule.body
        if isinstance(body, ex.Call) and _is_determined(body):
            layer = body.arguments[0] if body.arguments else None
            if isinstance(layer, ex.Name) and layer.scope == "member":
                member = chain[layer.target].value(layer.name)
                if not isinstance(member, Layer) or member.role != "answer":
                    message = f"`determined` takes an answer layer, and `{layer.name}` is not one"
                    inference.found.append(Diagnostic("E0406", message, layer.span))
        else:
            inference.expect(A_TRUTH, body, "a rule")
        self.found += inference.found

    def _accept(self, accept: Accept, chain: Chain) -> None:
        inference = self._inference(chain, accept.span)
        target = chain[0].value(accept.name)
        if isinstance(target, Layer | Clue):
            declared = self._inference(chain, target.span)
            key = declared.keys(target.domain)
            inference.frame[0] = declared.values(target.type)
            if accept.pattern:
                inference.bind(accept.pattern, key)
        inference.expect(A_TRUTH, accept.body, "`accept`")
        self.found += inference.found

    def _formula(self, formula: Formula, chain: Chain) -> None:
        inference = self._inference(chain, formula.span)
        inference.keys(formula.domain)
        sort = inference.sort(formula.body)
        if formula is chain[0].move:
            inference.need(A_PLACE, sort, formula.body.span, "`move`")
        self.found += inference.found

    def _clue(self, clue: Clue, chain: Chain) -> None:
        inference = self._inference(chain, clue.span)
        key = inference.keys(clue.domain)
        inference.expect(A_TRUTH, clue.when, "`when`")
        written = self.written(clue, chain)
        measured = self.sort_of(clue, chain).item or ANY
        actual = item_of(measured) if clue.among else measured
        if clue.decode:
            written = self._reading(clue.decode, chain, (written, ANY, key), "")
        if clue.read:
            self._reading(clue.read, chain, (written, actual, key), "`read`")
        else:
            opening = f"what is written for `{clue.name}` cannot match this: "
            inference.compare(written, actual, clue.measure.span, opening)
        if clue.blank:
            self._reading(clue.blank, chain, (ANY, measured, key), "`blank`")
        self.found += inference.found

    def _reading(
        self, reading: Reading, chain: Chain, given: tuple[Sort, Sort, Sort], user: str
    ) -> Sort:
        """`given` is written, actual and the key. With a `user`, the reading must be a truth."""
        inference = self._inference(chain, reading.span)
        inference.frame = {0: given[0], 1: given[1]}
        inference.bind(reading.pattern, given[2])
        body = reading.body
        sort = inference.expect(A_TRUTH, body, user) if user else inference.sort(body)
        self.found += inference.found
        return sort


def _is_determined(call: ex.Call) -> bool:
    return (call.function.scope, call.function.name) == ("builtin", "determined")
