"""Whole solution sets three ways: by trying everything, and through both encodings."""

from contextlib import ExitStack, contextmanager
from itertools import combinations, product
from unittest.mock import patch

from sketches import sketch

from pzc.analysis.search import Search
from pzc.backends import open_solver
from pzc.compiler.evaluate import Evaluation
from pzc.compiler.evaluate.closures import compiled
from pzc.compiler.evaluate.plain import as_set
from pzc.compiler.evaluate.scope import Scope
from pzc.compiler.model import geometry
from pzc.compiler.model.values import Drawing, Partition
from pzc.encoders import arithmetic

# Small boards never cross the thresholds at which the encodings change form, so move them.
_CONNECTED, _SHAPE = "encoders.connectivity.connected", "encoders.region_shape"
_NO_COVER = {f"{_SHAPE}.exact_cover.MOST_MEMBERS": 0}
STRAINS = {
    "usual": {},
    "unlisted": _NO_COVER,
    "crowded": {
        f"{_CONNECTED}.LARGE_PROBLEM": 0,
        f"{_SHAPE}.candidates.LARGEST_SIZE": 2,
        f"{_SHAPE}.exact_cover.COST_OF_COUNTS": 1,
        f"{_SHAPE}.exact_cover.COST_OF_MEMBERS": 1,
        f"{_SHAPE}.exact_cover.COST_OF_BENDS": 1,
        "compiler.ground.statements.FRUITLESS_TURNS": 1,
        "compiler.passes.facts.MOST_HOSTS": 1,
    },
    "patterned": {f"{_SHAPE}.exact_cover.PATTERNS_FROM": 0},
    "eager": _NO_COVER
    | {
        f"{_CONNECTED}.ROUNDS_BEFORE_STATIC": 2,
        f"{_CONNECTED}.SEEDED_FROM": 2,
        f"{_SHAPE}.sizes.CUTS_BEFORE_FULL_FORM": 1,
        f"{_SHAPE}.sizes.FEWEST_CUTS": 1,
        "encoders.connectivity.reachability.ROUNDS_BEFORE_TIES": 1,
        "encoders.connectivity.reachability.NEAR_NODES": 1,
        f"{_SHAPE}.congruence.SPELLED_AT_ONCE": 1,
        "compiler.ground.arithmetic.FEW_TERMS": 0,
        "analysis.search.PLAIN_ROUNDS": 0,
        "analysis.rerouting.TAUT_TURN": 2,
        "analysis.rerouting.OWN_TURN": 1,
        "encoders.taut.MOST_ONE_HOT": 0,
    },
    "frugal": _NO_COVER
    | {
        f"{_CONNECTED}.TIGHTENED_FROM": 1,
        f"{_CONNECTED}.TIGHTENED_PER_ROUND": 1,
        f"{_CONNECTED}.WITNESSES": 1,
        f"{_CONNECTED}.SEEDED_FROM": 2,
        f"{_SHAPE}.sizes.CUTS_BEFORE_FULL_FORM": 2,
        f"{_SHAPE}.sizes.FULL_FORM_CLAUSES": 12,
        f"{_SHAPE}.sizes.DENSE_UP_TO": 2,
        f"{_SHAPE}.area.AREA_CLAUSES": 3,
        f"{_SHAPE}.sizes.VARIABLES_PER_CLAUSE": 1,
        "encoders.arithmetic.STAMPED_UP_TO": 0,
        "encoders.arithmetic.FEW_COUNTED": 0,
        "encoders.cardinality.PAIRWISE": 2,
        "encoders.cardinality.DIRECT_CLAUSES": 1,
        "encoders.connectivity.parents.ELIMINATION_CLAUSES": 0,
        "encoders.connectivity.parents.RANKED_FROM_DEGREE": 2,
        "encoders.connectivity.reachability.LAYER_VARIABLES": 0,
        "encoders.connectivity.reachability.NODES_FOR_TIES": 0,
        "encoders.connectivity.reachability.NEAR_NODES": 2,
        "encoders.latin.sums.MOST_SUBSETS": 0,
        "compiler.ground.lists.TABLE_INPUTS": 0,
        "compiler.passes.facts.DEEPEST": 0,
        "compiler.passes.normalise.LONGEST_INLINED": 0,
        "compiler.ground.statements.LONGEST_INLINED": 0,
    },
    "wide": {
        "compiler.graph.numbers.MOST_LISTED": 2,
        "compiler.graph.wide.MOST_LISTED": 2,
        "compiler.graph.wide.GROWTH": 0,
        "compiler.ground.arithmetic.MANY_TERMS": 0,
        "encoders.radix.AFFORDABLE_CLAUSES": 200,
        "encoders.radix.LARGEST_BASE": 10,
        "encoders.totalizer.SUMS_PER_CLAUSE": 1,
        "encoders.arithmetic.NARROW": 0,
        "encoders.arithmetic.TOTALIZER_CLAUSES": -1,
        "encoders.arithmetic.COUNTER_CLAUSES": -1,
    },
}


@contextmanager
def strained(name):
    with ExitStack() as stack:
        if "encoders.cardinality.PAIRWISE" in STRAINS[name]:  # templates remember the thresholds
            uncached = arithmetic._template.__wrapped__
            stack.enter_context(patch.object(arithmetic, "_template", uncached))
        for constant, value in STRAINS[name].items():
            stack.enter_context(patch(f"pzc.{constant}", value))
        yield


def _unknown_layers(scope):
    for layer in scope.genre.layers.values():
        if layer.role != "given":
            yield scope, layer
    for grid in scope.grids.values():
        yield from _unknown_layers(grid)


def _partitions(members, links):
    """Keeping or cutting each link in turn reaches every division into connected parts."""
    found = {frozenset(frozenset([member]) for member in members)}
    for a, b in links:
        for parts in list(found):
            joined = {part for part in parts if a in part or b in part}
            found.add(parts - joined | {frozenset().union(*joined)})
    return list(map(Partition.of, found))


def _drawings(links, twice, closed):
    def degree(place, kept):
        return sum(place in link for link in kept)

    chosen = [()]
    for position, link in enumerate(links):
        chosen += [
            (*kept, link)
            for kept in chosen
            if all(degree(p, kept) < (4 if p in twice else 2) for p in link)
        ]
        finished = [p for p in link if closed and not degree(p, links[position + 1 :])]
        chosen = [kept for kept in chosen if all(degree(p, kept) != 1 for p in finished)]
    for kept in chosen:
        partners = {
            p: sorted(q for link in kept if p in link for q in link if q != p) for p in twice
        }
        if all(len(found) != 3 for found in partners.values()):
            ways = [[(p, q) for q in found[1:]] for p, found in partners.items() if len(found) == 4]
            yield from (Drawing(frozenset(kept), frozenset(joins)) for joins in product(*ways))


def _values(scope, layer, key):
    kind, board = layer.type.kind, scope.puzzle.board
    if kind in ("partition", "lines"):
        members = as_set(scope.type_source(layer, key))
        frame = [None] * layer.frame
        options = {name: compiled(e)(scope, frame) for name, e in layer.type.options.items()}
        if kind == "partition":
            return _partitions(members, geometry.default_links(board, members))
        table = scope.grouping.links(members, options.get("by"))
        links = [(a, b) for a, b in combinations(sorted(members), 2) if b in table.get(a, ())]
        closed = "no_ends" in scope.genre.rules
        return list(_drawings(links, as_set(options.get("twice")), closed))
    if kind == "among":
        found = scope.type_source(layer, key)
    else:
        found = {"bool": (False, True), "dir": board.directions}.get(kind)
        found = found or scope.view.places(kind)
    return list(dict.fromkeys([*found, *[None] * layer.type.optional]))


def _layer_values(scope, layer):
    if layer.domain is None:
        return _values(scope, layer, None)
    keys = scope.keys(layer.name, layer.domain, layer.frame)
    tables = [dict(zip(keys, row)) for row in product(*(_values(scope, layer, k) for k in keys))]
    if layer.type.kind == "bool" and not layer.type.optional:
        return [frozenset(key for key in keys if table[key]) for table in tables]
    return [{key: value for key, value in table.items() if value is not None} for table in tables]


def assignments(puzzle):
    """Every assignment that fits the layers' types. Under a rule `no_ends`, lines are closed."""
    layers = list(_unknown_layers(Scope(puzzle, {})))
    names = [scope.prefix + layer.name for scope, layer in layers]
    rows = product(*(_layer_values(scope, layer) for scope, layer in layers))
    return [dict(zip(names, row)) for row in rows]


def answer_names(puzzle):
    layers = _unknown_layers(Scope(puzzle, {}))
    return [scope.prefix + layer.name for scope, layer in layers if layer.role == "answer"]


def frozen(assignment, names):
    values = ((name, assignment.get(name)) for name in names)
    return frozenset((n, frozenset(v.items()) if isinstance(v, dict) else v) for n, v in values)


def tried(puzzle):
    names = answer_names(puzzle)
    return {frozen(a, names) for a in assignments(puzzle) if Evaluation(puzzle, a).holds()}


def _every_answer(search):
    """Search itself refuses a false solution; here a repeated one fails too."""
    names, found = answer_names(search.puzzle), set()
    while (solution := search.next()) is not None:
        assert frozen(solution, names) not in found, f"found twice: {solution}"
        found.add(frozen(solution, names))
    return found


def searched(puzzle, lazy):
    return _every_answer(Search(puzzle, open_solver(), lazy=lazy))


def assert_finds(puzzle, expected, label=""):
    """By both encodings, under every strain that makes a difference to them."""
    done = []
    for strain, lazy in product(STRAINS, (True, False)):
        with strained(strain):
            search = Search(puzzle, open_solver(), lazy=lazy)
            formula = search.encoding.clauses.copy()
            if not search.encoding.cnf.checks:
                if formula in done:
                    continue
                done.append(formula)
            found = _every_answer(search)
        lost, extra = expected - found, found - expected
        assert not (lost or extra), (
            f"{label} {strain} lazy={lazy}: lost {len(lost)} and invented {len(extra)} of "
            f"{len(expected)}, such as {dict(next(iter(lost or extra)))}"
        )


def assert_agrees(puzzle):
    """Returns the number of solutions."""
    expected = tried(puzzle)
    assert_finds(puzzle, expected)
    return len(expected)


def assert_claim_agrees(size, items, claim, **setting):
    """The claim asserted, denied and reified. Returns how often it is true, and how often false."""

    def having(*more):
        return sketch(size, items, f"def claim = {claim}", *more, **setting)

    shown = having("show truth = claim")
    names = answer_names(shown)
    sides = {True: set(), False: set()}
    for assignment in assignments(shown):
        sides[Evaluation(shown, assignment).shown()["truth"]].add(frozen(assignment, names))
    assert_finds(having(f"rule asserted: {claim}"), sides[True], "asserted")
    assert_finds(having(f"rule denied: not ({claim})"), sides[False], "denied")
    flagged = {row | {("flag", truth)} for truth, rows in sides.items() for row in rows}
    assert_finds(having("answer flag: bool", "rule reified: flag == claim"), flagged, "reified")
    return len(sides[True]), len(sides[False])


def assert_keeps(puzzle, solution, random):
    """After the cuts from a few searches elsewhere, a known solution is still one."""

    def is_true(name, key, value):
        found = solution[name]
        if isinstance(found, Partition):
            return any(part.issuperset(key) for part in found.parts)
        if isinstance(found, Drawing):
            return key in found.links
        return key in found if isinstance(found, frozenset) else found == value

    for lazy in (True, False):
        search = Search(puzzle, open_solver(), lazy=lazy)
        labels = search.encoding.variable_labels.items()
        pins = [variable if is_true(*label) else -variable for variable, label in labels]
        for _ in range(6 if lazy and pins else 0):
            detour = [-random.choice(pins), *random.sample(pins, len(pins) // 3)]
            if model := search.solve(detour, conflicts=2000):
                assert Evaluation(puzzle, search.encoding.decode(model)).holds()
        model = search.solve(pins)
        assert model and search.encoding.decode(model) == solution, f"lost with lazy={lazy}"
