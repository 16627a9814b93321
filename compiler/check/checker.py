"""Checks each item of a genre, and remembers the sorts of its names."""

from pzc.compiler.check.inference import Inference
from pzc.compiler.model.genre import Accept, Chain, Clue, Def, Formula, Item, Layer, Reading, Rule
from pzc.compiler.model.sorts import A_LIST, A_PLACE, A_TRUTH, ANY, LISTED, Sort, item_of, set_of
from pzc.compiler.model.usage import calls
from pzc.grammar import expressions as ex
from pzc.grammar.diagnostics import Diagnostic
from pzc.grammar.source import Span

_UNBOUNDED = ("int", "symbol", "list", "bag", "set", "tuple", "shape")
_MAX_STEPS = 200_000

_Arguments = tuple[Sort | None, ...]  # None for one that is left out


class TooMuchWork(Exception):
    """The checker's budget has run out. What is left is checked when the rules are run."""


class Checker:
    """Type-checks items, and memoises their sorts.

    `own` is the author's text that is being checked, or None when only inferring. Each memo holds
    "any" while its entry is being worked out, so that a cycle ends.
    """

    def __init__(self, own: Span | None) -> None:
        self.found: list[Diagnostic] = []
        self.marks_tree = own is not None
        self._own = own
        self._steps = 0
        self._sorts: dict[tuple[Layer | Clue | Def, Chain], Sort] = {}
        self._written: dict[tuple[Clue, Chain], Sort] = {}
        self._calls: dict[tuple[Def, Chain, _Arguments], tuple[Sort, list[Diagnostic]]] = {}

    def spend(self) -> None:
        self._steps += 1
        if self._steps > _MAX_STEPS:
            raise TooMuchWork

    def is_own(self, span: Span) -> bool:
        own = self._own
        return own is not None and span.source is own.source and own.start <= span.start < own.end

    def _inference(self, item: Item, chain: Chain) -> Inference:
        return Inference(self, item, chain, strict=self.is_own(item.span))

    def key_and_value(
        self, item: Layer | Clue | Formula | Def, chain: Chain
    ) -> tuple[Sort | None, Sort]:
        """The sorts of an item's key, if it has a domain, and of what it holds at one key."""
        if isinstance(item, Def):
            return None, self.sort_of(item, chain)
        inference = self._inference(item, chain)
        key = inference.keys(item.domain) if item.domain else None
        if isinstance(item, Formula):
            return key, inference.sort(item.body)
        return key, inference.values(item.type)

    def sort_of(self, item: Layer | Clue | Def, chain: Chain) -> Sort:
        """What the item's name stands for. For a function, what it gives for any arguments."""
        if (item, chain) not in self._sorts:
            self._sorts[item, chain] = ANY
            self._sorts[item, chain] = self._infer(item, chain)
        return self._sorts[item, chain]

    def _infer(self, item: Layer | Clue | Def, chain: Chain) -> Sort:
        inference = self._inference(item, chain)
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
        """The sort of what is written for a clue."""
        if (clue, chain) not in self._written:
            self._written[clue, chain] = ANY
            inference = self._inference(clue, chain)
            inference.keys(clue.domain)
            self._written[clue, chain] = inference.values(clue.type)
            self.found += inference.found
        return self._written[clue, chain]

    def call(
        self, definition: Def, chain: Chain, arguments: _Arguments
    ) -> tuple[Sort, list[Diagnostic]]:
        """The sort of a call, and the errors that only these arguments bring about."""
        key = definition, chain, arguments
        if key not in self._calls:
            self._calls[key] = ANY, []
            self.sort_of(definition, chain)
            inference = Inference(self, definition, chain, strict=False, in_call=True)
            for slot, (name, sort) in enumerate(zip(definition.parameters or (), arguments)):
                inference.frame[slot] = sort or inference.sort(definition.defaults[name])
            result = inference.sort(definition.body)
            reported = {found.span for found in self.found}
            self._calls[key] = result, [new for new in inference.found if new.span not in reported]
        return self._calls[key]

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
        inference = self._inference(rule, chain)
        body = rule.body
        if isinstance(body, ex.Call) and calls(body, "determined"):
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
        inference = self._inference(accept, chain)
        target = chain[0].value(accept.name)
        if isinstance(target, Layer | Clue):
            key, inference.frame[0] = self.key_and_value(target, chain)
            if accept.pattern:
                inference.bind(accept.pattern, key or ANY)
        inference.expect(A_TRUTH, accept.body, "`accept`")
        self.found += inference.found

    def _formula(self, formula: Formula, chain: Chain) -> None:
        inference = self._inference(formula, chain)
        inference.keys(formula.domain)
        sort = inference.sort(formula.body)
        if formula is chain[0].move:
            inference.need(A_PLACE, sort, formula.body.span, "`move`")
        self.found += inference.found

    def _clue(self, clue: Clue, chain: Chain) -> None:
        inference = self._inference(clue, chain)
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
        """Checks a `decode`, `read` or `blank`, and gives the sort of its body.

        `given` holds the sorts of `written`, `actual` and the key. If `user` is not empty, the body
        must be true or false, and `user` names it in the message.
        """
        inference = self._inference(reading, chain)
        inference.frame = {0: given[0], 1: given[1]}
        inference.bind(reading.pattern, given[2])
        body = reading.body
        sort = inference.expect(A_TRUTH, body, user) if user else inference.sort(body)
        self.found += inference.found
        return sort
