"""That a partition has no wall inside a part."""

from itertools import combinations

from pzc.compiler.graph.graph import Bit
from pzc.compiler.graph.structures import Network
from pzc.encoders.cnf import Clause, Cnf, Model
from pzc.encoders.forest import Forest, require_different
from pzc.encoders.wiring import Wiring, wiring_of


def lower_unwalled(cnf: Cnf, bit: Bit, unless: Clause) -> None:
    assert bit.positive and not unless, "only a partition's type asks for this"
    [network] = bit.args
    wiring = cnf.part(wiring_of, network)
    _forbid_loose_ends(cnf, network, wiring)
    if cnf.lazy:
        cnf.checks.append(lambda model: _cut_inner_walls(cnf, wiring, model))
        return
    names = cnf.part(Forest, network).names
    for (a, b), link in zip(wiring.ends, wiring.links):
        require_different(cnf, names[a], names[b], [link])


def _forbid_loose_ends(cnf: Cnf, network: Network, wiring: Wiring) -> None:
    link_of = dict(zip(wiring.ends, wiring.links))
    for cells in network.junctions:
        nodes = [network.number.get(cell, -1) for cell in cells]
        ring = [link_of[pair] for pair in combinations(nodes, 2) if pair in link_of]
        if len(ring) == len(nodes):
            for i in range(len(ring)):
                cnf.add([link if i == j else -link for j, link in enumerate(ring)])


def _cut_inner_walls(cnf: Cnf, wiring: Wiring, model: Model) -> None:
    wiring.groups(model)
    label = wiring.label
    for (a, b), link in zip(wiring.ends, wiring.links):
        if label[a] == label[b] >= 0 and link not in model:
            cnf.clauses.append([link, *wiring.path(a, b, model)])
