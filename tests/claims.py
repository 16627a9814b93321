"""Claims about unknown layers, each named by one capital letter, and random ones."""

import re

from sketches import board, sketch

from pzc.compiler.evaluate import Evaluation
from pzc.compiler.model.values import Drawing, Partition

LAYERS = {
    "S": "cell -> bool",
    "T": "cell -> bool",
    "E": "edge -> bool",
    "W": "vertex -> bool",
    "M": "cell -> 1..3",
    "N": "cell -> [0, 2] or none",
    "Y": 'cell -> ["a", "b"] or none',
    "I": "-2..3",
    "J": "-1..2 or none",
    "B": "bool",
    "C": "cell",
    "K": "cell or none",
    "O": "point",
    "D": "dir",
    "P": "partition",
    "Q": "partition(cells - set([last(cells)]))",
    "L": "lines(cells)",
    "V": "lines(vertices)",
    "X": "lines(cells, twice: cells)",
    "Z": "lines(cells, by: touching)",
}

# These built-ins take names, not values. test_items.py has all but `determined`: it has no CNF.
TAKE_NAMES = {"placed", "written", "grid", "determined"}

# c(12) is the second cell of the first row, and v(12) its first corner.
HELPERS = """
def c(n) = cell_at(n // 10, n % 10)
def v(n) = first(corners(c(n)))
def odd = set(x for i, x in numbered(cells) if i % 2 == 1)
"""


def items_for(*texts):
    """The helpers, and each layer that the texts name."""
    names = sorted(set(re.findall(r'(?<!")\b[A-Z]\b', " ".join(texts))))
    return HELPERS + "\n".join(f"answer {name}: {LAYERS[name]}" for name in names)


# For each type, the ways to write one. {t} is an expression of type t; {t>u} is one of type u
# that may use `$`, a new variable of type t.
FORMS = {
    "bool": """
        not {bool}; {bool} and {bool}; {bool} or {bool}; {bool} == {bool}
        if {bool} then {bool} else {bool}
        {int} == {int}; {int} != {int}; {int} < {int}; {int} <= {int}; {int} in {ints}
        {place} in {set}; {place} == {place}; {place} < {place}; {set}[{cell}]
        {set} == {set}; {set} <= {set}; {set} < {set}; {ints} == {ints}; {places} == {set}
        bag({ints}) == bag({ints}); bag({ints}) <= bag({ints}); set({ints}) == set({ints})
        matches([unknown, 1], {ints}); matches(bag([unknown, 1]), bag({ints}))
        all({bools}); any({bools}); distinct({ints}); distinct({places}); same({ints})
        connected({set}); connected({set}, by: {pairs}); reaches({set}, {set}); acyclic({set})
        acyclic({set}, by: {pairs}); reaches({set}, {set}, by: {pairs})
        together({parts}, {place}, {place}); {set} in {parts}; {parts} == {parts}
        is_rectangle({set}); is_square({set}); symmetric({set}, about: {cell})
        shape({set}) == shape({set}); shape({set}) in polyominoes(3)
        shape({set}, under: "shifts") == shape({set}, under: "shifts")
        all({set>bool} for $ in {parts}); any({set>bool} for $ in {parts})
        all({cell>bool} for $ in {set}); all({int>bool} for $ in {ints})
        all(size(g) == {small} for g in {parts}); all(size(g) <= {small} for g in {parts})
        all(size(g and {set}) == 1 for g in {parts}); all(is_rectangle(g) for g in {parts})
        all(shape(g) in polyominoes({small}) for g in {parts})
        all(size(P[a]) != size(P[b]) for a, b in borders(P))
        is_loop(L); is_loop(V); linked(L, {place}, {place}); goes(L, {place}, {dir})
        straight(L, {place}); turns(L, {place}); {dir} in exits(L, {cell})
        connected(passes(L, {set}), by: L); acyclic(visited(L), by: L); B
    """,
    "int": """
        {int} + {int}; {int} - {int}; {int} * {int}; {int} / {int}; {int} // {int}; {int} % {int}
        abs({int}); if {bool} then {int} else {int}; {bool} + {int}
        count({bools}); leading({bools}); size({set}); size({parts}); size({ints})
        sum({ints}); product({ints}); min({ints}); max({ints}); first({ints}); last({ints})
        {ints}[{int}]; row({place}); column({place}); size({parts}[{cell}]); records({ints})
        M[{place}]; N[{place}]; I; J; degree(L, {place}); arm(L, {place}, {dir})
    """,
    "set": """
        not {set}; {set} and {set}; {set} or {set}; {set} - {set}; set({places})
        if {bool} then {set} else {set}; {parts}[{place}]; set($ for $ in {set} if {cell>bool})
        S; T; visited(L); ends(L); inside(V); set(first({parts}))
    """,
    "parts": "groups({set}); groups({set}, by: {pairs}); P; Q; strands(L)",
    "pairs": "touching; links(L); borders({parts}); pairs({set}); drawn(V); drawn(L)",
    "ints": """
        [{int}, {int}]; [{int} if {bool}, {int}]; {ints} + {ints}; reverse({ints}); filled({ints})
        runs({bools}); runs({bools}, cyclic: true); M[{places}]; N[{places}]; 1..min([{int}, 3])
        [{cell>int} for $ in {set}]; [{set>int} for $ in {parts}]
        [$ for $ in {ints} if {int>bool}]; [x for x in set({ints})]; [x for x in bag({ints})]
        scan({ints}, 0, (a, b) => max([a, b]) + 1); [a - b for a, b in windows({ints}, 2)]
        [a * b for a, b in zip({ints}, {ints})]; [size(s) for s in stretches({places}, {set})]
        if {bool} then {ints} else {ints}
    """,
    "bools": """
        [{bool}, {bool}]; [p in {set} for p in {places}]; [{int>bool} for $ in {ints}]
        [{set>bool} for $ in {parts}]; [{cell>bool} for $ in {set}]; not {bools}
    """,
    "places": """
        [x for x in {set}]; reverse({places}); front({places}, {set}); ray({cell}, {dir})
        neighbours({cell}); filled([{place}, {place}]); {places} + {places}
    """,
    "place": """
        {cell}; first({set}); last({places}); step({place}, {dir}); {places}[{int}]; K
        if {bool} then {place} else {place}; cell_at({int}, {int})
    """,
    "cell": "C; if {bool} then {cell} else {cell}",
    "dir": "D; opposite({dir})",
    "small": "",
}
LEAVES = {
    "bool": "B; S[{cell}]; T[{cell}]; M[{cell}] == 2; J == 1; visited(L)[{cell}]; true",
    "int": "0; 1; 2; I; J; M[{cell}]; N[{cell}]; size(S); size(P[{cell}])",
    "set": "S; not S; T; odd; cells; visited(L); ends(L); inside(V); P[{cell}]; Q[{cell}]",
    "parts": "P; Q; groups(S); groups(not S); strands(L); groups(odd)",
    "pairs": "adjacent; touching; links(L); drawn(V)",
    "ints": "[1, 2]; M[cells]; N[cells]; [I, J]; runs(S[cells]); [size(g) for g in P]",
    "bools": "S[cells]; T[rows[1]]; [B, true]; visited(L)[cells]; [true, false]",
    "places": "rows[1]; columns[1]; [x for x in cells]",
    "place": "{cell}; K; first(S)",
    "cell": "first(cells); last(cells); [x for x in cells][2]; C",
    "dir": "directions[1]; directions[2]; directions[3]; D",
    "small": "1; 2; 3",
}


def _options(table, kind, layers):
    forms = [form.strip() for form in re.split("[;\n]", table[kind]) if form.strip()]
    return [form for form in forms if set(re.findall(r"\b[A-Z]\b", form)) <= set(layers)]


def random_claim(random, layers, depth, kind="bool", variables=(), without=()):
    """A well-typed expression on the layers named, using no form that has a word of `without`."""
    forms = [f for f in _options(FORMS, kind, layers) if not any(word in f for word in without)]
    if depth <= 0 or not forms:
        forms = [f for f in _options(LEAVES, kind, layers) if not any(w in f for w in without)]
        forms += [form for form in forms if re.search(r"\b[A-Z]\b", form)] * 2
        forms += [name for name, its_kind in variables if its_kind == kind] * len(forms)
    fresh = f"x{len(variables)}"

    def fill(hole):
        bound, _, wanted = hole[1].rpartition(">")
        inner = (*variables, (fresh, bound)) if bound else variables
        deeper = depth - random.choice([1, 1, 2])
        return random_claim(random, layers, deeper, wanted, inner, without)

    return "(" + re.sub(r"\{([a-z>]+)\}", fill, random.choice(forms).replace("$", fresh)) + ")"


# Rules about every group of G, which the grounder reads as facts before it grounds anything.
GROUP_RULES = """
    for g in G: size(g) == {n}; for g in G: size(g) <= {n}; for g in G: size(g) >= {n}
    for g in G: size(g) in [{n}, {n}]; for g in G: size(g) > 1 and size(g) < {n} + 1
    for g in G: size(g and {fixed}) == 1; for g in G: size(g and {fixed}) == 1
    for g in G: size(g and {fixed}) == 2; for g in G: size(g and {fixed}) in [1, 2]
    for g in G: size(g and {fixed}) <= 1; for g in G: size(g - {fixed}) == {n}
    for g in G: is_rectangle(g); for g in G: is_square(g); for g in G: not is_rectangle(g)
    for g in G: shape(g) in polyominoes({n}) + polyominoes({n})
    bag(shape(g) for g in G) <= bag(polyominoes(1) + polyominoes({n}) + polyominoes({n}))
    for a, b in borders(G): size(G[a]) != size(G[b])
    for a, b in borders(G): shape(G[a]) != shape(G[b])
    size(G[{cell}]) == {n}; size(G[{cell}]) <= {n}; size(G[{cell}]) > {n}; size(G[{cell}]) != {n}
    size(G[{cell}]) == {n} + B; size(G[{cell}]) == [{n}, {n}][1 + B]
    size(G[{cell}]) < size(G[{cell}]); size(G[{cell}]) == size(G[{cell}]) + {n} - 1
    size(G[{cell}] and {fixed}) == {n} - 1; size(G) <= {n}; distinct(size(g) for g in G)
    together(G, {cell}, {cell}); not together(G, {cell}, {cell}); G[{cell}] in rows
    symmetric(G[{cell}], about: {cell}); symmetric(G[{cell}], about: first(sides({cell})))
    shape(G[{cell}]) in polyominoes({n}); is_rectangle(G[{cell}]); connected(not G[{cell}])
    if B: size(G[{cell}]) == {n}; connected(G[{cell}] - {fixed})
"""


def _group_rules(random, on, how_many):
    lacking = ("is_rectangle", "is_square") if len(on.directions) != 4 else ()
    lacking += ("!= shape",) if on.wraps else ()
    forms = [form.strip() for form in re.split("[;\n]", GROUP_RULES) if form.strip()]
    forms = [form for form in forms if not any(word in form for word in lacking)]

    def fill(hole):
        if hole[1] == "n":
            return str(random.choice([1, 2, 2, 3, 3, 4, 5]))
        some = random.sample(on.cells, 1 if hole[1] == "cell" else random.randint(1, 3))
        names = ", ".join(map(_cell_text, some))
        return names if hole[1] == "cell" else f"set([{names}])"

    return [re.sub(r"\{(\w+)\}", fill, form) for form in random.sample(forms, how_many)]


def _cell_text(cell):
    return f"cell_at({cell.row + 1}, {cell.column + 1})"


def _group_items(grouping, rules, layers=""):
    items = [f"def G = {grouping}", "clue k at cell = size(G[cell])"]
    items += [f"rule r{number}:\n    {rule}" for number, rule in enumerate(rules)]
    text = "\n".join(items)
    return f"{items_for(text.replace('G', ''), layers)}\n{text}"


def random_group_rules(random, on, grouping):
    """The items and data of a puzzle with a few such rules, and clues on sizes."""
    clued = random.sample(on.cells, random.choice([0, 0, 1, 2]))
    rules = _group_rules(random, on, random.randint(1, 3))
    return _group_items(grouping, rules), {"k": {cell: random.randint(1, 4) for cell in clued}}


def planted_groups(random, size):
    """A random assignment, and a puzzle of rules and clues that it keeps."""
    on = board(size)
    grouping = random.choice(["P", "groups(S)", "groups(S, by: touching)", "strands(L)"])
    links = []
    for link in random.sample(on.adjacent, len(on.adjacent) // 2):
        if all(sum(cell in other for other in links) < 2 for cell in link):
            links.append(link)
    values = {
        "S": frozenset(random.sample(on.cells, len(on.cells) // 2)),
        "L": Drawing(frozenset(links)),
        "B": random.random() < 0.5,
    }
    joined = sketch(on, items_for("L"), "show parts = groups(cells, by: L)")
    values["P"] = Partition.of(Evaluation(joined, values).shown()["parts"].parts)
    shown = Evaluation(sketch(on, _group_items(grouping, []), "show parts = G"), values).shown()
    parts = shown["parts"].parts
    anchors = {random.choice(sorted(part)): len(part) for part in parts}
    rules = [
        *_group_rules(random, on, 25),
        f"for g in G: size(g and set([{', '.join(map(_cell_text, anchors))}])) == 1",
        f"for g in G: size(g) <= {max(anchors.values())}",
    ]
    tried = Evaluation(sketch(on, _group_items(grouping, rules, "B")), values)
    broken = {violation.name for violation in tried.violations()}
    kept = [rule for n, rule in enumerate(rules) if f"r{n}" not in broken and random.random() < 0.6]
    clues = {cell: size for cell, size in anchors.items() if random.random() < 0.6}
    puzzle = sketch(on, _group_items(grouping, kept), data={"k": clues})
    return puzzle, {name: values[name] for name in puzzle.genre.layers}


GROUPINGS = [
    *[(size, "P") for size in ("2x3", "1x6", "3x3 -22", "polar 2x3 -11", "triangle 2x4")],
    *[(size, "groups(S)") for size in ("2x3", "2x4", "3x3 -11", "polar 2x3", "hex 2x3")],
    ("2x3", "Q"),
    ("2x3", "groups(S, by: touching)"),
    ("2x3", "strands(L)"),
    ("2x3", "groups(cells, by: L)"),
]

# A board and its layers, with few enough assignments to try them all.
WORLDS = [
    ("2x3", "S"),
    ("1x5", "S"),
    ("2x3 -12", "SB"),
    ("1x3", "ST"),
    ("2x2", "SC"),
    ("1x3", "SJ"),
    ("1x2", "IJB"),
    ("1x3", "MB"),
    ("1x3", "NK"),
    ("2x2", "KCD"),
    ("2x3", "P"),
    ("2x3", "QB"),
    ("1x3", "PS"),
    ("2x3", "L"),
    ("2x2", "LC"),
    ("1x2", "V"),
]
