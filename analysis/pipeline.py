"""The compiler from end to end. Each stage is named here, in order.

| Stage     | Function                   | Takes                 | Gives                          |
| parse     | grammar.parser.parse       | text                  | a syntax tree                  |
| resolve   | compiler.load              | trees                 | genres, with each name bound   |
| type      | compiler.check             | genres                | the same, with types           |
| read      | compiler.data              | a puzzle's entries    | a `Puzzle`                     |
| ground    | compiler.ground.ground     | a `Puzzle`            | a constraint `Graph`           |
| passes    | `PASSES`, below            | a `Graph`             | one that has no macros         |
| encode    | encoders.Encoding          | a `Graph`             | clauses                        |
| solve     | analysis.search.Search     | clauses               | solutions, checked by evaluate |
"""

from collections.abc import Callable

from pzc.compiler.graph.graph import Graph
from pzc.compiler.ground import Switches, ground
from pzc.compiler.ground.postponing import ground_postponed
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.passes.facts import infer_facts
from pzc.compiler.passes.narrowing import narrow_groups
from pzc.compiler.passes.normalise import normalise
from pzc.compiler.passes.redundant import add_planarity
from pzc.encoders.latin.sums import expand_digit_sums
from pzc.encoders.region_shape.exact_cover import choose_group_encodings, strike_candidates
from pzc.encoders.region_shape.partition import label_groups
from pzc.encoders.region_shape.shapes import expand_shapes

# The docstring of each says what form it takes and gives.
PASSES: tuple[Callable[[Graph], None], ...] = (
    normalise,
    infer_facts,
    choose_group_encodings,
    ground_postponed,
    normalise,
    infer_facts,
    strike_candidates,
    expand_shapes,
    narrow_groups,
    label_groups,
    expand_digit_sums,
    add_planarity,
)
NO_SWITCHES = Switches()


def build_graph(
    puzzle: Puzzle, budget: int | None = None, switches: Switches = NO_SWITCHES
) -> Graph:
    graph = Graph(budget)
    ground(graph, puzzle, switches)
    for run in PASSES:
        run(graph)
    return graph
