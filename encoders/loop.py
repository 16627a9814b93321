"""Closed lines, and the colouring of the faces that they part.

Closed lines that never cross are one loop exactly when the faces inside are connected, and so are
those outside. Cuts on faces are far stronger than cuts on the lines.
"""

from pzc.compiler.graph.literals import settled
from pzc.compiler.graph.nodes import Closed, Inside
from pzc.compiler.graph.structures import Faces, Network
from pzc.encoders.cnf import FALSE, TRUE, Clause, Cnf
from pzc.encoders.connectivity.literal_graph import LiteralGraph


def lower_closed(cnf: Cnf, node: Closed, positive: bool, guard: Clause) -> None:
    clauses = []  # each says that a link is not alone at a place
    for truths in node.places:
        links = cnf.exactly(truths)
        if FALSE in links:
            links = [link for link in links if link != FALSE]
        for i, link in enumerate(links):
            clause = links.copy()
            clause[i] = -link
            if TRUE not in clause:
                clauses.append(clause)
    if positive:
        cnf.clauses += [guard + clause for clause in clauses] if guard else clauses
    else:
        ends = [cnf.conjunction([-literal for literal in clause]) for clause in clauses]
        cnf.add([*guard, FALSE, *ends])


def _colours(cnf: Cnf, faces: Faces) -> list[int]:
    closed = cnf.exact(faces.closed)
    colours = [FALSE] + [cnf.variable() for _ in range(faces.count - 1)]
    guard = [] if closed == TRUE else [-closed]
    clauses: list[list[int]] = []
    links = cnf.exactly([truth for _, _, truth in faces.borders])
    for (left, right, _), link in zip(faces.borders, links):
        a, b = colours[left], colours[right]
        clauses += ([-link, a, b], [-link, -a, -b], [link, -a, b], [link, a, -b])
    if guard:
        clauses = [guard + clause for clause in clauses] + [[closed, -c] for c in colours[1:]]
    cnf.clauses += clauses
    return colours


def lower_inside(cnf: Cnf, node: Inside, positive: bool, guard: Clause) -> None:
    colour = cnf.part(_colours, node.faces)[node.face]
    cnf.add([*guard, colour if positive else -colour])


def face_graphs(cnf: Cnf, network: Network) -> list[LiteralGraph]:
    """The faces inside and outside, if the network is of plane lines that must be closed."""
    faces = network.faces() if network.faces else None
    if faces is None or settled(faces.closed) is not True:
        return []
    colours = cnf.part(_colours, faces)
    ends = list(dict.fromkeys([(a, b) for a, b, _ in faces.borders if a != b]))
    links = [TRUE] * len(ends)
    return [LiteralGraph(cnf, [sign * c for c in colours], ends, links, False) for sign in (1, -1)]
