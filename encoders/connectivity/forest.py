"""The static form of what is asked of every group: a spanning tree of each, with binary sums."""

from pzc.compiler.graph.structures import ComponentCount, Network
from pzc.encoders.cardinality import at_most_one
from pzc.encoders.cnf import FALSE, TRUE, Clause, Cnf
from pzc.encoders.connectivity.literal_graph import literal_graph
from pzc.encoders.connectivity.parents import parent_arcs

Binary = list[int]  # least significant first


def constant(value: int, width: int) -> Binary:
    return [TRUE if value >> i & 1 else FALSE for i in range(width)]


def differs(cnf: Cnf, a: int, b: int) -> int:
    if abs(a) == 1 or abs(b) == 1:
        return -a * b
    result = cnf.variable()
    cnf.clauses += ([-result, a, b], [-result, -a, -b], [result, -a, b], [result, a, -b])
    return result


def _majority(cnf: Cnf, a: int, b: int, c: int) -> int:
    a, b, c = sorted((a, b, c), key=abs)
    if abs(a) == 1:
        return -a * cnf.conjunction([-a * b, -a * c])
    result = cnf.variable()
    for x, y in ((a, b), (a, c), (b, c)):
        cnf.clauses += ([-x, -y, result], [x, y, -result])
    return result


def plus(cnf: Cnf, left: Binary, right: Binary) -> Binary:
    """The caller sees to it that the sum fits the width."""
    carry, total = FALSE, []
    for a, b in zip(left, right):
        total.append(differs(cnf, differs(cnf, a, b), carry))
        carry = _majority(cnf, a, b, carry)
    return total


def is_at_least(cnf: Cnf, left: Binary, right: Binary) -> int:
    result = TRUE
    for a, b in zip(left, right):
        result = _majority(cnf, a, -b, result)
    return result


def require_same(cnf: Cnf, left: Binary, right: Binary, guard: Clause) -> None:
    for a, b in zip(left, right):
        cnf.add([*guard, -a, b])
        cnf.add([*guard, a, -b])


def require_different(cnf: Cnf, left: Binary, right: Binary, guard: Clause) -> None:
    cnf.add([*guard, FALSE, *[differs(cnf, a, b) for a, b in zip(left, right)]])


class Forest:
    """Each group has one root, its first node, and `names` gives each node its root's number."""

    def __init__(self, cnf: Cnf, network: Network) -> None:
        self.cnf = cnf
        self.net = net = cnf.part(literal_graph, network)
        self.arcs = parent_arcs(cnf, net, range(len(net.nodes)))
        width = len(net.nodes).bit_length()
        self.names = self.shared_in_groups(width)
        self.roots = []
        for node, around in enumerate(net.around):
            parents = [self.arcs[node, other] for other, _ in around]
            at_most_one(cnf, [-parent for parent in parents], [])
            self.roots.append(root := cnf.conjunction([-parent for parent in parents]))
            require_same(cnf, self.names[node], constant(node, width), [-root])
            cnf.add([is_at_least(cnf, constant(node, width), self.names[node])])

    def shared_in_groups(self, width: int) -> list[Binary]:
        numbers = [[self.cnf.variable() for _ in range(width)] for _ in self.net.nodes]
        for a, joins in enumerate(self.net.joins):
            for b, joined in joins:
                if a < b:
                    require_same(self.cnf, numbers[a], numbers[b], [-joined])
        return numbers


def totals(cnf: Cnf, count: ComponentCount) -> list[Binary]:
    """The count in each node's group, in binary."""
    forest = cnf.part(Forest, count.network)
    net = forest.net
    width = max(count.most, 1).bit_length()
    below = [[cnf.variable() for _ in range(width)] for _ in net.nodes]
    found = forest.shared_in_groups(width)
    for node, present in enumerate(net.nodes):
        weight = TRUE if count.weights is None else cnf.exact(count.weights[node])
        total = [cnf.conjunction([present, weight]), *[FALSE] * (width - 1)]
        for child, _ in net.around[node]:
            arc = forest.arcs[child, node]
            total = plus(cnf, total, [cnf.conjunction([arc, digit]) for digit in below[child]])
        require_same(cnf, below[node], total, [])
        require_same(cnf, found[node], total, [-forest.roots[node]])
    return found
