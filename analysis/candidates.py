"""Each value that a key of the answer could take, with the literal that says it does."""

from pzc.analysis.editing import Site, layers_of
from pzc.analysis.search import Search
from pzc.compiler.graph.graph import LayerVariables
from pzc.compiler.graph.literals import Bool, Lit
from pzc.compiler.graph.nodes import Variable
from pzc.compiler.model.genre import Layer
from pzc.compiler.model.values import Value, expect, expect_map
from pzc.encoders.cnf import TRUE

Options = dict[Value, int]


def candidate_literals(search: Search) -> dict[Site, Options]:
    """Exactly one literal of each key is true in a model.

    Keys and values are those of `nodes.Label`. Where lines may meet, None is for no meeting.
    """
    return {
        Site(name, key): options
        for name, layer in layers_of(search.puzzle, "answer").items()
        for key, options in _options(search, layer, search.graph.layers[name]).items()
    }


def _options(search: Search, layer: Layer, variables: LayerVariables) -> dict[Value, Options]:
    literals = search.encoding.cnf.literals
    found = {
        key: {value: literals[t] if type(t) is Lit else TRUE for value, t in truths.items()}
        for key, truths in candidate_truths(layer, variables).items()
    }
    for options in found.values() if layer.type.kind == "lines" else ():
        if True not in options:
            options[None] = _none_of(search, list(options.values()))
    return found


def candidate_truths(layer: Layer, variables: LayerVariables) -> dict[Value, dict[Value, Bool]]:
    """By key and value. At most one holds at a key, and one does unless lines may meet there."""
    kind = layer.type.kind
    is_set = kind == "bool" and layer.domain is not None and not layer.type.optional
    truths = is_set or kind in ("lines", "partition")
    # A key with two values has a variable for only the second, and a key with one has none.
    first = {} if truths else _first_values(layer, variables)
    found: dict[Value, dict[Value, Bool]] = {}
    for lit, (_, key, value) in variables.variables.items():
        if truths and value is True:
            found[key] = {False: lit.neg, True: lit}
        elif truths or expect(lit.node, Variable).siblings:
            found.setdefault(key, {})[value] = lit
        else:
            found[key] = {first.get(key): lit.neg, value: lit}
    return found | {key: {value: True} for key, value in first.items() if key not in found}


def _first_values(layer: Layer, variables: LayerVariables) -> dict[Value, Value]:
    """The layer when all its variables are false."""
    value = variables.read(lambda x: x if isinstance(x, bool) else not x.positive)
    return {None: value} if layer.domain is None else dict(expect_map(value))


def _none_of(search: Search, literals: list[int]) -> int:
    none = search.encoding.cnf.variable()
    search.add([none, *literals])
    for literal in literals:
        search.add([-none, -literal])
    return none
