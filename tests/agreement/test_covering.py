"""Thinning keeps every candidate that is part of some exact cover."""

from itertools import product
from random import Random

from pzc.compiler.graph.graph import Graph
from pzc.compiler.graph.structures import Network
from pzc.encoders.region_shape.pruning import thinned

NODES = range(9)
ANCHORS = frozenset({0, 1, 2})


def random_cover(random):
    free = [node for node in NODES if node not in ANCHORS]
    owner = {node: random.choice(sorted(ANCHORS)) for node in free}
    options = [
        [[anchor, *(node for node in free if owner[node] == anchor)]]
        + [[anchor, *random.sample(free, random.randint(0, 3))] for _ in range(3)]
        for anchor in ANCHORS
    ]
    present = [random.random() < 0.8 or Graph().variable("", None) for _ in NODES]
    return Network(None, tuple(NODES), present, []), options


def test_only_useless_candidates_are_dropped():
    dropped = 0
    for seed in range(300):
        network, options = random_cover(Random(seed))
        found = [nodes for own in options for nodes in own]
        kept = thinned(network, ANCHORS, found)
        dropped += len(found) - len(kept)
        sure = {node for node in NODES if network.present[node] is True}
        for groups in product(*([*own, []] for own in options)):
            covered = [node for group in groups for node in group]
            if len(set(covered)) == len(covered) and sure <= set(covered):
                assert all(group in kept for group in groups if group), seed
    assert dropped > 1000
